#include "claims/values.hpp"

#include <fmt/format.h>

#include "claims/evidence.hpp"
#include "everypath/graph/queries.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_plotted_states = 200'000;
constexpr std::size_t max_plotted_runs = 8;

/// A number as one types it: signed, a fraction, or a list of those.
bool is_typed(const Expression* source) {
    using Kind = Expression::Kind;
    if (source == nullptr) return false;
    const bool is_fraction = source->kind == Kind::arithmetic && source->arithmetic == Operator::divide &&
                             source->operands[0]->kind != Kind::arithmetic;
    return source->kind == Kind::number ||
           ((source->kind == Kind::negate || source->kind == Kind::list || is_fraction) &&
            std::ranges::all_of(source->operands, is_typed));
}

/// The digits of a side that is one plain decimal.
std::optional<PrintedNumber> typed_digits(const Expression* source) {
    if (!is_typed(source) || source->span.text().find_first_of("/_[ ") != std::string_view::npos) return std::nullopt;
    try {
        const Decimal digits = read_decimal(source->span.text());
        return PrintedNumber{.digits = digits, .negative = digits.digits.sign() < 0};
    } catch (const BadArgument&) {
        return std::nullopt;
    }
}

}  // namespace

std::vector<ClaimValue> values_of(const TracedWorld& world, const Claim& claim, const Describer& describer) {
    std::vector<ClaimValue> values;
    // What rests on trust, or may be undefined, is not a proved value.
    if (claim.hypothesis() != nullptr || claim.may_be_undefined || claim.verdict == Verdict::trusted ||
        claim.turns_on_trust)
        return values;
    Calculator& calculator = world.calculator();
    const Graph& graph = calculator.graph();
    const bool holds = claim.verdict == Verdict::holds;
    for (const Questions& questions : claim.passes) {
        const RecordedPass& pass = *questions.pass;
        if (!proved(is_set(calculator.value(questions.reached, claim.effort)))) continue;
        const std::string lead = pass.loops.empty() ? "" : pass_text(pass) + ": ";
        const auto add = [&](const std::string& name, NodeId id) -> ClaimValue& {
            return values.emplace_back(ClaimValue{lead + name, describer.enclose(id, claim.effort)});
        };
        const std::vector<NodeId> shown =
            claim.kind() == ClaimKind::show ? nodes_in(pass.value) : std::vector<NodeId>();
        for (std::size_t i = 0; i < shown.size(); i += 2)
            if (!graph[shown[i]].is_random() || !pass.guard.is_random())
                add(fmt::format("value {}", i / 2 + 1), expectation(Traced::of(shown[i])).value);
        for (std::size_t i = 0; i < pass.comparisons.size(); ++i) {
            const Comparison<Traced>& comparison = pass.comparisons[i];
            // A side that `and` or `or` guards may be undefined.
            const auto is_usable = [&](const Traced& side) {
                return !graph[side.value].is_random() && refuted(is_set(calculator.value(side.fault, claim.effort)));
            };
            const Truth is_true = is_set(calculator.value(comparison.holds.value, claim.effort));
            const auto add_side = [&](const char* name, const Traced& side, const Expression* source) -> ClaimValue& {
                ClaimValue& value = add(i == 0 ? name : fmt::format("{} {}", name, i + 1), side.value);
                value.is_literal = is_typed(source);
                // A plain rational in a false comparison may be the very number that is wrong.
                value.is_evidence = proved(is_true) || graph.rational(side.value) == nullptr;
                if (holds && proved(is_true)) value.stated = typed_digits(source);
                return value;
            };
            if (comparison.relation == Relation::rounds_to && is_usable(comparison.left)) {
                ClaimValue& value = add_side("left", comparison.left, comparison.left_source);
                value.is_evidence = true;
                value.is_misstated = claim.verdict == Verdict::violated && refuted(is_true);
                if (proved(is_true) || value.is_misstated) value.stated = comparison.right_source->printed;
            }
            if (comparison.relation == Relation::rounds_to) continue;
            if (is_usable(comparison.left)) add_side("left", comparison.left, comparison.left_source);
            if (is_usable(comparison.right)) add_side("right", comparison.right, comparison.right_source);
        }
    }
    return values;
}

std::vector<RunSummary> runs_read_by(const TracedWorld& world, const Statement& reader, const Describer& describer) {
    std::vector<RunSummary> summaries;
    Calculator& calculator = world.calculator();
    const auto roughly = [](const Ball& value) { return value.double_bounds().second; };
    for (const auto& [statement, gap, terms] : world.runs) {
        if (statement != &reader || summaries.size() == max_plotted_runs ||
            !refuted(is_set(calculator.value(maximum(Traced::of(gap.fault)).value))))
            continue;
        RunSummary& summary = summaries.emplace_back();
        const auto figure = [&](const Traced& x) {
            const Ball value = describer.enclose(x.value);
            return RunSummary::Figure{describer(value).text, roughly(value)};
        };
        summary.mean = figure(expectation(gap));
        summary.bound = figure(sum(terms));
        for (const Traced& term : terms) summary.terms.push_back(figure(term));
        if (!calculator.graph()[gap.value].is_random()) continue;
        for (const Atom<Ball>& atom : calculator.law({gap.value}, max_plotted_states).value_or(Law<Ball>()))
            summary.law.emplace_back(roughly(atom.values[0]), roughly(atom.probability));
    }
    return summaries;
}

}  // namespace everypath::verify
