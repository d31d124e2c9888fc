#include "everypath/numbers/characteristic_polynomial.hpp"

#include "everypath/numbers/flint_polynomial.hpp"
// This needs FLINT's own header first.
#include <flint/fmpq_mat.h>

namespace everypath {

std::vector<Rational> characteristic_polynomial(const std::vector<std::vector<Rational>>& A) {
    const auto n = static_cast<slong>(A.size());
    fmpq_mat_struct matrix{};
    fmpq_mat_init(&matrix, n, n);
    for (slong i = 0; i < n; ++i)
        for (slong j = 0; j < n; ++j) {
            const Rational& entry = A[static_cast<std::size_t>(i)][static_cast<std::size_t>(j)];
            fmpq_set_fmpz_frac(fmpq_mat_entry(&matrix, i, j), entry.numerator().raw(), entry.denominator().raw());
        }
    FlintPolynomial polynomial;
    fmpq_mat_charpoly(polynomial.get(), &matrix);
    fmpq_mat_clear(&matrix);
    return polynomial.coefficients();
}

}  // namespace everypath
