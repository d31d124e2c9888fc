#include "support/cases.hpp"
#include "support/numbers.hpp"
#include "support/random_case.hpp"

namespace everypath::testing {

using namespace verify;

namespace {

struct Expected {
    std::string claim;
    bool holds;
    /// Its left side.
    std::optional<Surd> left{};
};

/// Each claim comes with its negation. Those that are not ties come first.
std::vector<Expected> claims_about(const RandomCase& made, bool with_ties) {
    Surd mean;
    Surd chance;
    Surd most = *made.paths[0].x;
    for (const auto& [probability, x, condition] : made.paths) {
        mean = mean + probability * *x;
        chance = chance + probability * *condition;
        most = std::max(most, *x);
    }
    const auto above = [](const Surd& x) { return (x + (x * x + Surd{1}) / Surd{4}).text(); };
    std::vector<Expected> claims{{"E[x] < " + above(mean), true, mean},
                                 {"E[x] >= " + above(mean), false, mean},
                                 {"Max[x] < " + above(most), true, most},
                                 {"Pr[condition] <= 2", true, chance}};
    if (with_ties)
        claims.insert(claims.end(), {{"E[x] <= " + mean.text(), true, mean},
                                     {"E[x] > " + mean.text(), false, mean},
                                     {"E[x] == " + mean.text() + " + 1e-40", false},
                                     {"x <= " + most.text(), true},
                                     {"x < " + most.text(), false},
                                     {"Pr[condition] == " + chance.text(), true},
                                     {"condition", chance == Surd{1}},
                                     {"not condition", chance == Surd()}});
    return claims;
}

struct Counts {
    std::size_t verdicts = 0, undecided = 0, refusals = 0;
};

void compare(const RandomCase& made, const Settings& settings, Counts& counts) {
    if (!std::ranges::all_of(made.paths, [](const RandomCase::Path& path) { return path.x && path.condition; })) {
        const CaseResult result = check_text(made.text + "check 0 * x + 0 * condition == 0", settings);
        if (result.error) CHECK_FALSE(has(result.error->what(), "internal"));
        else CHECK(result.claims[0].verdict == Verdict::undecided);
        ++(result.error ? counts.refusals : counts.undecided);
        return;
    }
    const std::vector<Expected> claims = claims_about(made, settings.engine != Engine::cells);
    std::string text = made.text;
    for (const Expected& expected : claims) text += "check " + expected.claim + "\n";
    const CaseResult result = check_text(text, settings);
    if (result.error) FAIL(result.error->render());
    for (std::size_t i = 0; i < claims.size(); ++i) {
        CAPTURE(claims[i].claim);
        const ClaimResult& found = result.claims[i];
        ++(found.verdict == Verdict::undecided ? counts.undecided : counts.verdicts);
        if (found.verdict != Verdict::undecided)
            CHECK(spelling(found.verdict) == (claims[i].holds ? "holds" : "violated"));
        if (!claims[i].left || !found.left) continue;
        if (!found.left->lower.empty()) CHECK(Surd{exactly(found.left->lower)} <= *claims[i].left);
        if (!found.left->upper.empty()) CHECK(Surd{exactly(found.left->upper)} >= *claims[i].left);
        if (!found.left->exact.empty()) CHECK(Surd{exactly(found.left->exact)} == *claims[i].left);
    }
}

}  // namespace

TEST_CASE("a witness is found for draws whose probabilities read draws that the claim does not") {
    Counts counts;
    compare(random_case(29360182), {.engine = Engine::enumerate, .is_literal = true}, counts);
    CHECK(counts.verdicts == 12);
}

TEST_CASE("every engine gives random cases the verdicts that their paths give them" *
          doctest::test_suite("properties")) {
    Counts counts;
    for (const std::uint64_t seed : seeds(0, 600)) {
        const RandomCase made = random_case(seed);
        CAPTURE(seed);
        CAPTURE(made.text);
        for (const Engine engine : {Engine::automatic, Engine::enumerate, Engine::cells, Engine::paths}) {
            CAPTURE(spelling(engine));
            Settings settings{.engine = engine, .is_literal = engine == Engine::enumerate && seed % 2 == 0};
            // A grid never settles a jump that falls on a state, and would go on trying.
            settings.budget.seconds = engine == Engine::cells ? 0.01 : 3;
            Counts of_cells;
            compare(made, settings, engine == Engine::cells ? of_cells : counts);
        }
    }
    MESSAGE(counts.verdicts, " verdicts, ", counts.refusals, " refusals, ", counts.undecided, " undecided");
    CHECK(counts.undecided < counts.verdicts / 100);
    CHECK(counts.refusals > 0);
}

}  // namespace everypath::testing
