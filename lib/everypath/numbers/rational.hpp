#pragma once

#include <optional>
#include <string>

#include "everypath/numbers/integer.hpp"
#include "everypath/numbers/operators.hpp"
#include "everypath/numbers/truth.hpp"

namespace everypath {

/// No power may have more bits than this: about five million digits.
inline constexpr std::size_t max_number_bits = std::size_t{1} << 24U;

/// An exact fraction, always in lowest terms with a positive denominator.
class Rational : DerivedOperators<Rational> {
public:
    Rational() = default;
    template <Whole T>
    Rational(T value) : numerator_(value) {}
    Rational(Integer value) : numerator_(std::move(value)) {}
    /// Throws UndefinedValue on a zero denominator.
    Rational(Integer numerator, Integer denominator);

    const Integer& numerator() const { return numerator_; }
    const Integer& denominator() const { return denominator_; }
    bool is_zero() const { return numerator_.is_zero(); }
    bool is_whole() const { return denominator_.is_one(); }
    bool is_one() const { return numerator_.is_one() && is_whole(); }
    int sign() const { return numerator_.sign(); }
    std::size_t bits() const { return numerator_.bits() + denominator_.bits(); }
    std::optional<long> to_long() const { return is_whole() ? numerator_.to_long() : std::nullopt; }
    /// The nearest double.
    double to_double() const;
    std::string to_string() const;

    friend Rational operator-(const Rational& a);
    friend Rational operator+(const Rational& a, const Rational& b);
    friend Rational operator-(const Rational& a, const Rational& b);
    friend Rational operator*(const Rational& a, const Rational& b);
    friend Rational operator/(const Rational& a, const Rational& b);
    friend Truth operator<(const Rational& a, const Rational& b);
    friend Truth operator<=(const Rational& a, const Rational& b) { return !(b < a); }
    friend Truth operator==(const Rational& a, const Rational& b) {
        return truth(a.numerator_ == b.numerator_ && a.denominator_ == b.denominator_);
    }
    /// The largest g >= 0 that makes both a/g and b/g whole.
    friend Rational gcd(const Rational& a, const Rational& b);
    friend std::optional<Rational> rational_power(const Rational& base, const Rational& exponent, std::size_t max_bits);

private:
    using Operation = void (*)(long*, long*, const long*, const long*, const long*, const long*);
    static Rational combine(Operation operation, const Rational& a, const Rational& b);

    Integer numerator_;
    Integer denominator_ = 1;
};

/// base^exponent if that is a rational of about `max_bits` or fewer. Throws UndefinedValue where it is not real.
std::optional<Rational> rational_power(const Rational& base, const Rational& exponent, std::size_t max_bits);

/// The fraction that a finite double stands for.
Rational exact_fraction(double value);

/// Of the fractions from `low` to `high`, the one with the least denominator, and then the one nearest to zero.
Rational simplest_between(const Rational& low, const Rational& high);

Rational floor(const Rational& a);

inline Rational square(const Rational& a) { return a * a; }
inline Rational abs(const Rational& a) { return a.sign() < 0 ? -a : a; }
inline Rational min(const Rational& a, const Rational& b) { return proved(b < a) ? b : a; }
inline Rational max(const Rational& a, const Rational& b) { return proved(a < b) ? b : a; }
/// Throws Undecided on an unknown condition.
Rational select(Truth condition, const Rational& a, const Rational& b);

// These throw NotRational unless the result happens to be rational.
Rational pow(const Rational& base, const Rational& exponent);
Rational sqrt(const Rational& a);
Rational exp(const Rational& a);
Rational log(const Rational& a);

inline std::optional<Rational> exact_value(const Rational& a) { return a; }
inline bool starts_above(const Rational& a, const Rational& b) { return proved(b < a); }
inline bool identical(const Rational& a, const Rational& b) { return proved(a == b); }
std::uint64_t hash_of(const Rational& a);

}  // namespace everypath
