// Arithmetic on Interval. It is sound only under Rounding(FE_UPWARD), in a file compiled with -frounding-math, and in a
// function that is not inlined into the one that sets the mode: compilers move arithmetic across that call.
#pragma once

#include <cmath>

#include "everypath/numbers/interval.hpp"

#ifdef __FAST_MATH__
#error "interval arithmetic is unsound under -ffast-math"
#endif

namespace everypath {

namespace ends {

/// An infinite end is never attained, so zero times it is zero.
inline double product(double a, double b) {
    const double result = a * b;
    return std::isnan(result) ? 0 : result;
}

}  // namespace ends

inline Interval operator+(Interval a, Interval b) {
    return Interval::from_ends(a.minus_low + b.minus_low, a.high + b.high);
}
inline Interval operator-(Interval a, Interval b) { return a + -b; }

/// The product with a factor whose lower end is not negative.
inline Interval scaled(Interval factor, Interval a) {
    using namespace ends;
    const double low = factor.low();
    return Interval::from_ends(product(a.minus_low < 0 ? low : factor.high, a.minus_low),
                               product(a.high < 0 ? low : factor.high, a.high));
}

inline Interval operator*(Interval a, Interval b) {
    using namespace ends;
    const auto top = [](Interval x, Interval y) {
        return larger(larger(product(x.high, y.high), product(x.minus_low, y.minus_low)),
                      larger(product(x.low(), y.high), product(x.high, y.low())));
    };
    return Interval::from_ends(top(-a, b), top(a, b));
}

inline Interval abs(Interval a) { return max(max(a, -a), 0); }

inline Interval square(Interval a) {
    const Interval size = abs(a);
    return Interval::from_ends(size.minus_low * size.low(), size.high * size.high);
}

inline Interval select(Truth condition, Interval a, Interval b) {
    if (condition == Truth::unknown) return hull(a, b);
    return proved(condition) ? a : b;
}

inline Interval floor(Interval a) { return Interval::from_ends(std::ceil(a.minus_low), std::floor(a.high)); }

/// Contains 1/x for each x other than zero, and contains zero if `a` does.
inline Interval reciprocal(Interval a) {
    if (a.low() > 0 || a.high < 0) return Interval::from_ends(-1 / a.high, 1 / a.low());
    const auto end = [](double side) { return side == 0 ? 0 : Interval::unknown().high; };
    return Interval::from_ends(end(a.minus_low), end(a.high));
}

/// Requires a lower end that is not negative.
inline Interval sqrt(Interval a) {
    // The root rounded up is above the true one, so dividing by it and rounding down lands below.
    const double above = std::sqrt(a.low());
    return Interval::from_ends(above > 0 ? a.minus_low / above : 0, std::sqrt(a.high));
}

}  // namespace everypath
