#include "audit/ledger.hpp"
#include "support/cases.hpp"

namespace everypath::testing {

namespace {

using verify::Verdict;

/// Each number as its digits and the place of the last one.
std::string scanned(const std::string& text, const std::string& name = "a.txt") {
    std::string found;
    for (const verify::Printed& each : verify::printed_numbers({name, text}, {})) {
        if (each.kind >= verify::Printed::Kind::ambiguous) found += "? ";
        else
            found +=
                (each.number.negative ? "-" : "") + each.number.digits + "e" + std::to_string(each.number.place) + " ";
    }
    return found;
}

verify::ClaimResult audited(const std::string& number, const std::string& cases) {
    const std::vector results{check_text(cases, {.gathers_values = true})};
    REQUIRE_FALSE(results[0].error);
    return verify::Ledger(results).judge(
        verify::printed_numbers({"a.txt", number}, {.min_digits = 2, .fractions = true}).at(0));
}

}  // namespace

TEST_CASE("numbers are read as people print them") {
    for (const char* text :
         {R"($8.341\times10^{-5}$)", "8.341e-5.", R"(\num{8.341E-05})", "约0.00008341。", "8.341 × 10⁻⁵", "0.008341%",
          R"(0.000\,083\,41)", "0{,}00008341", R"(\approx8.341 \cdot 10^{-5})"})
        CHECK_MESSAGE(scanned(text) == "8341e-8 ", text);
    CHECK(scanned(R"(199,393,039.655 and 4\,188.614)") == "199393039655e-3 4188614e-3 ");
    CHECK(scanned("−0.2500, 1.111-2.222, (1.111,2.222)") == "-2500e-4 1111e-3 2222e-3 1111e-3 2222e-3 ");
    CHECK(scanned("a gap of 0,0565284 or 1,234 but (10,170,22)") == "? ? ");
    CHECK(scanned(R"(12.34\% % 5.678)", "a.tex") == "1234e-4 ");
}

TEST_CASE("a number keeps its sign and its exponent, however they are typeset") {
    for (const char* text : {"$-$0.5547", "a $- 0.5547$", "${-}0.5547$", "&minus;0.5547", "－0.5547", "\u20110.5547",
                             R"(\textminus0.5547)", R"(x\to-0.5547)", "x = - 0.5547", "为-0.5547"})
        CHECK_MESSAGE(scanned(text) == "-5547e-4 ", text);
    for (const char* text : {"- 0.5547",
                             "η−0.5547",
                             "x - 0.5547",
                             "$x$ - 0.5547",
                             "$1$-$0.5547$",
                             R"(\alpha-0.5547)",
                             R"(\leqslant0.5547)",
                             "_0.5547_",
                             "０．５５４７",
                             "\t.5547",
                             "\x1b[31m0.5547\x1b[0m",
                             "0.55\u00ad47",
                             "0.5547 x 10 runs",
                             "{0.5547}",
                             "0.5547 Each",
                             "0.5547e",
                             "0·5547",
                             R"(0.554\underline{7})",
                             R"(\mathbf{0.55}47)",
                             "0.5**54**7",
                             "0.5547**2",
                             R"(\frac{0.5547}2)",
                             "**0.5547**",
                             "0.5547d"})
        CHECK_MESSAGE(scanned(text) == "5547e-4 ", text);
    for (const char* text : {"1.429×10−4", R"(1.429{\times}10^{-4})", "1.429⋅10^{ -4 }", "1.429 \\times\n10^{-4}",
                             R"(1.429\mathrm{e}{-4})", "1.429e$-$4", "1.429×10<sup>-4</sup>", "1.429D-04", "1.429d-4",
                             R"(1.429\times{10}^{{-}4})", "1.429*10**(-4)", R"(1.429$\times$10$^{-4}$)"})
        CHECK_MESSAGE(scanned(text) == "1429e-7 ", text);
    for (const char* text : {R"(1.429\times10^{-k})", "1.429×104", "1.429×10^{-0.5}"})
        CHECK_MESSAGE(scanned(text) == "? ", text);
    CHECK(scanned("4\u00a0188.614 4'188.614") == "4188614e-3 4188614e-3 ");
    CHECK(scanned("\\includegraphics[scale=0.5548]{a} 0.5548in % caf\xe9", "a.tex").empty());
    CHECK(scanned("<!-- 0.5548 --> x_1.2345", "a.md").empty());
}

TEST_CASE("digits with a plain space between them are one number only if the computed values say so") {
    const Scratch scratch;
    scratch.write("a.case", "show [4188.6142, 0.0565284807, 12.3452, 0.5542]");
    const auto summary = [&](const std::string& text) {
        scratch.write("a.txt", text);
        return scratch.run("audit a.txt --with a.case").out;
    };
    CHECK(has(summary("4 188.614 and 0.056 528 48, then 12.345 2"), "3 numbers: 3 confirmed"));
    CHECK(has(summary("0.056 528 49"), "1 contradicted"));
    // Rows of a table.
    CHECK(has(summary("12.345 1\n0.554 1\n12.345 100\n"), "2 numbers: 2 confirmed"));
}

TEST_CASE("audit reads the files that a LaTeX document inputs, once each") {
    const Scratch scratch;
    scratch.write("a.case", "show sqrt(2)");
    scratch.write("paper/main.tex", "\\input{glyphtounicode} \\input{parts/one} % \\input{old}\n\\input{numbers}");
    scratch.write("paper/parts/one.tex", "1.41421 \\include{two} \\input{main}");
    scratch.write("paper/two.tex", "1.41431");
    scratch.write("paper/old.tex", "1.41441");
    scratch.run("check a.case --format latex --output paper/numbers.tex");
    CHECK(has(scratch.run("audit paper/main.tex --with a.case").out, "2 numbers: 1 confirmed, 1 contradicted"));
}

TEST_CASE("names that look like numbers are skipped") {
    CHECK(scanned("Section 10.12, v12.34, 1.2345.6, 2024.05.06, 2024-05-06, arXiv:2301.12345, 2301.12345v2, "
                  "doi:10.1137/0330.1234, https://example.org/1.2345, 123456, 0.123\n## 10.11 Title")
              .empty());
    CHECK(scanned(R"(\label{eq:1.2345} \hspace{0.4821\textwidth})", "a.tex").empty());
}

TEST_CASE("a number is confirmed, contradicted or unchecked") {
    // The root of 2 is 1.41421356237, and 2/3 rounds up.
    const std::string cases = "show sqrt(2)\nshow 2/3\nshow E[choose([0, 5/32])]";
    for (const char* right :
         {"1.414", "1.41421356", "0.66667", "0.66666...", "66.67%", "0.07812", "0.07813", "5/64", "\\frac{10}{128}"})
        CHECK_MESSAGE(audited(right, cases).verdict == Verdict::confirmed, right);
    for (const char* slip : {"1.415", "1.41431356", "1.41423156", "0.141421", "1.4142356", "-1.4142", "0.66666"})
        CHECK_MESSAGE(audited(slip, cases).verdict == Verdict::contradicted, slip);
    for (const char* other : {"1.4", "1.732", "1.514", "0.6543210", "5/63"})
        CHECK_MESSAGE(audited(other, cases).verdict == Verdict::unchecked, other);
    CHECK(has(audited("0.66666", cases).notes[0], "0.66667"));
    CHECK(has(audited("0.66666", cases).notes[0], "truncated"));
}

TEST_CASE("only a proof confirms a number") {
    CHECK(audited("0.98765", "check sqrt(2) ≈ 0.98765").verdict == Verdict::contradicted);
    for (const char* text :
         {"refute sqrt(2) ≈ 0.98765", "c = 0.98765\ncheck sqrt(2) == c", "check 1 < 2 or 1 == 0.98765",
          "if 1 > 2; show 0.98765; end", "for k in 1:9000; show k / 9001; end"})
        CHECK_MESSAGE(audited(has(text, "9001") ? "0.9877" : "0.98765", text).verdict == Verdict::unchecked, text);
}

TEST_CASE("a fence that HTML swallows is not passed over in silence") {
    const Scratch scratch;
    const std::string fence = "```everypath\ncheck 1 == 2\n```\n";
    scratch.write("a.md", "<details>\n<summary>Proof</summary>\n" + fence + "</details>\n");
    const Outcome swallowed = scratch.run("check a.md");
    CHECK(swallowed.status == 2);
    CHECK(has(swallowed.out + swallowed.err, "a.md:3:1: error: Markdown takes this fence"));
    scratch.write("a.md", "<details>\n\n" + fence + "</details>\n");
    CHECK(scratch.run("check a.md").status == 1);
    const auto status_between = [&](const std::string& above, const std::string& below) {
        scratch.write("a.md", "```everypath\ncheck 1 == 1\n```\n\n" + above + fence + below);
        return scratch.run("check a.md").status;
    };
    CHECK(status_between("<!--\n", "-->\n") == 0);
    CHECK(status_between("<details>\n<!--\n", "-->\n</details>\n") == 0);
    CHECK(status_between("<pre>\n", "</pre>\n") == 0);
    CHECK(status_between("<!-- note -->\n<details>\n", "</details>\n") == 2);
    CHECK(status_between("<pre>x</pre>\n<div>\n", "</div>\n") == 2);
}

TEST_CASE("audit uses a document's own fences, and its status follows the findings") {
    const Scratch scratch;
    scratch.write("a.md",
                  "It is 1.41421, not 2.71828.\r\n\r\n> ```everypath\r\n> check sqrt(2) ≈ 1.41421\r\n> "
                  "```\r\n\r\n```julia\r\nnonsense(\r\n```\r\n");
    CHECK(has(scratch.run("check a.md").out, "a.md:4"));
    CHECK(has(scratch.run("audit a.md").out, "a.md:1:7 "));
    CHECK(scratch.run("audit a.md").status == 0);
    CHECK(scratch.run("audit a.md --require-all").status == 1);
    scratch.write("b.tex", "$1.41431$");
    CHECK(scratch.run("audit b.tex --with a.md").status == 1);
    scratch.write("c.txt", "caf\xe9 1.41421");
    CHECK(has(scratch.run("audit c.txt --with a.md").err, "UTF-8"));
    CHECK(scratch.run("audit missing.txt --with a.md").status == 2);
}

}  // namespace everypath::testing
