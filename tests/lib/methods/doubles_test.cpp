// The solvers as ordinary optimisers.
#include "everypath/methods/batched_fista.hpp"
#include "everypath/methods/clipped_mirror.hpp"
#include "everypath/methods/prox_sgd.hpp"
#include "everypath/methods/sampled_sgd.hpp"
#include "everypath/problems/lasso.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

using Point = Vector<double>;

TEST_CASE("FISTA on doubles solves a Lasso with 3000 variables, as its duality gap certifies") {
    constexpr std::size_t rows = 60;
    constexpr std::size_t columns = 3000;
    Seeded random(3);
    Matrix<double> A(rows, Point(columns));
    for (Point& row : A)
        for (double& entry : row) entry = random.below(2) == 0 ? -0.125 : 0.125;
    Point sparse(columns);
    sparse[5] = 3;
    sparse[1700] = -2;
    const Point b = times(A, sparse);

    // A random matrix's largest singular value is near (sqrt(rows) + sqrt(columns)) / 8, whose square is 61.
    const auto gradient = [&](const Point& x) { return transpose_times(A, times(A, x) - b); };
    const Problem<double> problem{.start = Point(columns), .penalty = l1(0.5)};
    const Run<double> run = batched_fista(problem, gradient, {std::vector<std::size_t>(3000, 1), 64, 4, 0});
    CHECK(run.finished());
    CHECK(lasso_gap(A, b, 0.5, problem.start) > 1);

    // The certificate itself is exact: each double stands for a fraction.
    const auto exact = [](const Point& x) {
        Vector<Rational> result;
        for (const double entry : x) result.push_back(exact_fraction(entry));
        return result;
    };
    const Rational gap = lasso_gap(*rational_matrix(A), exact(b), Rational(1, 2), exact(run.x));
    CHECK(proved(0 <= gap && gap < exactly("1e-6")));
    CHECK(std::ranges::count(run.x, 0.0) > 2900);
}

TEST_CASE("a non-finite oracle value ends a run, which keeps what it spent and has no bound") {
    const Problem<double> problem{.start = {1}, .penalty = box<double>({-2}, {2})};
    for (const double bad : {std::nan(""), HUGE_VAL}) {
        const auto oracle = [&](const Point& x, std::size_t round) { return Point{round == 3 ? bad : x[0]}; };
        int calls = 0;
        const auto component = [&](const Point& x, std::size_t /*i*/) { return Point{++calls == 3 ? bad : x[0]}; };
        const SampledRun<double> sampled = sampled_sgd(
            problem, component, Point{1}, [](const Point& /*p*/) { return std::size_t{0}; }, {{2}, 9, 0.5, 1, {7}});
        CHECK(sampled.cost == 21);
        for (const Run<double>& run : std::initializer_list<Run<double>>{
                 prox_sgd(problem, oracle, {9, 0.5, 1, 1, 1}), batched_fista(problem, oracle, {{1, 1, 1, 1}, 1, 1, 1}),
                 mirror_descent(problem, oracle, {9, 0.5, 1, 1}),
                 clipped_mirror(problem, oracle, {9, 0.5, 1, 0.1, 2, 1, 1, 4}), sampled}) {
            CHECK_FALSE(run.finished());
            CHECK(run.oracle_calls == 3);
            CHECK(run.prox_calls == 2);
            CHECK(std::isfinite(run.x[0]));
        }
    }
}

TEST_CASE("entropic steps on doubles survive scores that exp could not hold") {
    const Problem<double> problem{.start = {0.5, 0.5}, .penalty = simplex<double>()};
    const Run<double> run = mirror_descent(problem, [](const Point& /*x*/) { return Point{1, 0}; },
                                           {1000, 1000, 1, 1, 0, Geometry::entropic});
    CHECK(run.finished());
    CHECK(run.x[0] == 0.5 / 1000);
}

}  // namespace everypath::testing
