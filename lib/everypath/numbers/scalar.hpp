// What generic code may ask of a scalar, and the functions that follow from that.
#pragma once

#include <cmath>
#include <concepts>
#include <optional>
#include <string>

#include "everypath/numbers/errors.hpp"
#include "everypath/numbers/rational.hpp"

namespace everypath {

// What makes `double` a scalar. These are templates so that no other type converts into them.
using std::abs, std::exp, std::floor, std::log, std::pow, std::sqrt;
template <std::same_as<double> S>
S square(S a) {
    return a * a;
}
template <std::same_as<double> S>
S min(S a, S b) {
    return b < a || std::isnan(b) ? b : a;
}
template <std::same_as<double> S>
S max(S a, S b) {
    return a < b || std::isnan(b) ? b : a;
}
template <std::same_as<double> S>
S select(bool condition, S a, S b) {
    return condition ? a : b;
}
template <std::same_as<double> S>
std::optional<Rational> exact_value(S a) {
    return std::isfinite(a) ? std::optional(exact_fraction(a)) : std::nullopt;
}

/// Has what soft thresholds and clamps need.
template <class S>
concept Ordered = std::copyable<S> && requires(const S& a, const S& b) {
    S(1);
    { a + b } -> std::same_as<S>;
    { a - b } -> std::same_as<S>;
    { a * b } -> std::same_as<S>;
    { min(a, b) } -> std::same_as<S>;
    { max(a, b) } -> std::same_as<S>;
    { abs(a) } -> std::same_as<S>;
    { square(a) } -> std::same_as<S>;
    { floor(a) } -> std::same_as<S>;
    { select(a < b && !(a == b), a, b) } -> std::same_as<S>;
};

/// A type that a solver can run on. Generic code never branches on one: it uses min, max, abs and select.
template <class S>
concept Scalar = Ordered<S> && requires(const S& a, const S& b) {
    { a / b } -> std::same_as<S>;
    { sqrt(a) } -> std::same_as<S>;
    { exp(a) } -> std::same_as<S>;
    { log(a) } -> std::same_as<S>;
    { pow(a, b) } -> std::same_as<S>;
    { truth(a <= b) } -> std::same_as<Truth>;
    { exact_value(a) } -> std::same_as<std::optional<Rational>>;
};

/// What a comparison of two S gives: `Truth` for the number types, `bool` for `double`, `Traced` for `Traced`.
template <Scalar S>
using Condition = decltype(std::declval<S>() < std::declval<S>());

template <Scalar S>
S from_rational(const Rational& value) {
    if constexpr (std::same_as<S, double>) return value.to_double();
    else return S(value);
}

template <Scalar S>
S from_count(std::size_t count) {
    return static_cast<S>(count);
}

/// Whether S rounds without keeping track, as `double` and `Float` do.
template <class S>
inline constexpr bool is_rounded = std::same_as<S, double>;

/// False for the infinities and NaN of floating-point scalars.
template <Scalar S>
bool is_usable(const S& a) {
    if constexpr (std::same_as<S, double>) return std::isfinite(a);
    else return true;
}

template <Ordered S>
S ceil(const S& a) {
    return S(0) - floor(S(0) - a);
}

template <Ordered S>
S clamp(const S& a, const S& low, const S& high) {
    return min(max(a, low), high);
}

/// The soft threshold, for a threshold that is not negative.
template <Ordered S>
S soft(const S& z, const S& threshold) {
    return max(z - threshold, min(z + threshold, S(0)));
}

template <Ordered S>
S sign(const S& a) {
    return select(S(0) < a, S(1), select(a < S(0), S(-1), S(0)));
}

/// a/b, or zero where b is zero.
template <Scalar S>
S divide_or_zero(const S& a, const S& b) {
    const auto vanishes = b == S(0);
    return select(vanishes, S(0), a / select(vanishes, S(1), b));
}

/// Checks a parameter's range. `rule` reads like "the step must be positive".
inline void require(Truth condition, const std::string& parameter, const std::string& rule) {
    if (refuted(condition)) throw BadArgument(rule, parameter);
    if (!proved(condition)) throw Undecided(rule + ", and that could not be proved");
}

template <Scalar S>
void require_positive(const S& value, const std::string& name) {
    require(truth(value > S(0)), name, name + " must be positive");
}

template <Scalar S>
void require_nonnegative(const S& value, const std::string& name) {
    require(truth(value >= S(0)), name, name + " must be zero or positive");
}

/// Checks an argument that a traced run may have made random: there a breach makes the value undefined instead.
template <Scalar S>
S checked(const S& value, const Condition<S>& in_range, std::string_view parameter, const char* rule) {
    if (proved(truth(in_range))) return value;
    if constexpr (requires { value.undefined_if(in_range, rule); })
        if (truth(in_range) == Truth::unknown) return value.undefined_if(!in_range, rule);
    require(truth(in_range), std::string(parameter), rule);
    return value;
}

/// The count that a whole-valued scalar, such as a ceiling, stands for.
template <Scalar S>
std::size_t to_count(const S& value, const std::string& name) {
    const auto exact = exact_value(value);
    if (!exact) throw Undecided(name + " lies too close to a whole number to be rounded with certainty");
    const auto count = exact->to_long();
    if (!count || *count < 0) throw TooLarge(name + " would pass the size limit of 2^63");
    return static_cast<std::size_t>(*count);
}

}  // namespace everypath
