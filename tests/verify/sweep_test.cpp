#include <nlohmann/json.hpp>

#include "support/cases.hpp"

namespace everypath::testing {

namespace {

/// After T steps from zero the mean square is step^2 (1 + (1 - step)^2 + ...), with T terms.
const char* const walk = R"(T = 2; step = 1/2
x = 0
for k in 1:T
    x -= step * (x + rademacher())
end
assume "short step" step <= 1
check E[x^2] == 5/16
check E[x^2] ≈ 0.31
check "bound" E[x^2] <= step / 2
)";

}  // namespace

TEST_CASE("a sweep checks every combination, and leaves pinned values out") {
    const Outcome swept = Scratch().run("sweep - --over T=1:3 --over 'step=[1/2, 3]' --format json", walk);
    const auto report = nlohmann::json::parse(swept.out);
    CHECK(swept.status == 1);
    CHECK(report["left_out"].size() == 2);
    std::string seen;
    for (const auto& point : report["points"]) {
        REQUIRE(point["claims"].size() == 2);
        seen += point["set"].dump() + point["outcome"].get<std::string>() + " " +
                point["claims"][1]["left"]["exact"].get<std::string>() + "\n";
    }
    CHECK(seen == R"({"T":"1","step":"1/2"}passed 1/4
{"T":"1","step":"3"}outside 9
{"T":"2","step":"1/2"}failed 5/16
{"T":"2","step":"3"}outside 45
{"T":"3","step":"1/2"}failed 21/64
{"T":"3","step":"3"}outside 189
)");
}

TEST_CASE("a point outside the theorem is no violation, wherever the hypothesis stands") {
    const Scratch folder;
    const Outcome swept = folder.run("sweep - --over 'a=[1, 3]'", "a = 1\ncheck a <= 2\nassume \"small\" a < 3");
    CHECK(swept.status == 0);
    CHECK(has(swept.out, "a hypothesis fails: small"));
    CHECK(has(swept.out, "2 points: 1 passed, 1 outside the theorem"));
    CHECK_FALSE(has(swept.out, "violated"));
}

TEST_CASE("a claim that is left out still brings in the hypotheses of its bound") {
    const Outcome swept = Scratch().run("sweep - --over 'R=[1, 0]'", R"(R = 1
run = batched_fista(composite(x -> x^2 / 2, start = 1, optimum = 0), x -> x, batches = [1], L = 2, R = R, sigma = 0)
check run.bound == 2
check run.gap <= run.terms[1])");
    CHECK(swept.status == 0);
    CHECK(has(swept.out, "a hypothesis fails: distance"));
}

TEST_CASE("a claim that is left out reads its bounds as it would have") {
    const std::string run = "run = prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> x, T, step, 1, 1, 0, budget = 3)\n";
    const auto swept = [&](const std::string& over, const std::string& left_out) {
        return Scratch().run("sweep - --claim kept --over " + over,
                             "T = 2; step = 1/4\n" + run + left_out + "\ncheck \"kept\" step < 1");
    };
    // A step of 3 is over 1 / (2 L).
    CHECK(has(swept("step=[3]", "check sum(r.bound for r in [run]) > 0").out, "outside"));
    CHECK(swept("T=3:4", "check not run.finished or run.gap <= run.bound").status == 0);
}

TEST_CASE("--claim chooses by label or line, a pinned value too") {
    const Scratch folder;
    CHECK(folder.run("sweep - --over T=1 --claim bound", walk).status == 0);
    CHECK(folder.run("sweep - --over T=2 --claim 7", walk).status == 0);
    CHECK(folder.run("sweep - --over T=1 --claim 7", walk).status == 1);
    CHECK(has(folder.run("sweep - --over T=1 --claim bond", walk).err, "did you mean bound"));
}

TEST_CASE("swept values may be lists, functions, and formulas in the case's other names") {
    const Outcome swept = Scratch().run(
        "sweep - --over 'L=[2, 4]' --over 'step=[1/L]' --over 'f=[sum, prod]' --over 'x=[[3, 5]]' --format csv",
        "L = 1; step = 0; f = max; x = [0]\nshow step * f(x)");
    for (const char* row : {"shown,4,", "shown,7.5,", "shown,2,", "shown,3.75,"}) CHECK(has(swept.out, row));
}

TEST_CASE("a sweep's cells stay text in a spreadsheet and in a browser") {
    const Scratch folder;
    const std::string text = "a = 1\ncheck \"=1+1 <b>\" a <= 1\ncheck -a <= 1/3\ncheck \"1/2\" a < 2";
    const std::string csv = folder.run("sweep - --over 'a=[1/8]' --format csv", text).out;
    CHECK(has(csv, "\n0.125,\"'=1+1 <b>\",holds,0.125,\"<=\",1,0.1250,,\"a=1/8\"\n"));
    CHECK(has(csv, "\"'-a <= 1/3\",holds,-0.125,"));
    CHECK(has(csv, "\"'1/2\""));
    const std::string html = folder.run("sweep - --over 'a=[1/100, 1/10, 1]' --format html", text).out;
    CHECK(has(html, "=1+1 &lt;b&gt;"));
    CHECK(has(html, "a (log scale)"));
    CHECK_FALSE(has(html, "<b>"));
}

TEST_CASE("a sweep names an undefined point and goes on, and refuses what it cannot do") {
    const Scratch folder;
    folder.write("a.case", "a = 1; b = 1\ncheck 1 / a <= 1");
    const Outcome swept = folder.run("sweep a.case --over a=0:2");
    CHECK(swept.status == 2);
    CHECK(has(swept.err, "(at --set 'a=0')"));
    CHECK(has(swept.out, "3 points: 2 passed, 1 undefined"));
    CHECK(has(folder.run("sweep a.case --over a=1:1000 --over b=1:1000").err, "size limit"));
    CHECK(has(folder.run("sweep a.case --over a=2:1").err, "no values"));
    CHECK(has(folder.run("sweep a.case --over a=1 --over a=2").err, "given twice"));
    CHECK(has(folder.run("sweep - --over a=1", "a = 1; check a == 1").err, "pins a value"));
    CHECK(folder.run("sweep a.case --over a=1 --output a.case").status == 2);
    CHECK(has(folder.read("a.case"), "check"));
}

TEST_CASE("the last --set of a name that is unpacked wins") {
    CHECK(Scratch()
              .run("check - --set 'c=2 * a' --set a=3 --set b=0 --set a=5",
                   "a, b = [1, 2]; c = 0\ncheck [a, b, c] == [5, 0, 10]")
              .status == 0);
}

}  // namespace everypath::testing
