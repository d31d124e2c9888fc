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

TEST_CASE("a run's hypotheses and its bound are about the paths that make the run") {
    // Where c is 1, the oracle is off by 10.
    const CaseResult read_in_a_branch = check_text(R"(
        c = bernoulli(1/2)
        run = prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> x - 10 * c, T = 1, step = 1/2, L = 1, D = 1, sigma = 0)
        if c == 0; b = replay([0], run.bound); end
        check E[run.gap] <= run.bound)");
    CHECK(read_in_a_branch.claims.back().outside_theorem);
    CHECK(problems_with(R"(
        c = bernoulli(1/2)
        if c == 0
            check replay([], prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> x - 10 * c, 1, 1/2, 1, 1, 0).bound) == 1
        end)") == "");
    // M = (2 + 2) / 4, and the bound is step * M / 2.
    CHECK(problems_with(R"(
        c = bernoulli(1/2)
        probs(x, k) = ifelse(c == 0, [1/2, 1/2], [1/100, 99/100])
        if c == 0
            run = sampled_sgd(composite(x -> 0 * x, 0, 0, box(-1, 1)), (x, i) -> [1, -1][i], probs, [1, 1], 1, 1, 0)
            check run.bound == 1/2
        end)") == "");
}

TEST_CASE("a maximum over some paths takes neither its witness nor its slope from the others") {
    CHECK(last_claim("s = rademacher(); if s > 0; check s >= 0; end").left->text == "1");
    CHECK(last_claim("s = rademacher(); if s < 0; check s <= 0; end").left->text == "-1");
    CHECK(problems_with(R"(
        s = rademacher(); p = permutation(2)
        check grad(x -> Max[x * s | s > 0], 0) == 1 and grad(x -> Min[x * s | s > 0], 0) == 1
        check grad(x -> Max[x * abs(p[1] - p[2])], 0) == 1
        check Max[s + 5 | s > -2] == 6 and Min[s + 5 | s > -2] == 4 and Max[s - 5 | s < 0] == -6)") == "");
}

TEST_CASE("a replay inside a query fixes the draw that it reads") {
    CHECK(problems_with(
              "t = rademacher()\nfunction f(); s = rademacher(); return replay([1], s); end\ncheck E[f()] == 1") == "");
}

TEST_CASE("a claim is not judged from a replay or a gradient that was cut short") {
    // The floor is of exactly 1, which cannot be proved.
    const std::string stall = "length(zeros(floor(log(exp(1) + exp(2)) - log(1 + exp(1)))))";
    for (const char* use : {"y = replay([1], f(1))", "y = grad(f, 1)"}) {
        const CaseResult result =
            check_text("function f(x); check x * rademacher() > 0; return " + stall + "; end\n" + use);
        REQUIRE_FALSE(result.error);
        CHECK(result.claims[0].verdict == Verdict::undecided);
    }
}

TEST_CASE("a claim in a function is also about the calls that an estimate makes") {
    CHECK(check_text("function f(x); check x > 0; return x; end\ny = f(1); estimate E[f(rademacher())] <= 1")
              .claims[0]
              .verdict == Verdict::violated);
}

TEST_CASE("a function that outlives its maker does not read an outer variable as it once was") {
    const std::string made =
        "a = 1\nfunction make(c); if c; a = 2; end; return x -> a * x; end\ng = make(bernoulli(1/2) == 1)\n";
    CHECK(problems_with(made + "check E[g(1)] == 3/2") == "");
    CHECK(has(refusal_of(made + "a = 10; check E[g(1)] == 6"), "has changed since"));
    CHECK(problems_with("t = 1; function f(c); if c; t = 5; end; t = 7; return x -> t; end; g = f(rademacher() > 0); t "
                        "= 2; check g(0) == 7") == "");
}

TEST_CASE("a list that does not exist has no length") {
    const std::string lists = "A = [[1, 2], [3, 4, 5]]; s = rademacher(); if s > 0; x = [1, 2]; end\n";
    for (const char* text : {"check length(A[3]) == 2", "check length(-2 * A[3]) == 2",
                             "check sum(1 for v in A[99]) == 2", "check sum([[], [1]][7]) == 0", "check length(x) == 2",
                             "check length([A][2][1]) == 2", "n = 0; for v in x; n += 1; end; check n == 2"})
        CHECK_MESSAGE(refusal_of(lists + text) != "accepted", text);
    CHECK(problems_with(lists +
                        "y = length(A[3]); if s > 0; n = 0; for v in x; n += v; end; check n == 1 + length(x); end") ==
          "");
    CHECK(problems_with(lists + "if s > 0; check sum(x[i] for i in 1:length(x)) == 3; end") == "");
    CHECK(problems_with(lists +
                        "function f(); if s < 0; return 1; end; for v in x; return v; end; end; check f() == 1") == "");
    CHECK(problems_with(lists + "check E[sum(x[i] for i in 1:length(x)) | s > 0] == 3") == "");
    CHECK(problems_with(lists + "if s > 0; n = 0; for i in 1:length(x); for j in 1:i; n += length(A[i]); end; end; "
                                "check n == 8 and zeros(length(x)) == [0, 0]; end") == "");
    for (const char* text :
         {"check sum(1:length(x)) == 3", "check 1:length(x) == [1, 2]", "check sum(A[1][1:length(x)]) == 3",
          "function f(); for i in 1:length(x); return i; end; end; check f() == 1", "show zeros(length(x))",
          "for i in 1:length(x); check i > 0; end"})
        CHECK_MESSAGE(has(refusal_of(lists + text), "x has no value"), text);
}

TEST_CASE("an assignment to several rows means what it would written out, or is refused") {
    const std::string A = "A = [[1, 2], [3, 4]]\n";
    for (const char* text : {"A[1:2, 1:2] *= [[0, 1], [1, 0]]", "A[1:2] += [10, 20]", "A[1:2][1] = [8, 9]"})
        CHECK_MESSAGE(has(refusal_of(A + text + "; show A"), "two readings"), text);
    CHECK(problems_with(A + "A[:, 1] *= [2, 3]; A[1:2] += A; A[2][1:2] = [0, 1]; check A == [[4, 4], [0, 1]]") == "");
    CHECK(problems_with(A + "for i in 1:2; A[i] = sum(A[i]); end; check A == [3, 7] and sum(2.≤[1, 2, 3]) == 2") == "");
}

TEST_CASE("a random if guards the conditions inside it") {
    CHECK(problems_with(R"(
        function f(x); check x > 0; return x; end
        g = choose([0, 1]); i = choose(1:3)
        if g != 0; y = ifelse(1 / g > 0, f(g), 0); z = 1 / g > 0 and f(g) > 0; end
        if i <= 2; y = [f, x -> f(2 * x)][i](1); end)") == "");
    CHECK(has(refusal_of("f(x) = x; i = choose(1:3); for k in 1:300000; f = [f, f][i]; end; check 1 == 1"),
              "size limit"));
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
