#include <fmt/format.h>
#include <fmt/ranges.h>

#include "language/builtins/builtin.hpp"
#include "language/mistakes.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

struct Signature {
    std::string name;
    std::vector<std::string> parameters;

    std::string text() const { return fmt::format("{}({})", name, fmt::join(parameters, ", ")); }
};

template <LanguageScalar S>
Signature signature_of(const Value<S>& function) {
    if (const auto* builtin = std::get_if<const Builtin<S>*>(&function.data))
        return {(*builtin)->name, (*builtin)->parameters};
    const FunctionSyntax& syntax = *std::get<Closure<S>>(function.data).syntax;
    Signature signature{syntax.name, {}};
    for (const auto& parameter : syntax.parameters) signature.parameters.push_back(*parameter.name);
    return signature;
}

/// Puts the arguments in the order of the parameters: named ones first, then the rest into the places still free.
template <LanguageScalar S>
std::vector<Argument<S>> arrange(const Value<S>& function, std::vector<Argument<S>> given,
                                 std::span<const Symbol> labels, std::size_t count) {
    if (given.size() > count) {
        const Signature signature = signature_of(function);
        throw BadArgument(fmt::format("{} takes at most {} {}, not {}; write {}", signature.name, count,
                                      count == 1 ? "argument" : "arguments", given.size(), signature.text()));
    }
    if (std::ranges::count(labels, nullptr) == std::ssize(labels)) {
        given.resize(count);
        return given;
    }
    const Signature signature = signature_of(function);
    std::vector<Argument<S>> arranged(count);
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (labels[i] == nullptr) continue;
        const auto place = static_cast<std::size_t>(std::ranges::find(signature.parameters, *labels[i]) -
                                                    signature.parameters.begin());
        const std::string close = place < count ? "" : suggestion(*labels[i], signature.parameters);
        if (place >= count)
            throw InputError(given[i].source->span, fmt::format("unknown argument {}{}", *labels[i],
                                                                close.empty() ? "; write " + signature.text() : close));
        if (arranged[place].is_given())
            throw InputError(given[i].source->span, *labels[i] + " is given twice; remove one");
        arranged[place] = std::move(given[i]);
    }
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (labels[i] != nullptr) continue;
        // f(1, x = 2) with x the first parameter is more likely a slip than a way to fill the second.
        if (arranged[i].is_given() && std::ranges::count(labels.first(i), nullptr) == static_cast<std::ptrdiff_t>(i))
            throw InputError(given[i].source->span,
                             signature.parameters[i] + " is given twice, by position and by name; remove one");
        *std::ranges::find(arranged, false, &Argument<S>::is_given) = std::move(given[i]);
    }
    return arranged;
}

template <LanguageScalar S>
[[noreturn]] void refuse_missing(const Value<S>& function, std::size_t place) {
    const Signature signature = signature_of(function);
    throw BadArgument(fmt::format("{} needs its argument {}; write {}", signature.name, signature.parameters[place],
                                  signature.text()));
}

template <LanguageScalar S>
Value<S> call_closure(Interpreter<S>& in, const Value<S>& function, std::vector<Argument<S>> arguments) {
    const auto& closure = std::get<Closure<S>>(function.data);
    const LocalFrame<S> local(in, closure.outer);
    const Assigned guarded(in.outer_guard, in.guard());
    const Assigned activation(in.activation, {});
    in.frame->variables.reserve(arguments.size());
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const FunctionSyntax::Parameter& parameter = closure.syntax->parameters[i];
        if (!arguments[i].value && parameter.fallback == nullptr) refuse_missing(function, i);
        in.frame->set(parameter.name,
                      arguments[i].value ? *std::move(arguments[i].value) : evaluate(in, *parameter.fallback));
    }
    const bool always_returns = execute_body(in, closure.syntax->body);
    if (!in.activation.result) return {};
    if (always_returns) return *std::move(in.activation.result);
    in.world.locate(*closure.syntax->body.back()->value);
    return undefined_with(
        *in.activation.result,
        S(0).undefined_if(!*in.activation.returned, "the function ends without a return; add one after this"));
}

