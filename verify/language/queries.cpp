#include <fmt/format.h>

#include "language/interpreter.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

template <LanguageScalar S>
std::size_t start_of_pass(const Interpreter<S>& in, Symbol variable) {
    for (auto loop = in.loops.rbegin(); loop != in.loops.rend(); ++loop)
        if (variable == nullptr || loop->variable == variable) return loop->mark;
    if (variable != nullptr)
        throw BadArgument(
            fmt::format("no running for statement has the variable {}; name one that encloses this", *variable));
    throw BadArgument(
        "past means the draws before this pass of a for statement, and none is running; write E[X], or E[X | C] for an "
        "event C");
}

/// Inside a random `if`, a query could mean all paths or only those that take the branch.
template <LanguageScalar S>
void refuse_ambiguity(const Interpreter<S>& in, const Vector<S>& operand, const Given<S>& given) {
    if (given.event || !in.activation.reached) return;
    const auto is_open = [&](const S& x) { return in.world.depends_on_draws_since(x, given.past.value_or(0)); };
    if (is_open(*in.activation.reached) && std::ranges::any_of(operand, is_open))
        throw BadArgument(
            "inside a random if this query is ambiguous; write E[X | C] with the if's condition, or move it out of the "
            "if");
}

}  // namespace

template <LanguageScalar S>
Value<S> evaluate_query(Interpreter<S>& in, const Expression& query) {
    Given<S> given;
    if (query.given_past) given.past = start_of_pass(in, query.name);
    const Value<S> operand = in.world.inside_query([&] {
        if (query.operands.size() > 1) given.event = evaluate_condition(in, *query.operands[1]);
        const Expression& source = *query.operands[0];
        return query.query == Query::probability ? Value<S>::of(evaluate_condition(in, source)) : evaluate(in, source);
    });
    const Vector<S> numbers = flatten(operand);
    refuse_ambiguity(in, numbers, given);
    in.world.locate(query);

    const auto mean = [&](const S& x) { return in.world.expectation(x, given); };
    const auto throughout = [&](const S& existence) {
        const S here = given.event ? S(0).undefined_with(select(*given.event, existence, S(0))) : existence;
        return here.is_plain() ? here : in.world.maximum(here, {std::nullopt, given.past});
    };
    switch (query.query) {
    case Query::variance: {
        const S variance = (mean(normsq(numbers)) - normsq(entrywise(numbers, mean)))
                               .undefined_with(throughout(existence_within(operand)));
        if constexpr (requires { never_negative(variance); }) return Value<S>::of(never_negative(variance));
        else return Value<S>::of(max(variance, S(0)));
    }
    case Query::maximum:
        return map_across_paths(operand, [&](const S& x) { return in.world.maximum(x, given); }, throughout);
    case Query::minimum:
        return map_across_paths(operand, [&](const S& x) { return -in.world.maximum(-x, given); }, throughout);
    default: return map_across_paths(operand, mean, throughout);
    }
}

#define INSTANTIATE(S) template Value<S> evaluate_query(Interpreter<S>&, const Expression&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
