#pragma once

#include "everypath/numbers/rational.hpp"

namespace everypath::testing {

/// a + b sqrt(2). Ties among these irrationals are settled by rationals alone, with neither Arb nor Calcium.
struct Surd {
    Rational a{}, b{};

    int sign() const { return (a * a - 2 * b * b).sign() > 0 ? a.sign() : b.sign(); }
    std::string text() const {
        return "(" + a.to_string() + (b.is_zero() ? "" : " + " + b.to_string() + " * sqrt(2)") + ")";
    }

    friend Surd operator+(const Surd& x, const Surd& y) { return {x.a + y.a, x.b + y.b}; }
    friend Surd operator-(const Surd& x, const Surd& y) { return {x.a - y.a, x.b - y.b}; }
    friend Surd operator*(const Surd& x, const Surd& y) { return {x.a * y.a + 2 * x.b * y.b, x.a * y.b + x.b * y.a}; }
    friend Surd operator/(const Surd& x, const Surd& y) {
        const Rational norm = y.a * y.a - 2 * y.b * y.b;
        return x * Surd{y.a / norm, -y.b / norm};
    }
    friend bool operator==(const Surd& x, const Surd& y) { return (x - y).sign() == 0; }
    friend std::strong_ordering operator<=>(const Surd& x, const Surd& y) { return (x - y).sign() <=> 0; }
};

/// By bisection.
inline Surd floor(const Surd& x) {
    if (x.b.is_zero()) return {floor(x.a)};
    Rational low = floor(x.a - 2 * abs(x.b));
    for (Rational high = floor(x.a + 2 * abs(x.b)) + 1; proved(high - low > 1);) {
        const Rational middle = floor((low + high) / 2);
        (Surd{middle} <= x ? low : high) = middle;
    }
    return {low};
}

}  // namespace everypath::testing
