// The draws of a case as its writer sees them, in order: what `replay` consumes and what a witness is written in.
#pragma once

#include <span>

#include "everypath/graph/batch.hpp"
#include "everypath/graph/substitution.hpp"
#include "language/shapes.hpp"

namespace everypath::verify {

struct CountedCopies;

struct ScriptedDraw {
    DrawId draw = 0;
    /// What each outcome returns.
    std::vector<Value<Traced>> options;
    /// Set instead, if the draw stands for a whole batch.
    std::shared_ptr<const CountedCopies> copies{};
    /// The top-level statement that made it.
    std::size_t statement = 0;
    /// Made inside a query, or replayed, and so on no path of the case.
    bool hidden = false;
    /// The variable that it was assigned to, if any.
    Symbol name = nullptr;
    /// Where its probabilities are no distribution.
    NodeId fault = Graph::zero;
};

struct CountedCopies {
    CountedBatch batch;
    std::size_t size;
    /// The draws of one copy.
    std::vector<ScriptedDraw> draws;
};

using Script = std::vector<ScriptedDraw>;
using Draws = std::vector<const ScriptedDraw*>;

/// The draws that a path to these nodes is written in: those that they depend on, and all others of the same
/// statements. A list for `run.gap` then also fits the call that made the run, though a last draw may not affect its
/// gap.
Draws draws_of_path(const Graph& graph, std::span<const ScriptedDraw> script, std::vector<NodeId> roots);

/// All the draws that are on a path of the case.
Draws visible_draws(std::span<const ScriptedDraw> script);

/// How many values a replay of these draws takes.
std::size_t value_count(const Draws& draws);

/// Fixes each draw to the outcome that returns the next value. Throws BadArgument on a value that it cannot return.
void fix_by_values(const Draws& draws, std::span<const Value<Traced>> values, Substitution& fixed);

/// Fixes each draw to its outcome on `path`, or else to one that is possible, and returns the values drawn.
std::vector<Value<Traced>> fix_by_outcomes(const Draws& draws, const Outcomes& path, Substitution& fixed);

/// For each number in a value, in runs and lists too: its node, then that of its being undefined.
std::vector<NodeId> nodes_in(const Value<Traced>& value);

/// Whether any number in it is random.
bool is_random_value(const Value<Traced>& value);

/// Rebuilds each number in a value, in runs and lists too.
Value<Traced> substituted(const Value<Traced>& value, Substitution& substitution);

}  // namespace everypath::verify
