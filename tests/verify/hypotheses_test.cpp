#include <fmt/format.h>

#include <map>

#include "support/cases.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

using namespace verify;

namespace {

/// Each hypothesis that does not simply hold, as "name:verdict".
std::string doubts_about(const std::string& setup, const std::string& call) {
    const CaseResult result = check_text(setup + "\nrun = " + call + "\nshow run.bound");
    if (result.error) return result.error->render();
    std::string doubts;
    for (const ClaimResult& claim : result.claims)
        if (claim.kind == ClaimKind::assume && claim.verdict != Verdict::holds)
            doubts += fmt::format("{}{}:{}", doubts.empty() ? "" : " ", claim.label, spelling(claim.verdict));
    return doubts;
}

std::string smooth_doubts(const std::string& loss, const std::string& point, const std::string& L) {
    return doubts_about(
        "f(x) = " + loss,
        fmt::format("prox_sgd(composite(f, {0} + 1, {0}), x -> grad(f, x) + rademacher(), 4, 1/100, {1}, 9, 9)", point,
                    L));
}

std::string kink_doubts(const std::string& loss, const std::string& point, const std::string& direction,
                        const std::string& penalty = "box(-9, 9)") {
    return doubts_about(
        "f(x) = " + loss,
        fmt::format("mirror_descent(composite(f, {0}, {0}, {2}), x -> {1}, 1, 1, 1, 99)", point, direction, penalty));
}

/// A built-in solver on a random problem, with a random oracle and parameters that are often valid and often barely
/// not.
std::string random_theorem(Seeded& random) {
    const auto one_of = [&](std::vector<const char*> options) -> std::string {
        return options[random.below(options.size())];
    };
    const auto mostly = [&](const char* usual, std::vector<const char*> others) {
        return random.below(7) > 0 ? usual : one_of(std::move(others));
    };
    const bool plane = random.below(3) == 0;
    std::string text = fmt::format("c = {}; s = {}; T = {}\n", plane ? "[0, 0]" : "0", one_of({"0", "1", "1/4"}),
                                   random.between(1, 4));
    text += "start = c + " + one_of({"0", "1", "-1/2", "1/8"}) + (plane ? " * [1, -1/2]\n" : "\n");
    text +=
        "f(x) = " +
        one_of({"normsq(x) / 2", "normsq(x) / 2", "normsq(x) / 8", "5 * normsq(x)", "norm1(x)", "norminf(x)", "norm(x)",
                "sum(x .^ 4) / 12", "-normsq(x)", "sum(ifelse(abs(x) .<= 1/4, x .^ 2 / 2, (abs(x) - 1/8) / 4))",
                "min(normsq(x), 1/16)", "99 * (norm1(x) > 0)", "sum(x)",
                "normsq(x) / 2 + 40 * max(0, 1/16 - norm1(x - start * 3/4))", "sum(floor(x) .^ 2)"}) +
        "\n";
    text += "shared = rademacher()\noracle(x) = " +
            mostly("grad(f, x)", {"grad(f, x) + 3", "-grad(f, x)", "0 * x", "grad(f, x) + 2 * shared"}) + " + s * " +
            one_of({"rademacher()", "choose([-1/2, 2], [4/5, 1/5])"}) + "\n";
    text += "problem = composite(f, start, " + mostly("c", {"c + 1/2", "c - 3"}) + ", " +
            mostly("box(-1, 1)", {"l1(1/2)", "l1_box(9, -1, 1)", "ball(1/4)", "box(1/2, 1)"}) + ")\n";
    text += "far = " + mostly("norm(start)", {"0", "norm(start) / 9"}) +
            "; sigma = " + mostly("s * sqrt(length(c))", {"0", "s / 9"}) + "; L = " + one_of({"1", "1", "10", "1/9"}) +
            "\n";
    text += "G = " + one_of({"1/9", "2", "4", "20"}) + "; step = " + one_of({"1/20", "1/2", "1/2", "3"}) +
            "; H = " + mostly("0", {"20"}) + "\n";
    switch (random.below(5)) {
    case 0:
        return text + "run = prox_sgd(problem, oracle, T, step, L, far, sigma, " + one_of({"1", "3"}) +
               ")\ncheck E[run.gap] <= run.bound";
    case 1: return text + "run = batched_fista(problem, oracle, 1:T, L, far, sigma)\ncheck E[run.gap] <= run.bound";
    case 2:
        return text +
               "run = mirror_descent(problem, oracle, T, step, far^2 / 2, G^2, H)\ncheck E[run.gap] <= run.bound";
    case 3:
        return text + "run = sampled_sgd(problem, (x, i) -> [1/2, 3/2][i] * oracle(x), " +
               mostly("[1/3, 2/3]", {"[1, 0]"}) + ", [G, G], T, step, far^2 / 2, H = H)\ncheck E[run.gap] <= run.bound";
    default:
        return text + "run = clipped_mirror(problem, oracle, T, step, G / 2, 9/10, 3/2, G, far^2 / 2, " +
               mostly("3", {"1/999"}) + ", H)\ncheck Pr[run.gap <= run.bound] >= 1/10";
    }
}

}  // namespace

