// Reading and printing decimals, with no double in between.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "everypath/numbers/ball.hpp"
#include "everypath/numbers/rational.hpp"

namespace everypath {

/// digits * 10^place. Trailing zeros are kept: 0.120 is {120, -3}.
struct Decimal {
    Integer digits;
    long place = 0;

    Rational value() const;
    /// Counted from the first digit that is not zero.
    std::size_t significant_digits() const;
    Decimal without_trailing_zeros() const;
    /// Positional notation, or an exponent where that would pad the digits with many zeros. It reads back the same.
    std::string to_string() const;
};

enum class Round : std::uint8_t { nearest, down, up, toward_zero };

/// Reads the likes of 12, -0.5, .5 and 2.50E2. Throws BadArgument, or TooLarge for an exponent past a million.
Decimal read_decimal(std::string_view text);

/// Reads a decimal, or two with a slash between them, as `Rational::to_string` writes.
Rational read_fraction(std::string_view text);

Rational power_of_ten(long exponent);
/// floor(log10 |value|), and zero for zero.
long leading_place(const Rational& value);
/// `Round::nearest` sends ties away from zero.
Decimal round_to_place(const Rational& value, long place, Round mode);
Decimal round_to_digits(const Rational& value, std::size_t digits, Round mode);

/// The rounding that every point of the ball shares, if they share one.
std::optional<Decimal> certified_to_place(const Ball& value, long place, Round mode);
std::optional<Decimal> certified_to_digits(const Ball& value, std::size_t digits);

}  // namespace everypath
