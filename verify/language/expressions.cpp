#include <fmt/format.h>

#include "language/builtins/builtin.hpp"
#include "language/mistakes.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

using Kind = Expression::Kind;

template <LanguageScalar S>
Value<S> look_up(Interpreter<S>& in, Symbol name) {
    if (const Value<S>* value = in.frame->find(name)) return *value;
    if (const auto known = in.builtins.find(name); known != in.builtins.end()) return known->second;
    if (const auto value = builtin_value<S>(*name)) return in.builtins[name] = *value;

    std::vector<std::string> names{"euclidean", "entropic"};
    for (const Frame<S>* frame = in.frame; frame != nullptr; frame = frame->outer)
        for (const auto& variable : frame->variables) names.push_back(*variable.first);
    for (const Builtin<S>& builtin : builtin_table<S>()) names.push_back(builtin.name);
    throw BadArgument("unknown name " + *name + advice_on_unknown_name(*name, names));
}

template <LanguageScalar S>
Value<S> read_field(const Value<S>& value, const std::string& name) {
    const auto* record = value.template shared<const Record<S>>();
    if (record == nullptr)
        throw BadArgument(
            fmt::format("{} has no field {}; only runs, bounds and plans have fields", value.description(), name));
    std::vector<std::string> names;
    for (const auto& field : record->fields) {
        if (field.name == name) return field.read ? field.read() : field.value;
        names.push_back(field.name);
    }
    const std::string close = suggestion(name, names);
    throw BadArgument(fmt::format("{} has no field {}{}", record->description, name,
                                  close.empty() ? "; it has " + record->field_names() : close));
}

/// Set if all that is random about it is whether it is defined, as for the length of a list that one branch made.
template <LanguageScalar S>
std::optional<S> constant_where_defined(const S& scalar) {
    if constexpr (std::same_as<S, Traced>)
        if (scalar.is_random() && Traced::of(scalar.value).is_constant()) return Traced::of(scalar.value);
    return std::nullopt;
}

template <LanguageScalar S>
Value<S> evaluate_range(Interpreter<S>& in, const Expression& range) {
    const std::string what = "a range or a loop length";
    Vector<S> ends;
    S existence(0);
    for (const Expression* operand : range.operands)
        at_place(operand->span, [&] {
            const S end = evaluate(in, *operand).scalar();
            ends.push_back(require_constant(in, constant_where_defined(end).value_or(end), what));
            if (end.is_random()) existence = existence.undefined_with(end);
            if (range.operands.size() == 2 && !whole_constant(in, ends.back(), what))
                throw BadArgument("a:b needs whole numbers; round with floor or ceil, or give a step, as in 0:1/4:1");
        });
    const S step = ends.size() == 3 ? ends[1] : S(1);
    if (!proved(truth(step != S(0)))) throw BadArgument("the step of a range must not be zero");
    const Integer count = *whole_constant(in, floor((ends.back() - ends[0]) / step), what) + 1;
    // Each traced entry is a constant of the program.
    if (count > max_list_numbers || (std::same_as<S, Traced> && count >= Graph::max_nodes))
        throw TooLarge(
            "the program would pass the size limit: a range must have under ten million entries; take fewer steps");
    Vector<S> entries;
    for (long i = 0; i < count; ++i) entries.push_back(ends[0] + S(i) * step);
    in.charge(entries.size());
    return existence.is_plain() ? Value<S>::of(entries) : undefined_with(Value<S>::of(entries), existence);
}

template <LanguageScalar S>
Value<S> evaluate_comprehension(Interpreter<S>& in, const Expression& comprehension) {
    const Value<S> sequence = evaluate_sequence(in, *comprehension.operands[1]);
    Value<S> result = Value<S>::of(Vector<S>());
    List<S>& list = result.own_list();
    S existence = sequence.existence() != nullptr ? *sequence.existence() : S(0);
    for (const Value<S>& item : *sequence.list()) {
        const LocalFrame<S> local(in, in.frame);
        in.frame->set(comprehension.name, item);
        if (comprehension.operands.size() > 2) {
            const S keep = evaluate_condition(in, *comprehension.operands[2]);
            if (whole_constant(in, keep, "a filter, which sets the list's length,")->is_zero()) continue;
        }
        const Value<S> entry = evaluate(in, *comprehension.operands[0]);
        if (comprehension.entrywise && entry.existence() != nullptr)
            existence = existence.undefined_with(*entry.existence());
        for (const Value<S>& added : comprehension.entrywise ? std::span(entry.entries()) : std::span(&entry, 1)) {
            list.account_for(added);
            list.entries.push_back(added);
        }
    }
    return existence.is_plain() ? result : undefined_with(result, existence);
}

