// Visits the points of a search, proves what looks like a violation, and keeps count. Any thread may use it.
#pragma once

#include <map>
#include <mutex>
#include <unordered_map>

#include "explore/gauge.hpp"
#include "explore/space.hpp"

namespace everypath::verify {

struct Visit : Reading {
    Point point{};
    /// The full report, if one was needed.
    std::optional<CaseResult> proof{};

    /// The check's result in the full report.
    const ClaimResult& result_of(std::size_t check) const;
    /// Whether it is proved to keep the hypotheses and break this check.
    bool breaks(std::size_t check) const;
    std::optional<std::size_t> first_broken() const;
    /// Higher is nearer to a counterexample. It is finite, and leads back from outside the theorem.
    double promise(std::size_t check) const;
};

using Visited = std::shared_ptr<const Visit>;

struct Tally {
    /// By standing.
    std::array<std::size_t, 4> points{};
    /// How often each hypothesis failed.
    std::map<std::string, std::size_t> failures{};
    /// Of the undefined points, the simplest.
    Visited undefined{};
    /// For each check, the point inside the theorem where it is tightest.
    std::vector<Visited> tightest{};

    std::size_t operator[](Reading::Standing standing) const { return points[static_cast<std::size_t>(standing)]; }
    std::size_t total() const { return points[0] + points[1] + points[2] + points[3]; }
};

class Survey {
public:
    Survey(const Subject& subject, const Space& space, const Budget& limits);

    const Space& space() const { return space_; }
    std::size_t checks() const { return subject_.chosen().size(); }
    std::size_t workers() const { return workers_; }
    bool is_over() const { return budget.seconds_left() <= 0; }
    /// `in_full` has it checked as `check` would, even if it does not look like a violation.
    Visited visit(const Point& point, bool in_full = false);
    Tally tally() const;

    // Change these only between visits.
    Budget budget;
    /// The time for gauging one point.
    double allowance = 0;

private:
    Visited examine(const Point& point, const Assignments& assignments, bool in_full) const;
    void count(const Visited& visit);

    const Subject& subject_;
    const Space& space_;
    std::size_t workers_;
    mutable std::mutex mutex_;
    std::unordered_map<std::string, Visited> known_;
    Tally tally_;
};

}  // namespace everypath::verify
