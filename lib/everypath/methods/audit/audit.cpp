#include "everypath/methods/audit/audit.hpp"

#include "everypath/graph/queries.hpp"
#include "everypath/methods/audit/curvature.hpp"
#include "everypath/methods/audit/subgradients.hpp"

namespace everypath {

namespace {

using Sign = Requirement::Sign;

Requirements only(const Traced& left, const Traced& right, const char* meaning) {
    Requirements requirements(1);
    requirements[0].at_most(left, right, meaning);
    return requirements;
}

Traced given_past(const Traced& x, const RunTrace<Traced>::Round& round) {
    return expectation_given_past(x, static_cast<DrawId>(round.first_draw));
}

Vector<Traced> mean_call(const RunTrace<Traced>::Round& round) {
    return entrywise(round.call, [&](const Traced& entry) { return given_past(entry, round); });
}

}  // namespace

Audit::Audit(RunTrace<Traced> run) : run_(std::move(run)) {
    const Hypotheses<Traced>& assumed = run_.hypotheses;
    const auto add = [&](bool applies, Hypothesis hypothesis) {
        if (applies) hypotheses_.push_back(std::move(hypothesis));
    };
    add(true, {"feasible", "the start lies in the penalty's domain", &Audit::feasible});
    add(true, {"optimum", "the optimum minimises loss + penalty", &Audit::optimum});
    add(true, {"convexity", "the loss is convex", &Audit::convex});
    add(assumed.smoothness.has_value(), {"smoothness", "the loss's gradient is L-Lipschitz", &Audit::smooth});
    add(true, {"distance", "the start is as near the optimum as stated", &Audit::distance});
    add(assumed.step.has_value(), {"step", "the step is at most 1/(2L)", &Audit::step});
    add(true, {"unbiased", "given the past, the oracle's mean is a subgradient of the loss", &Audit::unbiased});
    add(assumed.variance.has_value(),
        {"variance", "given the past, one call's variance is at most sigma^2", &Audit::variance});
    add(assumed.moment.has_value(),
        {"moment", "given the past, one call's raw moment is within its bound", &Audit::moment});
    add(assumed.envelopes.has_value(), {"envelope", "each component stays within its envelope", &Audit::envelope});
    add(assumed.envelopes.has_value(),
        {"support", "each component with a positive envelope can be drawn", &Audit::support});
    add(assumed.range.has_value(), {"range", "the penalty at the start is within H of its minimum", &Audit::range});
    add(assumed.diameter.has_value(), {"diameter", "the domain's diameter is at most D", &Audit::diameter});
}

TracedFunction& Audit::loss() { return loss_ ? *loss_ : loss_.emplace(run_.problem.loss, run_.problem.start.size()); }

Requirements Audit::in_each_round(Requirement (Audit::*require)(const Round&)) {
    Requirements requirements;
    for (const Round& round : run_.rounds) {
        requirements.push_back((this->*require)(round));
        requirements.back().round = requirements.size();
        requirements.back().points = {{"x", round.query}};
    }
    // A run of no rounds meets them all, and no finite check settles the moments of a continuous draw.
    Requirement& rest =
        requirements.emplace_back(Requirement{.rests_on_trust = run_.coverage == Coverage::continuous ? 1 : 0});
    if (run_.coverage == Coverage::first_rounds) {
        const Requirement anywhere =
            run_.anywhere ? (this->*require)(*run_.anywhere) : Requirement{.rests_on_trust = 1};
        rest.is_untested = !identical(anywhere.holds(), 1) || !identical(anywhere.rests_on_trust, 0);
    }
    return requirements;
}

Requirements Audit::feasible() {
    const Vector<Traced>& start = run_.problem.start;
    Requirements requirements =
        only(run_.problem.penalty->infeasibility(start), 0, "how far the start lies outside the penalty's domain");
    const Traced least = -largest(Traced(-1) * start);
    if (run_.hypotheses.geometry == Geometry::entropic)
        requirements[0].tests.push_back({least, Sign::above, 0, least > 0,
                                         "the start's least entry, which entropic steps can never raise from zero"});
    return requirements;
}

Requirements Audit::optimum() { return {optimality(loss(), run_.problem)}; }
Requirements Audit::convex() { return convexity(loss(), run_); }
Requirements Audit::smooth() { return smoothness(loss(), run_, *run_.hypotheses.smoothness); }
Requirements Audit::step() {
    return only(run_.hypotheses.step->step, run_.hypotheses.step->limit, "the step against 1/(2L)");
}

// NOLINTNEXTLINE(readability-make-member-function-const): it shares a pointer type with those that trace the loss.
Requirements Audit::distance() {
    const Problem<Traced>& problem = run_.problem;
    const Hypotheses<Traced>& assumed = run_.hypotheses;
    if (assumed.distance)
        return only(norm(problem.start - problem.optimum), *assumed.distance,
                    "the distance from the start to the optimum against its bound");
    Requirements requirements = only(divergence(assumed.geometry, problem.optimum, problem.start), *assumed.divergence,
                                     "the Bregman divergence of the optimum from the start against B");
    for (std::size_t i = 0; assumed.geometry == Geometry::entropic && i < problem.start.size(); ++i) {
        const Traced finite = problem.start[i] > 0 || problem.optimum[i] <= 0;
        if (finite.value != Graph::one)
            requirements[0].tests.push_back(
                {problem.start[i], Sign::above, 0, finite,
                 "an entry of the start that the optimum uses; the divergence is infinite"});
    }
    return requirements;
}

Requirements Audit::range() {
    const Problem<Traced>& problem = run_.problem;
    return only(problem.penalty->value(problem.start) - problem.penalty->minimum(problem.start.size()),
                *run_.hypotheses.range, "the penalty at the start, less its minimum, against H");
}

Requirements Audit::diameter() {
    const std::size_t dimension = run_.problem.start.size();
    const Traced& D = *run_.hypotheses.diameter;
    const auto width = run_.hypotheses.geometry == Geometry::entropic ? Traced(dimension > 1 ? 2 : 0)
                                                                      : run_.problem.penalty->diameter(dimension);
    return width ? only(*width, D, "the domain's diameter against D")
                 : only(2 * D, D, "the distance of two feasible points against D; the domain is unbounded");
}

Requirements Audit::support() {
    if (run_.coverage == Coverage::whole || run_.fixed_table.empty()) return in_each_round(&Audit::support_in);
    Round any;
    any.probabilities = run_.fixed_table;
    return {support_in(any)};
}

Requirement Audit::unbiased_in(const Round& round) {
    return unbiasedness(loss(), round.query, mean_call(round), run_.problem.optimum);
}

Requirement Audit::variance_in(const Round& round) {
    Requirement requirement;
    requirement.at_most(given_past(normsq(round.call), round) - normsq(mean_call(round)), *run_.hypotheses.variance,
                        "one call's variance against sigma^2");
    return requirement;
}

Requirement Audit::moment_in(const Round& round) {
    const Geometry geometry = run_.hypotheses.geometry;
    const auto& [order, bound] = *run_.hypotheses.moment;
    const bool is_second = identical(order, Traced(2));
    Requirement requirement;
    requirement.at_most(
        given_past(is_second ? dual_normsq(geometry, round.call) : pow(dual_norm(geometry, round.call), order), round),
        bound, "the mean of one call's dual norm to the power p, against its bound");
    if (!run_.hypotheses.envelopes) return requirement;
    // The envelopes imply it, and are easier to decide when it is tight.
    const Traced enveloped = !maximum_given_past(!envelope_in(round).holds(), static_cast<DrawId>(round.first_draw));
    requirement.tests[0].holds =
        (!is_undefined(enveloped) && Traced::of(enveloped.value)) || requirement.tests[0].holds;
    return requirement;
}

Requirement Audit::envelope_in(const Round& round) {
    const Geometry geometry = run_.hypotheses.geometry;
    Requirement requirement;
    for (std::size_t i = 0; i < round.probabilities.size(); ++i) {
        Substitution picked(Tracing::graph(), {{static_cast<DrawId>(round.index_draw), i}});
        const Vector<Traced> component = entrywise(round.component, [&](const Traced& entry) { return picked(entry); });
        const Traced& G = (*run_.hypotheses.envelopes)[i];
        const Traced within =
            component.size() == 1 ? abs(component[0]) <= G : dual_normsq(geometry, component) <= square(G);
        requirement.tests.push_back({dual_norm(geometry, component), Sign::at_most, G, within,
                                     "the dual norm of component " + std::to_string(i + 1) + " against its envelope"});
    }
    return requirement;
}

Requirement Audit::support_in(const Round& round) {
    Requirement requirement;
    for (std::size_t i = 0; i < round.probabilities.size(); ++i) {
        const Traced& p = round.probabilities[i];
        requirement.tests.push_back({p, Sign::above, 0, (*run_.hypotheses.envelopes)[i] == 0 || p > 0,
                                     "the probability of component " + std::to_string(i + 1)});
    }
    return requirement;
}

}  // namespace everypath
