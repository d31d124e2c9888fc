// Checks a case at every combination of some values.
#pragma once

#include "explore/ranges.hpp"

namespace everypath::verify {

struct Sweep {
    struct Point {
        /// For each range, the place of its value.
        std::vector<std::size_t> places;
        CaseResult result;
        /// The hypotheses that fail here.
        std::vector<std::string> outside{};
    };

    std::string file;
    std::vector<Range> ranges;
    std::vector<Place> pinned;
    /// The last range varies fastest.
    std::vector<Point> points{};

    Assignments assignments(const Point& point) const;
    /// A point outside the theorem passes, whatever its claims do.
    static Status status_of(const Point& point);
    Status status() const;
};

/// Throws InputError if there are too many combinations.
Sweep sweep(const Subject& subject, std::vector<Range> ranges);

}  // namespace everypath::verify