/// A long sum leans left, so it is walked by a loop and not by recursion.
template <LanguageScalar S>
Value<S> evaluate_arithmetic(Interpreter<S>& in, const Expression& root) {
    const auto combine = [&](const Expression& step, const Value<S>& left) {
        const Value<S> right = evaluate(in, *step.operands[1]);
        in.world.locate(step);
        in.charge(left.size() + right.size());
        return at_place(step.span, [&] { return apply_operator(step.arithmetic, step.entrywise, left, right); });
    };
    std::vector<const Expression*> inner;
    const Expression* first = root.operands[0];
    for (; first->kind == Kind::arithmetic; first = first->operands[0]) inner.push_back(first);
    Value<S> left = evaluate(in, *first);
    for (; !inner.empty(); inner.pop_back()) left = combine(*inner.back(), left);
    return combine(root, left);
}

template <LanguageScalar S>
Value<S> dispatch(Interpreter<S>& in, const Expression& expression) {
    const auto first = [&] { return evaluate(in, *expression.operands[0]); };
    switch (expression.kind) {
    case Kind::number: return Value<S>::of(S(expression.value));
    case Kind::boolean: return Value<S>::condition(S(expression.value));
    case Kind::name: return look_up(in, expression.name);
    case Kind::list: {
        std::vector<Value<S>> entries;
        entries.reserve(expression.operands.size());
        for (const Expression* entry : expression.operands) entries.push_back(evaluate(in, *entry));
        return Value<S>::of(std::move(entries));
    }
    case Kind::negate: return map_numbers(first(), [](const S& x) { return -x; });
    case Kind::arithmetic: return evaluate_arithmetic(in, expression);
    case Kind::range: return evaluate_range(in, expression);
    case Kind::function:
        for (Frame<S>* frame = in.frame; frame != nullptr; frame = frame->outer) frame->captured = true;
        return {Closure<S>{expression.function, in.frame}};
    case Kind::call: return evaluate_call(in, expression);
    case Kind::index: return evaluate_index(in, first(), std::span(expression.operands).subspan(1));
    case Kind::last_index:
        // Only a part of an index may have been asked for, for the sake of a bound in it.
        if (in.indexed == nullptr) throw BadArgument("end cannot stand here; give the index a name first");
        return Value<S>::of(S(in.indexed->entries().size()));
    case Kind::all_indices: {
        Vector<S> indices;
        while (indices.size() < in.indexed->entries().size()) indices.emplace_back(indices.size() + 1);
        return Value<S>::of(indices);
    }
    case Kind::field: return read_field(first(), *expression.name);
    case Kind::comprehension: return evaluate_comprehension(in, expression);
    case Kind::query: return evaluate_query(in, expression);
    default: return evaluate_logic<S>(in, expression, nullptr);
    }
}

}  // namespace

template <LanguageScalar S>
Value<S> evaluate(Interpreter<S>& in, const Expression& expression) {
    const Assigned deeper(in.depth, in.depth + 1);
    return at_place(expression.span, [&] {
        if (in.depth > max_evaluation_depth)
            throw TooLarge(
                "calls nest too deeply; end the recursion on a condition that is not random, or write it as a loop");
        in.charge(1);
        return dispatch(in, expression);
    });
}

template <LanguageScalar S>
S require_constant(Interpreter<S>& in, const S& scalar, const std::string& what) {
    if (const auto value = constant_where_defined(scalar)) {
        in.world.require_defined(select(in.whole_guard(), scalar, S(0)));
        return *value;
    }
    if (scalar.is_random())
        throw BadArgument(what + " may not be random; use a fixed value, and an if for what depends on the draws");
    if (!scalar.is_constant())
        throw BadArgument(what + " may not depend on an estimate, or on the point at which a gradient is taken");
    in.world.require_defined(scalar);
    return scalar;
}

template <LanguageScalar S>
std::optional<Integer> whole_constant(Interpreter<S>& in, const S& scalar, const std::string& what) {
    const S constant = require_constant(in, scalar, what);
    if (constant.is_plain() || !refuted(truth(floor(constant) == constant))) {
        const auto value = exact_value(constant);
        if (!value) throw Undecided(what + " must be known exactly, and this one could not be settled");
        if (value->is_whole()) return value->numerator();
    }
    return std::nullopt;
}

template <LanguageScalar S>
Value<S> evaluate_sequence(Interpreter<S>& in, const Expression& expression) {
    Value<S> sequence = evaluate(in, expression);
    if (sequence.list() == nullptr)
        throw InputError(expression.span,
                         "a loop runs over a list, not " + sequence.description() + "; write 1:n to count to n");
    // A loop answers for its list's existence itself, and a plain counter can index rows of unlike lengths.
    if (expression.kind == Kind::range && sequence.existence() != nullptr)
        for (Value<S>& entry : sequence.own_list().entries)
            entry = Value<S>::of(constant_where_defined(entry.scalar()).value_or(entry.scalar()));
    return sequence;
}

#define INSTANTIATE(S)                                                                             \
    template Value<S> evaluate(Interpreter<S>&, const Expression&);                                \
    template S require_constant(Interpreter<S>&, const S&, const std::string&);                    \
    template std::optional<Integer> whole_constant(Interpreter<S>&, const S&, const std::string&); \
    template Value<S> evaluate_sequence(Interpreter<S>&, const Expression&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
