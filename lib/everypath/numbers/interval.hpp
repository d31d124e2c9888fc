#pragma once

#include <bit>
#include <cfenv>
#include <cstdint>
#include <limits>

#include "everypath/numbers/ball.hpp"
#include "everypath/numbers/hash.hpp"

namespace everypath {

/// Sets this thread's rounding of doubles until the end of the scope.
class Rounding {
public:
    explicit Rounding(int mode);
    Rounding(const Rounding&) = delete;
    Rounding& operator=(const Rounding&) = delete;
    ~Rounding();

private:
    int previous_;
    /// Kept only if more than the rounding had to change.
    std::optional<std::fenv_t> environment_;
};

/// The engines' fast enclosure: two doubles, with the lower one negated so that rounding upward serves both.
/// An end may be infinite but is never NaN. The arithmetic is in interval_arithmetic.hpp.
struct Interval {
    double minus_low = 0;
    double high = 0;

    constexpr Interval() = default;
    constexpr Interval(int value) : minus_low(-value), high(value) {}
    template <std::floating_point T>
    Interval(T value) = delete;
    explicit Interval(const Ball& ball);

    static constexpr Interval from_ends(double minus_low, double high) {
        Interval result;
        result.minus_low = minus_low;
        result.high = high;
        return result;
    }
    static constexpr Interval unknown() {
        return from_ends(std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity());
    }

    constexpr double low() const { return -minus_low; }
    Ball to_ball() const;
};

namespace ends {

// In the form that compilers turn into one vector instruction.
inline double larger(double a, double b) { return a > b ? a : b; }
inline double smaller(double a, double b) { return a < b ? a : b; }

}  // namespace ends

// These round nothing, so they need no particular rounding mode.
inline Interval operator-(Interval a) { return Interval::from_ends(a.high, a.minus_low); }
inline Interval min(Interval a, Interval b) {
    return Interval::from_ends(ends::larger(a.minus_low, b.minus_low), ends::smaller(a.high, b.high));
}
inline Interval max(Interval a, Interval b) { return -min(-a, -b); }
inline Interval hull(Interval a, Interval b) {
    return Interval::from_ends(ends::larger(a.minus_low, b.minus_low), ends::larger(a.high, b.high));
}
constexpr Truth operator<(Interval a, Interval b) { return truth(a.high < b.low(), a.low() >= b.high); }
constexpr Truth operator<=(Interval a, Interval b) { return !(b < a); }
constexpr Truth operator==(Interval a, Interval b) { return a <= b && b <= a; }

constexpr bool starts_above(Interval a, Interval b) { return a.low() > b.low(); }
constexpr bool identical(Interval a, Interval b) { return a.minus_low == b.minus_low && a.high == b.high; }

// These go through Arb, since the C library's are not correctly rounded.
Interval exp(Interval a);
Interval log(Interval a);
Interval pow(Interval base, Interval exponent);

}  // namespace everypath
