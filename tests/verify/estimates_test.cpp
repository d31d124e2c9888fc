#include "support/cases.hpp"

namespace everypath::testing {

using verify::Verdict;

namespace {

Verdict verdict_of(const std::string& text) { return last_claim(text).verdict; }

bool surrounds(const verify::Quantity& interval, double value) {
    return std::stod(interval.lower) <= value && value <= std::stod(interval.upper);
}

}  // namespace

TEST_CASE("estimates agree with known laws") {
    // Pr[Z < 1] = 0.8413; a Pareto draw exceeds twice its scale with probability 2^-shape.
    for (const char* claim :
         {"0.83 < Pr[normal(0, 1) < 1] < 0.85", "0.24 < Pr[pareto(shape = 2, scale = 3) > 6] < 0.26",
          "1.95 < E[uniform(1, 3)] < 2.05", "8.5 < Var[normal(1, 3)] < 9.5", "3.4 < E[choose(1:6)] < 3.6"}) {
        CAPTURE(claim);
        CHECK(verdict_of(std::string("estimate ") + claim) == Verdict::supported);
        CHECK(verdict_of(std::string("estimate not (") + claim + ")") == Verdict::unsupported);
    }
}

TEST_CASE("the interval for a probability is Clopper-Pearson's") {
    // With no hits in n samples its upper end is 1 - (risk / 2)^(1 / n), and the first look risks 0.005.
    const verify::ClaimResult claim = last_claim("estimate Pr[uniform(0, 1) < 1e-30] < 0.5");
    REQUIRE(claim.paths == "128");
    CHECK(std::stod(claim.left->upper) == doctest::Approx(1 - std::pow(0.0025, 1.0 / 128)).epsilon(1e-4));
}

TEST_CASE("intervals cover the truth, although sampling stops when it suits") {
    int misses = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed)
        if (!surrounds(*last_claim("estimate Pr[uniform(0, 1) < 0.3] < 0.33", {.seed = seed}).left, 0.3)) ++misses;
    CHECK(misses <= 6);
}

TEST_CASE("what samples cannot show is undecided") {
    // The mean is 1000, but no sample will meet the draw that makes it so.
    CHECK(verdict_of("estimate E[choose([0, 10^15], [1 - 1e-12, 1e-12])] < 1") == Verdict::undecided);
    CHECK(verdict_of("estimate Pr[uniform(0, 1) < 1e-30] == 0") == Verdict::undecided);
    const verify::ClaimResult heavy = last_claim("estimate E[pareto(shape = 3/2, scale = 1)] < 100");
    CHECK(heavy.verdict == Verdict::undecided);
    CHECK(has(heavy.notes.back(), "variance may be infinite"));
    CHECK(verdict_of("estimate E[pareto(shape = 3, scale = 1)^2] < 100") == Verdict::undecided);
}

TEST_CASE("rounding does not move the atoms of a sampled lattice") {
    CHECK(verdict_of("x = choose([0.1, 1]) + 0.2\nestimate Pr[x <= 0.3] > 0.4") == Verdict::supported);
}

TEST_CASE("an estimate turns on the seed alone") {
    const std::string text = "estimate Pr[normal(0, 1) < 0.1] > 0.5";
    const std::string first = last_claim(text, {.seed = 5, .budget = {.threads = 1}}).left->text;
    CHECK(last_claim(text, {.seed = 5, .budget = {.threads = 2}}).left->text == first);
    CHECK(last_claim(text, {.seed = 6}).left->text != first);
}

TEST_CASE("a proof never rests on samples") {
    CHECK(has(refusal_of("check Pr[uniform(0, 1) < 0.5] < 0.9"), "estimate"));
    CHECK(has(refusal_of("x = normal(0, 1)\nshow E[x]"), "estimate"));
    const verify::CaseResult both = check_text("x = choose(1:6)\nm = E[x]\ncheck m == 7/2\nestimate Pr[x > m] > 0.4");
    REQUIRE(both.claims.size() == 2);
    CHECK(both.claims[0].verdict == Verdict::holds);
    CHECK(both.claims[1].verdict == Verdict::supported);
}

