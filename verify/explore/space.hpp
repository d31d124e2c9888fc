// The points among which a search looks.
#pragma once

#include "explore/ranges.hpp"

namespace everypath::verify {

/// For each coordinate its value, or the place of its value in a list.
using Point = std::vector<Rational>;

/// In bits.
inline std::size_t length_of(const Point& point) {
    std::size_t total = 0;
    for (const Rational& value : point) total += value.bits();
    return total;
}

/// A name's value, or one entry of it.
struct Coordinate {
    enum class Kind : std::uint8_t { continuous, whole, listed };

    Kind kind;
    Rational low, high;
    const Range* range;
    /// The case's own value, if that is in the range.
    std::optional<Rational> own{};

    bool is_discrete() const { return kind != Kind::continuous; }
    /// How many values a discrete one has.
    double count() const { return (high - low + 1).to_double(); }
    /// The value at a share of the way from `low` to `high`: if continuous, the simplest within `slack` shares of that.
    Rational at(double share, double slack) const;
    double share_of(const Rational& value) const;
    /// Values that are simpler than this one, the simplest first.
    std::vector<Rational> simpler_than(const Rational& value) const;
};

class Space {
public:
    /// It runs the case to find which names are counts. Throws InputError.
    Space(const Subject& subject, std::vector<Range> ranges, double seconds_a_run);
    Space(const Space&) = delete;
    Space& operator=(const Space&) = delete;

    const std::vector<Coordinate>& coordinates() const { return coordinates_; }
    /// How many points there are; `forever` if a coordinate is continuous.
    double size() const;
    Assignments assignments(const Point& point) const;
    /// The case's own values, as far as they are in the ranges.
    Point own_point() const;

    /// How a name is searched, for the report.
    struct Summary {
        std::string name, text;
        Coordinate::Kind kind;
        /// Zero unless it is searched entry by entry.
        std::size_t entries;
    };
    std::vector<Summary> summary() const;

private:
    void find_counts(const Subject& subject, double seconds_a_run);

    std::vector<Range> ranges_;
    std::vector<std::string> patterns_;
    std::vector<Coordinate> coordinates_;
};

}  // namespace everypath::verify
