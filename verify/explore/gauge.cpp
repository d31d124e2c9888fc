#include "explore/gauge.hpp"

#include <cmath>

#include "claims/checking.hpp"
#include "claims/evidence.hpp"
#include "claims/traced_case.hpp"
#include "everypath/graph/queries.hpp"

namespace everypath::verify {

namespace {

/// Sides that agree this closely count as equal, for guidance only.
constexpr double tie = 1e-11;

/// Of `small <= big`.
Ball nearness(const Ball& small, const Ball& big) {
    if (proved(big > 0)) return small / big - 1;
    if (proved(big < 0 && small < 0)) return big / small - 1;
    // Zero against zero says nothing about how tight a bound is.
    if (small.is_exactly_zero() && big.is_exactly_zero()) return -1;
    return (small - big) / (1 + abs(small - big));
}

/// An inequality as two constants, on the path where it comes nearest to failing.
struct Sides {
    const RecordedPass* pass;
    const Comparison<Traced>* comparison;
    NodeId small, big;
};

Sides sides_of(const RecordedPass& pass, const Comparison<Traced>& comparison) {
    Traced small = Traced::of(comparison.left.value);
    Traced big = Traced::of(comparison.right.value);
    if (comparison.relation > Relation::less_equal) std::swap(small, big);
    if (!is_inequality(comparison.relation) || (small.is_random() && big.is_random()))
        std::tie(small, big) = std::pair(excess(comparison), Traced());
    const auto highest = [&](const Traced& x) { return x.is_random() ? maximum_given(x, pass.guard) : x; };
    return {&pass, &comparison, highest(small).value, (-highest(-big)).value};
}

std::vector<Sides> inequalities_of(const Claim& claim) {
    std::vector<Sides> sides;
    for (const Questions& questions : claim.passes)
        for (const Comparison<Traced>& comparison : questions.pass->comparisons)
            if (is_inequality(comparison.relation)) sides.push_back(sides_of(*questions.pass, comparison));
    return sides;
}

Margin margin_of(Calculator& calculator, const Claim& claim, const std::vector<Sides>& inequalities) {
    Margin margin{.is_suspect = claim.verdict == Verdict::violated, .rivals = inequalities.size()};
    const Sides* nearest = nullptr;
    bool is_near_a_tie = false;
    for (const Sides& sides : inequalities) {
        if (!proved(is_set(calculator.value(maximum(sides.pass->guard).value)))) continue;
        const auto [least, most] = nearness(calculator.value(sides.small), calculator.value(sides.big)).double_bounds();
        const bool is_strict =
            sides.comparison->relation == Relation::less || sides.comparison->relation == Relation::greater;
        margin.is_suspect =
            margin.is_suspect || (claim.verdict == Verdict::undecided && (is_strict ? most >= 0 : most > tie));
        is_near_a_tie = is_near_a_tie || most >= 0;
        if (std::abs(least) > tie) margin.guide = std::max(margin.guide, least);
        if (least > margin.nearness) std::tie(margin.nearness, nearest) = std::pair(least, &sides);
    }
    // The doubt is then about something that has no margin, such as an equation.
    margin.is_suspect = margin.is_suspect || (claim.verdict == Verdict::undecided && !is_near_a_tie);
    if (nearest == nullptr) return margin;
    if (std::isinf(margin.guide)) margin.guide = margin.nearness;
    const Comparison<Traced>& comparison = *nearest->comparison;
    margin.left = calculator.value(nearest->small);
    margin.right = calculator.value(nearest->big);
    margin.where = pass_text(*nearest->pass);
    if (!comparison.detail.empty()) margin.where += (margin.where.empty() ? "" : ", ") + comparison.detail;
    margin.relation = comparison.relation;
    if (comparison.relation > Relation::less_equal) std::swap(margin.left, margin.right);
    // What was gauged is then their difference, not the sides.
    if (Traced::of(comparison.left.value).is_random() && Traced::of(comparison.right.value).is_random())
        margin.rivals = 0;
    return margin;
}

double distance_from_holding(Calculator& calculator, const RecordedPass& failing) {
    double distance = 0;
    for (const Comparison<Traced>& comparison : failing.comparisons) {
        const Sides sides = sides_of(failing, comparison);
        distance = std::max(distance,
                            nearness(calculator.value(sides.small), calculator.value(sides.big)).double_bounds().first);
    }
    return distance;
}

void read(TracedCase& traced, Reading& reading) {
    const bool stalled = traced.run().stall.has_value();
    reading.steps = traced.interpreter.steps;
    if (stalled) return;
    std::vector<Claim> hypotheses;
    std::vector<Claim> checks;
    for (Claim& claim : gather_claims(traced.world))
        (claim.kind() == ClaimKind::assume ? hypotheses : checks).push_back(std::move(claim));

    settle(traced.world, hypotheses, 1);
    for (const Claim& hypothesis : hypotheses) {
        if (hypothesis.verdict != Verdict::violated) continue;
        reading.standing = Reading::Standing::outside;
        reading.distance += distance_from_holding(traced.calculator, *hypothesis.culprit->pass);
        reading.failed.push_back(headline(traced.world, hypothesis, {}).name());
    }
    if (reading.standing == Reading::Standing::outside) return;

    std::vector<std::vector<Sides>> inequalities;
    std::vector<NodeId> wanted;
    for (const Claim& check : checks) {
        for (const Sides& sides : inequalities.emplace_back(inequalities_of(check)))
            wanted.insert(wanted.end(), {sides.small, sides.big});
        for (const Questions& pass : check.passes) wanted.push_back(pass.fails);
    }
    traced.calculator.prepare(wanted, 0);
    settle(traced.world, checks, 1);
    for (std::size_t i = 0; i < checks.size(); ++i)
        reading.margins.push_back(margin_of(traced.calculator, checks[i], inequalities[i]));
    reading.standing = Reading::Standing::inside;
}

}  // namespace

Reading gauge(const Source& source, const Settings& settings) {
    Reading reading;
    reading.error = refusal_by(source.name(), [&] {
        Module module;
        load_case(module, source, settings);
        TracedCase traced(module, settings);
        read(traced, reading);
    });
    if (reading.error) reading.standing = Reading::Standing::undefined;
    return reading;
}

}  // namespace everypath::verify