TEST_CASE("nothing is proved from just the first round of a run with continuous draws") {
    const std::string problem = "problem = composite(x -> x^2 / 2, start = 1, optimum = 0)\n";
    CHECK(last_claim(problem + "function oracle(x, k); if k > 1; check k <= 2; end; return x + normal(); end\n"
                               "run = prox_sgd(problem, oracle, 5, 1/4, 1, 1, 1)")
              .verdict == Verdict::violated);
    const auto sampled = [](const std::string& probs) {
        return "run = sampled_sgd(composite(x -> 0 * x, 0, 0, box(-1, 1)), (x, i) -> uniform(-1, 1), " + probs +
               ", [1, 1], 2, 1, 0)\n";
    };
    const std::string adaptive = sampled("(x, k) -> ifelse(k == 1, [1/2, 1/2], [1/100, 99/100])");
    CHECK(has(refusal_of(adaptive + "check run.bound <= 1"), "continuous draws"));
    CHECK(has(refusal_of(adaptive + "check sum(run.terms) <= 1"), "continuous draws"));
    CHECK(last_claim(sampled("[1/2, 1/2]") + "check run.bound == 1/2").verdict == Verdict::holds);
    CHECK(last_claim(sampled("[1, 0]") + "check run.assumes.support").verdict == Verdict::violated);

    const auto run = [&](const std::string& budget) {
        return problem + "run = prox_sgd(problem, x -> x + normal(), 2, 1/4, 1, 1, 1, batch = 3, budget = " + budget +
               ")\n";
    };
    CHECK(has(refusal_of(run("5") + "check run.bound > 0"), "used up its budget"));
    CHECK(last_claim(run("6") + "last = run.iterates[end]; estimate Pr[last <= 10 + run.bound] >= 0.5").verdict ==
          Verdict::supported);
}

TEST_CASE("claims and bounds in functions are followed where a run or an estimate may call them, and only there") {
    const std::string helpers = "function step_for(L); check L > 0; return 1 / (2 * L); end; loss(x) = x^2 / 2\n";
    const auto run = [](const std::string& T, const std::string& D) {
        return "prox_sgd(composite(loss, 1, 0), x -> x + normal(), " + T + ", step_for(1), 1, " + D + ", 1)";
    };
    CHECK(verdict_of(helpers + "run = " + run("9000000", "1") + "; check run.bound <= 1") == Verdict::holds);
    for (const char* claim : {"E[loss(run.iterates[end])] <= step_for(1/10)",
                              "max([E[loss(r.iterates[end])] - r.bound for r in [run]]) <= 0"})
        CHECK(verdict_of(helpers + "run = " + run("3", "1") + "; estimate " + claim) == Verdict::supported);
    // The start is 1 from the optimum.
    for (const std::string& text :
         {"function test(T); r = " + run("T", "1/10") +
              "; last = r.iterates[end]; estimate E[r.gap] <= r.bound; end; test(3)",
          "of(r) = r.bound; run = " + run("3", "1/10") + "; estimate E[run.gap] <= of(run)"}) {
        const auto claims = check_text(helpers + text).claims;
        CHECK(std::ranges::any_of(
            claims, [](const auto& claim) { return claim.label == "distance" && claim.verdict == Verdict::violated; }));
    }
    CHECK(has(refusal_of(helpers + "function loss(x); check abs(x) <= 5; return x^2 / 2; end; run = " + run("3", "1")),
              "continuous draw"));
    CHECK(has(refusal_of(helpers + "check " + run("3", "1") + ".iterates[1] <= 9"), "continuous draw"));
}

TEST_CASE("both reports call an estimate statistical") {
    const Scratch scratch;
    const std::string text = "estimate Pr[uniform(0, 1) < 0.5] < 0.9";
    CHECK(has(scratch.run("check - --seed 3", text).out, "statistical"));
    CHECK(has(scratch.run("check - --format json", text).out, "\"statistical\": true"));
}

}  // namespace everypath::testing
