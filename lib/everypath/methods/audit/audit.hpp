// Turns a traced run's hypotheses into conditions on its paths.
#pragma once

#include "everypath/graph/traced_function.hpp"
#include "everypath/methods/audit/requirement.hpp"
#include "everypath/methods/audit/run_trace.hpp"

namespace everypath {

class Audit {
public:
    struct Hypothesis {
        std::string name;
        /// What it says.
        std::string statement;
        Requirements (Audit::*requirements)();
    };

    explicit Audit(RunTrace<Traced> run);

    const std::vector<Hypothesis>& hypotheses() const { return hypotheses_; }
    const RunTrace<Traced>& run() const { return run_; }
    /// Made only when asked for, since they are as large as the run.
    Requirements requirements(const Hypothesis& hypothesis) { return (this->*hypothesis.requirements)(); }

private:
    using Round = RunTrace<Traced>::Round;

    TracedFunction& loss();
    Requirements in_each_round(Requirement (Audit::*require)(const Round&));

    Requirements feasible();
    Requirements optimum();
    Requirements convex();
    Requirements smooth();
    Requirements distance();
    Requirements step();
    Requirements range();
    Requirements diameter();
    Requirements unbiased() { return in_each_round(&Audit::unbiased_in); }
    Requirements variance() { return in_each_round(&Audit::variance_in); }
    Requirements moment() { return in_each_round(&Audit::moment_in); }
    Requirements envelope() { return in_each_round(&Audit::envelope_in); }
    Requirements support();
    Requirement unbiased_in(const Round& round);
    Requirement variance_in(const Round& round);
    Requirement moment_in(const Round& round);
    Requirement envelope_in(const Round& round);
    Requirement support_in(const Round& round);

    RunTrace<Traced> run_;
    std::optional<TracedFunction> loss_;
    std::vector<Hypothesis> hypotheses_;
};

}  // namespace everypath
