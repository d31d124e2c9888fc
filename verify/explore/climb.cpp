#include "explore/climb.hpp"

#include <nlopt.h>

#include <algorithm>
#include <cmath>

namespace everypath::verify {

namespace {

/// Nelder and Mead's method stalls in many dimensions, where Subplex does not.
constexpr std::size_t max_simplex_dimensions = 5;

struct Climb {
    Survey& survey;
    Point point;
    const std::vector<std::size_t>& free;
    std::size_t check;
    nlopt_opt optimiser;
    Visited best;
};

double promise_at(unsigned /*count*/, const double* shares, double* /*gradient*/, void* data) {
    Climb& climb = *static_cast<Climb*>(data);
    for (const std::size_t i : climb.free) {
        const double share = *shares++;
        climb.point[i] = climb.survey.space().coordinates()[i].at(share, finest_share);
    }
    const Visited visit = climb.survey.visit(climb.point);
    if (visit->breaks(climb.check) || visit->promise(climb.check) > climb.best->promise(climb.check))
        climb.best = visit;
    if (visit->breaks(climb.check) || climb.survey.is_over()) nlopt_force_stop(climb.optimiser);
    return visit->promise(climb.check);
}

}  // namespace

Visited climb(Survey& survey, const Point& start, const std::vector<std::size_t>& free, std::size_t check,
              int most_visits) {
    Visited first = survey.visit(start);
    if (free.empty() || first->breaks(check) || survey.is_over()) return first;
    const std::unique_ptr<nlopt_opt_s, decltype(&nlopt_destroy)> optimiser(
        nlopt_create(free.size() <= max_simplex_dimensions ? NLOPT_LN_NELDERMEAD : NLOPT_LN_SBPLX,
                     static_cast<unsigned>(free.size())),
        nlopt_destroy);
    if (!optimiser) throw std::bad_alloc();
    std::vector<double> shares;
    std::vector<double> steps;
    for (const std::size_t i : free) {
        const Coordinate& coordinate = survey.space().coordinates()[i];
        shares.push_back(coordinate.share_of(start[i]));
        // A value close to zero is moved on its own scale.
        const double size =
            std::abs(shares.back() - coordinate.share_of(simplest_between(coordinate.low, coordinate.high)));
        const double step = size > 0 ? std::min(0.1, size / 2) : 0.1;
        steps.push_back(coordinate.is_discrete() ? std::clamp(1 / coordinate.count(), std::min(step, 0.5), 0.5) : step);
    }
    Climb state{survey, start, free, check, optimiser.get(), std::move(first)};
    nlopt_set_lower_bounds1(optimiser.get(), 0);
    nlopt_set_upper_bounds1(optimiser.get(), 1);
    nlopt_set_initial_step(optimiser.get(), steps.data());
    nlopt_set_xtol_abs1(optimiser.get(), 10 * finest_share);
    nlopt_set_maxeval(optimiser.get(), most_visits);
    nlopt_set_max_objective(optimiser.get(), promise_at, &state);
    // However it ends, the best point so far is in the state.
    double highest = 0;
    nlopt_optimize(optimiser.get(), shares.data(), &highest);
    return state.best;
}

}  // namespace everypath::verify
