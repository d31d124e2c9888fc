#include "claims/cross_check.hpp"

#include "support/cases.hpp"

namespace everypath::testing {

using namespace verify;

TEST_CASE("a cross-check takes another engine, and says where none could follow") {
    const auto route = [](const std::string& text, Engine engine = Engine::automatic) {
        Settings settings{.engine = engine, .cross_checks = true};
        settings.budget.seconds = 48;
        return last_claim(text, settings).repeated_by.value();
    };
    CHECK(route("a = rademacher(); check (a + 1)^2 - 2 * a == 2") == "paths");
    CHECK(route("check E[abs(batch(5, rademacher()))] < 1/3") == "paths");
    CHECK(route("check E[abs(batch(5, rademacher()))] == 3/8", Engine::paths) == "enumerate");
    CHECK(route("x = 0; for k in 1:60; x = x / 3 + rademacher(); end; check E[abs(x)] < 2", Engine::cells).empty());
    CHECK(route("x = 0; for k in 1:60; x = abs(x + rademacher()); end; check E[x] < 100", Engine::enumerate) ==
          "cells");
    // Only simplification shows that this loop's length is not random.
    CHECK(route("a = rademacher(); check sum(1:a - a + 3) == 6").empty());

    const Outcome checked = Scratch().run("check - --cross-check", "check 1 < 2; estimate Pr[normal() < 9] > 1/2");
    CHECK(has(checked.out, "not cross-checked: there is no proof to repeat"));
    CHECK(has(checked.out, "1 cross-checked, 1 not"));
}

TEST_CASE("the literal route relies on no range and no polynomial") {
    const char* const text = "a = rademacher(); b = rademacher(); check a * b - b * a <= 0 and a <= 1";
    CHECK(last_claim(text).engine == "simplify");
    CHECK(last_claim(text, {.is_literal = true}).engine == "enumerate");
}

TEST_CASE("two routes that disagree on a verdict or a value are an internal error") {
    const auto result = [](const char* text) { return last_claim(text, {.gathers_values = true}); };
    const ClaimResult first = result("check E[bernoulli(1/3)] < 1/2");
    CHECK(confirms(result("check 1/3 < 1/2"), first));
    CHECK_THROWS_WITH_AS(confirms(result("check 1/4 < 1/2"), first), doctest::Contains("left is 1/3"), InputError);
    CHECK_THROWS_WITH_AS(confirms(result("check 1/3 > 1/2"), first), doctest::Contains("internal error"), InputError);
    ClaimResult doubtful = first;
    doubtful.verdict = Verdict::undecided;
    CHECK_FALSE(confirms(doubtful, first));
}

}  // namespace everypath::testing
