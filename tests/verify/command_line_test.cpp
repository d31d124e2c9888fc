#include <nlohmann/json.hpp>

#include "reports/text_report.hpp"
#include "support/cases.hpp"

namespace everypath::testing {

namespace {

std::string six_samples() { return " \"$ROOT\"/cases/articles/batched-fista-six-samples.case"; }

}  // namespace

TEST_CASE_FIXTURE(Scratch, "check prints one aligned line a claim and a summary") {
    write("a.case", "x = rademacher()\ncheck E[x^2] <= 3\ncheck \"步长\" 2/3 ≈ 0.667\n");
    const Outcome outcome = run("check a.case");
    CHECK(outcome.status == 0);
    CHECK(outcome.out ==
          "holds  a.case:2    1  <=  3      ratio 0.3333  E[x^2] <= 3\n"
          "holds  a.case:3  2/3  ≈   0.667                步长\n"
          "2 claims: 2 passed\n");
    CHECK(has(verify::text_report(check_text("check true"), true), "\x1b[32mholds\x1b[0m"));
    CHECK_FALSE(has(run("check -", "check \"\x1b[2J\" true").out, "\x1b"));
}

TEST_CASE_FIXTURE(Scratch, "JSON has the documented fields, on either engine") {
    const std::string command = "check" + six_samples() + " --format json --engine ";
    for (const std::string engine : {"enumerate", "paths"}) {
        const auto report = nlohmann::json::parse(run(command + engine).out);
        CHECK(report["schema"] == 1);
        // Reading the bound adds its seven hypotheses.
        CHECK(report["cases"][0]["claims"][1]["kind"] == "assume");
        const auto& claim = report["cases"][0]["claims"][9];
        CHECK(claim["line"] == 11);
        CHECK(claim["kind"] == "check");
        CHECK(claim["label"] == "the bound holds");
        CHECK(claim["verdict"] == "holds");
        CHECK(claim["passed"] == true);
        CHECK(claim["right"]["lower"] == "0.4585695388");
        CHECK(claim["right"]["upper"] == "0.4585695389");
        CHECK_FALSE(claim["right"].contains("exact"));
        CHECK(claim["paths"] == "64");
        CHECK(claim["engine"] == engine);
    }
    const auto left =
        nlohmann::json::parse(run("check - --format json", "show 5/64").out)["cases"][0]["claims"][0]["left"];
    CHECK(left["exact"] == "5/64");
    CHECK(left["upper"] == "0.078125");
}

TEST_CASE_FIXTURE(Scratch, "bad input outranks a failure, which outranks doubt") {
    write("good.case", "check true");
    write("false.case", "check false");
    write("bad.case", "check true\ncheck 1 +");
    write("hard.case", "x = 0\nfor k in 1:200; x = abs(x / 3 + choose([-1, 2])); end\ncheck E[x^2] ≈ 3.14159265358979");
    write("empty.case", "x = 1");
    CHECK(run("check good.case hard.case --engine paths").status == 3);
    CHECK(run("check hard.case false.case --engine paths").status == 1);
    const Outcome mixed = run("check bad.case missing.case false.case");
    CHECK(mixed.status == 2);
    CHECK(mixed.err.starts_with(
        "bad.case:2:9: error: the line ends too soon; add a value after this\n    check 1 +\n            ^\n"));
    CHECK(has(mixed.err, "missing.case: error: cannot read it"));
    CHECK(mixed.out.starts_with("violated  false.case:1"));
    for (const char* usage :
         {"", "check", "check empty.case", "frobnicate", "check good.case --digits 0", "check good.case --engine x",
          "check good.case --set y=1", "eval", "check good.case >/dev/full"})
        CHECK_MESSAGE(run(usage).status == 2, usage);
}

TEST_CASE_FIXTURE(Scratch, "folders and includes") {
    write("all/shared/problem.case", "T = 2");
    write("all/a.case", "include \"shared/problem.case\"\ncheck T == 2");
    write("all/notes.txt", "not a case");
    CHECK(run("check all").status == 0);
    CHECK(run("check all/a.case --set 'T = 1 + 2'").status == 1);
    CHECK(run("check all/shared").status == 2);
    write("loop.case", "include \"loop.case\"");
    CHECK(has(run("check loop.case").err, "cycle"));
    CHECK(has(run("check -", "include \"all/notes.txt\"").err, "only a .case file"));
}

TEST_CASE_FIXTURE(Scratch, "set replaces only the first top-level assignment") {
    write("a.case", "T = 1/0\nU = T\nT = 5\ncheck U == 7 and T == 5");
    CHECK(run("check --set T=7 a.case").status == 0);
    CHECK(has(run("check a.case --set 'T=7 +'").err, "--set:1:5: error"));
}

TEST_CASE_FIXTURE(Scratch, "eval prints exactly or to certified digits") {
    CHECK(run("eval '1/3 + 1/6'").out == "1/2\n");
    CHECK(run("eval '-2^100'").out == "-1267650600228229401496703205376\n");
    CHECK(run("eval '-sqrt(2)' --digits 050").out == "-1.4142135623730950488016887242096980785696718753769\n");
    CHECK(run("eval --digits 3 '[2/3, 1]'").out == "[0.667, 1.00]\n");
    CHECK(run("eval 'x = choose(1:6); E[x | x > 3] == 5'").out == "true\n");
    CHECK(run("eval 'bernoulli(1/3)'").out == "0  with probability 2/3\n1  with probability 1/3\n");
    CHECK(run("eval -- '-sqrt(2) * sqrt(8)'").out == "-4\n");
    CHECK(run("eval 1/0").status == 2);
}

TEST_CASE_FIXTURE(Scratch, "paths lists each path with its draws, probability and values") {
    CHECK(run("paths - --show x 1/x", "x = bernoulli(1/3) * choose([1, 2], [1, 0])").out ==
          "draws   probability  x  1/x\n"
          "[0, 1]  2/3          0  undefined\n"
          "[1, 1]  1/3          1  1\n");
    CHECK(run("paths -", "x = bernoulli(2 * bernoulli(1/3))").out ==
          "draws           probability\n[0, 0]          2/3\n[1, undefined]  1/3\n");
    const auto paths = nlohmann::json::parse(run("paths" + six_samples() + " --show run.x --format json").out)["paths"];
    REQUIRE(paths.size() == 64);
    // The article's path: -1; -1, 1; -1, 1, 1.
    CHECK(paths[0b001011]["probability"]["exact"] == "1/64");
    CHECK(paths[0b001011]["values"][0]["text"] == "0.3782237380");
    CHECK(run("paths \"$ROOT\"/cases/bench/fista.case").status == 2);
}

TEST_CASE_FIXTURE(Scratch, "help has examples, and version has the version") {
    CHECK(has(run("--help").out, "everypath check cases/"));
    CHECK(has(run("eval --help").out, "--digits 30"));
    CHECK(run("--version").out.starts_with("everypath 0."));
}

}  // namespace everypath::testing
