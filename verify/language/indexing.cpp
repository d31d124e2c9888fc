#include <fmt/format.h>

#include "language/interpreter.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

using Indices = std::span<const Expression* const>;

template <LanguageScalar S>
const std::vector<Value<S>>& entries_to_index(const Value<S>& list) {
    if (list.list() == nullptr)
        throw BadArgument(fmt::format("only a list can be indexed, not {}; {}", list.description(),
                                      list.is_function() ? "call it with ( )" : "remove this index"));
    return *list.list();
}

template <LanguageScalar S>
Value<S> index_value(Interpreter<S>& in, const Value<S>& list, const Expression& index) {
    entries_to_index(list);
    const Assigned indexed(in.indexed, &list);
    Value<S> value = evaluate(in, index);
    in.world.locate(index);
    return value;
}

template <LanguageScalar S>
const S& index_scalar(const Value<S>& index) {
    if (index.number() != nullptr && index.number()->is_condition)
        throw BadArgument(
            "an index must be a number, not a condition; write ifelse(c, a, b), or [x for x in list if c] to filter");
    return index.scalar();
}

/// A row that stands for all of them, where the next index applies to several or to a random one.
template <LanguageScalar S>
const Value<S>& typical_row(const Value<S>& list) {
    const auto length = [](const Value<S>& row) { return row.list() == nullptr ? 0 : row.list()->size(); };
    for (const Value<S>& row : list.entries())
        if (length(row) != length(list.entries()[0]))
            throw BadArgument(
                "these rows differ in length, so one index cannot serve them all; go over them one by one");
    return list.entries().empty() ? list : list.entries()[0];
}

/// The place from zero, if the index is a constant within the list.
template <LanguageScalar S>
std::optional<std::size_t> fixed_place(const S& index, std::size_t length) {
    const auto value = exact_value(index);
    const auto whole = value ? value->to_long() : std::nullopt;
    if (!whole || *whole < 1 || static_cast<std::size_t>(*whole) > length) return std::nullopt;
    return static_cast<std::size_t>(*whole - 1);
}

/// The place from zero, undefined where there is none.
template <LanguageScalar S>
S checked_place(const S& index, std::size_t length) {
    const std::string beyond = fmt::format("the index is {{}}, but the list has only {} {}; use an index from 1 to end",
                                           length, length == 1 ? "entry" : "entries");
    return (index - S(1))
        .undefined_if(floor(index) != index, "the index is {}, but must be a whole number; round it with floor or ceil",
                      index)
        .undefined_if(index < S(1),
                      "the index is {}, but indices start at 1; the first entry is x[1] and the last x[end]", index)
        .undefined_if(index > S(length), beyond.c_str(), index);
}

template <LanguageScalar S>
Value<S> entry_at(Interpreter<S>& in, const Value<S>& list, const Value<S>& index, Indices rest) {
    if (index.list() != nullptr)
        return map_entries(index, [&](const Value<S>& each) { return entry_at(in, list, each, rest); });
    const std::vector<Value<S>>& entries = *list.list();
    const S& scalar = index_scalar(index);
    if (const auto place = fixed_place(scalar, entries.size())) return evaluate_index(in, entries[*place], rest);
    const S place = checked_place(scalar, entries.size());
    if (entries.empty()) return Value<S>::of(place);
    in.charge(list.size());
    const bool hopeless = scalar.is_plain();
    if (hopeless && entries[0].number() == nullptr && entries[0].list() == nullptr) in.world.require_defined(place);
    Value<S> entry = hopeless ? entries[0] : pick_value(place, entries);
    // A random row keeps the rows' common length: tracing often cannot bound its index, and programs branch on lengths.
    // A continuous draw is traced as an undefined constant, and is random all the same.
    if (hopeless || (scalar.is_constant() && in.world.skipped_draws() == 0)) entry = undefined_with(entry, place);
    return evaluate_index(in, entry, rest);
}

/// One entry, or a list of them that exists only where the whole does.
template <LanguageScalar S>
Value<S> selection(Interpreter<S>& in, const Value<S>& list, const Value<S>& index, Indices rest) {
    Value<S> result = entry_at(in, list, index, rest);
    return index.list() != nullptr ? made_from(list, std::move(result)) : result;
}

template <LanguageScalar S>
class Assignment {
public:
    Assignment(Interpreter<S>& in, const Statement& statement) : in_(in), statement_(statement) {}

