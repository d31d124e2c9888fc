#include "everypath/numbers/ball.hpp"

#include <cmath>
#include <limits>

#include "everypath/numbers/arb.hpp"
#include "everypath/numbers/errors.hpp"

namespace everypath {

namespace {

using Arb = Ball::Arb;

thread_local Precision::Setting precision_setting;

/// One end of a ball, rounded outward. It is kept as the midpoint of a ball so that `Arb` owns it.
class End {
public:
    End(const Ball& ball, bool upper) {
        Arb scratch;
        (upper ? arb_get_ubound_arf : arb_get_lbound_arf)(get(), scratch.view(ball), precision_setting.bits);
    }
    arf_ptr get() { return arb_midref(storage_.get()); }

private:
    Arb storage_;
};

bool has_moderate_exponent(arf_srcptr value, std::size_t bits) {
    const auto limit = static_cast<long>(bits);
    return arf_is_zero(value) != 0 || (arf_cmpabs_2exp_si(value, limit) < 0 && arf_cmpabs_2exp_si(value, -limit) > 0);
}

Rational to_rational(arf_srcptr value) {
    Integer mantissa;
    Integer exponent;
    arf_get_fmpz_2exp(mantissa.raw(), exponent.raw(), value);
    const long shift = *exponent.to_long();
    const Integer scale = pow(Integer(2), static_cast<std::size_t>(std::abs(shift)));
    return shift < 0 ? Rational(mantissa, scale) : Rational(mantissa * scale);
}

std::optional<Rational> rational_end(const Ball& ball, bool upper) {
    if (ball.exact() != nullptr) return *ball.exact();
    if (!ball.is_finite()) return std::nullopt;
    Arb scratch;
    // Keep every bit of the midpoint: the ball may come from a higher precision than the present one.
    const Precision enough(std::max(precision_setting.bits, arb_bits(scratch.view(ball))) + 64);
    End end(ball, upper);
    if (has_moderate_exponent(end.get(), max_number_bits)) return to_rational(end.get());
    if (arf_cmpabs_2exp_si(end.get(), 0) > 0) return std::nullopt;
    if ((arf_sgn(end.get()) > 0) != upper) return 0;
    return Rational(upper ? 1 : -1, pow(Integer(2), max_number_bits));
}

Ball unary(void (*function)(arb_ptr, arb_srcptr, long), const Ball& a) {
    Arb x;
    return Arb::make([&](arb_ptr result, long bits) { function(result, x.view(a), bits); });
}

Ball binary(void (*function)(arb_ptr, arb_srcptr, arb_srcptr, long), const Ball& a, const Ball& b) {
    Arb x;
    Arb y;
    return Arb::make([&](arb_ptr result, long bits) { function(result, x.view(a), y.view(b), bits); });
}

bool both_exact(const Ball& a, const Ball& b) { return a.exact() != nullptr && b.exact() != nullptr; }

Ball limited(Rational value) {
    if (value.bits() <= precision_setting.exact_bits) return value;
    const Ball exact(std::move(value));
    return unary(arb_set_round, exact);
}

/// Arb's radii round up, so a ball for a value that cannot be negative may still reach below zero.
Ball nonnegative(const Ball& a) {
    if (!a.is_finite() || proved(a >= 0)) return a;
    Arb x;
    return Arb::make([&](arb_ptr result, long /*bits*/) { arb_nonnegative_part(result, x.view(a)); });
}

}  // namespace

Precision::Precision(Setting setting) : previous_(precision_setting) {
    if (setting.bits < 2) throw BadArgument("the precision must be at least 2 bits");
    precision_setting = setting;
}
Precision::~Precision() { precision_setting = previous_; }
Precision::Setting Precision::current() { return precision_setting; }

Ball Ball::Arb::adopt(std::shared_ptr<Arb> value) {
    arb_ptr ball = value->get();
    // Arb proves things of infinite balls, such as x < +inf; one that may be undefined must prove nothing.
    if (arb_is_finite(ball) == 0) arb_indeterminate(ball);
    else if (arb_is_exact(ball) != 0 && has_moderate_exponent(arb_midref(ball), precision_setting.exact_bits / 2))
        return to_rational(arb_midref(ball));
    Ball result;
    result.rounded_ = std::move(value);
    return result;
}

Ball Ball::unknown() {
    return Arb::make([](arb_ptr result, long /*bits*/) { arb_indeterminate(result); });
}
Ball Ball::pi() { return Arb::make(arb_const_pi); }

Ball Ball::between_doubles(double low, double high) {
    if (!std::isfinite(low) || !std::isfinite(high)) return unknown();
    return hull(exact_fraction(low), exact_fraction(high));
}

bool Ball::is_finite() const { return !rounded_ || arb_is_finite(rounded_->get()) != 0; }
std::optional<Rational> Ball::lower() const { return rational_end(*this, false); }
std::optional<Rational> Ball::upper() const { return rational_end(*this, true); }

std::pair<double, double> Ball::double_bounds() const {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    if (!is_finite()) return {-infinity, infinity};
    if (!rounded_ && exact_.is_whole() && exact_.bits() <= 53) {
        const auto whole = static_cast<double>(*exact_.to_long());
        return {whole, whole};
    }
    return {arf_get_d(End(*this, false).get(), ARF_RND_FLOOR), arf_get_d(End(*this, true).get(), ARF_RND_CEIL)};
}

Ball operator-(const Ball& a) {
    if (a.exact() != nullptr) return -a.exact_;
    return Arb::make([&](arb_ptr result, long /*bits*/) { arb_neg(result, a.rounded_->get()); });
}
Ball operator+(const Ball& a, const Ball& b) {
    return both_exact(a, b) ? limited(a.exact_ + b.exact_) : binary(arb_add, a, b);
}
Ball operator-(const Ball& a, const Ball& b) {
    return both_exact(a, b) ? limited(a.exact_ - b.exact_) : binary(arb_sub, a, b);
}
Ball operator*(const Ball& a, const Ball& b) {
    return both_exact(a, b) ? limited(a.exact_ * b.exact_) : binary(arb_mul, a, b);
}
Ball operator/(const Ball& a, const Ball& b) {
    if (b.is_exactly_zero()) throw UndefinedValue("division by zero");
    return both_exact(a, b) ? limited(a.exact_ / b.exact_) : binary(arb_div, a, b);
}

Truth operator<(const Ball& a, const Ball& b) {
    if (both_exact(a, b)) return a.exact_ < b.exact_;
    Arb x;
    Arb y;
    arb_srcptr left = x.view(a);
    arb_srcptr right = y.view(b);
    if (arb_lt(left, right) != 0) return Truth::yes;
    return arb_ge(left, right) != 0 ? Truth::no : Truth::unknown;
}

Truth operator==(const Ball& a, const Ball& b) { return both_exact(a, b) ? a.exact_ == b.exact_ : a <= b && b <= a; }

Ball abs(const Ball& a) { return nonnegative(max(a, -a)); }
Ball square(const Ball& a) { return nonnegative(a * a); }
Ball min(const Ball& a, const Ball& b) { return -max(-a, -b); }

Ball max(const Ball& a, const Ball& b) {
    if (proved(b <= a)) return a;
    if (proved(a <= b)) return b;
    if (!a.is_finite() || !b.is_finite()) return Ball::unknown();
    const Ball result = binary(arb_max, a, b);
    return proved(a >= 0 || b >= 0) ? nonnegative(result) : result;
}

Ball floor(const Ball& a) { return a.exact() != nullptr ? Ball(floor(*a.exact())) : unary(arb_floor, a); }

Ball sqrt(const Ball& a) {
    if (proved(a < 0)) throw UndefinedValue("square root of a negative number");
    if (a.exact() != nullptr)
        if (auto root = rational_power(*a.exact(), Rational(1, 2), max_number_bits)) return *std::move(root);
    return proved(a >= 0) ? nonnegative(unary(arb_sqrtpos, a)) : Ball::unknown();
}

Ball exp(const Ball& a) { return nonnegative(unary(arb_exp, a)); }

Ball log(const Ball& a) {
    if (proved(a <= 0)) throw UndefinedValue("log of a number that is not positive");
    return unary(arb_log, a);
}

Ball pow(const Ball& base, const Ball& exponent) {
    if (!base.is_finite() || !exponent.is_finite()) return Ball::unknown();
    if (both_exact(base, exponent))
        if (auto power = rational_power(*base.exact(), *exponent.exact(), precision_setting.exact_bits))
            return *std::move(power);
    if (proved(base > 0) || (exponent.exact() != nullptr && exponent.exact()->is_whole()))
        return binary(arb_pow, base, exponent);
    if (proved(base < 0 && floor(exponent) != exponent))
        throw UndefinedValue("a fractional power of a negative number");
    if (!proved(base >= 0 && exponent > 0)) return Ball::unknown();
    // Arb has no power of a ball that touches zero; a positive power rises from zero.
    const auto top = base.upper();
    if (!top) return Ball::unknown();
    return top->is_zero() ? Ball(0) : nonnegative(hull(0, pow(Ball(*top), exponent)));
}

Ball hull(const Ball& a, const Ball& b) {
    // Arb's union rounds outward each time, which many merges would add up.
    const auto holds = [](const Ball& outer, const Ball& inner) {
        Arb x;
        Arb y;
        return outer.exact() == nullptr && arb_contains(x.view(outer), y.view(inner)) != 0;
    };
    if (identical(a, b) || holds(a, b)) return a;
    if (holds(b, a)) return b;
    const Ball both = binary(arb_union, a, b);
    return proved(a >= 0 && b >= 0) ? nonnegative(both) : both;
}

Ball select(Truth condition, const Ball& a, const Ball& b) {
    if (condition == Truth::unknown) return hull(a, b);
    return proved(condition) ? a : b;
}

std::optional<Rational> likely_fraction(const Ball& a) {
    if (a.exact() != nullptr) return *a.exact();
    const auto low = a.lower();
    const auto high = a.upper();
    if (!low || !high) return std::nullopt;
    Rational simplest = simplest_between(*low, *high);
    // An interval of width w holds a fraction with denominator near 1/sqrt(w) anyway.
    if (proved((*high - *low) * square(Rational(simplest.denominator())) * (1 << 20) > 1)) return std::nullopt;
    return simplest;
}

bool starts_above(const Ball& a, const Ball& b) {
    if (!a.is_finite() || !b.is_finite()) return a.is_finite();
    if (both_exact(a, b)) return proved(a > b);
    return arf_cmp(End(a, false).get(), End(b, false).get()) > 0;
}

bool identical(const Ball& a, const Ball& b) {
    if (a.exact() != nullptr || b.exact() != nullptr) return both_exact(a, b) && identical(*a.exact(), *b.exact());
    Arb unused;
    return arb_equal(unused.view(a), unused.view(b)) != 0;
}

}  // namespace everypath
