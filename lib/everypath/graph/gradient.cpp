#include "everypath/graph/gradient.hpp"

#include "everypath/graph/calculus.hpp"

namespace everypath {

namespace {

bool vanishes(const Traced& derivative) { return identical(derivative, Traced()); }

/// A node just past a point along a ray: its limit there, and its slope. Each is undefined where first order cannot
/// tell.
struct Germ {
    Traced limit, slope;
    /// It may bend along the ray.
    bool curved = false;
};

Germ germ_of(const Graph& graph, const Node& node, const std::array<Germ, 3>& in) {
    const auto& [a, da, a_curved] = in[0];
    const auto& [b, db, b_curved] = in[1];
    const bool bends = node.op == Op::square || (node.op >= Op::reciprocal && node.op <= Op::log) ||
                       node.op == Op::power ||
                       (node.op == Op::multiply && graph[node.operand[0]].varying && graph[node.operand[1]].varying);
    const bool curved = bends || a_curved || b_curved || in[2].curved;
    const Traced level = curved ? (da == db).undefined_if(da == db, "higher orders decide") : da == db;
    const auto steeper = [](const Traced& x, const Traced& y, const Traced& dx, const Traced& dy) {
        return select(x < y, dy, select(y < x, dx, max(dx, dy)));
    };
    Traced y = Traced::of(Tracing::graph().make(node.op, a.value, b.value, in[2].limit.value, node.payload))
                   .undefined_with(a)
                   .undefined_with(b);
    // At a pole the operands' limits do not give the result's.
    y = within_domain(node.op, y, a, b);
    switch (node.op) {
    case Op::less: return {a < b || (a == b && !level && da < db), {}};
    case Op::equal: return {a == b && level, {}};
    case Op::floor: return {y - (y == a && !level && da < 0), {}};
    case Op::conjunction: return {a && b, {}};
    case Op::disjunction: return {a || b, {}};
    case Op::select: return {select(a, b, in[2].limit), select(a, db, in[2].slope), curved};
    case Op::abs: return {y, steeper(a, -a, da, -da), curved};
    case Op::max: return {y, steeper(a, b, da, db), curved};
    case Op::min: return {y, -steeper(-a, -b, -da, -db), curved};
    case Op::soft: return {y, steeper(a, b, da - db, 0) - steeper(-a, b, -da - db, 0), curved};
    // The other surrogates pick one subgradient, where this needs the true slope.
    case Op::surrogate: return {a, graph[node.operand[1]].op == Op::power ? db : da, curved};
    default: return {y, derivative(node.op, y, a, b, da, db, {}), curved};
    }
}

}  // namespace

std::vector<Traced> variables(std::size_t count) {
    std::vector<Traced> result(count);
    for (Traced& variable : result) variable = Traced::of(Tracing::graph().variable());
    return result;
}

Substitution at_point(const std::vector<Traced>& variables, const std::vector<Traced>& point) {
    Substitution substitution(Tracing::graph());
    for (std::size_t i = 0; i < variables.size(); ++i) substitution.replace(variables[i].value, point.at(i).value);
    return substitution;
}

std::vector<Traced> gradient(const Traced& y, const std::vector<Traced>& variables) {
    if (variables.empty()) return {};
    Graph& graph = Tracing::graph();
    const std::vector<NodeId> cone =
        graph.cone({&y.value, 1}, [&](NodeId id) { return graph[id].varying && id >= variables[0].value; });
    std::vector<Traced> result;
    for (const Traced& variable : variables) {
        std::unordered_map<NodeId, Traced> known{{variable.value, Traced(1)}};
        const auto of = [&](NodeId id) {
            const auto found = known.find(id);
            return found == known.end() ? Traced() : found->second;
        };
        for (const NodeId id : cone) {
            const Node& node = graph[id];
            const std::array operands{of(node.operand[0]), of(node.operand[1]), of(node.operand[2])};
            if (!std::ranges::all_of(operands, vanishes))
                known[id] = derivative(node.op, Traced::of(id), Traced::of(node.operand[0]),
                                       Traced::of(node.operand[1]), operands[0], operands[1], operands[2]);
        }
        result.push_back(of(y.value).undefined_with(y));
    }
    return result;
}

Traced one_sided_slope(const Traced& y, const std::vector<Traced>& variables, const std::vector<Traced>& direction) {
    Graph& graph = Tracing::graph();
    std::unordered_map<NodeId, Germ> known;
    for (std::size_t i = 0; i < variables.size(); ++i) known[variables[i].value] = {variables[i], direction[i]};
    const auto of = [&](NodeId id) { return known.contains(id) ? known[id] : Germ{Traced::of(id), {}}; };
    for (const NodeId id : graph.cone({&y.value, 1}, [&](NodeId candidate) { return graph[candidate].varying; })) {
        const Node& node = graph[id];
        if (node.op != Op::variable)
            known[id] = germ_of(graph, node, {of(node.operand[0]), of(node.operand[1]), of(node.operand[2])});
    }
    return of(y.value).slope.undefined_with(y).undefined_if(of(y.value).limit != y, "it jumps");
}

}  // namespace everypath
