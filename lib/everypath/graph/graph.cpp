#include "everypath/graph/graph.hpp"

#include <algorithm>
#include <queue>
#include <set>

#include "everypath/graph/polynomial.hpp"
#include "everypath/graph/ranges.hpp"
#include "everypath/graph/rules.hpp"

namespace everypath {

namespace {

template <std::ranges::sized_range Container>
std::uint32_t next_id(const Container& container) {
    return static_cast<std::uint32_t>(container.size());
}

}  // namespace

Graph::Graph() {
    constant(0);
    constant(1);
}

void Graph::charge(std::size_t operations, std::size_t bits) {
    constexpr std::size_t between_calls = 1U << 14U;
    if (on_work && operations_ % between_calls + operations >= between_calls) on_work();
    operations_ += operations;
    constant_bits_ += bits;
    if (nodes_.size() >= max_nodes || operations_ > max_operations || constant_bits_ > max_constant_bits)
        throw TooLarge("the program would pass the size limit; take fewer steps or a smaller problem");
}

NodeId Graph::constant(const Rational& value) {
    charge(1);
    const NodeId id = constant_ids_.find_or_add(hash_of(value), next_id(nodes_),
                                                [&](NodeId old) { return identical(*rational(old), value); });
    if (id < nodes_.size()) return id;
    Node node;
    node.payload = next_id(constants_);
    node.range = Interval(Ball(value));
    constants_.push_back(value);
    node.fingerprint = fingerprint_of(value);
    nodes_.push_back(node);
    charge(0, value.bits());
    return id;
}

NodeId Graph::table(DrawId draw, std::vector<Rational> entries) {
    if (std::ranges::all_of(entries, [&](const Rational& entry) { return identical(entry, entries[0]); }))
        return constant(entries.at(0));
    std::uint64_t hash = 0;
    std::size_t bits = 0;
    for (const Rational& entry : entries) {
        hash = mix_hash(hash, hash_of(entry));
        bits += entry.bits() + 8 * sizeof(Rational);
    }
    charge(entries.size());
    Node node;
    node.op = Op::table;
    node.level = draw + 1;
    node.payload = table_ids_.find_or_add(hash, next_id(tables_), [&](std::uint32_t old) {
        return std::ranges::equal(tables_[old], entries,
                                  [](const Rational& a, const Rational& b) { return identical(a, b); });
    });
    if (node.payload == tables_.size()) {
        tables_.push_back(std::move(entries));
        charge(0, bits);
    }
    return intern(node);
}

NodeId Graph::variable() {
    Node node;
    node.op = Op::variable;
    node.varying = true;
    node.payload = variables_++;
    return intern(node);
}

NodeId Graph::make(Op op, NodeId a, NodeId b, NodeId c, std::uint32_t payload) {
    charge(1);
    Node node;
    node.op = op;
    node.operand = {a, b, c};
    node.payload = payload;
    node.has_fault = op == Op::fault;
    node.may_be_irrational =
        op == Op::pi || op == Op::largest_root || op == Op::sqrt || op == Op::exp || op == Op::log || op == Op::power;
    for (const NodeId id : node.operands()) {
        node.varying = node.varying || nodes_[id].varying;
        node.has_fault = node.has_fault || (nodes_[id].has_fault &&
                                            (op == Op::conjunction || op == Op::disjunction || op == Op::maximum));
        node.may_be_irrational = node.may_be_irrational || nodes_[id].may_be_irrational;
        node.level = std::max(node.level, nodes_[id].level);
        node.query_depth = std::max(node.query_depth, nodes_[id].query_depth);
    }
    if (const auto simpler = Rules(*this).simplify(node)) return *simpler;
    if (is_query(op)) {
        node.level = 0;
        ++node.query_depth;
    }
    return intern(node);
}

NodeId Graph::intern(Node node) {
    std::uint64_t hash = mix_hash(mix_hash(static_cast<std::uint64_t>(node.op), node.level), node.payload);
    for (const NodeId id : node.operand) hash = mix_hash(hash, id);
    const NodeId id = node_ids_.find_or_add(hash, next_id(nodes_), [&](NodeId old) {
        const Node& other = nodes_[old];
        return other.op == node.op && other.operand == node.operand && other.payload == node.payload &&
               other.level == node.level;
    });
    if (id < nodes_.size()) return id;
    if (node.op == Op::table)
        for (const NodeId probability : draws_[node.draw()].probabilities) {
            node.varying = node.varying || nodes_[probability].varying;
            node.may_be_irrational = node.may_be_irrational || nodes_[probability].may_be_irrational;
            node.query_depth = std::max(node.query_depth, nodes_[probability].query_depth);
        }
    node.range = simplifies ? range_of(*this, node) : Interval::unknown();
    node.fingerprint = fingerprint_of(*this, node, id);
    nodes_.push_back(node);
    return id;
}

NodeId Graph::fault(NodeId condition, const char* message, NodeId number) {
    if (condition == zero) return zero;
    const FaultSite site{message, origin};
    const std::uint64_t hash = mix_hash(std::hash<std::string>()(site.message), origin);
    const std::uint32_t index =
        site_ids_.find_or_add(hash, next_id(sites_), [&](std::uint32_t old) { return sites_[old] == site; });
    if (index == sites_.size()) sites_.push_back(site);
    return make(Op::fault, condition, number, zero, index);
}

DrawId Graph::add_draw(Draw draw) {
    charge(draw.probabilities.size(), 8 * sizeof(NodeId) * draw.probabilities.size() + 8 * sizeof(Node));
    draws_.push_back(std::move(draw));
    return draw_count() - 1;
}

NodeId Graph::takes(DrawId draw, std::size_t outcome) {
    std::vector<Rational> entries(draws_[draw].probabilities.size());
    entries[outcome] = 1;
    return table(draw, std::move(entries));
}

NodeId Graph::probability_taken(DrawId draw) {
    const std::vector<NodeId>& probabilities = draws_[draw].probabilities;
    NodeId result = probabilities[0];
    for (std::size_t outcome = 1; outcome < probabilities.size(); ++outcome)
        result = make(Op::select, takes(draw, outcome), probabilities[outcome], result);
    return result;
}

std::vector<NodeId> Graph::cone(std::span<const NodeId> roots, const std::function<bool(NodeId)>& wanted) const {
    // Taking the newest first brings a node's repeats together, so no visited set is needed.
    std::priority_queue<NodeId> pending;
    const auto reach = [&](std::span<const NodeId> ids) {
        for (const NodeId id : ids)
            if (wanted(id)) pending.push(id);
    };
    reach(roots);
    std::vector<NodeId> found;
    while (!pending.empty()) {
        const NodeId id = pending.top();
        pending.pop();
        if (!found.empty() && found.back() == id) continue;
        found.push_back(id);
        const Node& node = nodes_[id];
        reach(node.operands());
        if (node.op == Op::table) reach(draws_[node.draw()].probabilities);
    }
    std::ranges::reverse(found);
    return found;
}

std::vector<DrawId> Graph::draws_behind(std::span<const NodeId> roots, DrawId first) const {
    std::set<DrawId> draws;
    for (const NodeId id : cone(roots, [&](NodeId candidate) { return nodes_[candidate].level > first; }))
        if (nodes_[id].op == Op::table) draws.insert(nodes_[id].draw());
    return {draws.begin(), draws.end()};
}

}  // namespace everypath
