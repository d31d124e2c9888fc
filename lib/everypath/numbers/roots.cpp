// The largest root of a polynomial whose roots are all real, as a Ball.
#include <algorithm>

#include "everypath/numbers/ball.hpp"
#include "everypath/numbers/flint_polynomial.hpp"
// These need FLINT's own header first.
#include <flint/fmpz_poly.h>
#include <flint/fmpz_poly_factor.h>

namespace everypath {

namespace {

constexpr long max_bisections = 4096;

/// With real roots only, x is above them all exactly when p(x + t) has only positive coefficients.
Truth is_above_roots(std::vector<Ball> coefficients, const Ball& x) {
    coefficients.emplace_back(1);
    Truth positive = Truth::yes;
    for (std::size_t done = 0; done + 1 < coefficients.size(); ++done) {
        for (std::size_t i = coefficients.size() - 1; i-- > done;) coefficients[i] += x * coefficients[i + 1];
        positive = positive && coefficients[done] > 0;
    }
    return positive;
}

/// Moves `proved_end` towards `other` for as long as the answer there stays `answer`.
Rational bisect(const std::vector<Ball>& coefficients, Rational proved_end, Rational other, Truth answer) {
    for (long step = std::min(Precision::current().bits, max_bisections); step > 0; --step) {
        Rational middle = (proved_end + other) / 2;
        (is_above_roots(coefficients, middle) == answer ? proved_end : other) = std::move(middle);
    }
    return proved_end;
}

std::vector<std::vector<Rational>> irreducible_factors(const std::vector<Rational>& coefficients) {
    FlintPolynomial polynomial(coefficients);
    fmpz_poly_struct whole{};
    fmpz_poly_factor_struct found{};
    fmpz_poly_init(&whole);
    fmpz_poly_factor_init(&found);
    fmpq_poly_get_numerator(&whole, polynomial.get());
    fmpz_poly_factor(&found, &whole);
    std::vector<std::vector<Rational>> factors;
    for (long i = 0; i < found.num; ++i) {
        fmpq_poly_set_fmpz_poly(polynomial.get(), found.p + i);
        factors.push_back(polynomial.coefficients());
    }
    fmpz_poly_factor_clear(&found);
    fmpz_poly_clear(&whole);
    return factors;
}

/// Bounds on the distance d from x down to the largest root. With G and H the sums of 1 / (x - root) and of its square,
/// H <= G / d, and Cauchy-Schwarz on the other terms gives Laguerre's (G - 1/d)^2 <= (n - 1) (H - 1/d^2).
std::pair<Ball, Ball> distance_to_roots(const std::vector<Rational>& coefficients, const Ball& x) {
    Ball value = 1;
    Ball slope;
    Ball curvature;
    for (std::size_t i = coefficients.size(); i-- > 0;) {
        curvature = curvature * x + 2 * slope;
        slope = slope * x + value;
        value = value * x + Ball(coefficients[i]);
    }
    const Ball n = coefficients.size();
    const Ball G = slope / value;
    const Ball H = square(G) - curvature / value;
    return {n / (G + sqrt(max((n - 1) * (n * H - square(G)), Ball()))), G / H};
}

/// Laguerre's method, from an x above every root. The roots must be irrational, so that x never lands on one.
Ball descend(const std::vector<Rational>& coefficients, Rational x) {
    const long bits = Precision::current().bits;
    const Ball accuracy = Rational(1, pow(Integer(2), static_cast<std::size_t>(bits)));
    for (long working = bits + 64; std::cmp_less(working, max_number_bits);) {
        const Precision precision(Precision::Setting{working, 0});
        const auto [least, most] = distance_to_roots(coefficients, x);
        if (proved(most < accuracy * abs(Ball(x)))) return hull(x - most, x - least);
        const auto next = (x - least).upper();
        // A step that is not known to within a factor of two needs more bits.
        if (next && proved(2 * least > least) && proved(*next < x)) x = *next;
        else working *= 2;
    }
    return Ball::unknown();
}

}  // namespace

Ball largest_root(const std::vector<Ball>& coefficients) {
    std::vector<Rational> plain;
    // Fujiwara's bound on the size of the roots.
    Ball radius;
    for (std::size_t i = 0; i < coefficients.size(); ++i) {
        if (coefficients[i].exact() != nullptr) plain.push_back(*coefficients[i].exact());
        radius = max(radius, 3 * pow(abs(coefficients[i]), Ball(Rational(1, coefficients.size() - i))));
    }
    const auto size = radius.upper();
    if (!size) return Ball::unknown();
    if (plain.size() < coefficients.size())
        return hull(bisect(coefficients, -*size, *size, Truth::no), bisect(coefficients, *size, -*size, Truth::yes));
    Ball largest = -*size;
    for (const std::vector<Rational>& factor : irreducible_factors(plain))
        largest = max(largest, factor.size() == 1 ? Ball(-factor[0]) : descend(factor, *size));
    return largest;
}

}  // namespace everypath
