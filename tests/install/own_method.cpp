// A method of one's own, written once, and checked by the plain enumerator and by the fast engine.
#include <print>

#include "everypath/engines/calculator.hpp"
#include "everypath/engines/paths.hpp"
#include "everypath/graph/draws.hpp"
#include "everypath/graph/queries.hpp"

using namespace everypath;

/// SGD on x^2/2 from 1, with step 1/(k + 1). It returns the squared error, whose mean is 1/(T + 1).
template <Scalar S, std::invocable Noise>
S squared_error(int T, Noise noise) {  // NOLINT(misc-use-internal-linkage)
    S x(1);
    for (int k = 1; k <= T; ++k) x -= (x + noise()) / S(k + 1);
    return square(x);
}

int main() {  // NOLINT(bugprone-exception-escape)
    const Distribution signs = Distribution::rademacher();
    const auto mean = expectation_over_paths<Rational>(
        [&](Path<Rational>& path) { return squared_error<Rational>(10, [&] { return path.draw(signs); }); });
    std::println("{}", mean.to_string());

    Graph graph;
    const Tracing tracing(graph);
    const Calculator calculator(graph);
    const Traced long_run = expectation(squared_error<Traced>(200, [&] { return draw(signs); }));
    return proved(mean <= Rational(1, 10)) && proved(truth(long_run <= Traced(Rational(1, 200)))) ? 0 : 1;
}
