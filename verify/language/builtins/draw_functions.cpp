#include <fmt/format.h>

#include "language/builtins/builtin.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

/// A permutation or a subset takes a draw over all n values for each entry.
constexpr std::size_t max_shuffled = 200;

template <LanguageScalar S>
Value<S> bernoulli(Arguments<S>& arguments) {
    const S given = arguments.scalar("p");
    const S p =
        given.undefined_if(given < S(0) || given > S(1),
                           "the probability is {}; keep it between 0 and 1, perhaps with clamp(p, 0, 1)", given);
    return arguments.in.world.choose({Value<S>::of(S(0)), Value<S>::of(S(1))}, Vector<S>{S(1) - p, p});
}

template <LanguageScalar S>
Value<S> choose(Arguments<S>& arguments) {
    const Value<S> values = arguments[0];
    if (values.list() == nullptr || values.list()->empty())
        throw BadArgument("choose needs a list with at least one value, as in choose([1, 2]) or choose(1:n)", "values");
    if (!arguments.has(1)) return arguments.in.world.choose(*values.list(), std::nullopt);
    const Vector<S> probabilities = arguments.read("probs", vector_of<S>);
    if (probabilities.size() != values.list()->size())
        throw BadArgument(fmt::format("there are {} values and {} probabilities; give one for each",
                                      values.list()->size(), probabilities.size()),
                          "probs");
    return arguments.in.world.choose(*values.list(), probabilities);
}

template <LanguageScalar S>
std::size_t shuffled_count(Arguments<S>& arguments) {
    const std::size_t n = arguments.count("n", 0);
    if (n > max_shuffled) throw BadArgument("n passes the size limit of 200 for a permutation or a subset", "n");
    return n;
}

template <LanguageScalar S>
Value<S> subset(Arguments<S>& arguments) {
    const std::size_t n = shuffled_count(arguments);
    const std::size_t k = arguments.count("k", 0);
    if (k > n) throw BadArgument("k must be at most n; write subset(n, k) for k of the numbers 1 to n", "k");
    return arguments.in.world.subset(n, k);
}

template <LanguageScalar S>
Value<S> batch(Arguments<S>& arguments) {
    const std::size_t size =
        arguments.read("n", [&](const Value<S>& n) { return arguments.count(n.scalar(), "a batch", 1); });
    return arguments.in.world.batch(size, [&] { return arguments[1]; });
}

template <LanguageScalar S>
Value<S> replay(Arguments<S>& arguments) {
    const Value<S> values = arguments[0];
    if (values.list() == nullptr)
        throw BadArgument("replay needs a list with one value for each draw, as in replay([1, -1], X)", "values");
    Interpreter<S>& in = arguments.in;
    const S guard = in.guard();
    const Assigned replaying(in.replay_guard, in.whole_guard());
    const Assigned unguarded(in.outer_guard, S(1));
    const Assigned unbranched(in.activation.reached, {});
    const auto run = [&] { return arguments[1]; };
    return made_from(values, in.world.replay(*values.list(), run, guard));
}

template <LanguageScalar S>
Value<S> uniform(Arguments<S>& arguments) {
    const S low = arguments.scalar("low");
    const S high = arguments.scalar("high");
    return Value<S>::of(arguments.in.world.continuous(
        Continuous::uniform, checked(low, low <= high, "low", "low must be at most high"), high));
}

template <LanguageScalar S>
Value<S> normal(Arguments<S>& arguments) {
    const S deviation = arguments.has("sigma") ? arguments.scalar("sigma") : S(1);
    return Value<S>::of(arguments.in.world.continuous(
        Continuous::normal, arguments.has("mean") ? arguments.scalar("mean") : S(0),
        checked(deviation, deviation >= S(0), "sigma", "sigma must be zero or positive")));
}

template <LanguageScalar S>
Value<S> pareto(Arguments<S>& arguments) {
    const S shape = arguments.scalar("shape");
    const S scale = arguments.scalar("scale");
    return Value<S>::of(arguments.in.world.continuous(Continuous::pareto,
                                                      checked(shape, shape > S(0), "shape", "shape must be positive"),
                                                      checked(scale, scale > S(0), "scale", "scale must be positive")));
}

}  // namespace

template <LanguageScalar S>
Builtins<S> draw_builtins() {
    using A = Arguments<S>&;
    return {
        {"rademacher()",
         [](A a) { return a.in.world.choose({Value<S>::of(S(-1)), Value<S>::of(S(1))}, std::nullopt); }},
        {"bernoulli(p)", bernoulli<S>},
        {"choose(values, probs?)", choose<S>},
        {"permutation(n)", [](A a) { return a.in.world.permutation(shuffled_count(a)); }},
        {"subset(n, k)", subset<S>},
        {"uniform(low, high)", uniform<S>},
        {"normal(mean?, sigma?)", normal<S>},
        {"pareto(shape, scale)", pareto<S>},
        {"batch(n, X)", batch<S>, Calling::lazy},
        {"replay(values, X)", replay<S>, Calling::lazy},
    };
}

#define INSTANTIATE(S) template Builtins<S> draw_builtins<S>();
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
