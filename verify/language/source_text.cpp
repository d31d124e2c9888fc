#include "language/source_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace everypath::verify {

namespace {

const char* pattern_of(Op op) {
    switch (op) {
    case Op::pi: return "pi";
    case Op::square: return "({0})^2";
    case Op::abs: return "abs({0})";
    case Op::floor: return "floor({0})";
    case Op::reciprocal: return "(1/({0}))";
    case Op::sqrt: return "sqrt({0})";
    case Op::exp: return "exp({0})";
    case Op::log: return "log({0})";
    case Op::negation: return "(1 - {0})";
    case Op::add: return "({0} + {1})";
    case Op::multiply: return "{0} * {1}";
    case Op::conjunction:
    case Op::min: return "min({0}, {1})";
    case Op::disjunction:
    case Op::max: return "max({0}, {1})";
    case Op::soft: return "soft({0}, {1})";
    case Op::power: return "({0})^({1})";
    case Op::less: return "({0} < {1})";
    case Op::equal: return "({0} == {1})";
    case Op::select: return "ifelse({0} == 1, {1}, {2})";
    default: return nullptr;
    }
}

std::string node_text(const Graph& graph, NodeId id, std::size_t& nodes_left) {
    const Node& node = graph[id];
    const char* pattern = pattern_of(node.op);
    if (node.op == Op::constant || is_query(node.op))
        if (const auto value = exact_value(Traced::of(id))) return value->to_string();
    if (pattern == nullptr || nodes_left == 0) return "...";
    --nodes_left;
    std::array<std::string, 3> operands;
    for (std::size_t i = 0; i < node.operands().size(); ++i)
        operands[i] = node_text(graph, node.operand[i], nodes_left);
    return fmt::format(fmt::runtime(pattern), operands[0], operands[1], operands[2]);
}

}  // namespace

std::string source_text(const Value<Traced>& value) {
    if (const auto* entries = value.list()) {
        std::vector<std::string> texts;
        for (const Value<Traced>& entry : *entries) texts.push_back(source_text(entry));
        return fmt::format("[{}]", fmt::join(texts, ", "));
    }
    if (value.number() == nullptr) return value.description();
    if (value.number()->is_condition && value.scalar().is_plain())
        return value.scalar().value == Graph::one ? "true" : "false";
    std::size_t nodes_left = 200;
    return node_text(Tracing::graph(), value.scalar().value, nodes_left);
}

}  // namespace everypath::verify