TEST_CASE("no true theorem is reported as violated with all its hypotheses passing") {
    Seeded random(5);
    std::map<std::string, int> seen;
    for (int trial = 0; trial < 1500; ++trial) {
        const std::string text = random_theorem(random);
        const CaseResult result = check_text(text);
        CAPTURE(text);
        REQUIRE_MESSAGE(!result.error, result.error->render());
        const bool applies = std::all_of(result.claims.begin(), result.claims.end() - 1,
                                         [](const ClaimResult& claim) { return claim.passed(); });
        const ClaimResult& bound = result.claims.back();
        CHECK(bound.verdict != Verdict::undecided);
        CHECK(bound.outside_theorem == (bound.verdict == Verdict::violated));
        ++seen[applies ? "applies" : std::string(spelling(bound.verdict))];
    }
    // It shows something only if both valid instances and real violations are common.
    CHECK(seen["applies"] > 150);
    CHECK(seen["violated"] > 100);
}

TEST_CASE("a failed hypothesis names its round, its path and its two values") {
    const CaseResult result = check_text(R"(
        oracle(x) = x + ifelse(x > 1, 3, 1) * rademacher()
        run = prox_sgd(composite(x -> x^2 / 2, start = 1/2, optimum = 0), oracle, T = 9, step = 1/2, L = 1, D = 1, sigma = 1)
        check E[run.gap] <= run.bound
        oracle(x) = x + ifelse(x > 3/4, 3, 1) * rademacher()
        run = prox_sgd(composite(x -> x^2 / 2, start = 1/2, optimum = 0), oracle, T = 9, step = 1/2, L = 1, D = 1, sigma = 1)
        check run.bound > 0)");
    const auto failed = std::ranges::find_if(result.claims, &ClaimResult::failed);
    REQUIRE(failed != result.claims.end());
    CHECK(failed->place.line == 7);
    CHECK(failed->label == "variance");
    // x goes 1/2, 3/4, 7/8.
    CHECK(failed->where == "round 3");
    CHECK(failed->left->exact == "9");
    CHECK(failed->right->exact == "1");
    CHECK(failed->witness->probability->exact == "1/4");
    CHECK(std::vector(failed->witness->draws.begin(), failed->witness->draws.begin() + 2) ==
          std::vector<std::string>{"-1", "-1"});
    CHECK(has(failed->notes.at(0), "at x = 7/8"));
}

TEST_CASE("a false theorem is told from one that does not apply") {
    const std::string run = "run = prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> x + rademacher(), 3, 1/2, 1, 1, ";
    CHECK(has(last_claim(run + "1)\ncheck E[run.gap] <= run.bound / 99").notes.at(0), "this is a counterexample"));
    CHECK(has(last_claim(run + "0)\ncheck E[run.gap] <= run.bound / 99").notes.at(0),
              "does not apply, since a hypothesis fails: variance"));
    CHECK(check_text(run + "0)\ncheck run.terms[1] > 0").claims.size() == 1);
}

