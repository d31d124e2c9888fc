#include "everypath/numbers/exact.hpp"

#include <thread>

#include "everypath/engines/isolation.hpp"
#include "everypath/methods/batched_fista.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

static_assert(!std::is_constructible_v<Exact, double>);

TEST_CASE("Exact decides ties and near ties") {
    const Exact root = sqrt(Exact(2));
    CHECK(proved(sqrt(3 + 2 * root) == 1 + root));
    CHECK(refuted(sqrt(3 + 2 * root) < 1 + root));
    CHECK(proved(root * sqrt(Exact(8)) < 4 + Exact(exactly("1e-300"))));
    CHECK(proved(exp(2 * log(Exact(3))) == 9));
    CHECK(exact_value(floor(root * root))->to_string() == "2");
    CHECK(exact_value(ceil(root * root + Exact(exactly("1e-100"))))->to_string() == "3");
    CHECK(exact_value(sqrt(root * root - 2))->is_zero());
    CHECK_FALSE(exact_value(root).has_value());
    const Exact nudge = exactly("1e-100");
    CHECK_FALSE(exact_value(1 + nudge * root).has_value());
    CHECK(proved(max(sqrt(3 + 2 * root), 1 + root + nudge) == 1 + root + nudge));
}

TEST_CASE("Exact does not compare what is undefined") {
    const Exact zero = square(sqrt(Exact(2))) - 2;
    CHECK_THROWS_AS(1 / zero, UndefinedValue);
    CHECK_THROWS_AS(log(zero), UndefinedValue);
    CHECK_THROWS_AS(sqrt(zero - Exact(exactly("1e-100"))), UndefinedValue);
    CHECK_THROWS_AS(pow(zero, Exact(-1)), UndefinedValue);
    const Exact either = select(Truth::unknown, Exact(0), Exact(1));
    CHECK((1 / either == 1 / either) == Truth::unknown);
    const Exact inverse = 1 / either;
    CHECK((inverse == Exact(inverse)) == Truth::unknown);
    CHECK((either == select(Truth::unknown, Exact(0), Exact(1))) == Truth::unknown);
}

TEST_CASE("Exact proves identities among deeply nested roots") {
    const Vector<Exact> t = fista_weights<Exact>(150);
    CHECK(proved(sum(t) == square(t.back())));
    CHECK(proved((t[149] - 1) / t[148] == t[148] / t[149]));
}

TEST_CASE("Exact tells random expressions that are equal from ones that nearly are" *
          doctest::test_suite("properties")) {
    for (const std::uint64_t seed : seeds(0, 150)) {
        CAPTURE(seed);
        Seeded random(seed);
        const Exact a = sqrt(Exact(random.between(1, 12))) + Exact(random.fraction(5));
        const Exact b = sqrt(1 + square(a)) * Exact(Rational(random.between(1, 5), 3));
        const Rational nudge = random.between(-1, 1) * exactly("1e-60");
        const Exact left = (square(a) - square(b)) / b + Exact(nudge);
        const Exact right = (a / b - 1) * (a + b);
        CHECK((left == right) == truth(nudge.is_zero()));
        CHECK((left < right) == truth(nudge.sign() < 0));
    }
}

TEST_CASE("isolated work that hangs or aborts is cut off and keeps what it said") {
    const IsolatedRun hung = run_isolated(
        [](const Emit& emit) {
            emit("first");
            std::this_thread::sleep_for(std::chrono::hours(1));
        },
        {}, 1);
    CHECK(hung.timed_out);
    CHECK(hung.lines == std::vector<std::string>{"first"});
    CHECK(run_isolated([](const Emit& /*emit*/) { std::_Exit(134); }, {}, 60).lines.empty());
}

}  // namespace everypath::testing
