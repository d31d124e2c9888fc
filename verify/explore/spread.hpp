#pragma once

#include <random>

#include "explore/space.hpp"

namespace everypath::verify {

/// The points at which a search looks before it climbs: the ranges' ends first, and then a seeded scatter.
/// Long runs are slow, so counts start small.
class Spread {
public:
    Spread(const Space& space, std::uint64_t seed);

    std::vector<Point> next(std::size_t count);
    /// Lets the counts go twice as far.
    void widen();
    /// Whether it has given every point of a finite space.
    bool is_exhausted() const { return is_finite_ && waiting_.empty(); }

private:
    double uniform();
    Point scattered();
    void list_every_point();
    void add_corners();

    const Space& space_;
    /// The space's, with the counts cut short.
    std::vector<Coordinate> coordinates_;
    Rational reach_ = 4;
    std::mt19937_64 random_;
    bool is_finite_;
    /// The next one is last.
    std::vector<Point> waiting_;
};

}  // namespace everypath::verify
