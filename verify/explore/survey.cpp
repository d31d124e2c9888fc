#include "explore/survey.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "claims/checking.hpp"
#include "everypath/engines/parallel.hpp"

namespace everypath::verify {

namespace {

using Standing = Reading::Standing;

/// A total order, so that what is kept does not depend on which thread came first.
bool is_simpler(const Point& a, const Point& b) {
    if (length_of(a) != length_of(b)) return length_of(a) < length_of(b);
    return std::ranges::lexicographical_compare(a, b,
                                                [](const Rational& x, const Rational& y) { return proved(x < y); });
}

Standing standing_of(const CaseResult& proof) {
    if (proof.error) return Standing::undefined;
    if (!hypotheses_that_are(Verdict::violated, proof).empty()) return Standing::outside;
    return hypotheses_that_are(Verdict::undecided, proof).empty() ? Standing::inside : Standing::unsettled;
}

}  // namespace

const ClaimResult& Visit::result_of(std::size_t check) const {
    return *std::ranges::find_if(
        proof->claims, [&](const ClaimResult& claim) { return claim.kind == ClaimKind::check && check-- == 0; });
}

bool Visit::breaks(std::size_t check) const {
    return standing == Standing::inside && proof && result_of(check).verdict == Verdict::violated;
}

std::optional<std::size_t> Visit::first_broken() const {
    for (std::size_t check = 0; check < margins.size(); ++check)
        if (breaks(check)) return check;
    return std::nullopt;
}

double Visit::promise(std::size_t check) const {
    if (standing == Standing::outside) return 1 / (1 + distance) - 4;
    if (standing != Standing::inside) return -5;
    const double guide = std::min(margins[check].guide, 1e300);
    return guide < -1 ? -2 - 1 / guide : guide;
}

Survey::Survey(const Subject& subject, const Space& space, const Budget& limits)
    : budget(limits), subject_(subject), space_(space), workers_(worker_count(limits.threads)) {
    tally_.tightest.resize(checks());
}

Visited Survey::examine(const Point& point, const Assignments& assignments, bool in_full) const {
    Settings settings = subject_.settings_at(assignments, in_full ? 1 : workers_);
    settings.budget.seconds = in_full ? allowance : std::min(allowance, budget.seconds_left());
    // Past what machine integers hold, intervals of doubles are far quicker than exact numbers.
    settings.budget.first_number_bits = 126;
    auto visit = std::make_shared<Visit>(Visit{gauge(subject_.source(), settings), point});
    if (visit->standing != Standing::inside || !(in_full || std::ranges::any_of(visit->margins, &Margin::is_suspect)))
        return visit;

    // A point that is known to fail is worth all the time that is left; one that only might is not.
    const bool fails = std::ranges::any_of(
        visit->margins, [](const Margin& margin) { return margin.is_suspect && margin.nearness > 0; });
    settings.budget.seconds = std::max(2 * allowance, fails ? budget.seconds_left() : 0);
    visit->proof = check_case(subject_.source(), settings);
    visit->standing = standing_of(*visit->proof);
    visit->error = visit->proof->error;
    visit->failed = hypotheses_that_are(Verdict::violated, *visit->proof);
    if (visit->standing != Standing::inside || visit->first_broken()) return visit;
    for (std::size_t check = 0; check < checks(); ++check)
        if (visit->margins[check].is_suspect && visit->result_of(check).verdict == Verdict::undecided)
            visit->standing = Standing::unsettled;
    return visit;
}

void Survey::count(const Visited& visit) {
    ++tally_.points[static_cast<std::size_t>(visit->standing)];
    for (const std::string& name : visit->failed) ++tally_.failures[name];
    if (visit->error && (!tally_.undefined || is_simpler(visit->point, tally_.undefined->point)))
        tally_.undefined = visit;
    for (std::size_t check = 0; visit->standing == Standing::inside && check < checks(); ++check) {
        Visited& best = tally_.tightest[check];
        const double nearness = visit->margins[check].nearness;
        if (!best || nearness > best->margins[check].nearness ||
            (nearness == best->margins[check].nearness && is_simpler(visit->point, best->point)))
            best = visit;
    }
}

Visited Survey::visit(const Point& point, bool in_full) {
    const Assignments assignments = space_.assignments(point);
    const std::string key = fmt::format("{}", fmt::join(assignments, ";"));
    std::unique_lock lock(mutex_);
    if (const auto found = known_.find(key); found != known_.end() && (!in_full || found->second->proof))
        return found->second;
    lock.unlock();
    Visited visit = examine(point, assignments, in_full);
    // The end of the search is no fault of the point's.
    if (visit->standing == Standing::unsettled && is_over()) return visit;
    lock.lock();
    if (known_.size() > max_points) known_.clear();
    if (known_.insert_or_assign(key, visit).second) count(visit);
    return visit;
}

Tally Survey::tally() const {
    const std::scoped_lock lock(mutex_);
    return tally_;
}

}  // namespace everypath::verify
