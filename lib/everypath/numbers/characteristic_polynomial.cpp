#include "everypath/numbers/characteristic_polynomial.hpp"

#include "everypath/numbers/flint.hpp"
// These need FLINT's own header first.
#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>

namespace everypath {

std::vector<Rational> characteristic_polynomial(const std::vector<std::vector<Rational>>& A) {
    const auto n = static_cast<slong>(A.size());
    fmpq_mat_struct matrix{};
    fmpq_poly_struct polynomial{};
    fmpq_mat_init(&matrix, n, n);
    fmpq_poly_init(&polynomial);
    for (slong i = 0; i < n; ++i)
        for (slong j = 0; j < n; ++j) {
            const Rational& entry = A[static_cast<std::size_t>(i)][static_cast<std::size_t>(j)];
            fmpq_set_fmpz_frac(fmpq_mat_entry(&matrix, i, j), entry.numerator().raw(), entry.denominator().raw());
        }
    fmpq_mat_charpoly(&polynomial, &matrix);
    std::vector<Rational> coefficients;
    for (slong i = 0; i < n; ++i) {
        Integer numerator;
        Integer denominator;
        fmpz_set(numerator.raw(), fmpq_poly_numref(&polynomial) + i);
        fmpz_set(denominator.raw(), fmpq_poly_denref(&polynomial));
        coefficients.emplace_back(numerator, denominator);
    }
    fmpq_poly_clear(&polynomial);
    fmpq_mat_clear(&matrix);
    return coefficients;
}

}  // namespace everypath
