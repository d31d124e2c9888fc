#include "explore/search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "claims/quantities.hpp"
#include "everypath/engines/parallel.hpp"
#include "explore/climb.hpp"
#include "explore/kept_case.hpp"
#include "explore/shrink.hpp"
#include "explore/spread.hpp"

namespace everypath::verify {

namespace {

using Standing = Reading::Standing;

// Shares of the time limit.
constexpr double least_for_a_point = 1.0 / 40;
constexpr double most_for_own_point = 1.0 / 4;
constexpr double kept_for_the_report = 1.0 / 20;
constexpr double least_for_shrinking = 1.0 / 4;

/// A case that is undefined at every point for so long is taken to be wrong in itself.
constexpr std::size_t max_hopeless_rounds = 50;

/// Runs the tasks in parallel, but for those after one that finds a counterexample. So the first that does is the same
/// on any number of threads.
template <std::invocable<std::size_t> Task>
std::vector<Visited> until_broken(Survey& survey, std::size_t count, const Task& task) {
    std::vector<Visited> visits(count);
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> is_found = false;
    run_tasks(survey.workers(), survey.workers(), [&](std::size_t /*task*/, std::size_t /*worker*/) {
        while (!is_found && !survey.is_over()) {
            const std::size_t i = next++;
            if (i >= count) return;
            visits[i] = task(i);
            if (visits[i]->first_broken()) is_found = true;
            survey.budget.report(1 - survey.budget.seconds_left() / survey.budget.seconds);
        }
    });
    std::erase(visits, nullptr);
    return visits;
}

Visited first_counterexample(const std::vector<Visited>& visits) {
    const auto found =
        std::ranges::find_if(visits, [](const Visited& visit) { return visit->first_broken().has_value(); });
    return found == visits.end() ? nullptr : *found;
}

struct Start {
    Visited visit;
    std::size_t check;
    /// Only the continuous coordinates move.
    bool polishes;
};

/// For each check that has a ratio to follow: the spread's best point, and in turn the tightest so far or another
/// point.
std::vector<Start> starts_among(const std::vector<Visited>& visits, const Tally& tally, std::size_t round) {
    std::vector<Start> starts;
    for (std::size_t check = 0; check < tally.tightest.size() && !visits.empty(); ++check) {
        const Visited& tightest = tally.tightest[check];
        if (tightest && std::isinf(tightest->margins[check].nearness)) continue;
        starts.push_back(
            {std::ranges::max(visits, {}, [&](const Visited& visit) { return visit->promise(check); }), check, false});
        starts.push_back(tightest && round % 2 == 0 ? Start{tightest, check, true}
                                                    : Start{visits.back(), check, round % 4 == 3});
    }
    std::erase_if(starts, [](const Start& start) { return start.visit->standing > Standing::outside; });
    return starts;
}

Visited explore(Survey& survey, Spread& spread) {
    const std::vector<Coordinate>& coordinates = survey.space().coordinates();
    for (std::size_t round = 0; !survey.is_over() && !spread.is_exhausted(); ++round) {
        const std::vector<Point> points = spread.next(64);
        const std::vector<Visited> visits =
            until_broken(survey, points.size(), [&](std::size_t i) { return survey.visit(points[i]); });
        if (Visited found = first_counterexample(visits)) return found;

        if (!std::ranges::contains(visits, Standing::unsettled, &Visit::standing)) spread.widen();
        if (const Tally tally = survey.tally();
            tally[Standing::undefined] == tally.total() && round == max_hopeless_rounds)
            break;

        const std::vector<Start> starts = starts_among(visits, survey.tally(), round);
        const std::vector<Visited> summits = until_broken(survey, starts.size(), [&](std::size_t i) {
            std::vector<std::size_t> free;
            for (std::size_t k = 0; k < coordinates.size(); ++k)
                if (!identical(coordinates[k].low, coordinates[k].high) &&
                    !(starts[i].polishes && coordinates[k].is_discrete()))
                    free.push_back(k);
            return climb(survey, starts[i].visit->point, free, starts[i].check, static_cast<int>(60 * free.size()));
        });
        if (Visited found = first_counterexample(summits)) return found;
    }
    return nullptr;
}

Search::Instance instance_at(const Subject& subject, const Space& space, const Visit& visit, std::size_t check) {
    const Assignments point = space.assignments(visit.point);
    return {point, visit.result_of(check), hypotheses_that_are(Verdict::trusted, *visit.proof),
            subject.settings_at(point, 1).assignments};
}

/// A report shows the pass with the least room, which need not be the one with the tightest ratio.
void show_margin(ClaimResult& claim, const Margin& margin, std::optional<std::size_t> digits) {
    if (margin.rivals < (claim.verdict == Verdict::undecided ? 1U : 2U) || !std::isfinite(margin.nearness) ||
        claim.tight)
        return;
    claim.left = describe(margin.left, digits.value_or(default_digits), digits.has_value());
    claim.right = describe(margin.right, digits.value_or(default_digits), digits.has_value());
    claim.relation = spelling(margin.relation);
    claim.ratio = ratio_text(margin.left, margin.right);
    claim.where = margin.where;
}

/// Checks each check's tightest point in full. That may yet find a counterexample, where the sides are equal.
Visited report_tightest(const Subject& subject, Survey& survey, Search& result) {
    for (std::size_t check = 0; check < survey.checks(); ++check) {
        if (!result.tally.tightest[check]) continue;
        const Visited simplest = shrink_tightest(survey, result.tally.tightest[check], check);
        Visited proved = survey.visit(simplest->point, true);
        if (proved->first_broken()) return proved;
        if (!proved->proof || proved->standing == Standing::outside || proved->error) continue;
        result.tightest.push_back(instance_at(subject, survey.space(), *proved, check));
        show_margin(result.tightest.back().claim, proved->margins[check], subject.settings().digits);
    }
    return nullptr;
}

}  // namespace

Status Search::status() const {
    if (counterexample) return Status::failed;
    return was_interrupted || tally[Standing::inside] + tally[Standing::outside] == 0 ? Status::undecided
                                                                                      : Status::passed;
}

Search search(const Subject& subject, std::vector<Range> ranges) {
    const std::unique_ptr<Watcher> watcher = subject.settings().watcher();
    if (watcher) watcher->begin("search", Ball::unknown());
    Budget budget = subject.settings().budget;
    budget.watcher = watcher.get();
    budget.start = std::chrono::steady_clock::now();
    const double limit = budget.seconds;
    budget.seconds *= 1 - kept_for_the_report;

    const Space space(subject, std::move(ranges), limit * least_for_a_point);
    Survey survey(subject, space, budget);
    // A case that is slow at its own values gets longer for each point.
    survey.allowance = limit * most_for_own_point;
    const double before = survey.budget.seconds_left();
    survey.visit(space.own_point());
    survey.allowance =
        std::clamp(2 * (before - survey.budget.seconds_left()), limit * least_for_a_point, limit * most_for_own_point);
    Spread spread(space, subject.settings().seed);
    Visited found = explore(survey, spread);

    Search result{subject.source().name(), space.summary(), subject.pinned(), survey.tally()};
    result.is_complete = !found && static_cast<double>(result.tally.total()) == space.size();
    if (const Visited& undefined = result.tally.undefined) {
        const std::string point = fmt::format("{}", fmt::join(space.assignments(undefined->point), ", "));
        if (result.tally[Standing::undefined] == result.tally.total())
            throw undefined->error->with_remark("at " + point +
                                                ", and the case is undefined at every other point tried");
        result.undefined = fmt::format("{}: {}", point, undefined->error->what());
    }
    survey.budget.seconds = limit;
    if (!found) found = report_tightest(subject, survey, result);
    result.was_interrupted = budget.is_interrupted();
    if (!found) return result;

    survey.budget.seconds += std::max(0.0, limit * least_for_shrinking - survey.budget.seconds_left());
    const std::size_t check = *found->first_broken();
    found = shrink_counterexample(survey, found, check);
    result.tightest.clear();
    result.counterexample = instance_at(subject, space, *found, check);
    result.kept_case = kept_case(subject, result.counterexample->assignments, subject.chosen()[check]);
    return result;
}

}  // namespace everypath::verify
