// Finds the numbers that a document prints.
#pragma once

#include "language/source.hpp"

namespace everypath::verify {

/// digits * 10^place, where the digits do not start with a zero.
struct Digits {
    bool negative = false;
    std::string digits{};
    long place = 0;

    long leading_place() const { return place + static_cast<long>(digits.size()) - 1; }
    bool operator==(const Digits&) const = default;
};

struct Printed {
    enum class Kind : std::uint8_t { decimal, fraction, ambiguous, unread_exponent };

    Kind kind = Kind::decimal;
    Place place{};
    std::string text{};
    /// For a fraction: the numerator.
    Digits number{};
    std::string denominator{};
    /// Dots follow it.
    bool is_truncated = false;
    /// Of its text in the document.
    std::size_t offset = 0;
};

struct ScanOptions {
    std::size_t min_digits = 4;
    bool fractions = false;
    /// Reads 4 188.614 as one number, which it may or may not be.
    bool groups_by_any_space = false;
};

/// Throws InputError unless the document is UTF-8.
std::vector<Printed> printed_numbers(const Source& document, const ScanOptions& options);

}  // namespace everypath::verify