TEST_CASE("curvature is decided exactly for quadratics, whatever the run reaches") {
    CHECK(smooth_doubts("norm([[1, 2], [0, 1]] * x)^2 / 2", "[0, 0]", "3 + 2 * sqrt(2)") == "");
    CHECK(smooth_doubts("norm([[1, 2], [0, 1]] * x)^2 / 2", "[0, 0]", "3 + 2 * sqrt(2) - 1e-30") ==
          "smoothness:violated");
    CHECK(smooth_doubts("(x[1] + x[2])^2 - 1e-30 * (x[1] - x[2])^2", "[0, 0]", "9") == "convexity:violated");
    CHECK(smooth_doubts("x[1] * x[2] + x[2]^2", "[0, 0]", "9") == "convexity:violated");
    CHECK(smooth_doubts("sum((x[i] - x[i + 1])^2 for i in 1:29) / 2", "zeros(30)", "4") == "");
    CHECK(smooth_doubts("sum((x[i] - x[i + 1])^2 for i in 1:29) / 2", "zeros(30)", "3.98") == "smoothness:violated");
    CHECK(smooth_doubts("E[(x - choose([-1, 1]))^2] / 2", "0", "1") == "");
}

TEST_CASE("other losses are trusted unless reached points break them") {
    CHECK(smooth_doubts("x^4", "0", "50") == "convexity:trusted smoothness:trusted");
    CHECK(smooth_doubts("x^4", "0", "9") == "convexity:trusted smoothness:violated");
    CHECK(smooth_doubts("x^2 / (1 + x^2)", "0", "9") == "convexity:violated smoothness:trusted");
    CHECK(smooth_doubts("abs(x)", "0", "50") == "convexity:trusted smoothness:violated");
    CHECK(smooth_doubts("ifelse(norm(x) <= 1, normsq(x) / 2, norm(x) - 1/2)", "[0, 0]", "1") ==
          "convexity:trusted smoothness:trusted");
}

TEST_CASE("at a kink any subgradient will do, and nothing else") {
    CHECK(kink_doubts("max(x, -2 * x)", "0", "-2") == "convexity:trusted");
    CHECK(kink_doubts("ifelse(x >= 0, x, -2 * x)", "0", "-2") == "convexity:trusted");
    CHECK(kink_doubts("max(x, -2 * x)", "0", "1.001") == "convexity:trusted unbiased:violated");
    CHECK(kink_doubts("max(x, 2 * x)", "0", "1") == "optimum:violated convexity:trusted");
    CHECK(kink_doubts("max(x, 2 * x)", "0", "1", "l1(1)") == "convexity:trusted");
    CHECK(kink_doubts("ifelse(x == 0, 0, x)", "0", "1", "box(0, 1)") == "convexity:trusted");
    CHECK(kink_doubts("abs(x[1]) + x[2]^2", "[0, 0]", "[1, 0]") == "convexity:trusted");
    CHECK(kink_doubts("norm1(x)", "[0, 0]", "[1, -1]") == "optimum:trusted convexity:trusted unbiased:trusted");
    CHECK(kink_doubts("norm(x)", "[0, 0]", "[1, -1]") == "optimum:trusted convexity:trusted unbiased:violated");
    CHECK(kink_doubts("norm(x) + 2 * x[1]", "[0, 0]", "[2, 0]") ==
          "optimum:violated convexity:trusted unbiased:trusted");
    CHECK(kink_doubts("max(x)", "[0, 0]", "[1, 0]") == "optimum:violated convexity:trusted unbiased:trusted");
}

