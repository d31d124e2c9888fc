#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "everypath/graph/id_table.hpp"
#include "everypath/graph/operation.hpp"
#include "everypath/numbers/interval.hpp"

namespace everypath {

/// Ids rise in the order of creation, so a node comes after all that it depends on.
using NodeId = std::uint32_t;
using DrawId = std::uint32_t;

/// One outcome for each of some draws.
using Outcomes = std::map<DrawId, std::size_t>;

/// A node's value modulo a prime at two points that differ in everything random. Equal entries hint that it is
/// constant.
using Fingerprint = std::array<std::uint64_t, 2>;

struct Node {
    Op op = Op::constant;
    /// Depends on a variable.
    bool varying = false;
    /// Made with a root, exp, log or the like.
    bool may_be_irrational = false;
    /// Is a fault, or a condition built from faults.
    bool has_fault = false;
    /// How deeply queries nest below and at this node.
    std::uint32_t query_depth = 0;
    std::array<NodeId, 3> operand{};
    /// Which constant, table, variable or fault site.
    std::uint32_t payload = 0;
    /// One more than the last draw that it depends on, or zero.
    std::uint32_t level = 0;
    /// Contains its value on every path.
    Interval range;
    Fingerprint fingerprint{};

    std::span<const NodeId> operands() const { return {operand.data(), static_cast<std::size_t>(arity(op))}; }
    bool is_random() const { return level > 0; }
    bool is_constant() const { return level == 0 && !varying; }
    /// Of a table.
    DrawId draw() const { return level - 1; }
};

struct Draw {
    /// They may depend on earlier draws, and on every path they are a probability distribution.
    std::vector<NodeId> probabilities;
    /// At most this many outcomes are possible after any one past.
    std::size_t branching = 0;
    /// By how much it multiplies the user's count of paths. A batch has more paths than outcomes.
    Integer paths;
};

/// Why a value may be undefined.
struct FaultSite {
    /// `{}` stands for the fault's number.
    std::string message;
    /// The graph's `origin` when it was recorded.
    std::uint32_t origin = 0;

    friend bool operator==(const FaultSite&, const FaultSite&) = default;
};

/// Works out constants that are not plain rationals, when tracing cannot go on without them.
class Resolver {
public:
    virtual ~Resolver() = default;
    virtual std::optional<Rational> resolve(NodeId constant) = 0;
};

/// A run recorded as operations on draws. Equal nodes are stored once, and each is simplified as it is made.
class Graph {
public:
    static constexpr NodeId zero = 0;
    static constexpr NodeId one = 1;
    static constexpr std::size_t max_nodes = 10'000'000;
    static constexpr std::size_t max_operations = 100'000'000;
    static constexpr std::size_t max_constant_bits = std::size_t{1} << 33U;

    Graph();

    // Nodes never move, so references to them stay good.
    const Node& operator[](NodeId id) const { return nodes_[id]; }
    std::size_t size() const { return nodes_.size(); }
    /// Roughly, with its hash tables.
    std::size_t bytes() const { return nodes_.size() * (sizeof(Node) + 48) + constant_bits_ / 8; }
    /// Null unless the node is a plain rational.
    const Rational* rational(NodeId id) const {
        return nodes_[id].op == Op::constant ? &constants_[nodes_[id].payload] : nullptr;
    }
    const std::vector<Rational>& entries(const Node& table) const { return tables_[table.payload]; }
    const Draw& draw(DrawId id) const { return draws_[id]; }
    DrawId draw_count() const { return static_cast<DrawId>(draws_.size()); }
    const FaultSite& site(const Node& fault) const { return sites_[fault.payload]; }

    NodeId constant(const Rational& value);
    NodeId table(DrawId draw, std::vector<Rational> entries);
    NodeId variable();
    NodeId make(Op op, NodeId a = zero, NodeId b = zero, NodeId c = zero, std::uint32_t payload = 0);
    NodeId subtract(NodeId a, NodeId b) { return make(Op::add, a, make(Op::multiply, constant(-1), b)); }
    NodeId fault(NodeId condition, const char* message, NodeId number = zero);
    DrawId add_draw(Draw draw);

    /// The probability of the outcome that the draw takes.
    NodeId probability_taken(DrawId draw);
    /// The condition that the draw takes this outcome.
    NodeId takes(DrawId draw, std::size_t outcome);

    /// The roots and all that they depend on, a draw's probabilities included, in rising order.
    /// A node that `wanted` rejects is left out, and not looked into.
    std::vector<NodeId> cone(std::span<const NodeId> roots, const std::function<bool(NodeId)>& wanted) const;
    /// The draws from `first` on that the roots depend on, in order.
    std::vector<DrawId> draws_behind(std::span<const NodeId> roots, DrawId first = 0) const;

    /// The caller's tag for the place being traced.
    std::uint32_t origin = 0;
    Resolver* resolver = nullptr;
    /// Called now and then as nodes are made. It may throw, to stop the work.
    std::function<void()> on_work;
    /// Without it, only operations on plain rationals are worked out, and no range or polynomial is relied on.
    bool simplifies = true;

private:
    friend class Rules;

    NodeId intern(Node node);
    void charge(std::size_t operations, std::size_t bits = 0);

    std::deque<Node> nodes_;
    std::deque<Rational> constants_;
    std::deque<std::vector<Rational>> tables_;
    std::deque<Draw> draws_;
    std::vector<FaultSite> sites_;
    IdTable node_ids_;
    IdTable constant_ids_;
    IdTable table_ids_;
    IdTable site_ids_;
    std::uint32_t variables_ = 0;
    std::size_t operations_ = 0;
    std::size_t constant_bits_ = 0;
    std::size_t expansion_allowance_ = 5'000'000;
};

}  // namespace everypath
