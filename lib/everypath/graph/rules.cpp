#include "everypath/graph/rules.hpp"

#include "everypath/graph/polynomial.hpp"
#include "everypath/graph/ranges.hpp"

namespace everypath {

namespace {

/// Larger rationals stay unevaluated, so that a long run can be enclosed instead of growing without end.
constexpr std::size_t max_folded_bits = 8192;
constexpr std::size_t max_folded_outcomes = 4096;

constexpr bool commutes(Op op) {
    return op == Op::add || op == Op::multiply || op == Op::min || op == Op::max || op == Op::equal ||
           op == Op::conjunction || op == Op::disjunction;
}

std::optional<NodeId> decided(Truth condition) {
    if (condition == Truth::unknown) return std::nullopt;
    return proved(condition) ? Graph::one : Graph::zero;
}

}  // namespace

std::optional<NodeId> Rules::simplify(Node& node) {
    auto& [a, b, c] = node.operand;
    switch (node.op) {
    case Op::pair:
    case Op::largest_root:
    case Op::pi: return std::nullopt;
    case Op::fault: return a == Graph::zero ? std::optional(a) : std::nullopt;
    case Op::surrogate: return graph_[b].varying ? std::nullopt : std::optional(a);
    case Op::expectation:
    case Op::maximum: return graph_[a].is_random() ? std::nullopt : std::optional(a);
    case Op::select:
        if (const auto chosen = selection(a, b, c)) return chosen;
        break;
    default: break;
    }
    // Logic stays, since a value that is plainly defined must be seen to be.
    if (!graph_.simplifies && node.op != Op::conjunction && node.op != Op::disjunction)
        return node.is_random() ? std::nullopt : fold(node);
    // A plain rational goes first.
    const auto rank = [&](NodeId id) { return std::pair(graph_.rational(id) == nullptr, id); };
    if (commutes(node.op) && rank(b) < rank(a)) std::swap(a, b);
    if (const auto folded = fold(node)) return folded;

    switch (node.op) {
    case Op::add: return sum(node);
    case Op::multiply: return product(a, b);
    case Op::min:
    case Op::max: return extreme(node.op, a, b);
    case Op::less:
    case Op::equal: return comparison(node.op, a, b);
    case Op::conjunction:
    case Op::disjunction: return connective(node.op, a, b);
    case Op::soft: return b == Graph::zero ? std::optional(a) : std::nullopt;
    default: return arity(node.op) == 1 ? unary(node.op, a) : std::nullopt;
    }
}

/// Evaluates an operation on rationals, or on tables of one draw, if the result is rational.
std::optional<NodeId> Rules::fold(const Node& node) {
    for (const NodeId id : node.operands()) {
        const Node& operand = graph_[id];
        if (operand.op != Op::constant && (operand.op != Op::table || operand.level != node.level)) return std::nullopt;
    }
    const std::size_t outcomes = node.is_random() ? graph_.draw(node.draw()).probabilities.size() : 1;
    if (outcomes > max_folded_outcomes) return std::nullopt;

    const Precision precision(Precision::Setting{64, max_folded_bits});
    std::vector<Rational> entries;
    for (std::size_t outcome = 0; outcome < outcomes; ++outcome) {
        const auto operand = [&](std::size_t i) -> Ball {
            const Node& source = graph_[node.operand[i]];
            return source.op == Op::table ? graph_.entries(source)[outcome] : *graph_.rational(node.operand[i]);
        };
        const Ball result = apply_operation(node.op, operand(0), operand(1), operand(2));
        if (result.exact() == nullptr) return std::nullopt;
        if (!node.is_random()) return graph_.constant(*result.exact());
        entries.push_back(*result.exact());
    }
    return graph_.table(node.draw(), std::move(entries));
}

std::optional<NodeId> Rules::sum(const Node& node) {
    const auto [a, b, unused] = node.operand;
    if (a == Graph::zero) return b;
    return constant_combination(graph_, a, 1, b, graph_.expansion_allowance_);
}

std::optional<NodeId> Rules::product(NodeId a, NodeId b) {
    if (a == Graph::zero) return a;
    if (a == Graph::one) return b;
    if (a == b) return graph_.make(Op::square, a);
    const Node& other = graph_[b];
    const Rational* outer = graph_.rational(a);
    if (outer == nullptr || other.op != Op::multiply) return std::nullopt;
    const Rational* inner = graph_.rational(other.operand[0]);
    if (inner == nullptr || inner->bits() + outer->bits() > max_folded_bits) return std::nullopt;
    return graph_.make(Op::multiply, graph_.constant(*outer * *inner), other.operand[1]);
}

std::optional<NodeId> Rules::unary(Op op, NodeId a) {
    const Node& operand = graph_[a];
    const NodeId inner = operand.operand[0];
    if (op == Op::square && operand.op == Op::sqrt) return inner;
    if (op == Op::square && operand.op == Op::surrogate && graph_[inner].op == Op::sqrt) return graph_.make(op, inner);
    if (op == Op::square && operand.op == Op::abs) return graph_.make(Op::square, inner);
    if (op == Op::sqrt && operand.op == Op::square && !operand.varying) return graph_.make(Op::abs, inner);
    if (op == Op::negation && operand.op == Op::negation) return inner;
    if (op == Op::log && operand.op == Op::exp) return inner;
    if (op == Op::abs && !operand.varying) {
        if (proved(Interval(0) <= operand.range)) return a;
        if (proved(operand.range <= Interval(0))) return graph_.subtract(Graph::zero, a);
    }
    if (op == Op::floor) {
        const Interval whole = enclose(op, operand.range, 0, 0);
        if (whole.low() == whole.high) return graph_.constant(exact_fraction(whole.high));
    }
    return std::nullopt;
}

std::optional<NodeId> Rules::extreme(Op op, NodeId a, NodeId b) {
    const Interval x = graph_[a].range;
    const Interval y = graph_[b].range;
    // A gradient at a tie is a mean over both sides, so there only a strict order may drop one.
    const bool strict = graph_[a].varying || graph_[b].varying;
    if (a == b || proved(strict ? x < y : x <= y)) return op == Op::min ? a : b;
    if (proved(strict ? y < x : y <= x)) return op == Op::min ? b : a;
    return std::nullopt;
}

std::optional<NodeId> Rules::comparison(Op op, NodeId a, NodeId b) {
    const Node& left = graph_[a];
    const Node& right = graph_[b];
    if (a == b) return op == Op::equal ? Graph::one : Graph::zero;
    if (const auto known = decided(op == Op::less ? left.range < right.range : left.range == right.range)) return known;
    if (op == Op::equal && a == Graph::zero && (right.op == Op::square || right.op == Op::abs || right.op == Op::sqrt))
        return graph_.make(Op::equal, a, right.operand[0]);
    if (const auto difference = constant_combination(graph_, a, -1, b, graph_.expansion_allowance_))
        return graph_.make(op, *difference, Graph::zero);
    return std::nullopt;
}

std::optional<NodeId> Rules::connective(Op op, NodeId a, NodeId b) {
    const NodeId absorbing = op == Op::conjunction ? Graph::zero : Graph::one;
    if (a == b || a == absorbing) return a;
    if (graph_.rational(a) != nullptr) return b;
    const Node& later = graph_[b];
    if (later.op == Op::negation && later.operand[0] == a) return absorbing;
    if (later.op == op && (later.operand[0] == a || later.operand[1] == a)) return b;
    // A division under the very test that guards it.
    const auto guards = [&](const Node& test, const Node& fault) {
        return test.op == Op::negation && fault.op == Op::fault && test.operand[0] == fault.operand[0];
    };
    if (op == Op::conjunction && (guards(graph_[a], later) || guards(later, graph_[a]))) return Graph::zero;
    return std::nullopt;
}

std::optional<NodeId> Rules::selection(NodeId condition, NodeId a, NodeId b) {
    if (condition == Graph::one || a == b) return a;
    if (condition == Graph::zero) return b;
    if (a == Graph::one && b == Graph::zero) return condition;
    if (graph_[condition].op == Op::negation) return graph_.make(Op::select, graph_[condition].operand[0], b, a);
    return std::nullopt;
}

}  // namespace everypath
