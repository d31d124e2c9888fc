#include "everypath/graph/queries.hpp"

#include <set>

#include "everypath/graph/substitution.hpp"

namespace everypath {

namespace {

/// Removes the last draw that a node depends on.
class LastDraw {
public:
    LastDraw(Graph& graph, NodeId root)
        : graph_(graph), level_(graph[root].level), probabilities_(graph.draw(level_ - 1).probabilities) {
        for (std::size_t outcome = 0; outcome < probabilities_.size(); ++outcome)
            fixed_.emplace_back(graph, Outcomes{{level_ - 1, outcome}});
    }

    /// Linearity keeps the result small: only what is not linear in the draw is copied once for each outcome.
    NodeId mean(NodeId root) {
        std::set<NodeId> needed{root};
        for (auto at = needed.end(); at != needed.begin();) {
            const Node& node = graph_[*--at];
            for (const NodeId operand : node.operands())
                if (is_linear(node) && graph_[operand].level == level_) needed.insert(operand);
        }

        std::unordered_map<NodeId, NodeId> means;
        const auto mean_of = [&](NodeId id) { return graph_[id].level == level_ ? means.at(id) : id; };
        for (const NodeId id : needed) {
            const Node& node = graph_[id];
            means[id] = is_linear(node) ? graph_.make(node.op, mean_of(node.operand[0]), mean_of(node.operand[1]))
                                        : weighted_sum(id);
        }
        return means.at(root);
    }

    /// Whether a condition holds for some possible outcome.
    NodeId any(NodeId condition) {
        NodeId result = Graph::zero;
        for (std::size_t outcome = 0; outcome < fixed_.size(); ++outcome)
            result = graph_.make(Op::disjunction, result,
                                 graph_.make(Op::conjunction, possible(outcome), fixed_[outcome](condition)));
        return result;
    }

    NodeId most(NodeId root) {
        NodeId least = fixed_[0](root);
        for (Substitution& fixed : fixed_) least = graph_.make(Op::min, least, fixed(root));
        // An impossible outcome must not tie with the greatest, or it would share in the gradient.
        least = (Traced::of(least) - 1).value;
        std::optional<NodeId> result;
        for (std::size_t outcome = 0; outcome < fixed_.size(); ++outcome) {
            const NodeId candidate = graph_.make(Op::select, possible(outcome), fixed_[outcome](root), least);
            result = graph_.make(Op::max, result.value_or(candidate), candidate);
        }
        return *result;
    }

private:
    bool is_linear(const Node& node) const {
        return node.op == Op::add || (node.op == Op::multiply &&
                                      std::min(graph_[node.operand[0]].level, graph_[node.operand[1]].level) < level_);
    }

    NodeId possible(std::size_t outcome) { return graph_.make(Op::less, Graph::zero, probabilities_[outcome]); }

    NodeId weighted_sum(NodeId id) {
        NodeId total = Graph::zero;
        for (std::size_t outcome = 0; outcome < fixed_.size(); ++outcome)
            total =
                graph_.make(Op::add, total, graph_.make(Op::multiply, probabilities_[outcome], fixed_[outcome](id)));
        return total;
    }

    Graph& graph_;
    std::uint32_t level_;
    const std::vector<NodeId>& probabilities_;
    std::vector<Substitution> fixed_;
};

NodeId remove_draws(NodeId id, DrawId first_free, NodeId (LastDraw::*remove)(NodeId)) {
    Graph& graph = Tracing::graph();
    while (graph[id].level > first_free) id = (LastDraw(graph, id).*remove)(id);
    return id;
}

Traced query(Op op, const Traced& x) {
    Graph& graph = Tracing::graph();
    // Written out, it stays a function of the variable alone, whatever random point later takes the variable's place.
    if (graph[x.value].varying || graph[x.fault].varying)
        return op == Op::maximum ? maximum_given_past(x, 0) : expectation_given_past(x, 0);
    return Traced::of(graph.make(op, x.value), graph.make(Op::maximum, x.fault));
}

Traced if_possible(const Traced& result, const Traced& event) {
    return result.undefined_if(!maximum(event),
                               "the event after | has probability zero, so nothing can be said given it");
}

}  // namespace

Traced expectation(const Traced& x) { return query(Op::expectation, x); }
Traced maximum(const Traced& x) { return query(Op::maximum, x); }

Traced expectation_given(const Traced& x, const Traced& event) {
    const Traced share = Traced::of(Tracing::graph().make(Op::reciprocal, expectation(event).value));
    return if_possible(expectation(select(event, x, Traced())) * share, event);
}

Traced maximum_given(const Traced& x, const Traced& event) {
    // Well below every value, so that no other path ties with the greatest and becomes its witness.
    const Traced below = -2 * max(maximum(select(event, -x, Traced())), Traced()) - 1;
    return if_possible(maximum(select(event, x, below)), event);
}

Traced expectation_given_past(const Traced& x, DrawId first_free) {
    return Traced::of(remove_draws(x.value, first_free, &LastDraw::mean),
                      remove_draws(x.fault, first_free, &LastDraw::any));
}

Traced maximum_given_past(const Traced& x, DrawId first_free) {
    return Traced::of(remove_draws(x.value, first_free, &LastDraw::most),
                      remove_draws(x.fault, first_free, &LastDraw::any));
}

}  // namespace everypath
