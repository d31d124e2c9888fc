#include "explore/spread.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace everypath::verify {

namespace {

constexpr std::size_t max_corner_coordinates = 5;

}  // namespace

Spread::Spread(const Space& space, std::uint64_t seed)
    : space_(space), random_(seed), is_finite_(space.size() <= max_points) {
    if (is_finite_) list_every_point();
    widen();
    waiting_.push_back(space.own_point());
}

/// Shuffled, so that a search that runs out of time has still looked everywhere; but with the small counts first.
void Spread::list_every_point() {
    std::vector<std::vector<Point>> by_size(64);
    for (std::size_t index = 0; static_cast<double>(index) < space_.size(); ++index) {
        Point point;
        std::size_t rest = index;
        std::size_t largest = 7;
        for (const Coordinate& coordinate : space_.coordinates()) {
            const auto count = static_cast<std::size_t>(coordinate.count());
            point.push_back(coordinate.low + rest % count);
            if (coordinate.kind == Coordinate::Kind::whole) largest = std::max(largest, rest % count);
            rest /= count;
        }
        std::vector<Point>& alike = by_size[static_cast<std::size_t>(std::countl_zero(largest))];
        alike.push_back(std::move(point));
        std::swap(alike.back(), alike[random_() % alike.size()]);
    }
    for (std::vector<Point>& alike : by_size) std::ranges::move(alike, std::back_inserter(waiting_));
}

void Spread::add_corners() {
    const std::size_t varied = std::min(coordinates_.size(), max_corner_coordinates);
    for (std::size_t corner = std::size_t{1} << varied; corner-- > 0;) {
        Point& point = waiting_.emplace_back();
        for (const Coordinate& coordinate : coordinates_)
            point.push_back((corner >> point.size() % varied & 1U) == 0 ? coordinate.low : coordinate.high);
    }
}

void Spread::widen() {
    const auto is_whole_range = [](const Coordinate& a, const Coordinate& b) {
        return identical(a.low, b.low) && identical(a.high, b.high);
    };
    if (std::ranges::equal(coordinates_, space_.coordinates(), is_whole_range)) return;
    reach_ *= 2;
    coordinates_ = space_.coordinates();
    for (Coordinate& coordinate : coordinates_) {
        if (coordinate.kind != Coordinate::Kind::whole) continue;
        const Rational least = simplest_between(coordinate.low, coordinate.high);
        coordinate.low = max(coordinate.low, least - reach_);
        coordinate.high = min(coordinate.high, least + reach_);
    }
    add_corners();
}

double Spread::uniform() { return std::ldexp(static_cast<double>(random_() >> 11U), -53); }

Point Spread::scattered() {
    // Bounds tend to break at an end, at a round value, or at a scale far below the range's.
    enum class Style : std::uint8_t { even, ends, round, small };
    constexpr std::array styles{Style::even, Style::even, Style::even, Style::ends, Style::round, Style::small};
    const Style style = styles[random_() % styles.size()];
    Point point;
    for (const Coordinate& coordinate : coordinates_) {
        double share = uniform();
        double slack = style == Style::round ? std::exp2(-3 - 6 * uniform()) : 1e-7;

        const bool is_long_count = coordinate.kind == Coordinate::Kind::whole && coordinate.count() > 16;
        if (style == Style::ends && uniform() < 0.5) {
            share = std::round(share);
        } else if ((style == Style::small && uniform() < 0.7) || (is_long_count && uniform() < 0.7)) {
            const double origin = coordinate.share_of(simplest_between(coordinate.low, coordinate.high));
            const double scale = std::pow(coordinate.is_discrete() ? coordinate.count() : 1e6, -uniform());
            share = origin + (share - origin) * scale;
            slack *= scale;
        }
        point.push_back(coordinate.at(share, slack));
    }
    return point;
}

std::vector<Point> Spread::next(std::size_t count) {
    std::vector<Point> points;
    for (; points.size() < count && !waiting_.empty(); waiting_.pop_back())
        points.push_back(std::move(waiting_.back()));
    while (points.size() < count && !is_finite_) points.push_back(scattered());
    return points;
}

}  // namespace everypath::verify
