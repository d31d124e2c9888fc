// Reads the values of `--over` and `--in`.
#pragma once

#include "explore/subject.hpp"

namespace everypath::verify {

inline constexpr std::size_t max_points = 100'000;

/// One value that a name may take.
struct Candidate {
    /// In the case language.
    std::string text;
    /// Empty unless it is one number, and the same at every point.
    std::optional<Ball> number{};
    /// 0 for a number, 1 for a vector, 2 for a matrix.
    std::size_t depth = 0;
};

struct Range {
    std::string name;
    /// As it was written.
    std::string text;
    /// Empty for an interval.
    std::vector<Candidate> candidates{};
    /// An interval's ends, moved inward if they are irrational.
    Rational low{}, high{};
};

/// A value of the case's own, split into the entries that a search varies.
struct OwnValue {
    /// Its text, with _ for each entry.
    std::string pattern;
    std::vector<Candidate> entries;
};

/// `option` is --over or --in. Only --in reads LOW:HIGH as an interval. Throws InputError.
std::vector<Range> read_ranges(const Subject& subject, const std::string& option,
                               const std::vector<std::string>& texts);

/// The value that the case gives the range's name, split down to the depth of the range's values.
OwnValue own_value(const Subject& subject, const Range& range);

}  // namespace everypath::verify
