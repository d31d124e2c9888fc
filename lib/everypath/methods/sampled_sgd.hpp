// Importance-sampled SGD on the mean of n convex terms: mirror descent on v = component(x, i) / (n p_i), with i drawn
// from p.
//
// If |component(x, i)| <= G_i in the dual norm, and p_i > 0 wherever G_i > 0, mirror descent's bound holds with
// M = the sum of G_i^2 / (n^2 p_i). The table p may depend on the past, and M is then its worst reachable value.
#pragma once

#include "everypath/methods/mirror_descent.hpp"
#include "everypath/noise/sampling_tables.hpp"

namespace everypath {

template <Scalar S>
struct SampledSgd {
    Vector<S> envelopes;
    std::size_t T;
    S step, B;
    /// Of a call to each component. Empty means 1 each.
    Vector<S> costs{};
    S H{0};
    Geometry geometry = Geometry::euclidean;

    Hypotheses<S> hypotheses(const S& M) const {
        return {.geometry = geometry, .divergence = B, .moment = {{S(2), M}}, .envelopes = envelopes, .range = H};
    }
};

/// A table of probabilities that depends on the point and the round.
template <Scalar S>
struct AdaptiveTable {
    std::function<Vector<S>(const Vector<S>&, std::size_t)> probabilities;
    /// Given one round's M(p) on this path, a bound on it that holds on every path. One run cannot know that by itself.
    std::function<S(const S&)> worst_case;
};

template <Scalar S>
struct SampledRun : Run<S> {
    S cost{0};
    S M{0};
};

/// Draws a component from a table: an index from zero, or on `Traced` a random scalar that is one.
template <class C, class S>
concept Chooser = std::invocable<C&, const Vector<S>&>;

template <class F, class S, class C>
concept Components =
    Chooser<C, S> && std::is_invocable_r_v<Vector<S>, F&, const Vector<S>&, std::invoke_result_t<C&, const Vector<S>&>>;

template <Scalar S>
const S& pick(std::size_t index, const Vector<S>& options) {
    return options.at(index);
}

template <Scalar S, Chooser<S> C, Components<S, C> F>
SampledRun<S> sampled_sgd(const Problem<S>& problem, F&& component, const AdaptiveTable<S>& table, C&& choose,
                          const SampledSgd<S>& method, const RunOptions<S>& options = {}) {
    const Vector<S> envelopes = checked_envelopes(method.envelopes, "envelopes");
    const Vector<S> costs = method.costs.empty() ? Vector<S>(envelopes.size(), S(1)) : checked_costs(method.costs);
    if (costs.size() != envelopes.size()) throw BadArgument("there must be one cost for each envelope", "costs");
    mirror_bound(method.B, S(0), method.T, method.step, method.H);

    SampledRun<S> run;
    auto oracle = [&](const Vector<S>& x, std::size_t round) {
        const Vector<S> probabilities = table.probabilities(x, round);
        if (probabilities.size() != envelopes.size())
            throw BadArgument("there must be one probability for each envelope", "probs");
        run.M = max(run.M, table.worst_case(drawn_second_moment(envelopes, probabilities)));
        const auto i = choose(probabilities);
        run.cost = run.cost + pick(i, costs);
        return Vector<S>(component(x, i)) / (from_count<S>(envelopes.size()) * pick(i, probabilities));
    };
    Ledger<S> ledger(options);
    Vector<S> x = mirror_rounds(problem, oracle, std::identity(), method.geometry, method.T, method.step, ledger);
    static_cast<Run<S>&>(run) =
        ledger.close(std::move(x), method.T, mirror_bound(method.B, run.M, method.T, method.step, method.H));
    return run;
}

/// With one table for every round.
template <Scalar S, Chooser<S> C, Components<S, C> F>
SampledRun<S> sampled_sgd(const Problem<S>& problem, F&& component, const Vector<S>& probabilities, C&& choose,
                          const SampledSgd<S>& method, const RunOptions<S>& options = {}) {
    const AdaptiveTable<S> fixed{[&](const Vector<S>& /*x*/, std::size_t /*round*/) { return probabilities; },
                                 std::identity()};
    return sampled_sgd(problem, component, fixed, choose, method, options);
}

}  // namespace everypath
