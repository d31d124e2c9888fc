// Values and claims that belong to only some paths.
#include "support/cases.hpp"

namespace everypath::testing {

using namespace verify;

TEST_CASE("a function, a run or a penalty that only some paths set is undefined on the others") {
    const std::string run =
        "s = rademacher()\nif s > 0\nrun = prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> s * x, 1, 1/2, 1, 1, 0)\nend\n";
    for (const std::string& text :
         {std::string("if rademacher() > 0; f(x) = 1; end; check f(0) == 1"), run + "check E[run.gap] <= 9",
          run + "show run.bound", std::string("g(x) = x; check [g, g][choose(1:3)](1) == 1"),
          std::string("p = l1(1); check prox([p, p][choose([1, 5])], 2, 1) == 1"),
          std::string("function f(c); if c; return x -> 1; end; end; check f(rademacher() > 0)(0) == 1")})
        CHECK_MESSAGE(refusal_of(text) != "accepted", text);
    CHECK(problems_with(run + "if s > 0; check run.gap == 1/8; end") == "");
    CHECK(problems_with("s = rademacher(); if s > 0; f(x) = x; end; check s < 0 or f(2) == 2") == "");
    CHECK(problems_with("p = l1(1); check prox([p, p][choose(1:2)], 2, 1) == 1") == "");
}

TEST_CASE("a function that is returned keeps the variables of its own paths") {
    CHECK(problems_with(R"(
        function make(c)
            a = 1
            if c; return x -> a * x; end
            a = 2
            return x -> a * x
        end
        check E[make(bernoulli(1/4) == 1)(1)] == 7/4
        k = 10
        function first_above(n)
            for k in 1:5; if k > n; return x -> k * x; end; end
            return x -> 0
        end
        check first_above(2)(1) == 3 and E[first_above(choose([1, 3, 7]))(1)] == 2
    )") == "");
}

TEST_CASE("a replay fixes neither a theorem's hypotheses nor the branch that it stands in") {
    const CaseResult result = check_text(R"(
        oracle(x) = x - 1 + ifelse(x < 0, 20, 0) + 2 * rademacher()
        run = prox_sgd(composite(x -> (x - 1)^2 / 2, 0, 1), oracle, T = 2, step = 1/2, L = 1, D = 1, sigma = 2)
        check replay([-1, -1], run.gap <= run.bound)
        check E[run.gap] <= run.bound)");
    CHECK(std::ranges::find(result.claims, "unbiased", &ClaimResult::label)->verdict == Verdict::violated);
    CHECK(result.claims.back().outside_theorem);
    CHECK(
        last_claim("function f(x); check x > 0; return x; end\ng = rademacher()\nif g > 0; y = replay([-1], f(g)); end")
            .verdict == Verdict::violated);
}

TEST_CASE("an estimate does not change what a function reads after its loop") {
    const std::string text =
        "k = 1; y = k\nfor k in 1:2; f(x) = k * x; end\nk = 5\ncheck f(y) == 5\nestimate E[rademacher()] <= 1";
    CHECK(check_text(text).claims[0].verdict == Verdict::holds);
}

TEST_CASE("a comparison is undefined with its entries, even where it does not read them") {
    for (const char* text : {"check 1/0 <= []", "check [1/0] != [1, 2]"})
        CHECK(has(refusal_of(text), "division by zero"));
    CHECK(has(refusal_of("show second_moment([1, 1], [1/2, 1/2] * choose(1:2))"), "sum to 1"));
}

TEST_CASE("a pole that a branch guards gives no slope") {
    const auto optimum = [](const std::string& loss) {
        return last_claim("r = mirror_descent(composite(x -> " + loss +
                          ", 0, 0), x -> 0, 1, 1/2, B = 1, M = 1)\ncheck r.assumes.optimum")
            .verdict;
    };
    // These are x, and abs(x) + x / 2.
    CHECK(optimum("ifelse(x == 0, 0, x^2 / x)") == Verdict::violated);
    CHECK(optimum("ifelse(x == 0, 0, x^2 / abs(x)) + x / 2") == Verdict::trusted);
}

TEST_CASE("a variance keeps its slope where it is zero") {
    CHECK(problems_with("f(x) = Var[x * rademacher()]; check grad(x -> grad(f, x), 0) == 2 and grad(p -> "
                        "Var[bernoulli(p)], 0) == 1") == "");
}

TEST_CASE("a claim that is left out still calls the functions that make claims") {
    const Scratch folder;
    folder.write("a.case",
                 "step = 1/2\nfunction rate(s)\nassume \"small\" s <= 2\ncheck s != 3/2\nreturn abs(1 - s)\nend\ncheck "
                 "rate(step) ≈ 0.5\ncheck abs(1 - step) < 2");
    CHECK(has(folder.run("sweep a.case --over 'step=[1/2, 3/2, 3]'").out, "1 passed, 1 failed, 1 outside"));
    CHECK(has(folder.run("search a.case --in step=0:1/2:9 --output b.case").out, "--set 'step=3/2'"));
    CHECK(folder.run("check b.case").status == 0);
}

}  // namespace everypath::testing