template <LanguageScalar S>
Value<S> call(Interpreter<S>& in, const Value<S>& function, std::vector<Argument<S>> given,
              std::span<const Symbol> labels, const Expression& site) {
    if (const auto* mixture = function.template shared<const Mixture<S>>()) {
        const Assigned deeper(in.depth, in.depth + 2);
        std::vector<Value<S>> results;
        for (const Value<S>& each : mixture->functions) {
            Vector<S> only(mixture->functions.size(), S(0));
            only[results.size()] = S(1);
            const Assigned guarded(in.outer_guard, in.guard() && mixture->choose(only) == S(1));
            results.push_back(call(in, each, given, labels, site));
        }
        return merge(results, mixture->choose);
    }
    if (const auto* closure = std::get_if<Closure<S>>(&function.data))
        return call_closure(in, function,
                            arrange(function, std::move(given), labels, closure->syntax->parameters.size()));

    const Builtin<S>& builtin = *std::get<const Builtin<S>*>(function.data);
    const bool any_number =
        builtin.calling == Calling::any_number && std::ranges::count(labels, nullptr) == std::ssize(labels);
    const std::size_t count = std::max(builtin.parameters.size(), any_number ? given.size() : 0);
    std::vector<Value<S>> doubtful;
    for (const Argument<S>& argument : given)
        if (argument.value && argument.value->existence() != nullptr && in.world.audits())
            doubtful.push_back(*argument.value);
    // NOLINTNEXTLINE(misc-const-correctness): built-ins take it by reference.
    Arguments<S> arguments(in, builtin, arrange(function, std::move(given), labels, count), site);
    for (std::size_t i = 0; i < builtin.required; ++i)
        if (!arguments.has(i)) refuse_missing(function, i);
    in.world.locate(site);
    try {
        Value<S> result = builtin.run(arguments);
        in.charge(result.size());
        for (const Value<S>& list : doubtful) result = made_from(list, std::move(result));
        return result;
    } catch (const BadArgument& error) {
        throw InputError(arguments.span_of(error.parameter), error.what());
    }
}

template <LanguageScalar S>
void require_function(const Value<S>& value) {
    if (value.is_function()) return;
    const char* advice = value.list() != nullptr ? "index a list with [ ]" : "write a * (b) for a product";
    throw BadArgument(fmt::format("only a function can be called, not {}; {}", value.description(), advice));
}

}  // namespace

template <LanguageScalar S>
Value<S> evaluate_call(Interpreter<S>& in, const Expression& call_site) {
    const Value<S> function = evaluate(in, *call_site.operands[0]);
    require_function(function);
    const auto* builtin = std::get_if<const Builtin<S>*>(&function.data);
    const bool lazy = builtin != nullptr && (*builtin)->calling == Calling::lazy;
    std::vector<Argument<S>> given;
    given.reserve(call_site.labels.size());
    for (const Expression* source : std::span(call_site.operands).subspan(1)) {
        given.push_back({source, lazy ? std::nullopt : std::optional(evaluate(in, *source))});
        if (builtin != nullptr && !lazy && (*builtin)->name != "length") in.charge(given.back().value->size());
    }
    return call(in, function, std::move(given), call_site.labels, call_site);
}

template <LanguageScalar S>
Value<S> call_function(Interpreter<S>& in, const Value<S>& function, std::vector<Value<S>> arguments,
                       const Expression& site) {
    require_function(function);
    const Assigned deeper(in.depth, in.depth + 4);
    std::vector<Argument<S>> given;
    given.reserve(arguments.size());
    for (Value<S>& argument : arguments) given.push_back({nullptr, std::move(argument)});
    Value<S> result = call(in, function, std::move(given), {}, site);
    in.world.locate(site);
    return result;
}

#define INSTANTIATE(S)                                                   \
    template Value<S> evaluate_call(Interpreter<S>&, const Expression&); \
    template Value<S> call_function(Interpreter<S>&, const Value<S>&, std::vector<Value<S>>, const Expression&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
