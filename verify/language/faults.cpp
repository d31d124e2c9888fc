#include "language/faults.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "everypath/numbers/decimal.hpp"
#include "language/source_text.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_listed_draws = 60;

/// A number that was typed as a decimal reads best as one: 0.999, but 11/10.
std::string number_text(Calculator& calculator, NodeId id) {
    const Ball value = calculator.value(id);
    const auto rounded = certified_to_digits(value, 10);
    const std::string decimal =
        rounded ? rounded->without_trailing_zeros().to_string() : source_text(Value<Traced>::of(Traced::of(id)));
    if (value.exact() == nullptr || value.exact()->bits() > 128) return (rounded ? "about " : "") + decimal;
    return value.exact()->denominator() >= 100 && identical(rounded->value(), *value.exact())
               ? decimal
               : value.exact()->to_string();
}

std::string path_text(const Graph& graph, const Draws& draws, const std::vector<Value<Traced>>& values, NodeId cause) {
    const std::vector<DrawId> needed = graph.draws_behind({&cause, 1});
    if (needed.empty() || draws.empty()) return "";
    std::vector<std::string> named;
    for (std::size_t i = 0; i < draws.size() && draws.size() == values.size(); ++i) {
        const bool unique =
            draws[i]->name != nullptr && std::ranges::count(draws, draws[i]->name, &ScriptedDraw::name) == 1;
        if (unique && std::ranges::binary_search(needed, draws[i]->draw))
            named.push_back(*draws[i]->name + " is " + source_text(values[i]));
        if (i == max_listed_draws) break;
    }
    if (named.size() == needed.size()) return fmt::format(" on the path where {}", fmt::join(named, " and "));
    const std::vector<Value<Traced>> listed(values.data(), values.data() + std::min(values.size(), max_listed_draws));
    return fmt::format(" on the path whose draws {} {}", listed.size() < values.size() ? "begin" : "are",
                       source_text(Value<Traced>::of(listed)));
}

}  // namespace

InputError explain_fault(const TracedWorld& world, NodeId fault, DrawId mark) {
    Calculator& calculator = world.calculator();
    Graph& graph = calculator.graph();
    std::optional<Substitution> path(std::in_place, graph);
    Draws draws;
    std::vector<Value<Traced>> values;
    // The earliest cause is the one to mend, and a disjunction keeps its older operand first.
    while (graph[fault].op != Op::fault) {
        const Node& node = graph[fault];
        const auto [a, b, unused] = node.operand;
        if (node.op == Op::maximum) {
            calculator.resolve(fault);
            draws = draws_of_path(graph, world.script(mark), {a});
            values = fix_by_outcomes(draws, calculator.witness(fault), path.emplace(graph, calculator.witness(fault)));
            fault = a;
        } else if (node.op == Op::conjunction) {
            fault = graph[a].has_fault ? a : b;
        } else {
            fault = proved(truth(Traced::of((*path)(a)))) ? a : b;
        }
    }

    std::string message = graph.site(graph[fault]).message;
    if (const std::size_t gap = message.find("{}"); gap != std::string::npos)
        message.replace(gap, 2, number_text(calculator, (*path)(graph[fault].operand[1])));
    const bool has_advice = message.contains(';');
    message.insert(std::min(message.find(';'), message.size()), path_text(graph, draws, values, fault));
    if (!has_advice) message += "; change the value, or guard it with ifelse or an if";
    return {world.module().expression(graph.site(graph[fault]).origin).span, message};
}

}  // namespace everypath::verify
