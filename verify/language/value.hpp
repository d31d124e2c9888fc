// The values of the case language, over any scalar that can record or carry being undefined.
#pragma once

#include <functional>
#include <memory>
#include <variant>

#include "everypath/problems/geometry.hpp"
#include "everypath/problems/problem.hpp"
#include "language/syntax.hpp"

namespace everypath::verify {

inline constexpr std::size_t max_list_numbers = 10'000'000;
inline constexpr std::size_t max_list_depth = 32;

/// Its conditions are scalars too, worth 1 or 0, and being undefined is a property of a value, not an error.
template <class S>
concept LanguageScalar = Scalar<S> && requires(const S& a, const S& b) {
    { a < b && !a } -> std::same_as<S>;
    { a.undefined_if(a, "message", a) } -> std::same_as<S>;
    { a.undefined_with(a) } -> std::same_as<S>;
    { a.is_random() } -> std::same_as<bool>;
    { a.is_constant() } -> std::same_as<bool>;
    { a.is_plain() } -> std::same_as<bool>;
    { pick(a, std::vector<S>()) } -> std::same_as<S>;
    { S::pi() } -> std::same_as<S>;
};

template <LanguageScalar S>
struct Frame;
template <LanguageScalar S>
struct Builtin;
template <LanguageScalar S>
struct List;
template <LanguageScalar S>
struct Record;
template <LanguageScalar S>
struct Composite;
template <LanguageScalar S>
struct Mixture;

/// What a function without a result gives, and a variable that two branches leave with unlike kinds of value.
struct Nothing {
    const char* description = "nothing, since the function returns no value";
};

template <LanguageScalar S>
struct Number {
    S scalar;
    bool is_condition = false;
};

template <LanguageScalar S>
struct Closure {
    const FunctionSyntax* syntax;
    Frame<S>* outer;
};

template <LanguageScalar S>
struct Value {
    std::variant<Nothing, Number<S>, std::shared_ptr<List<S>>, Closure<S>, const Builtin<S>*,
                 std::shared_ptr<const Record<S>>, SharedPenalty<S>, std::shared_ptr<const Composite<S>>,
                 std::shared_ptr<const Mixture<S>>, Geometry>
        data;

    static Value of(S scalar) { return {Number<S>{std::move(scalar)}}; }
    static Value condition(S scalar) { return {Number<S>{std::move(scalar), true}}; }
    static Value of(std::vector<Value> entries) { return {std::make_shared<List<S>>(std::move(entries))}; }
    static Value of(const Vector<S>& scalars) {
        std::vector<Value> entries;
        entries.reserve(scalars.size());
        for (const S& scalar : scalars) entries.push_back(of(scalar));
        return of(std::move(entries));
    }

    // Each is null if the value is of another kind.
    const Number<S>* number() const { return std::get_if<Number<S>>(&data); }
    const std::vector<Value>* list() const {
        return shared<List<S>>() == nullptr ? nullptr : &shared<List<S>>()->entries;
    }
    template <class T>
    T* shared() const {
        const auto* pointer = std::get_if<std::shared_ptr<T>>(&data);
        return pointer == nullptr ? nullptr : pointer->get();
    }

    bool is_function() const {
        return std::holds_alternative<Closure<S>>(data) || std::holds_alternative<const Builtin<S>*>(data) ||
               shared<const Mixture<S>>() != nullptr;
    }

    /// 0 for a number, 1 for a vector, 2 for a matrix.
    std::size_t depth() const { return list() == nullptr ? 0 : shared<List<S>>()->depth; }
    std::size_t size() const { return list() == nullptr ? 1 : shared<List<S>>()->size; }

    /// Null unless it is a list that may not exist.
    const S* existence() const {
        return list() == nullptr || !shared<List<S>>()->existence ? nullptr : &*shared<List<S>>()->existence;
    }

    /// The list, copied first if another value shares it.
    List<S>& own_list() {
        auto& pointer = std::get<std::shared_ptr<List<S>>>(data);
        if (pointer.use_count() > 1) pointer = std::make_shared<List<S>>(*pointer);
        return *pointer;
    }

    /// As in "this must be a number, not a list".
    std::string description() const {
        if (const auto* nothing = std::get_if<Nothing>(&data)) return nothing->description;
        if (number() != nullptr) return number()->is_condition ? "a condition" : "a number";
        if (list() != nullptr) return depth() > 1 ? "a matrix" : "a list";
        if (is_function()) return "a function";
        if (std::holds_alternative<Geometry>(data)) return "a geometry";
        if (const auto* record = shared<const Record<S>>()) return record->description;
        return shared<const Composite<S>>() != nullptr ? "a problem" : "a penalty";
    }

    const S& scalar() const {
        if (number() == nullptr) throw BadArgument("this needs a number, not " + description() + advice());
        return number()->scalar;
    }

    const std::vector<Value>& entries() const {
        if (list() == nullptr) throw BadArgument("this needs a list, not " + description() + advice());
        return *list();
    }

private:
    std::string advice() const {
        if (is_function()) return "; call it, as in f(x)";
        const auto* record = shared<const Record<S>>();
        return record == nullptr || record->fields.empty() ? "" : "; take one of its fields: " + record->field_names();
    }
};

template <LanguageScalar S>
struct List {
    std::vector<Value<S>> entries;
    std::size_t depth = 1;
    /// How many values it holds, nested ones included.
    std::size_t size = 1;
    /// Undefined where there is no such list, so that even its length means nothing. Its entries are undefined there
    /// too.
    std::optional<S> existence{};

    explicit List(std::vector<Value<S>> values) : entries(std::move(values)) {
        for (const Value<S>& entry : entries) account_for(entry);
    }

    /// For when an entry has become shallower.
    void measure_depth() {
        if (std::max(entries.front().depth(), entries.back().depth()) + 1 == depth) return;
        depth = 1;
        for (const Value<S>& entry : entries) depth = std::max(depth, entry.depth() + 1);
    }

    void account_for(const Value<S>& entry) {
        depth = std::max(depth, entry.depth() + 1);
        size += entry.size();
        if (depth > max_list_depth || size > max_list_numbers + 1)
            throw TooLarge("this list would pass the size limit of ten million entries and 32 levels");
    }
};

/// A run, a bound or a plan.
template <LanguageScalar S>
struct Record {
    struct Field {
        std::string name;
        Value<S> value{};
        /// If set, it gives the value. It may throw.
        std::function<Value<S>()> read{};
    };

    std::string description;
    std::vector<Field> fields;

    std::string field_names() const {
        std::string names;
        for (const Field& field : fields) names += (names.empty() ? "." : ", .") + field.name;
        return names;
    }
};

template <LanguageScalar S>
Value<S> make_record(std::string description, std::vector<typename Record<S>::Field> fields) {
    return {std::make_shared<const Record<S>>(Record<S>{std::move(description), std::move(fields)})};
}

template <LanguageScalar S>
struct Composite {
    Value<S> loss, start, optimum;
    SharedPenalty<S> penalty;
};

/// A random choice between functions. Calling it calls each, and chooses between their results.
template <LanguageScalar S>
struct Mixture {
    std::vector<Value<S>> functions;
    std::function<S(const Vector<S>&)> choose;
    /// How many calls that makes.
    std::size_t size = 0;
};

}  // namespace everypath::verify
