#include "everypath/graph/eigenvalues.hpp"

#include "everypath/numbers/characteristic_polynomial.hpp"

namespace everypath {

namespace {

/// Past this, making the characteristic polynomial alone takes seconds.
constexpr std::size_t max_rational_rows = 50;
constexpr std::size_t max_irrational_rows = 20;

}  // namespace

Traced largest_eigenvalue(const Matrix<Traced>& A) {
    const std::optional<Matrix<Rational>> plain = rational_matrix(A);
    if (A.size() > (plain ? max_rational_rows : max_irrational_rows))
        throw TooLarge("the matrix passes the size limit for eigenvalues: 50 rows, or 20 with irrational entries");
    if (A.size() == 1) return A[0][0];
    if (A.size() == 2)
        return (A[0][0] + A[1][1]) / 2 + root_of_squares(square((A[0][0] - A[1][1]) / 2) + square(A[0][1]));

    Vector<Traced> coefficients;
    if (!plain) coefficients = characteristic_polynomial(A);
    else
        for (const Rational& coefficient : characteristic_polynomial(*plain)) coefficients.emplace_back(coefficient);
    Graph& graph = Tracing::graph();
    NodeId list = Graph::zero;
    for (; !coefficients.empty(); coefficients.pop_back()) list = graph.make(Op::pair, coefficients.back().value, list);
    const Traced root = Traced::of(graph.make(Op::largest_root, list));
    // A rational eigenvalue keeps the rest of the program rational.
    const auto value = exact_value(root);
    return value ? Traced(*value) : root;
}

}  // namespace everypath
