#include "explore/sweep.hpp"

#include "claims/checking.hpp"
#include "everypath/engines/parallel.hpp"

namespace everypath::verify {

Assignments Sweep::assignments(const Point& point) const {
    Assignments texts;
    for (std::size_t i = 0; i < ranges.size(); ++i)
        texts.push_back(ranges[i].name + "=" + ranges[i].candidates[point.places[i]].text);
    return texts;
}

Status Sweep::status_of(const Point& point) {
    Totals totals;
    if (point.outside.empty()) totals.add(point.result);
    return totals.status();
}

Status Sweep::status() const {
    Totals totals;
    for (const Point& point : points)
        if (point.outside.empty()) totals.add(point.result);
    return totals.status();
}

Sweep sweep(const Subject& subject, std::vector<Range> ranges) {
    Sweep found{subject.source().name(), std::move(ranges), subject.pinned()};
    std::size_t count = 1;
    for (const Range& range : found.ranges) {
        count *= range.candidates.size();
        if (count > max_points)
            throw InputError("--over",
                             "the combinations pass the size limit of 100,000; take fewer values, or use search");
    }
    found.points.resize(count);

    const std::unique_ptr<Watcher> watcher = subject.settings().watcher();
    if (watcher) watcher->begin("sweep", Ball::unknown());
    const std::size_t workers = std::min(count, worker_count(subject.settings().budget.threads));
    std::atomic<std::size_t> done = 0;
    run_tasks(count, workers, [&](std::size_t index, std::size_t /*worker*/) {
        Sweep::Point& point = found.points[index];
        point.places.resize(found.ranges.size());
        for (std::size_t i = found.ranges.size(); i-- > 0; index /= found.ranges[i].candidates.size())
            point.places[i] = index % found.ranges[i].candidates.size();
        point.result = check_case(subject.source(), subject.settings_at(found.assignments(point), workers));
        point.outside = hypotheses_that_are(Verdict::violated, point.result);
        for (ClaimResult& claim : point.result.claims)
            claim.outside_theorem = !point.outside.empty() && claim.kind != ClaimKind::assume;
        if (watcher) watcher->advance(static_cast<double>(++done) / static_cast<double>(count));
    });
    return found;
}

}  // namespace everypath::verify
