// Probabilities for sampling the terms of a finite sum, from envelopes G[i] on their gradients.
#pragma once

#include "everypath/problems/vector.hpp"

namespace everypath {

template <Scalar S>
Vector<S> checked_envelopes(const Vector<S>& G, const std::string& parameter) {
    if (G.empty()) throw BadArgument("there must be at least one envelope", parameter);
    return entrywise(
        G, [&](const S& g) { return checked(g, g >= S(0), parameter, "an envelope must be zero or positive"); });
}

template <Scalar S>
Vector<S> checked_costs(const Vector<S>& costs) {
    return entrywise(costs,
                     [](const S& cost) { return checked(cost, cost > S(0), "costs", "a cost must be positive"); });
}

/// The sum of G[i]^2 / (n^2 probs[i]) over the terms that can be drawn: what bounds a reweighted gradient's second
/// moment.
template <Scalar S>
S drawn_second_moment(const Vector<S>& G, const Vector<S>& probs) {
    return sum(entrywise(G, probs, [](const S& g, const S& p) { return divide_or_zero(square(g), p); })) /
           square(from_count<S>(G.size()));
}

/// M(p). A term with a zero envelope adds nothing; any other needs a positive probability.
template <Scalar S>
S second_moment(const Vector<S>& G, const Vector<S>& probs) {
    const Vector<S> supported = entrywise(checked_envelopes(G, "G"), probs, [](const S& g, const S& p) {
        return checked(g, p > S(0) || (p == S(0) && g == S(0)), "probs",
                       "a probability must be positive wherever the envelope is, or M is infinite");
    });
    S moment = drawn_second_moment(supported, probs);
    // Enclosures of irrational probabilities cannot prove their sum, but they can disprove it.
    if (!is_rounded<S> && refuted(truth(sum(probs) == S(1))))
        throw BadArgument("the probabilities must sum to 1", "probs");
    if constexpr (requires { moment.is_random(); })
        if (sum(probs).is_random()) return moment.undefined_if(sum(probs) != S(1), "the probabilities must sum to 1");
    return moment;
}

/// The table with the least M(p) among those whose entries are all at least floor/n. All-zero envelopes give the
/// uniform one.
template <Scalar S>
Vector<S> envelope_probs(const Vector<S>& envelopes, const S& floor = S(0)) {
    const Vector<S> G = checked_envelopes(envelopes, "G");
    require(truth(S(0) <= floor && floor <= S(1)), "floor", "the floor must lie in [0, 1]");
    const S n = from_count<S>(G.size());
    const bool has_floor = !proved(truth(floor == S(0)));
    // The table is max(floor/n, G/c). With the k largest above the floor, summing to 1 gives a c, and the true one is
    // the greatest.
    S scale = sum(G);
    const Vector<S> sorted = has_floor ? sorted_downward(G) : Vector<S>();
    S top(0);
    for (std::size_t k = 1; k < sorted.size(); ++k) {
        top = top + sorted[k - 1];
        scale = max(scale, top / (S(1) - from_count<S>(G.size() - k) * floor / n));
    }
    return entrywise(G, [&](const S& g) {
        const S share = select(scale == S(0), S(1) / n, divide_or_zero(g, scale));
        return has_floor ? max(floor / n, share) : share;
    });
}

/// The table with the least product of M(p) and the expected cost of a call.
template <Scalar S>
Vector<S> cost_probs(const Vector<S>& G, const Vector<S>& costs) {
    return envelope_probs(entrywise(checked_envelopes(G, "G"), checked_costs(costs),
                                    [](const S& g, const S& cost) { return g / sqrt(cost); }));
}

}  // namespace everypath
