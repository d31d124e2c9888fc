#pragma once

#include "everypath/methods/hypotheses.hpp"
#include "everypath/problems/problem.hpp"

namespace everypath {

/// How much of a run was traced. A run with continuous draws cannot be, and a very long one is not unless a proof needs
/// it.
enum class Coverage : std::uint8_t { whole, continuous, first_rounds };

/// What a run did, as far as its theorem's hypotheses are about it.
template <Scalar S>
struct RunTrace {
    struct Round {
        Vector<S> query, iterate;
        /// One answer of the oracle, before any clipping.
        Vector<S> call;
        /// The draws before this one are the round's past.
        std::size_t first_draw = 0;
        /// For a finite sum: the table, and the component that the draw `index_draw` picks. It can pick any.
        Vector<S> probabilities{}, component{};
        std::size_t index_draw = 0;
    };
    enum class Output : std::uint8_t { last_iterate, mean_of_iterates, mean_of_queries };

    Problem<S> problem;
    Hypotheses<S> hypotheses{};
    std::vector<Round> rounds{};
    Output output = Output::last_iterate;
    Vector<S> x{};
    Coverage coverage = Coverage::whole;
    /// With only the first rounds: one more, at a point that could be any that the run reaches.
    std::optional<Round> anywhere{};
    /// A finite sum's table, if every round has the same.
    Vector<S> fixed_table{};
    S gap{0};
    /// The bound's.
    Vector<S> terms{};
    /// The size of the bound.
    S scale{0};
};

}  // namespace everypath
