#include "everypath/graph/batch.hpp"

#include "everypath/graph/substitution.hpp"

namespace everypath {

namespace {

constexpr std::size_t max_ways = 256;
constexpr std::size_t max_classes = 100'000;
/// Bounds the bits of all the classes' probabilities together.
constexpr std::size_t max_classes_times_size = 500'000'000;

/// A sum of terms: a node that is free of the copy's draws, times a rational for each way.
using Separated = std::map<NodeId, std::vector<Rational>>;

class Separator {
public:
    Separator(Graph& graph, DrawId first_draw, const std::vector<Outcomes>& ways)
        : graph_(graph), first_draw_(first_draw), ways_(ways) {
        for (const Outcomes& way : ways) fixed_.emplace_back(graph, way);
    }

    Separated separate(NodeId root) {
        const auto is_new = [&](NodeId id) { return graph_[id].level > first_draw_ && !known_.contains(id); };
        for (const NodeId id : graph_.cone({&root, 1}, is_new)) known_[id] = compute(id);
        return of(root);
    }

    NodeId on_way(std::size_t way, NodeId id) { return fixed_[way](id); }

private:
    void add(Separated& sum, NodeId factor, const std::vector<Rational>& weights) const {
        const Rational* plain = graph_.rational(factor);
        std::vector<Rational>& total =
            sum.try_emplace(plain != nullptr ? Graph::one : factor, ways_.size()).first->second;
        for (std::size_t way = 0; way < total.size(); ++way)
            total[way] += plain != nullptr ? *plain * weights[way] : weights[way];
    }

    Separated of(NodeId id) const {
        if (graph_[id].level > first_draw_) return known_.at(id);
        Separated result;
        add(result, id, std::vector(ways_.size(), Rational(1)));
        return result;
    }

    Separated compute(NodeId id) {
        const Node& node = graph_[id];
        if (node.op == Op::add) {
            Separated result = of(node.operand[0]);
            for (const auto& [factor, weights] : of(node.operand[1])) add(result, factor, weights);
            return result;
        }
        if (node.op == Op::multiply) {
            const Separated a = of(node.operand[0]);
            const Separated b = of(node.operand[1]);
            if (std::min(a.size(), b.size()) == 1) return product(a, b);
        }
        Separated result;
        for (std::size_t way = 0; way < ways_.size(); ++way) {
            std::vector<Rational> only(ways_.size());
            only[way] = 1;
            add(result, on_way(way, id), only);
        }
        return result;
    }

    Separated product(const Separated& a, const Separated& b) {
        Separated result;
        for (const auto& [first, first_weights] : a)
            for (const auto& [second, second_weights] : b) {
                std::vector<Rational> weights = first_weights;
                for (std::size_t way = 0; way < weights.size(); ++way) weights[way] *= second_weights[way];
                add(result, graph_.make(Op::multiply, first, second), weights);
            }
        return result;
    }

    Graph& graph_;
    DrawId first_draw_;
    const std::vector<Outcomes>& ways_;
    std::vector<Substitution> fixed_;
    std::unordered_map<NodeId, Separated> known_;
};

/// Lists the ways with their probabilities. False if they cannot be counted.
bool list_ways(const Graph& graph, DrawId first_draw, std::vector<Outcomes>& ways,
               std::vector<Rational>& probabilities) {
    ways = {{}};
    probabilities = {1};
    for (DrawId draw = first_draw; draw < graph.draw_count(); ++draw) {
        const std::vector<NodeId>& chances = graph.draw(draw).probabilities;
        if (ways.size() * chances.size() > max_ways) return false;
        std::vector<Outcomes> longer;
        std::vector<Rational> products;
        for (std::size_t way = 0; way < ways.size(); ++way)
            for (std::size_t outcome = 0; outcome < chances.size(); ++outcome) {
                const Rational* chance = graph.rational(chances[outcome]);
                if (chance == nullptr) return false;
                longer.push_back(ways[way]);
                longer.back()[draw] = outcome;
                products.push_back(probabilities[way] * *chance);
            }
        ways = std::move(longer);
        probabilities = std::move(products);
    }
    return true;
}

/// Draws that the copy does not read, such as those of a query in it, make no paths.
Integer paths_of_copy(const Graph& graph, const std::vector<Traced>& copy, DrawId first_draw) {
    std::vector<NodeId> roots;
    for (const Traced& entry : copy) roots.insert(roots.end(), {entry.value, entry.fault});
    Integer paths = 1;
    for (const DrawId draw : graph.draws_behind(roots, first_draw)) paths *= graph.draw(draw).paths;
    return paths;
}

}  // namespace

std::optional<CountedBatch> count_batch(const std::vector<Traced>& copy, DrawId first_draw, std::size_t size) {
    Graph& graph = Tracing::graph();
    CountedBatch batch;
    std::vector<Rational> probabilities;
    if (!list_ways(graph, first_draw, batch.ways, probabilities)) return std::nullopt;
    const Integer classes = class_count(batch.ways.size(), size);
    if (classes > max_classes || classes * size > max_classes_times_size ||
        classes * batch.ways.size() > 10 * max_classes)
        return std::nullopt;

    batch.classes = count_classes(probabilities, size);
    Draw draw{{}, batch.classes.size(), pow(paths_of_copy(graph, copy, first_draw), size)};
    for (const CountClass& kind : batch.classes) draw.probabilities.push_back(graph.constant(kind.probability));
    batch.draw = graph.add_draw(std::move(draw));

    const auto mean_over_counts = [&](const std::vector<Rational>& weights) {
        std::vector<Rational> entries;
        entries.reserve(batch.classes.size());
        for (const CountClass& kind : batch.classes) entries.push_back(kind.mean_of(weights));
        return Traced::of(graph.table(batch.draw, std::move(entries)));
    };
    Separator separator(graph, first_draw, batch.ways);
    for (const Traced& entry : copy) {
        Traced mean;
        for (const auto& [factor, weights] : separator.separate(entry.value))
            mean += Traced::of(factor) * mean_over_counts(weights);
        for (std::size_t way = 0; way < batch.ways.size() && entry.fault != Graph::zero; ++way) {
            std::vector<Rational> only(batch.ways.size());
            only[way] = 1;
            mean = mean.undefined_with(mean_over_counts(only) > 0 &&
                                       Traced::of(Graph::one, separator.on_way(way, entry.fault)));
        }
        batch.mean.push_back(mean);
    }
    return batch;
}

}  // namespace everypath
