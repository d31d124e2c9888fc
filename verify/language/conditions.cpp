#include <fmt/format.h>

#include "language/interpreter.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

using Kind = Expression::Kind;

template <LanguageScalar S>
S relate(Relation relation, const S& a, const S& b) {
    switch (relation) {
    case Relation::less: return a < b;
    case Relation::less_equal: return a <= b;
    case Relation::greater: return a > b;
    case Relation::greater_equal: return a >= b;
    case Relation::unequal: return a != b;
    default: return a == b;
    }
}

template <LanguageScalar S>
S prints_as(const S& x, const PrintedNumber& printed) {
    const Rational digits = printed.digits.value();
    const Rational unit = power_of_ten(printed.digits.place);
    if (!printed.truncated) return S(digits - unit / 2) <= x && x <= S(digits + unit / 2);
    return printed.negative ? S(digits - unit) < x && x <= S(digits) : S(digits) <= x && x < S(digits + unit);
}

/// Both are needed, so either one being undefined makes the result so.
template <LanguageScalar S>
S both(const S& a, const S& b) {
    return (a && b).undefined_with(b);
}

/// For an answer that does not turn on the entries, which must be defined all the same.
template <LanguageScalar S>
S defined_with(S answer, const Value<S>& a, const Value<S>& b) {
    const Value<S> pair = Value<S>::of(std::vector{a, b});
    for (const S& entry : flatten(pair)) answer = answer.undefined_with(entry);
    return answer.undefined_with(existence_within(pair));
}

/// Compares two values entry by entry.
template <LanguageScalar S>
class Comparer {
public:
    Comparer(Relation relation, const Expression& left, std::vector<Comparison<S>>* comparisons)
        : relation_(relation), left_(left), comparisons_(comparisons) {}

    S all(const Value<S>& a, const Value<S>& b, const Expression& right, const std::string& entry = "") {
        if (a.list() == nullptr && b.list() == nullptr) {
            const S holds = relation_ == Relation::rounds_to ? prints_as(a.scalar(), right.printed)
                                                             : relate(relation_, a.scalar(), b.scalar());
            return note({relation_, a.scalar(), b.scalar(), holds, &left_, &right,
                         entry.empty() ? "" : "entry [" + entry + "]"});
        }
        if (a.list() != nullptr && b.list() != nullptr) {
            if (a.depth() != b.depth() && !a.list()->empty() && !b.list()->empty())
                throw BadArgument("a matrix and a vector cannot be compared; take a row with A[i]");
            const std::size_t m = a.list()->size();
            const std::size_t n = b.list()->size();
            if (relation_ == Relation::equal && m != n)
                return note({relation_, S(m), S(n), defined_with(S(0), a, b), &left_, &right, "the lengths"});
            require_same_length(m, n);
        }
        const std::size_t length = (a.list() != nullptr ? a : b).list()->size();
        if (length == 0) return defined_with(S(1), a, b);
        S holds(1);
        for (std::size_t i = 0; i < length; ++i) {
            const auto at = [&](const Value<S>& value) -> const Value<S>& {
                return value.list() != nullptr ? (*value.list())[i] : value;
            };
            const bool listed = relation_ == Relation::rounds_to && right.kind == Kind::list;
            const std::string inner =
                comparisons_ == nullptr ? "" : fmt::format("{}{}{}", entry, entry.empty() ? "" : ", ", i + 1);
            holds = both(holds, all(at(a), at(b), listed ? *right.operands[i] : right, inner));
        }
        return holds;
    }

private:
    S note(const Comparison<S>& comparison) {
        if (comparisons_ != nullptr) comparisons_->push_back(comparison);
        return comparison.holds;
    }

    Relation relation_;
    const Expression& left_;
    std::vector<Comparison<S>>* comparisons_;
};

template <LanguageScalar S>
Value<S> as_conditions(const Value<S>& numbers) {
    return numbers.list() != nullptr ? map_entries(numbers, as_conditions<S>) : Value<S>::condition(numbers.scalar());
}

template <LanguageScalar S>
Value<S> evaluate_comparison(Interpreter<S>& in, const Expression& chain, std::vector<Comparison<S>>* comparisons) {
    Value<S> result = Value<S>::of(S(1));
    Value<S> left = evaluate(in, *chain.operands[0]);
    for (std::size_t i = 0; i < chain.relations.size(); ++i) {
        const Relation relation = chain.relations[i];
        const Expression& right_source = *chain.operands[i + 1];
        Value<S> right = evaluate(in, right_source);
        in.charge(left.size() + right.size());
        Value<S> link;
        if (chain.entrywise) link = spread(left, right, [&](const S& a, const S& b) { return relate(relation, a, b); });
        else if (relation == Relation::unequal && (left.list() != nullptr || right.list() != nullptr))
            link =
                Value<S>::of(!Comparer<S>(Relation::equal, *chain.operands[i], nullptr).all(left, right, right_source));
        else link = Value<S>::of(Comparer<S>(relation, *chain.operands[i], comparisons).all(left, right, right_source));
        result = i == 0 ? link : spread(result, link, both<S>);
        left = std::move(right);
    }
    return as_conditions(result);
}

/// `and` and `or`: each operand is evaluated only for the paths that the ones before it leave open.
template <LanguageScalar S>
S evaluate_connective(Interpreter<S>& in, const Expression& expression, std::vector<Comparison<S>>* comparisons) {
    const bool is_and = expression.kind == Kind::logical_and;
    S result = evaluate_condition(in, *expression.operands[0], is_and ? comparisons : nullptr);
    for (const Expression* operand : std::span(expression.operands).subspan(1)) {
        const S open = is_and ? result : !result;
        if (open.is_plain() && refuted(truth(open))) break;
        const Assigned guarded(in.outer_guard, in.guard() && open);
        const S next = evaluate_condition(in, *operand, is_and ? comparisons : nullptr);
        result = is_and ? result && next : result || next;
    }
    return result;
}

}  // namespace

template <LanguageScalar S>
Value<S> evaluate_logic(Interpreter<S>& in, const Expression& expression, std::vector<Comparison<S>>* comparisons) {
    switch (expression.kind) {
    case Kind::comparison: return evaluate_comparison(in, expression, comparisons);
    case Kind::logical_not: return Value<S>::condition(!evaluate_condition(in, *expression.operands[0]));
    case Kind::logical_and:
    case Kind::logical_or: return Value<S>::condition(evaluate_connective(in, expression, comparisons));
    default: return evaluate(in, expression);
    }
}

template <LanguageScalar S>
S evaluate_condition(Interpreter<S>& in, const Expression& expression, std::vector<Comparison<S>>* comparisons) {
    const Value<S> value = comparisons == nullptr
                               ? evaluate(in, expression)
                               : at_place(expression.span, [&] { return evaluate_logic(in, expression, comparisons); });
    if (value.number() != nullptr && value.number()->is_condition) return value.scalar();
    const char* advice = value.list() != nullptr ? "compare whole lists with no dot, as in x >= 0"
                                                 : "compare it with something, as in x == 1";
    throw InputError(expression.span,
                     fmt::format("{} must be a condition, not {}; {}", comparisons != nullptr ? "a claim" : "this",
                                 value.description(), advice));
}

#define INSTANTIATE(S)                                                                                 \
    template Value<S> evaluate_logic(Interpreter<S>&, const Expression&, std::vector<Comparison<S>>*); \
    template S evaluate_condition(Interpreter<S>&, const Expression&, std::vector<Comparison<S>>*);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
