#include "claims/showing.hpp"

#include <fmt/format.h>

#include "claims/evidence.hpp"
#include "everypath/graph/queries.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_listed_values = 20;
constexpr std::size_t max_law_states = 200'000;

bool comes_before(const Atom<Ball>& a, const Atom<Ball>& b) {
    return std::ranges::lexicographical_compare(a.values, b.values,
                                                [](const Ball& x, const Ball& y) { return starts_above(y, x); });
}

Quantity shaped(const Value<Traced>& model, std::span<const Ball>& numbers, const Describer& describer) {
    if (model.list() == nullptr) {
        const Ball& number = std::exchange(numbers, numbers.subspan(1))[0];
        Quantity result = describer(number);
        if (model.number()->is_condition && number.exact() != nullptr)
            result.text = number.exact()->is_zero() ? "false" : "true";
        return result;
    }
    std::vector<Quantity> entries;
    for (const Value<Traced>& entry : *model.list()) entries.push_back(shaped(entry, numbers, describer));
    return list_of(std::move(entries));
}

/// The law on the paths that reach the pass. Empty if it is too long to list.
std::vector<Chance> distribution(Calculator& calculator, const RecordedPass& pass, const Describer& describer) {
    Vector<Traced> numbers = flatten(pass.value);
    numbers.push_back(pass.guard);
    std::vector<NodeId> random;
    for (const Traced& number : numbers)
        if (calculator.graph()[number.value].is_random()) random.push_back(number.value);
    const int effort = Calculator::effort_for_digits(describer.digits());
    const Precision precision(std::max<long>(128, 4 * static_cast<long>(describer.digits())));
    Law<Ball> law = calculator.law(random, max_law_states, effort).value_or(Law<Ball>());

    Ball reached;
    for (Atom<Ball>& atom : law) {
        for (std::size_t i = 0; i < numbers.size(); ++i)
            if (!calculator.graph()[numbers[i].value].is_random())
                atom.values.insert(atom.values.begin() + static_cast<std::ptrdiff_t>(i),
                                   calculator.value(numbers[i].value, effort));
        atom.probability *= atom.values.back();
        reached += atom.probability;
    }
    std::erase_if(law, [](const Atom<Ball>& atom) { return proved(atom.probability == 0); });
    std::ranges::sort(law, comes_before);

    // Enclosures of one irrational value may differ, so values that print alike are listed as one.
    std::vector<Chance> chances;
    Ball probability;
    for (const Atom<Ball>& atom : law) {
        std::span<const Ball> values = atom.values;
        Quantity value = shaped(pass.value, values, describer);
        if (chances.empty() || chances.back().value.text != value.text || chances.back().value.exact != value.exact) {
            if (chances.size() == max_listed_values) return {};
            chances.push_back({std::move(value), {}});
            probability = 0;
        }
        probability += atom.probability;
        chances.back().probability = describer(probability / reached);
    }
    return chances;
}

/// Returns the nodes of the means.
std::vector<NodeId> show_random(ClaimResult& result, Calculator& calculator, const RecordedPass& pass,
                                const Describer& describer) {
    const Traced& guard = pass.guard;
    const auto mean = [&](const Traced& x) { return guard.is_random() ? expectation_given(x, guard) : expectation(x); };
    const auto most = [&](const Traced& x) { return guard.is_random() ? maximum_given(x, guard) : maximum(x); };
    const Value<Traced> means = map_numbers(pass.value, mean);
    result.distribution = distribution(calculator, pass, describer);
    if (result.distribution.empty()) {
        const std::vector summary{
            map_numbers(
                pass.value,
                [&](const Traced& x) { return root_of_squares(max(mean(square(x)) - square(mean(x)), Traced())); }),
            map_numbers(pass.value, [&](const Traced& x) { return -most(-x); }), map_numbers(pass.value, most), means};
        calculator.prepare(nodes_in(Value<Traced>::of(summary)), 0);
        result.notes.push_back(fmt::format("standard deviation {}, least {}, greatest {}", describer(summary[0]).text,
                                           describer(summary[1]).text, describer(summary[2]).text));
    }
    result.left = describer(means);
    result.where += result.where.empty() ? "the mean" : ", the mean";
    return nodes_in(means);
}

}  // namespace

std::vector<ClaimResult> shown_values(const TracedWorld& world, const Claim& claim, const Describer& describer) {
    if (claim.verdict != Verdict::holds && claim.verdict != Verdict::trusted)
        return {with_evidence(world, claim, describer)};
    Calculator& calculator = world.calculator();
    std::vector<ClaimResult> results;
    for (const Questions& questions : claim.passes) {
        if (!proved(is_set(calculator.value(questions.reached, claim.effort)))) continue;
        const RecordedPass& pass = *questions.pass;
        ClaimResult& result = results.emplace_back(headline(world, claim, {&questions, 1}));
        result.where = pass_text(pass);
        std::vector<NodeId> nodes = nodes_in(pass.value);
        if (is_random_value(pass.value)) nodes = show_random(result, calculator, pass, describer);
        else result.left = describer(pass.value);
        result.engine = engine_behind(calculator, nodes);
        if (result.left->complete) continue;
        for (const NodeId id : nodes) {
            if (result.verdict == Verdict::undecided || !calculator.obstacle(id)) continue;
            result.verdict = Verdict::undecided;
            result.notes.push_back(reason_for_doubt(calculator, id));
        }
    }
    return results;
}

}  // namespace everypath::verify
