#include "everypath/numbers/interval.hpp"

#include <algorithm>
#include <cmath>

#include "everypath/numbers/flint.hpp"

namespace everypath {

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

/// Arb expects the default rounding mode.
struct ArbScope {
    Rounding nearest{FE_TONEAREST};
    Precision precision{64};
};

using ArbFunction = void (*)(arb_ptr, arb_srcptr, slong);

/// An upper bound on f(x), or on -f(x). It goes to Arb directly, since the engines call it for every state.
double bound_above(ArbFunction function, double x, bool negated) {
    arb_struct value{};
    arf_struct end{};
    arb_init(&value);
    arf_init(&end);
    arb_set_d(&value, x);
    function(&value, &value, 62);
    if (negated) arb_neg(&value, &value);
    arb_get_ubound_arf(&end, &value, 62);
    const double result = arb_is_finite(&value) != 0 ? arf_get_d(&end, ARF_RND_CEIL) : infinity;
    arf_clear(&end);
    arb_clear(&value);
    return result;
}

/// Encloses an increasing function from its values at the ends.
Interval increasing(ArbFunction function, Interval a, double least) {
    const Rounding nearest(FE_TONEAREST);
    return Interval::from_ends(std::min(bound_above(function, a.low(), true), -least),
                               bound_above(function, a.high, false));
}

}  // namespace

Rounding::Rounding(int mode) : previous_(std::fegetround()) {
    // A program that is linked with -ffast-math takes tiny doubles for zero, which would round an upper end down.
    const volatile double tiniest = std::numeric_limits<double>::denorm_min();
    if (tiniest == 0) {
        std::fegetenv(&environment_.emplace());
        std::fesetenv(FE_DFL_ENV);
    }
    std::fesetround(mode);
}

Rounding::~Rounding() {
    if (environment_) std::fesetenv(&*environment_);
    else std::fesetround(previous_);
}

Interval::Interval(const Ball& ball) {
    const Rounding nearest(FE_TONEAREST);
    const auto bounds = ball.double_bounds();
    minus_low = -bounds.first;
    high = bounds.second;
}

Ball Interval::to_ball() const {
    const Rounding nearest(FE_TONEAREST);
    return Ball::between_doubles(low(), high);
}

Interval exp(Interval a) { return increasing(arb_exp, a, 0); }
Interval log(Interval a) { return a.low() > 0 ? increasing(arb_log, a, -infinity) : Interval::unknown(); }

Interval pow(Interval base, Interval exponent) {
    if (identical(exponent, 0)) return 1;
    const ArbScope scope;
    const Ball power = exponent.to_ball();
    if (base.low() < 0) {
        const bool whole = power.exact() != nullptr && power.exact()->is_whole();
        return whole ? Interval(pow(base.to_ball(), power)) : Interval::unknown();
    }
    if (!std::isfinite(base.high) || (base.low() == 0 && exponent.low() <= 0)) return Interval::from_ends(0, infinity);
    // For each exponent the power is monotone in the base.
    const Interval first(pow(Ball(exact_fraction(base.low())), power));
    const Interval last(pow(Ball(exact_fraction(base.high)), power));
    return Interval::from_ends(std::min(0.0, std::max(first.minus_low, last.minus_low)),
                               std::max(first.high, last.high));
}

}  // namespace everypath
