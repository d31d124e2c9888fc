#include "everypath/numbers/rational.hpp"

#include <cmath>

#include "everypath/numbers/errors.hpp"
#include "everypath/numbers/flint.hpp"
#include "everypath/numbers/hash.hpp"

namespace everypath {

Rational::Rational(Integer numerator, Integer denominator)
    : numerator_(std::move(numerator)), denominator_(std::move(denominator)) {
    if (denominator_.is_zero()) throw UndefinedValue("division by zero");
    _fmpq_canonicalise(numerator_.raw(), denominator_.raw());
}

Rational Rational::combine(Operation operation, const Rational& a, const Rational& b) {
    Rational result;
    operation(result.numerator_.raw(), result.denominator_.raw(), a.numerator_.raw(), a.denominator_.raw(),
              b.numerator_.raw(), b.denominator_.raw());
    return result;
}

double Rational::to_double() const {
    arf_t value;
    arf_init(value);
    arf_fmpz_div_fmpz(value, numerator_.raw(), denominator_.raw(), 53, ARF_RND_NEAR);
    const double result = arf_get_d(value, ARF_RND_NEAR);
    arf_clear(value);
    return result;
}

std::string Rational::to_string() const {
    return is_whole() ? numerator_.to_string() : numerator_.to_string() + "/" + denominator_.to_string();
}

Rational operator-(const Rational& a) {
    Rational result = a;
    fmpz_neg(result.numerator_.raw(), result.numerator_.raw());
    return result;
}
Rational operator+(const Rational& a, const Rational& b) { return Rational::combine(_fmpq_add, a, b); }
Rational operator-(const Rational& a, const Rational& b) { return Rational::combine(_fmpq_sub, a, b); }
Rational operator*(const Rational& a, const Rational& b) { return Rational::combine(_fmpq_mul, a, b); }
Rational operator/(const Rational& a, const Rational& b) {
    if (b.is_zero()) throw UndefinedValue("division by zero");
    return Rational::combine(_fmpq_div, a, b);
}
Rational gcd(const Rational& a, const Rational& b) { return Rational::combine(_fmpq_gcd, a, b); }

Truth operator<(const Rational& a, const Rational& b) {
    return truth(_fmpq_cmp(a.numerator_.raw(), a.denominator_.raw(), b.numerator_.raw(), b.denominator_.raw()) < 0);
}

namespace {

std::optional<Integer> whole_root(const Integer& value, const Integer& degree) {
    if (degree.is_one() || value.is_one()) return value;
    if (degree > Integer(value.bits())) return std::nullopt;
    const long n = *degree.to_long();
    Integer root;
    fmpz_root(root.raw(), value.raw(), n);
    if (pow(root, static_cast<std::size_t>(n)) != value) return std::nullopt;
    return root;
}

}  // namespace

std::optional<Rational> rational_power(const Rational& base, const Rational& exponent, std::size_t max_bits) {
    if (exponent.is_zero()) return 1;
    if (base.is_zero() && exponent.sign() < 0) throw UndefinedValue("division by zero");
    if (base.sign() < 0 && !exponent.is_whole()) throw UndefinedValue("a fractional power of a negative number");
    if (base.is_zero() || base.is_one()) return base;
    if (proved(base == -1)) return exponent.numerator().residue(2) == 0 ? 1 : -1;

    const auto top = whole_root(base.numerator_, exponent.denominator());
    const auto bottom = whole_root(base.denominator_, exponent.denominator());
    const Integer times = abs(exponent.numerator());
    if (!top || !bottom || times * (top->bits() + bottom->bits() - 2) > Integer(max_bits)) return std::nullopt;
    Rational result;
    result.numerator_ = pow(*top, static_cast<std::size_t>(*times.to_long()));
    result.denominator_ = pow(*bottom, static_cast<std::size_t>(*times.to_long()));
    return exponent.sign() < 0 ? 1 / result : result;
}

Rational exact_fraction(double value) {
    if (!std::isfinite(value)) throw UndefinedValue("the value is not finite");
    int exponent = 0;
    const auto mantissa = static_cast<long>(std::ldexp(std::frexp(value, &exponent), 53));
    return mantissa * pow(Rational(2), Rational(exponent - 53));
}

Rational simplest_between(const Rational& low, const Rational& high) {
    if (high.sign() < 0) return -simplest_between(-high, -low);
    if (low.sign() <= 0) return 0;
    Integer numerator;
    Integer denominator;
    _fmpq_simplest_between(numerator.raw(), denominator.raw(), low.numerator().raw(), low.denominator().raw(),
                           high.numerator().raw(), high.denominator().raw());
    return {numerator, denominator};
}

Rational floor(const Rational& a) { return floor_divide(a.numerator(), a.denominator()); }

Rational select(Truth condition, const Rational& a, const Rational& b) {
    if (condition == Truth::unknown) throw Undecided("a Rational cannot stand for either of two values");
    return proved(condition) ? a : b;
}

Rational pow(const Rational& base, const Rational& exponent) {
    if (auto result = rational_power(base, exponent, max_number_bits)) return *std::move(result);
    if (exponent.is_whole()) throw TooLarge("this power would pass the size limit of about five million digits");
    throw NotRational();
}

Rational sqrt(const Rational& a) {
    if (a.sign() < 0) throw UndefinedValue("square root of a negative number");
    return pow(a, Rational(1, 2));
}

Rational exp(const Rational& a) {
    if (!a.is_zero()) throw NotRational();
    return 1;
}

Rational log(const Rational& a) {
    if (a.sign() <= 0) throw UndefinedValue("log of a number that is not positive");
    if (!a.is_one()) throw NotRational();
    return 0;
}

std::uint64_t hash_of(const Rational& a) { return mix_hash(mix_hash(0, a.numerator().hash()), a.denominator().hash()); }

}  // namespace everypath
