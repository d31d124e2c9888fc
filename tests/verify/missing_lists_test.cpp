// A list that does not exist stays undefined through everything that reads it, even if it has no entries.
#include <array>

#include "support/cases.hpp"

namespace everypath::testing {

namespace {

constexpr const char* preamble = R"(
function set_first(v); v[1] = 5; return v; end
function set_any(v); v[choose(1:1)] = 5; return v; end
function set_at(v); y = [1, 2]; y[v] = 5; return y; end
function grown(v); v = append(v, 5); return v; end
function doubled(v); v *= 2; return v; end
function second(pair); a, b = pair; return b; end
function count(v); n = 0; for e in v; n += 1; end; return n; end
s = rademacher()
)";

/// Each makes a list from the list at the @.
constexpr std::array any_length{"@",
                                "-@",
                                "2 * @",
                                "@ + 1",
                                "abs(@)",
                                "@ .< 9",
                                "@[:]",
                                "@[[]]",
                                "[1, 2][@]",
                                "[@][1]",
                                "sum([@, @])",
                                "mean([@])",
                                "doubled(@)",
                                "grown(@)",
                                "second([0, @])",
                                "append(@, 1)",
                                "max(@, 0)",
                                "max(@, 0, 1)",
                                "E[@]",
                                "Max[@]",
                                "Min[@ | s < 2]",
                                "batch(1, @)",
                                "choose([@])",
                                "[e for e in @]",
                                "zeros(length(@))",
                                "[e for row in [@] for e in row]",
                                "batch(3, rademacher() * @)",
                                "ifelse(@ .< 9, 1, 2)",
                                "ifelse(s < 2 * rademacher(), @, @)",
                                "grad(v -> sum(v), @)"};
constexpr std::array with_entries{"set_first(@)", "set_any(@)", "transpose(transpose([@]))[1]", "([[1]] * [@])[1]"};

/// Each is a claim that is true of every such list.
constexpr std::array claims{"check length(@) < 9", "check @ < 99",      "check @ != 1:9",
                            "check count(@) < 9",  "check Var[@] < 99", "show @"};

std::string put(std::string form, const std::string& list) {
    const std::string part = "(" + list + ")";
    for (std::size_t at = form.find('@'); at != std::string::npos; at = form.find('@', at + part.size()))
        form.replace(at, 1, part);
    return form;
}

/// Claims about lists made from x, which is `list` where it exists.
std::vector<std::string> claims_about(const std::string& list) {
    std::vector<std::string> forms(std::from_range, any_length);
    if (list != "[]") forms.append_range(with_entries);
    std::vector<std::string> texts;
    for (const std::string& form : forms)
        for (const char* claim : claims) texts.push_back(put(claim, put(form, "x")));
    return texts;
}

}  // namespace

TEST_CASE("whatever is made from a missing list is undefined") {
    for (const std::string list : {"[]", "[1]"})
        for (const std::string& claim : claims_about(list)) {
            const auto refusal = [&](const std::string& setting) {
                return refusal_of(preamble + put(setting, list) + "\n" + claim);
            };
            CAPTURE(list);
            CAPTURE(claim);
            CHECK(refusal("x = @") == "accepted");
            CHECK(refusal("if s > 0; x = @; end; if s < 0; x = @; end") == "accepted");
            CHECK(has(refusal("if s > 0; x = @; end"), "x has no value"));
            CHECK(has(refusal("x = [@][2]"), "the index is 2"));
            CHECK(has(refusal("x = [@, @][1 / 0]"), "division by zero"));
            CHECK(has(refusal("x = [[@]][2][1]"), "the index is 2"));
        }
    CHECK(has(refusal_of(preamble + std::string("check set_at([[]][2]) == [1, 2]")), "the index is 2"));
}

TEST_CASE("a query or a replay needs a list only on its own paths") {
    for (const std::string list : {"[]", "[1]"}) {
        const std::string made = put("s = rademacher(); if s > 0; x = @; end\n", list);
        CHECK(problems_with(
                  made + put("check E[x | s > 0] == @ and Max[x | s > 0] == @ and Var[x | s > 0] == 0", list)) == "");
        CHECK(problems_with(made + put("check replay([1], x) == @", list)) == "");
        CHECK(has(refusal_of(made + "check length(replay([-1], x)) < 9"), "x has no value"));
        CHECK(problems_with(made + "if s > 0; check grad(v -> E[normsq(v) * (2 + rademacher())], x) == 4 * x; end") ==
              "");
    }
    CHECK(problems_with("A = [[1, 2], [3, 4]]; i = choose(1:3); if i < 3; check zeros(length(A[i])) == [0, 0]; end") ==
          "");
}

TEST_CASE("a loop over a missing list leaves undefined just what it could have changed") {
    const std::string made =
        "s = rademacher(); n = 0; m = 0; if s > 0; x = [1, 2]; end\n"
        "for j in 2:length(x) - 1; x[j] = 0; end; for j in 1:length(x); if j > 5; n = 1; end; end\n";
    CHECK(problems_with(made + "check m == 0 and E[x + n | s > 0] == [1, 2]") == "");
    CHECK(has(refusal_of(made + "check n == 0"), "x has no value"));
}

TEST_CASE("a program may branch on the length of a random row") {
    const std::string total =
        "function total(v); if length(v) == 1; return v[1]; end; return v[1] + total(v[2:end]); end\n"
        "A = [[1, 2], [3, 4], [5, 6]]\n";
    for (const char* text : {"p = 1 / (2 + bernoulli(1/2) * bernoulli(1/2)); check E[total(A[choose(1:2, [p, 1 - "
                             "p])])] == 7 - 4 * (3/8 + 1/12)",
                             "i = choose(0:3); check E[total(ifelse(i > 0, A[i], [0, 0]))] == 21/4",
                             "i = mod(choose(1:3) + bernoulli(1/2), 3) + 1; check E[total(A[i])] == 7"})
        CHECK_MESSAGE(problems_with(total + text) == "", text);
    CHECK(refusal_of(R"(
        function oracle(x); a = [[1], [1]][ceil(2 * uniform(0, 1))]; return [a[j] * x[j] for j in 1:length(a)]; end
        run = prox_sgd(composite(x -> normsq(x) / 2, [1], [0]), oracle, T = 2, step = 1/2, L = 1, D = 1, sigma = 0)
        estimate E[run.gap] <= run.bound)") == "accepted");
}

}  // namespace everypath::testing
