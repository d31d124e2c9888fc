// Working on values entry by entry.
#pragma once

#include "everypath/problems/matrix.hpp"
#include "language/value.hpp"

namespace everypath::verify {

/// Says that there is no such list where `flag` is undefined. Its entries must be undefined there already.
template <LanguageScalar S>
Value<S> only_where_defined(Value<S> list, const S* flag) {
    if (flag == nullptr) return list;
    const S existence = (list.existence() != nullptr ? *list.existence() : S(0)).undefined_with(*flag);
    if (!existence.is_plain()) list.own_list().existence = existence;
    return list;
}

template <LanguageScalar S, std::invocable<const Value<S>&> Function>
Value<S> map_entries(const Value<S>& list, const Function& function) {
    std::vector<Value<S>> results;
    results.reserve(list.entries().size());
    for (const Value<S>& entry : list.entries()) results.push_back(function(entry));
    return only_where_defined(Value<S>::of(std::move(results)), list.existence());
}

/// Applies a function to each number, however deep. Conditions stay conditions if `keep_kind` is set.
template <LanguageScalar S, std::invocable<const S&> Function>
Value<S> map_numbers(const Value<S>& value, const Function& function, bool keep_kind = false) {
    if (value.list() != nullptr)
        return map_entries(value, [&](const Value<S>& entry) { return map_numbers(entry, function, keep_kind); });
    return {Number<S>{function(value.scalar()), keep_kind && value.number()->is_condition}};
}

/// The list, with its existence taken to the paths that its entries now stand for.
template <LanguageScalar S, std::invocable<const S&> Function>
Value<S> move_existence(Value<S> list, const Function& function) {
    if (list.existence() == nullptr) return list;
    const S moved = function(*list.existence());
    list.own_list().existence.reset();
    return only_where_defined(std::move(list), &moved);
}

/// As `map_numbers`, for a function that looks at other paths, as a mean does.
template <LanguageScalar S, std::invocable<const S&> Function, std::invocable<const S&> Move>
Value<S> map_across_paths(const Value<S>& value, const Function& function, const Move& move) {
    if (value.list() == nullptr) return Value<S>::of(function(value.scalar()));
    return move_existence(
        map_entries(value, [&](const Value<S>& entry) { return map_across_paths(entry, function, move); }), move);
}

/// Zero, undefined where the value or a list in it does not exist. An empty list has no entry to say so.
template <LanguageScalar S>
S existence_within(const Value<S>& value) {
    S all = value.existence() != nullptr ? *value.existence() : S(0);
    if (value.depth() > 1)
        for (const Value<S>& entry : value.entries()) all = all.undefined_with(existence_within(entry));
    return all;
}

/// Applies a function to pairs of numbers. A number spreads over a list.
template <LanguageScalar S, std::invocable<const S&, const S&> Function>
Value<S> spread(const Value<S>& a, const Value<S>& b, const Function& function) {
    if (a.list() == nullptr && b.list() == nullptr) return Value<S>::of(function(a.scalar(), b.scalar()));
    if (a.list() == nullptr) return map_numbers(b, [&, &x = a.scalar()](const S& y) { return function(x, y); });
    if (b.list() == nullptr) return map_numbers(a, [&, &y = b.scalar()](const S& x) { return function(x, y); });
    if (a.depth() != b.depth())
        throw BadArgument(
            "a matrix and a vector do not combine entry by entry; write [row + v for row in A] to add v to each row");
    require_same_length(a.list()->size(), b.list()->size());
    std::size_t next = 0;
    return only_where_defined(
        map_entries(a, [&](const Value<S>& entry) { return spread(entry, (*b.list())[next++], function); }),
        b.existence());
}

template <LanguageScalar S>
void flatten_into(Vector<S>& numbers, const Value<S>& value) {
    if (value.list() == nullptr) numbers.push_back(value.scalar());
    else
        for (const Value<S>& entry : *value.list()) flatten_into(numbers, entry);
}

template <LanguageScalar S>
Vector<S> flatten(const Value<S>& value) {
    Vector<S> numbers;
    numbers.reserve(value.size());
    flatten_into(numbers, value);
    return numbers;
}

/// The numbers, laid out like `model`.
template <LanguageScalar S>
Value<S> shaped_like(const Value<S>& model, const Vector<S>& numbers) {
    std::size_t next = 0;
    return map_across_paths(
        model, [&](const S& /*old*/) { return numbers.at(next++); }, [](const S& /*existence*/) { return S(0); });
}

template <LanguageScalar S>
bool same_shape(const Value<S>& a, const Value<S>& b) {
    if (a.list() == nullptr || b.list() == nullptr) return a.number() != nullptr && b.number() != nullptr;
    return std::equal(a.list()->begin(), a.list()->end(), b.list()->begin(), b.list()->end(), same_shape<S>);
}

/// A number or a vector, as a vector.
template <LanguageScalar S>
Vector<S> vector_of(const Value<S>& value) {
    if (value.depth() > 1)
        throw BadArgument(
            "this needs a vector, not a matrix; take a row with A[i], or go over the rows, as in sum(normsq(row) for "
            "row in A)");
    return flatten(value);
}

template <LanguageScalar S>
Matrix<S> matrix_of(const Value<S>& value) {
    if (value.depth() != 2)
        throw BadArgument("this needs a matrix, such as [[2, 1], [1, 2]], not " + value.description());
    Matrix<S> rows;
    for (const Value<S>& row : value.entries()) {
        if (row.entries().size() != value.entries()[0].entries().size())
            throw BadArgument("a matrix needs rows of one length");
        rows.push_back(flatten(row));
    }
    return rows;
}

template <LanguageScalar S>
Value<S> mixture_of(std::vector<Value<S>> functions, std::function<S(const Vector<S>&)> choose) {
    Mixture<S> mixture{std::move(functions), std::move(choose)};
    for (const Value<S>& function : mixture.functions) {
        const auto* inner = function.template shared<const Mixture<S>>();
        mixture.size += inner == nullptr ? 1 : inner->size + (mixture.functions.size() == 1 ? 1 : 0);
    }
    if (mixture.size > 1000) throw TooLarge("a random choice between functions would pass the size limit of 1000");
    return {std::make_shared<const Mixture<S>>(std::move(mixture))};
}

/// The same value, but undefined wherever `flag` is. A list does not even exist there.
template <LanguageScalar S>
Value<S> undefined_with(const Value<S>& value, const S& flag) {
    if (value.list() != nullptr)
        return only_where_defined(
            map_entries(value, [&](const Value<S>& entry) { return undefined_with(entry, flag); }), &flag);
    if (value.number() != nullptr)
        return {Number<S>{value.scalar().undefined_with(flag), value.number()->is_condition}};
    if (S(0).undefined_with(flag).is_plain() || std::holds_alternative<Nothing>(value.data)) return value;
    if (value.is_function())
        return mixture_of<S>({value}, [flag](const Vector<S>& only) { return only[0].undefined_with(flag); });
    const auto* record = value.template shared<const Record<S>>();
    if (record == nullptr)
        return {Nothing{"a value that may be set on only some paths; set it on all, outside any random if"}};
    auto fields = record->fields;
    for (auto& field : fields) {
        field.value = undefined_with(field.value, flag);
        if (field.read) field.read = [flag, read = field.read] { return undefined_with(read(), flag); };
    }
    return make_record<S>(record->description, std::move(fields));
}

/// Numbers or lists of them, with each number undefined wherever `flag` is.
template <LanguageScalar S>
Value<S> entries_undefined_with(const Value<S>& value, const S& flag) {
    return map_numbers(value, [&](const S& x) { return x.undefined_with(flag); });
}

/// What is made from a list exists only where the list does, even if it reads none of its entries.
template <LanguageScalar S>
Value<S> made_from(const Value<S>& source, Value<S> result) {
    const bool can_be_undefined = result.number() != nullptr || result.list() != nullptr || result.is_function();
    if (source.existence() == nullptr || !can_be_undefined) return result;
    return undefined_with(result, *source.existence());
}

/// Whether the two are one and the same function, list or record.
template <LanguageScalar S>
bool is_same_object(const Value<S>& a, const Value<S>& b) {
    const auto same = [&]<class T>(const T& first) {
        const T* second = std::get_if<T>(&b.data);
        if constexpr (std::same_as<T, Closure<S>>)
            return second != nullptr && first.syntax == second->syntax && first.outer == second->outer;
        else if constexpr (std::equality_comparable<T>) return second != nullptr && first == *second;
        else return std::same_as<T, Nothing> && second != nullptr;
    };
    return std::visit(same, a.data);
}

template <LanguageScalar S>
bool is_same_value(const Value<S>& a, const Value<S>& b) {
    if (a.number() == nullptr || b.number() == nullptr) return is_same_object(a, b);
    return identical(a.scalar(), b.scalar()) && a.number()->is_condition == b.number()->is_condition;
}

/// One of several values of one shape; `choose` picks among corresponding numbers.
template <LanguageScalar S, std::invocable<const Vector<S>&> Choose>
Value<S> merge(const std::vector<Value<S>>& options, const Choose& choose) {
    const Value<S>& first = options.at(0);
    const auto all = [&](auto test) { return std::ranges::all_of(options, test); };
    if (all([](const Value<S>& option) { return option.number() != nullptr; })) {
        Vector<S> numbers;
        numbers.reserve(options.size());
        for (const Value<S>& option : options) numbers.push_back(option.scalar());
        return {Number<S>{choose(numbers), all([](const Value<S>& option) { return option.number()->is_condition; })}};
    }
    if (first.list() == nullptr && all([&](const Value<S>& option) { return is_same_object(first, option); }))
        return undefined_with(first, choose(Vector<S>(options.size(), S(0))));
    if (all([](const Value<S>& option) { return option.is_function(); })) return mixture_of<S>(options, choose);
    if (!all([&](const Value<S>& option) {
            return first.list() != nullptr && option.list() != nullptr && option.list()->size() == first.list()->size();
        }))
        throw BadArgument("a random choice must be between numbers, between functions, or between lists of one length");
    std::vector<Value<S>> entries;
    std::vector<Value<S>> column(options.size());
    for (std::size_t i = 0; i < first.list()->size(); ++i) {
        for (std::size_t option = 0; option < options.size(); ++option) column[option] = (*options[option].list())[i];
        entries.push_back(merge(column, choose));
    }
    Value<S> result = Value<S>::of(std::move(entries));
    if (all([](const Value<S>& option) { return option.existence() == nullptr; })) return result;
    Vector<S> existences;
    for (const Value<S>& option : options)
        existences.push_back(option.existence() != nullptr ? *option.existence() : S(0));
    const S existence = choose(existences);
    return only_where_defined(std::move(result), &existence);
}

template <LanguageScalar S>
Value<S> select_value(const S& condition, const Value<S>& a, const Value<S>& b) {
    return merge<S>({a, b}, [condition](const Vector<S>& pair) { return select(condition, pair[0], pair[1]); });
}

/// options[index], counted from zero.
template <LanguageScalar S>
Value<S> pick_value(const S& index, const std::vector<Value<S>>& options) {
    return merge(options, [index](const Vector<S>& numbers) { return pick(index, numbers); });
}

}  // namespace everypath::verify
