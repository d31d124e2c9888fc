#include "support/cases.hpp"

namespace everypath::testing {

namespace {

std::string repeated(const std::string& text, std::size_t times) {
    std::string result;
    while (times-- > 0) result += text;
    return result;
}

}  // namespace

TEST_CASE("nesting is taken up to its limit, and refused past it") {
    const auto brackets = [](std::size_t depth) {
        return "check " + repeated("(", depth) + "1" + repeated(")", depth) + " == 1";
    };
    const auto blocks = [](std::size_t depth) {
        return repeated("if true\n", depth) + "check true\n" + repeated("end\n", depth);
    };
    CHECK(refusal_of(brackets(200)) == "accepted");
    CHECK(refusal_of(blocks(200)) == "accepted");
    CHECK(has(refusal_of(brackets(201)), "200 levels"));
    CHECK(has(refusal_of(blocks(202)), "200 levels"));
}

TEST_CASE("a small stack or little memory gives a refusal, not a crash") {
    const Scratch folder;
    folder.write("deep.case", "f(n) = f(n + 1)\nshow f(1)");
    folder.write("legal.case", "f(n) = ifelse(n == 0, 0, 1 + f(n - 1))\ncheck f(300) == 300");
    folder.write("large.case", "show prod(1:10^6)");
    const auto limited = [&](const std::string& limit, const std::string& file) {
        return folder.run("--version; ulimit " + limit + "; '" EVERYPATH_PROGRAM "' check --threads 1 " + file +
                          " >.out 2>.err");
    };
    CHECK(has(limited("-s 512", "deep.case").err, "calls nest too deeply"));
    CHECK(limited("-s 512", "legal.case").status == 0);
    const Outcome starved = limited("-v 300000", "large.case");
    CHECK(starved.status == 2);
    CHECK(has(starved.err, "out of memory"));
}

TEST_CASE("the time limit reaches into built-in functions, and a run that it cuts short is not saved") {
    const Scratch folder;
    folder.write("a.case", "n = 2\nshow length(best_batches(n, 10^18))");
    CHECK(folder.run("check a.case --save a.json").status == 0);
    const std::string saved = folder.read("a.json");
    const Outcome cut = folder.run("check a.case --save a.json --set n=10^5 --time-limit 0.2");
    CHECK(has(cut.out, "the time ran out"));
    CHECK(cut.status == 2);
    CHECK(folder.read("a.json") == saved);
}

TEST_CASE("the time limit reaches into the printing of very long numbers") {
    const Outcome cut = Scratch().run("check - --time-limit 0.5", "x = 3^(10^6); show [x + k for k in 1:300]");
    CHECK(has(cut.out, "the time ran out"));
    CHECK(has(refusal_of("check sum(1:10^7) > 0"), "a range must have under ten million entries"));
}

TEST_CASE("a vast or deep file is refused") {
    const Scratch folder;
    folder.write("a.case", "show 1");
    folder.write("deep.json", "{\"format\":" + repeated("[", 100'000) + repeated("]", 100'000) + "}");
    CHECK(has(folder.run("check a.case --against deep.json").err, "not a whole file of saved values"));
    CHECK(has(refusal_of("show " + repeated("7", 1'100'000)), "size limit"));
    CHECK(has(folder.run("search - --in a=0:1e9999", "a = 1; check a < 2").err, "size limit"));
}

TEST_CASE("what print and other languages would read otherwise is refused") {
    for (const char* text : {"x = 1 #= one =# + 2\nshow x", "x = 1\n#=\nx = 2\n# =#\nshow x"})
        CHECK(has(refusal_of(text), "no #= =# comments"));
    for (const char* text : {"show 1.5×10−3", "show 0·5"}) CHECK(has(refusal_of(text), "two ways"));
    CHECK(has(refusal_of("check true # one\u2028check false"), "line break"));
    CHECK(has(refusal_of("show 1 000"), "write 1000"));
    CHECK(problems_with(
              "#======\n#= a remark =#\ncheck 2·10^2 == 200 and 1.5·2 == 2 × 10 − 17 and 2*10-3 == 17\n#======#") ==
          "");
}

TEST_CASE("files are found as other systems name and write them") {
    const Scratch folder;
    folder.write("cases/sub/UP.CASE", "x = 1");
    folder.write("cases/a.case.txt", "include \"sub\\UP.CASE\"\ncheck x == 1");
    folder.write(
        "cases/b.md",
        "```{.everypath}\ncheck true\n```\n```Everypath\u00a0\ncheck true\n```\n```everypaths\nnot a case\n```\n");
    CHECK(has(folder.run("check cases").out, "3 claims: 3 passed"));
    folder.write("\u00e9.case", "show 1");
    folder.run("check '\u00e9.case' --save a.json");
    folder.write("e\u0301.case", "show 2");
    CHECK(folder.run("check 'e\u0301.case' --against a.json").status == 1);
}

TEST_CASE("a case reads only cases, and none twice over") {
    const Scratch folder;
    folder.write("secret.txt", "x = 1");
    std::filesystem::create_symlink("secret.txt", folder.path() / "link.case");
    folder.write("loop.case", "include \"loop.case\"");
    for (const char* name : {"secret.txt", "link.case"})
        CHECK(has(folder.run("check -", std::string("include \"") + name + "\"").err, "only a .case file"));
    CHECK(has(folder.run("check loop.case").err, "cycle"));
}

}  // namespace everypath::testing
