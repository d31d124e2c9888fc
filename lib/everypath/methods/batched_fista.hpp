// Batched FISTA with curvature 2L: x_k = prox(y_k - v_k / (2L)), v_k the mean of b_k calls at y_k, returning x_T.
//
// For a convex L-smooth loss, |x_0 - x*| <= R, and calls that given the past are independent and unbiased with variance
// at most sigma^2:   E[gap] <= L R^2 / t_T^2 + sigma^2 / (2 L t_T^2) * sum of t_k^2 / b_k.
#pragma once

#include <numeric>
#include <vector>

#include "everypath/methods/run.hpp"

namespace everypath {

/// The most rounds that a plan may list.
inline constexpr std::size_t max_planned_rounds = 1'000'000;

template <Scalar S>
S next_fista_weight(const S& t) {
    return (S(1) + sqrt(S(1) + S(4) * square(t))) / S(2);
}

/// t_1..t_T.
template <Scalar S>
Vector<S> fista_weights(std::size_t T) {
    if (T > max_planned_rounds) throw TooLarge("the number of rounds would pass the size limit of a million");
    Vector<S> weights;
    while (weights.size() < T) weights.push_back(weights.empty() ? S(1) : next_fista_weight(weights.back()));
    return weights;
}

template <Scalar S>
Bound<S> batched_fista_bound(const S& L, const S& R, const S& sigma, const std::vector<std::size_t>& batches) {
    require_positive(L, "L");
    require_nonnegative(R, "R");
    require_nonnegative(sigma, "sigma");
    if (batches.empty()) {
        // With R = 0 the start is optimal, and the plan has no rounds.
        require(truth(R == S(0)), "batches", "batches needs at least one entry unless R is 0");
        return {{S(0), S(0)}};
    }
    S t(1);
    S noise(0);
    for (std::size_t k = 0; k < batches.size(); ++k) {
        require_batch(batches[k], "batches");
        if (k > 0) t = next_fista_weight(t);
        noise = noise + square(t) / from_count<S>(batches[k]);
    }
    return {{L * square(R) / square(t), square(sigma) / (S(2) * L * square(t)) * noise}};
}

struct FistaPlan {
    std::vector<std::size_t> batches;

    std::size_t T() const { return batches.size(); }
    Integer samples() const { return std::accumulate(batches.begin(), batches.end(), Integer(0)); }
};

/// Rounds and batches that keep each term of the bound within eps/2.
template <Scalar S>
FistaPlan batched_fista_plan(const S& L, const S& R, const S& sigma, const S& eps) {
    require_positive(L, "L");
    require_nonnegative(R, "R");
    require_nonnegative(sigma, "sigma");
    require_positive(eps, "eps");
    FistaPlan plan;
    if (proved(truth(R == S(0)))) return plan;
    const std::size_t T = to_count(max(S(1), ceil(sqrt(S(8) * L * square(R) / eps)) - S(1)), "T");
    for (const S& t : fista_weights<S>(T))
        plan.batches.push_back(to_count(max(S(1), ceil(square(sigma) * t / (L * eps))), "a batch"));
    return plan;
}

/// The split of `samples` over T rounds with the least noise term.
template <Scalar S>
std::vector<std::size_t> best_batches(std::size_t T, std::size_t samples) {
    require_rounds(T);
    if (samples < T) throw BadArgument("samples must be at least T, since every round needs one", "samples");
    const Vector<S> t = fista_weights<S>(T);
    // The term is convex in each batch, so giving each next sample to the round that gains most is optimal. If the last
    // sample gains 1/c^2, each batch is within 1 of c t_k, so c >= (samples - T) / sum(t) and all but O(T) are known.
    const S share = from_count<S>(samples - T) / sum(t);
    std::vector<std::size_t> batches;
    for (const S& weight : t) batches.push_back(to_count(max(S(1), floor(weight * share) - S(1)), "a batch"));
    const auto gains_less = [&](std::size_t i, std::size_t j) {
        const auto gain = [&](std::size_t k) {
            return square(t[k]) / (from_count<S>(batches[k]) * from_count<S>(batches[k] + 1));
        };
        const Truth less = truth(gain(i) < gain(j));
        if (less == Truth::unknown)
            throw Undecided("two rounds gain too nearly the same from a sample to tell them apart");
        return proved(less);
    };
    std::vector<std::size_t> rounds(T);
    std::ranges::iota(rounds, 0);
    std::make_heap(rounds.begin(), rounds.end(), gains_less);
    for (std::size_t given = std::accumulate(batches.begin(), batches.end(), std::size_t{0}); given < samples;
         ++given) {
        std::pop_heap(rounds.begin(), rounds.end(), gains_less);
        ++batches[rounds.back()];
        std::push_heap(rounds.begin(), rounds.end(), gains_less);
    }
    return batches;
}

template <Scalar S>
struct BatchedFista {
    std::vector<std::size_t> batches;
    S L, R, sigma;

    Bound<S> bound() const { return batched_fista_bound(L, R, sigma, batches); }
    Hypotheses<S> hypotheses() const { return {.smoothness = L, .distance = R, .variance = square(sigma)}; }
};

template <Scalar S, Oracle<S> O>
Run<S> batched_fista(const Problem<S>& problem, O&& oracle, const BatchedFista<S>& method,
                     const RunOptions<S>& options = {}) {
    Bound<S> bound = method.bound();
    const S step = S(1) / (S(2) * method.L);
    Ledger<S> ledger(options);
    Vector<S> x = problem.start;
    Vector<S> y = x;
    S t(1);
    for (const std::size_t batch : method.batches) {
        const auto direction = ledger.ask(oracle, y, batch);
        if (!direction) break;
        Vector<S> next = problem.penalty->prox(y - step * *direction, step);
        if (!ledger.accept({y, *direction, next})) break;
        const S next_t = next_fista_weight(t);
        y = next + (t - S(1)) / next_t * (next - x);
        x = std::move(next);
        t = next_t;
    }
    return ledger.close(std::move(x), method.batches.size(), std::move(bound));
}

}  // namespace everypath
