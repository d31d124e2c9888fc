#include "everypath/graph/ranges.hpp"
#include "everypath/graph/traced.hpp"
#include "support/numbers.hpp"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace everypath::testing {

TEST_CASE("Interval rounds outward by no more than a few units") {
    const Interval third(Ball(Rational(1, 3)));
    // The references are from mpmath.
    for (const auto& [op, reference] : {std::pair(Op::add, "2/3"),
                                        {Op::multiply, "1/9"},
                                        {Op::reciprocal, "3"},
                                        {Op::sqrt, "0.577350269189625764509148780502"},
                                        {Op::exp, "1.39561242508608952862812531960"},
                                        {Op::log, "-1.09861228866810969139524523692"},
                                        {Op::power, "0.693361274350634704843352274786"}}) {
        const Interval result = enclose(op, third, third, 0);
        CHECK(contains(result.to_ball(), exactly(reference)));
        CHECK(is_narrower_than(result.to_ball(), "2e-15"));
    }
    CHECK(std::fegetround() == FE_TONEAREST);
}

#ifdef __SSE2__
TEST_CASE("a program that flushes tiny doubles to zero, as -ffast-math makes it, gets the same answers") {
    const unsigned usual = _mm_getcsr();
    _mm_setcsr(usual | 0x8040U);
    {
        Graph graph;
        const Tracing tracing(graph);
        const Traced tiny = sqrt(Traced(exactly("2e-400")));
        CHECK((tiny * sqrt(Traced(exactly("3e-400"))) > 0).value != Graph::zero);
    }
    CHECK((_mm_getcsr() & 0x8040U) == 0x8040U);
    _mm_setcsr(usual);
}
#endif

TEST_CASE("Ball proves nothing from an overlap") {
    const Ball two = square(sqrt(Ball(2)));
    CHECK((two <= 2) == Truth::unknown);
    CHECK((two > 2) == Truth::unknown);
    CHECK((two == 2) == Truth::unknown);
    CHECK(proved(two < Ball(2 + exactly("1e-30"))));
    CHECK(contains(floor(two), 1));
    CHECK(contains(floor(two), 2));
    CHECK(proved(ceil(Ball(10 + exactly("1e-60"))) == 11));
}

TEST_CASE("Ball tells undefined from possibly undefined") {
    const Ball nearly_zero = square(sqrt(Ball(2))) - 2;
    CHECK_THROWS_AS(Ball(1) / 0, UndefinedValue);
    CHECK_THROWS_AS(log(Ball(0)), UndefinedValue);
    CHECK_THROWS_AS(sqrt(Ball(-1)), UndefinedValue);
    CHECK((0 * (1 / nearly_zero) == 0) == Truth::unknown);
    CHECK((min(sqrt(nearly_zero), Ball(1)) <= 1) == Truth::unknown);
    CHECK(is_narrower_than(sqrt(abs(nearly_zero)), "1e-15"));
}

TEST_CASE("the ends of a ball too small to write out stay on their own sides of it") {
    const Ball tiny = exp(Ball(-100'000'000));
    CHECK(tiny.upper().value().sign() > 0);
    CHECK(tiny.lower().value().sign() == 0);
    CHECK((-tiny).lower().value().sign() < 0);
}

TEST_CASE("a root may be larger than every coefficient") {
    // x^2 - x - 1, with coefficients that are not known to be rational.
    const Ball minus_one = square(sqrt(Ball(2))) - 3;
    CHECK(is_near(largest_root({minus_one, minus_one}), "1.6180339887498948482", "1e-19"));
}

TEST_CASE("the largest root of a rational polynomial is enclosed narrowly, or given exactly") {
    for (const long bits : {2, 10, 53, 128, 1000}) {
        const Precision precision(bits);
        // (x^2 - 2)^2 (x - 1), and x^4 - 10 x^2 + 1, whose largest root r is sqrt(2) + sqrt(3), so that (r^2 - 5)^2
        // = 24.
        const Ball repeated = largest_root({-4, 4, 4, -4, -1});
        CHECK(proved(square(*repeated.lower()) < 2 && square(*repeated.upper()) > 2));
        const Ball sum = largest_root({1, 0, -10, 0});
        const auto excess = [](const Rational& r) { return square(square(r) - 5) - 24; };
        CHECK(proved(excess(*sum.lower()) < 0 && excess(*sum.upper()) > 0 && *sum.upper() > 3));
        CHECK(proved((*sum.upper() - *sum.lower()) * Rational(pow(Integer(2), static_cast<std::size_t>(bits))) < 4));
    }
    // (x^2 - 2) (x - 3/2), and x^3.
    CHECK(identical(largest_root({3, -2, Rational(-3, 2)}), Ball(Rational(3, 2))));
    CHECK(largest_root({0, 0, 0}).is_exactly_zero());
}

TEST_CASE("only digits that the whole ball shares are certified") {
    CHECK_FALSE(certified_to_digits(hull(Ball(2), Ball(20)), 1).has_value());
    CHECK(certified_to_digits(Ball::pi(), 30)->to_string() == "3.14159265358979323846264338328");
    CHECK_FALSE(certified_to_digits(Ball::pi(), 60).has_value());
    CHECK_FALSE(certified_to_digits(hull(exactly("0.1249"), exactly("0.1251")), 2).has_value());
    CHECK_FALSE(certified_to_digits(Ball::unknown(), 1).has_value());
}

}  // namespace everypath::testing
