#include "explore/shrink.hpp"

#include <algorithm>
#include <numeric>

#include "explore/climb.hpp"

namespace everypath::verify {

namespace {

/// For so many of a coordinate's simplest values, the coordinates after it are moved to make up for the change.
constexpr std::size_t max_rescued_counts = 16;
constexpr std::size_t max_rescued_fractions = 3;
constexpr std::size_t max_tried_values = 200;

Point with(Point point, std::size_t coordinate, const Rational& value) {
    point[coordinate] = value;
    return point;
}

/// Discrete coordinates come first, and among them those that shorten the program most.
std::vector<std::size_t> order_of_shrinking(Survey& survey, const Visit& found) {
    const std::vector<Coordinate>& coordinates = survey.space().coordinates();
    std::vector<double> saving(coordinates.size(), -1);
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        if (!coordinates[i].is_discrete()) continue;
        const std::vector<Rational> simpler = coordinates[i].simpler_than(found.point[i]);
        if (simpler.empty()) saving[i] = forever;
        else
            saving[i] = static_cast<double>(
                found.steps - std::min(found.steps, survey.visit(with(found.point, i, simpler.back()))->steps));
    }
    std::vector<std::size_t> order(coordinates.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t i) { return saving[i]; });
    return order;
}

/// Looks for values of the free coordinates that break the check again: at their ends, and by climbing.
Visited rescue(Survey& survey, const Point& start, const std::vector<std::size_t>& free, std::size_t check) {
    Visited best = survey.visit(start);
    for (const std::size_t i : free)
        for (const double share : {0.0, 1.0, 0.5, 0.25, 0.75}) {
            if (best->breaks(check) || survey.is_over()) return best;
            Visited moved = survey.visit(with(best->point, i, survey.space().coordinates()[i].at(share, 0.02)));
            if (moved->breaks(check) || moved->promise(check) > best->promise(check)) best = std::move(moved);
        }
    return climb(survey, best->point, free, check, static_cast<int>(std::min<std::size_t>(30 * free.size(), 120)));
}

/// Gives each coordinate the simplest value that is still `good`, until none changes.
template <std::predicate<const Visit&> Good>
Visited simplify(Survey& survey, Visited best, const std::vector<std::size_t>& order, const Good& good) {
    for (Visited before; before != best;) {
        before = best;
        for (const std::size_t i : order) {
            const std::vector<Rational> simpler = survey.space().coordinates()[i].simpler_than(best->point[i]);
            for (std::size_t k = 0; k < std::min(simpler.size(), max_tried_values) && !survey.is_over(); ++k) {
                Visited tried = survey.visit(with(best->point, i, simpler[k]));
                if (!good(*tried)) continue;
                best = std::move(tried);
                break;
            }
        }
    }
    return best;
}

}  // namespace

Visited shrink_counterexample(Survey& survey, Visited found, std::size_t check) {
    const std::vector<std::size_t> order = order_of_shrinking(survey, *found);
    const auto breaks = [&](const Visit& visit) { return visit.breaks(check); };
    for (auto next = order.begin(); next != order.end(); ++next) {
        const Coordinate& coordinate = survey.space().coordinates()[*next];
        // Short runs are quick to try, so the counts are cut before the fractions are.
        if (!coordinate.is_discrete()) found = simplify(survey, std::move(found), order, breaks);
        const std::vector<Rational> simpler = coordinate.simpler_than(found->point[*next]);
        const std::vector<std::size_t> free(next + 1, order.end());
        for (std::size_t k = 0;
             k < std::min(simpler.size(), coordinate.is_discrete() ? max_rescued_counts : max_rescued_fractions); ++k) {
            Visited rescued = rescue(survey, with(found->point, *next, simpler[k]), free, check);
            if (!breaks(*rescued)) continue;
            if (!coordinate.is_discrete()) rescued = simplify(survey, std::move(rescued), order, breaks);
            if (coordinate.is_discrete() || length_of(rescued->point) <= length_of(found->point))
                found = std::move(rescued);
            break;
        }
        if (coordinate.is_discrete()) found = simplify(survey, std::move(found), {*next}, breaks);
    }
    return simplify(survey, std::move(found), order, breaks);
}

Visited shrink_tightest(Survey& survey, Visited found, std::size_t check) {
    std::vector<std::size_t> order(found->point.size());
    std::ranges::iota(order, 0);
    const double least = found->margins[check].nearness - 1e-9;
    return simplify(survey, std::move(found), order, [&](const Visit& visit) {
        return visit.standing == Reading::Standing::inside && visit.margins[check].nearness >= least;
    });
}

}  // namespace everypath::verify