    /// Evaluates each index once, before anything is changed.
    void prepare(const Value<S>& list, Indices indices) {
        if (indices.empty()) return;
        indices_.push_back(index_value(in_, list, *indices[0]));
        sources_.push_back(indices[0]);
        if (indices.size() == 1) return;
        if (indices_.back().list() != nullptr && std::ranges::contains(statement_.first_in_brackets, indices[1]))
            throw BadArgument(
                "new brackets after a list of indices have two readings here; write A[rows, j] for a column, or "
                "A[rows[j]] for a row");
        const auto* number = indices_.back().number();
        const auto place = number != nullptr ? fixed_place(number->scalar, list.list()->size()) : std::nullopt;
        prepare(place ? list.entries()[*place] : typical_row(list), indices.subspan(1));
    }

    void assign(Value<S>& target, std::size_t level, const Value<S>& value) {
        if (level == indices_.size())
            target = statement_.update ? apply_operator(*statement_.update, false, target, value) : value;
        else assign_at_index(target, indices_[level], level, value);
    }

private:
    /// An update goes entry by entry, which is not what its operator does with a matrix.
    void require_entrywise(const Value<S>& target, std::size_t level, const Value<S>& value) const {
        const auto singles =
            static_cast<std::size_t>(std::ranges::count(std::span(indices_).subspan(level), nullptr, &Value<S>::list));
        if (!statement_.update || target.depth() < singles + 2) return;
        if (value.depth() == 1 || statement_.update == Operator::multiply)
            throw BadArgument(
                "an update of several rows by a list has two readings; write it out, as in A[rows] = A[rows] .* B");
    }

    void assign_at_index(Value<S>& target, const Value<S>& index, std::size_t level, const Value<S>& given) {
        const std::size_t length = entries_to_index(target).size();
        const Value<S> value = made_from(target, given);
        if (const auto* several = index.list()) {
            if (value.list() != nullptr) require_entrywise(target, level, value);
            if (value.list() != nullptr) require_same_length(several->size(), value.list()->size());
            for (std::size_t i = 0; i < several->size(); ++i)
                assign_at_index(target, (*several)[i], level, value.list() != nullptr ? (*value.list())[i] : value);
            if (several->empty()) target = made_from(index, made_from(value, target));
            return;
        }
        if (const auto place = fixed_place(index_scalar(index), length)) {
            List<S>& list = target.own_list();
            list.size -= list.entries[*place].size();
            const std::size_t depth = list.entries[*place].depth();
            assign(list.entries[*place], level + 1, value);
            list.account_for(list.entries[*place]);
            if (list.entries[*place].depth() < depth) list.measure_depth();
            return;
        }
        in_.world.locate(*sources_[level]);
        const S place = checked_place(index.scalar(), length);
        if (length == 0 || (place.is_constant() && in_.guard().is_plain())) in_.world.require_defined(place);
        in_.charge(target.size());
        std::size_t next = 0;
        target = map_entries(target, [&](const Value<S>& old) {
            Value<S> changed = old;
            assign(changed, level + 1, value);
            return select_value(place == S(next++), changed, old);
        });
    }

    Interpreter<S>& in_;
    const Statement& statement_;
    std::vector<Value<S>> indices_;
    std::vector<const Expression*> sources_;
};

}  // namespace

template <LanguageScalar S>
Value<S> evaluate_index(Interpreter<S>& in, const Value<S>& list, Indices indices) {
    if (indices.empty()) return list;
    const Value<S> index = index_value(in, list, *indices[0]);
    if (indices.size() == 1 || index.list() == nullptr) return selection(in, list, index, indices.subspan(1));
    // The later indices are evaluated once for all the rows, since they may hold draws.
    Value<S> rows = selection(in, list, index, {});
    if (rows.entries().empty()) return rows;
    if (indices.size() > 2)
        throw BadArgument("a list of indices can be followed by only one more index; index in two steps");
    const Value<S> column = index_value(in, typical_row(rows), *indices[1]);
    return map_entries(rows, [&](const Value<S>& row) {
        entries_to_index(row);
        return selection(in, row, column, {});
    });
}

template <LanguageScalar S>
void assign_at(Interpreter<S>& in, Value<S>& list, const Statement& statement, const Value<S>& value) {
    Assignment<S> assignment(in, statement);
    assignment.prepare(list, statement.indices);
    assignment.assign(list, 0, value);
}

#define INSTANTIATE(S)                                                           \
    template Value<S> evaluate_index(Interpreter<S>&, const Value<S>&, Indices); \
    template void assign_at(Interpreter<S>&, Value<S>&, const Statement&, const Value<S>&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
