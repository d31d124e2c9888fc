#include "support/cases.hpp"

namespace everypath::testing {

using namespace verify;

TEST_CASE("a claim in a loop names its first failing pass") {
    const ClaimResult claim = last_claim("x = 0\nfor k in 1:5\nx += bernoulli(1/3)\ncheck x <= 2\nend");
    CHECK(claim.verdict == Verdict::violated);
    CHECK(claim.where == "k = 3");
    CHECK(claim.witness->replay == "replay([1, 1, 1], x)");
    CHECK(claim.witness->probability->exact == "1/27");
    CHECK(claim.left->exact == "3");
}

TEST_CASE("a witness pasted back gives the reported value") {
    for (const char* setup :
         {"x = batch(5, choose([-1, 0, 3])) + permutation(3)[2]", "x = sqrt(2) * subset(5, 2)[1] + bernoulli(1/9)",
          "a = choose(1:3)\nx = choose([a, 2 * a], [1 / a, 1 - 1 / a])", "x = sum(choose([[1, 2], [sqrt(7), 1]]))",
          "f() = [choose(1:3), rademacher()][1]\nx = f()"}) {
        CAPTURE(setup);
        const ClaimResult claim = last_claim(std::string(setup) + "\ncheck x < 3");
        REQUIRE(claim.witness.has_value());
        CHECK(last_claim(std::string(setup) + "\nshow " + claim.witness->replay).left->text == claim.left->text);
        CHECK(last_claim(std::string(setup) + "\nshow Max[x]").left->text == claim.left->text);
    }
}

TEST_CASE("a claim that no path reaches passes, unless it is a refute") {
    const CaseResult result =
        check_text("if rademacher() > 1; check false; end\nfor k in 1:0; refute false; end\nf() = 1\ncheck true");
    CHECK(result.claims[0].verdict == Verdict::unreached);
    CHECK(result.claims[0].passed());
    CHECK(result.claims[1].verdict == Verdict::unreached);
    CHECK(result.claims[1].failed());
    CHECK(last_claim("refute 1 < 2").failed());
}

TEST_CASE("equality marks an inequality tight") {
    CHECK(last_claim("check E[rademacher()^2] <= 1").tight);
    CHECK(last_claim("a = rademacher(); b = rademacher(); check a * b + a <= 1 + a * a * b * b").tight);
    CHECK_FALSE(last_claim("check E[rademacher()^2] <= 1 + 1e-99").tight);
}

TEST_CASE("a violation after a failed hypothesis is outside the theorem") {
    const CaseResult result = check_text("check 2 < 1\nassume 2 < 1\ncheck 2 < 1");
    CHECK_FALSE(result.claims[0].outside_theorem);
    CHECK(result.claims[1].failed());
    CHECK(result.claims[2].outside_theorem);
}

TEST_CASE("wrong digits are explained") {
    const auto note = [](const std::string& claim) { return last_claim("check " + claim).notes.at(0); };
    CHECK(note("2/3 ≈ 0.6657") == "the right digits are 0.6667; 2 of 4 digits agree");
    CHECK(has(note("2/3 ≈ 0.666"), "truncated"));
    CHECK(has(note("2/3 ≈ 0.667..."), "rounded, not truncated"));
    CHECK(has(note("2/3 ≈ -0.667"), "sign"));
    CHECK(has(note("2/3 ≈ 0.00667"), "power of ten (multiply it by 10^2)"));
    CHECK(last_claim("check -2/3 ≈ 0.666...").verdict == Verdict::violated);
    CHECK(last_claim("check 0.667 ≈ 0.666...").verdict == Verdict::violated);
    CHECK(last_claim("check [1/3, 2/3] ≈ [0.33, 0.66]").where == "entry [2]");
}

TEST_CASE("near ties are settled by more precision, on large runs too") {
    CHECK(problems_with("check exp(1e-200) > 1 + 1e-200\nrefute sqrt(10^400 + 1) <= 10^200") == "");
    // Double intervals cannot tell these two states apart, and must not let one stand for the other.
    CHECK(problems_with(R"(
        x = sqrt(2) * choose([1/3, 1/3 + 1e-30])
        for k in 1:12; x = x + abs(rademacher() + 2) * 3^k; end
        check Pr[x > sqrt(2) / 3 + 1e-31 + sum(3^k for k in 1:12)] ≈ 0.9998779296875
    )") == "");
}

TEST_CASE("the larger of two numbers whose signs are in doubt may be negative") {
    CHECK(problems_with(R"(
        f(x) = ifelse(sqrt(x) * sqrt(7) > sqrt(7 * x), 1, -1)
        x = choose([2, 3]); y = choose([3, 5])
        check Pr[max(f(x), f(y)) >= 0] == 0
        refute Max[f(y)] >= 0
        check min(pi + exp(-100) - pi, pi + exp(-101) - pi) > 0
        refute max(sqrt(2) - sqrt(2 + 1e-50), sqrt(2) - sqrt(2 + 2e-50)) >= 0
        check sqrt(abs(sqrt(2) * sqrt(8) - 4)) == 0)") == "");
}

TEST_CASE("ties between irrationals are decided, at jumps and on long runs") {
    CHECK(problems_with(R"(
        two = sqrt(2) * sqrt(8) / 2
        n = 0
        for k in 1:ceil(two); if two * k >= 4; n += 1; end; end
        check n == 1 and sign(two - 2) == 0 and [5, 6][two] == 6
        weights = [exp(1), exp(2)]; x = sqrt(3) * choose([1, 2], weights / sum(weights))
        refute x^2 < 12
        check E[x] == sqrt(3) * (1 + 2 * exp(1)) / (1 + exp(1))
    )") == "");
    CHECK(has(refusal_of("check 1 / (sqrt(2) * sqrt(8) - 4) > 0"), "division by zero"));
    // From a recursion over (end, multiple of the step) in Python's fractions.
    CHECK(last_claim("x = 0\nfor k in 1:50; x = clamp(x - sign(x + rademacher()) / sqrt(50), -1, 1); end\ncheck Pr[x "
                     "== 0] == 833756707209/8796093022208")
              .verdict == Verdict::holds);
}

TEST_CASE("a tie that cannot be proved is undecided") {
    const ClaimResult claim = last_claim(
        "plan = clipped_plan(10, 0.05, 3/2, 1, 1)\ncheck clipped_compact_bound(10, 0.05, 3/2, 1, 1, 2) == "
        "clipped_bound(10, 0.05, 3/2, 1, 1, 2, plan.tau, plan.step).total");
    CHECK(claim.verdict != Verdict::violated);
    CHECK((claim.verdict == Verdict::holds || has(claim.notes.at(0), "agree to every digit")));
}

TEST_CASE("a query in a batch adds its draws to the count of paths once") {
    CHECK(last_claim("check E[batch(3, rademacher())] <= 1").paths == "8");
    CHECK(last_claim("check E[batch(3, rademacher() + E[bernoulli(1/2)])] <= 1").paths == "16");
}

TEST_CASE("eigenvalues") {
    // From mpmath.
    CHECK(problems_with(R"(
        A = [[4, 1, 0, 2], [1, 3, 1, 0], [0, 1, 5, 1], [2, 0, 1, 7]]; B = [[sqrt(2), 1, 0], [1, 0, 1], [0, 1, 1]]
        check [eigmin(A), eigmax(A)] ≈ [1.77327866664133354650, 8.34087023084461408192]
        check [eigmin(B), eigmax(B)] ≈ [-0.94016196481363596345, 2.17225235090654312401]
        H = [1 / (i + j - 1) for i in 1:40, j in 1:40]
        check [eigmin(H), eigmax(H)] ≈ [2.6635172725059294027e-59, 2.0383668353150216127]
        check eigmax(A * A) == eigmax(A)^2 and eigmax(identity(9)) == 1 and eigmin([[5]]) == 5
    )") == "");
    CHECK(has(refusal_of("check eigmax([[1, 2], [3, 4]]) > 0"), "must be symmetric"));
}

TEST_CASE("a claim that fails on all of its paths still has its worst one") {
    CHECK(last_claim("x = choose(1:3); y = choose(1:3); check x + y <= 0").witness->replay == "replay([3, 3], x + y)");
    const std::string setup = "x = rademacher()\ny = rademacher()\n";
    const Witness witness = *last_claim(setup + "if y > 0; check x > 5; end").witness;
    CHECK(witness.probability->exact == "1/2");
    CHECK(last_claim(setup + "show " + witness.replay).left->exact == "-1");
    CHECK(witness.draws == std::vector<std::string>{"-1", "1"});
}

TEST_CASE("an irrational query leaves the rational ones exact") {
    const CaseResult result = check_text(
        "x = 0\nfor k in 1:60; x = max(x + choose([-1/3, 1/7, 1/10]), 0); end\nshow Pr[x > 1]\nshow E[sqrt(x)]");
    CHECK_FALSE(result.claims[0].left->exact.empty());
    CHECK(result.claims[1].verdict == Verdict::holds);
}

TEST_CASE("what is out of reach is undecided, with the limit to raise") {
    Settings settings;
    settings.budget.memory_bytes = 1U << 24U;
    settings.engine = Engine::enumerate;
    const CaseResult result = check_text(
        "x = 0\nfor k in 1:200; x = abs(x / 3 + choose([-1, 2])); end\ncheck E[x^2] ≈ 3.14159265358979\ncheck x >= 0",
        settings);
    CHECK(result.claims[0].verdict == Verdict::undecided);
    CHECK(has(result.claims[0].notes.at(0), "-limit"));
    CHECK(result.claims[1].verdict == Verdict::holds);
}

TEST_CASE("a run beyond enumeration goes to the cells engine") {
    // x stays in [0, 3], so its moments tend to m = 3/2 and s = 5/2 + m/3 + s/9 = 27/8.
    const CaseResult result = check_text(
        "x = 0\nfor k in 1:200; x = abs(x / 3 + choose([-1, 2])); end\n"
        "check abs(E[x^2] - 27/8) < 1e-12\ncheck 0 <= x <= 3.001\n"
        "check 0.499 < Pr[x > 3/2] < 0.501\ncheck x <= 2.99\ncheck x >= 0");
    REQUIRE(result.claims.size() == 5);
    for (const std::size_t i : {0U, 1U, 2U, 4U}) CHECK(result.claims[i].verdict == Verdict::holds);
    CHECK(result.claims[0].engine == "cells");
    CHECK(result.claims[3].verdict == Verdict::violated);
    CHECK(result.claims[3].witness->draws.back() == "2");
}

TEST_CASE("an interrupted run has no false verdicts and says why it stopped") {
    const std::atomic<bool> interrupted = true;
    const ClaimResult claim =
        last_claim("x = 0\nfor k in 1:200; x = abs(x / 3 + choose([-1, 2])); end\ncheck E[x] > 1.4",
                   {.budget = {.interruption = &interrupted}});
    CHECK(claim.verdict == Verdict::undecided);
    CHECK(has(claim.notes.back(), "interrupted"));
}

TEST_CASE("show gives a value, a distribution or a summary") {
    CHECK(last_claim("show [1/3, sqrt(2)]").left->text == "[1/3, 1.414213562]");
    const ClaimResult listed = last_claim("show rademacher() + rademacher()");
    REQUIRE(listed.distribution.size() == 3);
    CHECK(listed.distribution[1].value.exact == "0");
    CHECK(listed.distribution[1].probability.exact == "1/2");
    CHECK(last_claim("x = choose(1:3); if x > 1; show x; end").distribution.at(0).probability.exact == "1/2");
    const ClaimResult summary = last_claim("show choose(1:49)");
    CHECK(summary.left->exact == "25");
    CHECK(summary.notes.at(0) == "standard deviation 14.14213562, least 1, greatest 49");
}

}  // namespace everypath::testing