TEST_CASE("each penalty knows its optima, range and diameter") {
    CHECK(kink_doubts("-3 * x[1] - 4 * x[2]", "[3/5, 4/5]", "[-3, -4]", "ball(1)") == "");
    CHECK(kink_doubts("3 * x[1] + 4 * x[2]", "[3/5, 4/5]", "[3, 4]", "ball(1)") == "optimum:violated");
    CHECK(kink_doubts("x[3]", "[1/3, 2/3, 0]", "[0, 0, 1]", "simplex()") == "");
    CHECK(kink_doubts("-x[3]", "[1/3, 2/3, 0]", "[0, 0, -1]", "simplex()") == "optimum:violated");
    CHECK(kink_doubts("0", "1", "0", "l1_box(2, 1, 3)") == "");
    CHECK(kink_doubts("-2 * x", "2", "-2", "l1_box(2, 1, 3)") == "range:violated");
    CHECK(kink_doubts("0", "5", "0", "box(0, 1)") == "feasible:violated optimum:violated");
    const auto clipped = [](const char* penalty, const char* D) {
        return doubts_about(
            "",
            fmt::format("clipped_mirror(composite(x -> 0, [1, 0], [1, 0], {}), x -> [0, 0], 1, 1, 1, 1/2, 2, 1, 0, {})",
                        penalty, D));
    };
    CHECK(clipped("box(0, [3, 4])", "5") == "");
    CHECK(clipped("simplex()", "1.414") == "diameter:violated");
    CHECK(clipped("l1(0)", "1e99") == "diameter:violated");
    const auto entropic = [](const char* start, const char* optimum) {
        return doubts_about("", fmt::format("mirror_descent(composite(x -> log(2) * x[1], {}, {}, entropy(1)), x -> "
                                            "[log(2), 0], 2, 1, 9, 1, 9, entropic)",
                                            start, optimum));
    };
    CHECK(entropic("[1/2, 1/2]", "[1/3, 2/3]") == "");
    CHECK(entropic("[1/2, 1/2]", "[0, 1]") == "optimum:violated");
    CHECK(entropic("[0, 1]", "[1/3, 2/3]") == "feasible:violated distance:violated");
}

TEST_CASE("a claim about a trusted hypothesis is never reported as proved") {
    const std::string run = "run = mirror_descent(composite(abs, 1, 0), sign, 2, 1/4, 1, 1)\n";
    CHECK(last_claim(run + "check run.assumes.convexity and run.assumes.moment").verdict == Verdict::trusted);
    CHECK(last_claim(run + "check run.assumes.convexity or run.assumes.moment").verdict == Verdict::holds);
    CHECK(last_claim(run + "check run.assumes.convexity and run.gap < 0").verdict == Verdict::violated);
    CHECK(last_claim(run + "check not run.assumes.convexity").verdict == Verdict::undecided);
    CHECK(last_claim(run + "refute run.assumes.convexity").failed());
    CHECK(last_claim(run + "check run.gap <= run.bound / 99").rests_on == std::vector<std::string>{"convexity"});
    CHECK(has(refusal_of(run + "check run.assumes.step"), "has no field step"));
}

TEST_CASE("hypotheses are about the functions as they were when the run was made") {
    CHECK(problems_with("a = 1; f(x) = a * x^2 / 2\nrun = prox_sgd(composite(f, 1, 0), x -> a * x, 2, 1/2, 1, 1, 0)\na "
                        "= -5\ncheck run.gap <= run.bound") == "");
}

TEST_CASE("every solver keeps a ledger under a budget") {
    CHECK(problems_with(R"(
        problem = composite(x -> x^2 / 2, 1, 0, box(-1, 1))
        first = prox_sgd(problem, x -> x, 9, 1/2, 1, 1, 0, batch = 2, budget = 5)
        check not first.finished and first.oracle_calls == 4 and first.prox_calls == 2 and first.x == 3/8
        terms = [x -> x^2 / 4, x -> 3 * x^2 / 4]
        second = sampled_sgd(problem, (x, i) -> grad(terms[i], x), [1/4, 3/4], [1/2, 3/2], 9, 1/2, 1, costs = [1, 5], budget = 2)
        check not second.finished and second.x == 3/4 and E[second.cost] == 8 and Max[second.cost] == 10
        third = clipped_mirror(problem, x -> x, 9, 1/2, 1, 1/2, 2, 1, 1, 2, budget = 0)
        check third.x == 1 and third.oracle_calls == 0 and mirror_descent(problem, x -> x, 2, 1/2, 1, 1, budget = 2).finished
    )") == "");
}

}  // namespace everypath::testing
