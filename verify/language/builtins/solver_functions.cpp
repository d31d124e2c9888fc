#include <numeric>

#include "everypath/methods/batched_fista.hpp"
#include "everypath/methods/clipped_mirror.hpp"
#include "everypath/methods/prox_sgd.hpp"
#include "everypath/methods/sampled_sgd.hpp"
#include "language/builtins/batch_sizes.hpp"
#include "language/builtins/solver_call.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

template <LanguageScalar S>
Geometry geometry_of(const Arguments<S>& a) {
    if (!a.has("geometry")) return Geometry::euclidean;
    const Value<S> value = a.value("geometry");
    if (const auto* geometry = std::get_if<Geometry>(&value.data)) return *geometry;
    throw BadArgument("the geometry is euclidean or entropic, not " + value.description(), "geometry");
}

template <LanguageScalar S>
Value<S> run_prox_sgd(Arguments<S>& a) {
    SolverCall<S> call(a, RunTrace<S>::Output::mean_of_iterates);
    const ProxSgd<S> method{call.rounds(),   a.constant("step"),  a.constant("L"),
                            a.constant("D"), a.constant("sigma"), batch_size(a)};
    call.plan(method.T, static_cast<double>(method.T) * static_cast<double>(method.batch));
    const Run<S> run = prox_sgd(call.problem(), call.oracle(), method, call.options());
    return call.result(run, method.hypotheses(), method.bound());
}

template <LanguageScalar S>
Value<S> run_batched_fista(Arguments<S>& a) {
    SolverCall<S> call(a, RunTrace<S>::Output::last_iterate);
    const BatchedFista<S> method{batch_sizes(a), a.constant("L"), a.constant("R"), a.constant("sigma")};
    call.plan(method.batches.size(),
              std::accumulate(method.batches.begin(), method.batches.end(), 0.0,
                              [](double sum, std::size_t size) { return sum + static_cast<double>(size); }));
    const Run<S> run = batched_fista(call.problem(), call.oracle(), method, call.options());
    return call.result(run, method.hypotheses(), method.bound());
}

template <LanguageScalar S>
Value<S> run_mirror_descent(Arguments<S>& a) {
    SolverCall<S> call(a, RunTrace<S>::Output::mean_of_queries);
    const MirrorDescent<S> method{call.rounds(),   a.constant("step"),      a.constant("B"),
                                  a.constant("M"), a.constant_or_zero("H"), geometry_of(a)};
    const Run<S> run = mirror_descent(call.problem(), call.oracle(), method, call.options());
    return call.result(run, method.hypotheses(), method.bound());
}

template <LanguageScalar S>
Value<S> run_clipped_mirror(Arguments<S>& a) {
    SolverCall<S> call(a, RunTrace<S>::Output::mean_of_queries);
    const ClippedMirror<S> method{call.rounds(),           a.constant("step"), a.constant("tau"), a.constant("delta"),
                                  a.constant("p"),         a.constant("M"),    a.constant("B"),   a.constant("D"),
                                  a.constant_or_zero("H"), geometry_of(a)};
    const Run<S> run = clipped_mirror(call.problem(), call.oracle(), method, call.options());
    return call.result(run, method.hypotheses(), method.bound());
}

template <LanguageScalar S>
Value<S> run_sampled_sgd(Arguments<S>& a) {
    using V = Value<S>;
    World<S>& world = a.in.world;
    SolverCall<S> call(a, RunTrace<S>::Output::mean_of_queries);
    const SampledSgd<S> method{vector_of(a.constants("envelopes")),
                               call.rounds(),
                               a.constant("step"),
                               a.constant("B"),
                               a.has("costs") ? vector_of(a.constants("costs")) : Vector<S>(),
                               a.constant_or_zero("H"),
                               geometry_of(a)};
    const V probs = a.value("probs").is_function() ? a.value("probs") : a.constants("probs");
    call.note_table(probs);
    const S reached = a.in.whole_guard();
    const AdaptiveTable<S> table{[&](const Vector<S>& x, std::size_t round) {
                                     return vector_of(probs.is_function() ? call.ask(probs, x, round) : probs);
                                 },
                                 [&](const S& moment) {
                                     return world.maximum(probs.is_function() ? select(reached, moment, S(0)) : moment,
                                                          {});
                                 }};

    std::vector<V> indices;
    while (indices.size() < method.envelopes.size()) indices.push_back(V::of(S(indices.size() + 1)));
    const auto choose = [&](const Vector<S>& probabilities) {
        call.round().probabilities = probabilities;
        call.round().first_draw = call.round().index_draw = world.mark();
        return world.choose(indices, probabilities).scalar() - S(1);
    };
    const V function = a.function("component");
    const auto evaluate_at = [&](const Vector<S>& x, const V& i) {
        return flatten(call.direction(a.call(function, {call.point(x), i}), "component"));
    };
    const auto component = [&](const Vector<S>& x, const S& index) {
        Vector<S> drawn = evaluate_at(x, V::of(index + S(1)));
        call.round().component = drawn;
        // The envelopes are also about the components that this round cannot draw.
        const auto is_drawn = [](const S& p) { return p.is_plain() && proved(truth(p > S(0))); };
        if (world.audits() && !std::ranges::all_of(call.round().probabilities, is_drawn)) {
            call.round().index_draw = world.mark();
            call.round().component =
                flatten(world.inside_query([&] { return V::of(evaluate_at(x, world.choose(indices, std::nullopt))); }));
        }
        return drawn;
    };
    const SampledRun<S> run = sampled_sgd(call.problem(), component, table, choose, method, call.options());
    return call.result(run, method.hypotheses(run.M), mirror_bound(method.B, run.M, method.T, method.step, method.H),
                       {{"cost", V::of(run.cost)}});
}

}  // namespace

template <LanguageScalar S>
Builtins<S> solver_builtins() {
    return {
        {"prox_sgd(problem, oracle, T, step, L, D, sigma, batch?, budget?)", run_prox_sgd<S>},
        {"batched_fista(problem, oracle, batches, L, R, sigma, budget?)", run_batched_fista<S>},
        {"mirror_descent(problem, oracle, T, step, B, M, H?, geometry?, budget?)", run_mirror_descent<S>},
        {"sampled_sgd(problem, component, probs, envelopes, T, step, B, costs?, H?, geometry?, budget?)",
         run_sampled_sgd<S>},
        {"clipped_mirror(problem, oracle, T, step, tau, delta, p, M, B, D, H?, geometry?, budget?)",
         run_clipped_mirror<S>},
    };
}

#define INSTANTIATE(S) template Builtins<S> solver_builtins<S>();
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
