#include "everypath/problems/lasso.hpp"
#include "language/builtins/builtin.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

template <LanguageScalar S>
SharedPenalty<S> penalty_of(const Arguments<S>& arguments) {
    const Value<S> value = arguments.value("penalty");
    const auto* penalty = std::get_if<SharedPenalty<S>>(&value.data);
    if (penalty == nullptr)
        throw BadArgument("this must be a penalty, such as l1(1/2) or box(0, 1), not " + value.description(),
                          "penalty");
    return *penalty;
}

template <LanguageScalar S>
Value<S> proximal_point(Arguments<S>& arguments) {
    const Value<S> z = arguments[1];
    if (flatten(z).empty()) throw BadArgument("the point needs at least one entry", "z");
    const S step = arguments.scalar("step");
    const S checked = step.undefined_if(step < S(0), "the step of prox is negative ({})", step);
    return entries_undefined_with(shaped_like(z, penalty_of(arguments)->prox(flatten(z), checked)), checked);
}

template <LanguageScalar S>
Value<S> composite(Arguments<S>& arguments) {
    Composite<S> problem{arguments.function("loss"), arguments.constants("start"), arguments.constants("optimum"),
                         arguments.has("penalty") ? penalty_of(arguments) : no_penalty<S>()};
    if (flatten(problem.start).empty()) throw BadArgument("the start needs at least one entry", "start");
    if (!same_shape(problem.start, problem.optimum))
        throw BadArgument("the optimum must have the same shape as the start; give it one entry for each coordinate",
                          "optimum");
    return {std::make_shared<const Composite<S>>(std::move(problem))};
}

}  // namespace

template <LanguageScalar S>
Builtins<S> problem_builtins() {
    using A = Arguments<S>&;
    using V = Value<S>;
    return {
        {"l1(weight)", [](A a) { return V{l1(a.constant("weight"))}; }},
        {"box(low, high)", [](A a) { return V{box(flatten(a.constants("low")), flatten(a.constants("high")))}; }},
        {"l1_box(weight, low, high)",
         [](A a) {
             return V{l1_box(a.constant("weight"), flatten(a.constants("low")), flatten(a.constants("high")))};
         }},
        {"ball(radius)", [](A a) { return V{ball(a.constant("radius"))}; }},
        {"simplex()", [](A /*a*/) { return V{simplex<S>()}; }},
        {"entropy(weight)", [](A a) { return V{entropy(a.constant("weight"))}; }},
        {"lasso_gap(A, b, weight, x)",
         [](A a) {
             return V::of(lasso_gap(a.read("A", matrix_of<S>), a.vector("b"), a.constant("weight"), a.vector("x")));
         }},
        {"prox(penalty, z, step)", proximal_point<S>},
        {"composite(loss, start, optimum, penalty?)", composite<S>},
    };
}

#define INSTANTIATE(S) template Builtins<S> problem_builtins<S>();
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
