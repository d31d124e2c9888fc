#include "language/builtins/builtin.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

template <LanguageScalar S>
Value<S> if_else(Arguments<S>& arguments) {
    Interpreter<S>& in = arguments.in;
    const Value<S> test = arguments[0];
    const auto require_condition = [](const Value<S>& value) {
        if (value.number() == nullptr || !value.number()->is_condition)
            throw BadArgument(
                "this must be a condition, not " + value.description() + "; compare it with something, as in x == 1",
                "c");
        return value.scalar();
    };
    if (const auto* tests = test.list()) {
        const std::array branches{arguments[1], arguments[2]};
        std::size_t next = 0;
        const auto entry = [&](const Value<S>& branch) {
            if (branch.list() != nullptr) require_same_length(tests->size(), branch.list()->size());
            return branch.list() != nullptr ? (*branch.list())[next - 1] : branch;
        };
        return map_entries(test, [&](const Value<S>& each) {
            ++next;
            return select_value(require_condition(each), entry(branches[0]), entry(branches[1]));
        });
    }
    const S condition = require_condition(test);
    const Truth known = truth(condition);
    if (known != Truth::unknown) return arguments[proved(known) ? 1 : 2];
    const auto branch = [&](std::size_t place, const S& taken) {
        const Assigned guarded(in.outer_guard, in.guard() && taken);
        return arguments[place];
    };
    const Value<S> if_true = branch(1, condition);
    return select_value(condition, if_true, branch(2, !condition));
}

/// Of several arguments entry by entry, or of one list's entries.
template <LanguageScalar S, int Sign>
Value<S> extreme(Arguments<S>& arguments) {
    std::vector<Value<S>> values;
    values.reserve(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) values.push_back(arguments[i]);
    if (values.size() == 1 && values[0].list() != nullptr) values = arguments.list("x");
    if (values.empty()) return Value<S>::of(S(0).undefined_if(S(1), "an empty list has no least or greatest entry"));
    if (values.size() == 2)
        return spread(values[0], values[1], [](const S& a, const S& b) { return Sign > 0 ? max(a, b) : min(a, b); });

    const Value<S> model = *std::ranges::max_element(values, {}, &Value<S>::depth);
    for (Value<S>& value : values) value = spread(value, model, [](const S& x, const S& /*shape*/) { return x; });
    return merge(values, [](const Vector<S>& numbers) { return S(Sign) * largest(S(Sign) * numbers); });
}

template <LanguageScalar S>
Value<S> clamped(Arguments<S>& arguments) {
    const Value<S> low = spread(arguments[1], arguments[2], [](const S& a, const S& b) {
        return a.undefined_if(b < a, "clamp's low end is above its high end; write clamp(x, low, high)");
    });
    const Value<S> raised = spread(arguments[0], low, [](const S& a, const S& b) { return max(a, b); });
    return spread(raised, arguments[2], [](const S& a, const S& b) { return min(a, b); });
}

template <LanguageScalar S>
Value<S> clipped(Arguments<S>& arguments) {
    const Value<S> g = arguments[0];
    const S given = arguments.scalar("tau");
    const S tau = given.undefined_if(given < S(0), "the clipping level is negative ({})", given);
    if (!arguments.has("norm")) return shaped_like(g, clip(vector_of(g), tau));
    return shaped_like(g, clip(flatten(g), tau, arguments.call(arguments.function("norm"), {g}).scalar()));
}

template <LanguageScalar S>
Value<S> gradient_at(Arguments<S>& arguments) {
    const Value<S> function = arguments.function("f");
    return arguments.in.world.gradient(
        [&](const Value<S>& x) {
            Value<S> y = arguments.call(function, {x});
            if (y.number() == nullptr)
                throw BadArgument("grad needs a function that returns a number, not " + y.description(), "f");
            return y;
        },
        arguments[1]);
}

}  // namespace

template <LanguageScalar S>
Builtins<S> scalar_builtins() {
    using A = Arguments<S>&;
    using X = const S&;
    return {
        {"abs(x)", [](A a) { return map_numbers(a[0], [](X x) { return abs(x); }); }},
        {"sign(x)", [](A a) { return map_numbers(a[0], [](X x) { return sign(x); }); }},
        {"sqrt(x)", [](A a) { return map_numbers(a[0], [](X x) { return sqrt(x); }); }},
        {"exp(x)", [](A a) { return map_numbers(a[0], [](X x) { return exp(x); }); }},
        {"log(x)", [](A a) { return map_numbers(a[0], [](X x) { return log(x); }); }},
        {"floor(x)", [](A a) { return map_numbers(a[0], [](X x) { return floor(x); }); }},
        {"ceil(x)", [](A a) { return map_numbers(a[0], [](X x) { return ceil(x); }); }},
        {"mod(a, b)", [](A a) { return spread(a[0], a[1], [](X x, X y) { return x - y * floor(x / y); }); }},
        {"soft(z, threshold)",
         [](A a) { return spread(a[0], a[1], [](X z, X threshold) { return soft(z, threshold); }); }},
        {"min(x)", extreme<S, -1>, Calling::any_number},
        {"max(x)", extreme<S, 1>, Calling::any_number},
        {"clamp(x, low, high)", clamped<S>},
        {"ifelse(c, a, b)", if_else<S>, Calling::lazy},
        {"clip(g, tau, norm?)", clipped<S>},
        {"grad(f, x)", gradient_at<S>},
    };
}

#define INSTANTIATE(S) template Builtins<S> scalar_builtins<S>();
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
