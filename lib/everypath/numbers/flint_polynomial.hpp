// For the source files of numbers/.
#pragma once

#include <vector>

#include "everypath/numbers/flint.hpp"
#include "everypath/numbers/rational.hpp"
// This needs FLINT's own header first.
#include <flint/fmpq_poly.h>

namespace everypath {

/// Owns an fmpq_poly_t. Lists of coefficients start at the constant one and leave out a leading 1.
class FlintPolynomial {
public:
    explicit FlintPolynomial(const std::vector<Rational>& coefficients = {}) {
        fmpq_poly_init(get());
        fmpq_poly_set_coeff_si(get(), std::ssize(coefficients), 1);
        for (long power = 0; const Rational& coefficient : coefficients) {
            const fmpq view{*coefficient.numerator().raw(), *coefficient.denominator().raw()};
            fmpq_poly_set_coeff_fmpq(get(), power++, &view);
        }
    }
    FlintPolynomial(const FlintPolynomial&) = delete;
    FlintPolynomial& operator=(const FlintPolynomial&) = delete;
    ~FlintPolynomial() { fmpq_poly_clear(get()); }

    fmpq_poly_struct* get() { return &value_; }

    /// After division by the leading one.
    std::vector<Rational> coefficients() const {
        const long degree = fmpq_poly_degree(&value_);
        const auto numerator = [&](long power) {
            Integer result;
            fmpz_set(result.raw(), fmpq_poly_numref(&value_) + power);
            return result;
        };
        std::vector<Rational> result;
        result.reserve(static_cast<std::size_t>(degree));
        for (long power = 0; power < degree; ++power) result.emplace_back(numerator(power), numerator(degree));
        return result;
    }

private:
    fmpq_poly_struct value_{};
};

}  // namespace everypath
