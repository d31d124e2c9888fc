// The graph's operations and their meaning, written once for every number type.
//
// Every operation is total: where mathematics leaves it undefined it gives zero. `Traced` records that fact in a
// separate condition, so neither simplification nor an engine can lose it. A condition is a number, 1 or 0.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "everypath/numbers/scalar.hpp"

namespace everypath {

enum class Op : std::uint8_t {
    // Leaves. A table is a rational function of one draw; a variable is what a gradient is taken against.
    constant,
    pi,
    table,
    variable,
    // One operand. The first two range over all paths, so their result is a constant.
    expectation,
    maximum,
    /// Of the monic polynomial whose coefficients, lowest first, are the operand: a chain of pairs that ends in zero.
    largest_root,
    square,
    abs,
    floor,
    reciprocal,
    sqrt,
    exp,
    log,
    negation,
    // Two operands.
    add,
    multiply,
    min,
    max,
    soft,
    power,
    less,
    equal,
    conjunction,
    disjunction,
    /// The first operand, a condition, tagged with why a value is undefined. The second is a number for the message.
    fault,
    /// The value of the first operand with the derivative of the second.
    surrogate,
    /// A link of a list: an entry and the rest.
    pair,
    // Three operands.
    select,
};

constexpr int arity(Op op) {
    if (op <= Op::variable) return 0;
    if (op <= Op::negation) return 1;
    return op == Op::select ? 3 : 2;
}

constexpr bool is_query(Op op) { return op == Op::expectation || op == Op::maximum; }

template <Ordered S>
S indicator(Truth condition) {
    return select(condition, S(1), S(0));
}

template <std::constructible_from<int> S>
Truth is_set(const S& condition) {
    return S(0) < condition;
}

template <Scalar S>
S reciprocal(const S& a) {
    return proved(a == S(0)) ? S(0) : S(1) / a;
}

template <Ordered S>
S total_power(const S& base, const S& exponent) {
    const Truth undefined = (base == S(0) && exponent < S(0)) || (base < S(0) && !(floor(exponent) == exponent));
    return proved(undefined) ? S(0) : pow(base, exponent);
}

/// Calls `use` with `op` as a function of three operands, so that a loop over a column switches only once.
template <Ordered S, class Use>
    requires std::invocable<Use, S (*)(const S&, const S&, const S&)>
decltype(auto) with_operation(Op op, Use use) {
    using X = const S&;
    switch (op) {
    case Op::square: return use([](X a, X, X) { return square(a); });
    case Op::abs: return use([](X a, X, X) { return abs(a); });
    case Op::floor: return use([](X a, X, X) { return floor(a); });
    case Op::reciprocal: return use([](X a, X, X) { return reciprocal(a); });
    case Op::sqrt: return use([](X a, X, X) { return sqrt(max(a, S(0))); });
    case Op::exp: return use([](X a, X, X) { return exp(a); });
    case Op::log: return use([](X a, X, X) { return proved(a <= S(0)) ? S(0) : log(a); });
    case Op::negation: return use([](X a, X, X) { return indicator<S>(!is_set(a)); });
    case Op::add: return use([](X a, X b, X) { return a + b; });
    case Op::multiply: return use([](X a, X b, X) { return a * b; });
    case Op::min: return use([](X a, X b, X) { return min(a, b); });
    case Op::max: return use([](X a, X b, X) { return max(a, b); });
    case Op::soft: return use([](X a, X b, X) { return soft(a, b); });
    case Op::power: return use([](X a, X b, X) { return total_power(a, b); });
    case Op::less: return use([](X a, X b, X) { return indicator<S>(a < b); });
    case Op::equal: return use([](X a, X b, X) { return indicator<S>(a == b); });
    case Op::conjunction: return use([](X a, X b, X) { return indicator<S>(is_set(a) && is_set(b)); });
    case Op::disjunction: return use([](X a, X b, X) { return indicator<S>(is_set(a) || is_set(b)); });
    case Op::pair:
    case Op::fault:
    case Op::surrogate: return use([](X a, X, X) { return a; });
    case Op::select: return use([](X a, X b, X c) { return select(is_set(a), b, c); });
    default: throw std::logic_error("this node is not an operation on its operands' values");
    }
}

template <Ordered S>
S apply_operation(Op op, const S& a, const S& b, const S& c) {
    return with_operation<S>(op, [&](auto operation) -> S { return operation(a, b, c); });
}

}  // namespace everypath
