#include <nlohmann/json.hpp>

#include "support/cases.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

namespace {

nlohmann::json searched(const std::string& options, const std::string& text) {
    return nlohmann::json::parse(Scratch().run("search - --format json " + options, text).out);
}

std::string counterexample(const std::string& options, const std::string& text) {
    return searched(options + " --time-limit 100", text)["counterexample"]["options"];
}

}  // namespace

TEST_CASE("each wrong theorem falls to the search in its heading, and the counterexample is a case that passes") {
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(EVERYPATH_ROOT "/cases/search")) {
        CAPTURE(entry.path());
        const Scratch folder;
        std::filesystem::copy(entry.path(), folder.path());
        const std::string text = folder.read(entry.path().filename());
        const std::size_t command = text.find("# everypath search") + 12;
        const Outcome found = folder.run(text.substr(command, text.find('\n', command) - command) +
                                         " --time-limit 100 --output kept.case");
        CHECK(found.status == 1);
        CHECK(has(folder.read("kept.case"), "refute \""));
        CHECK(folder.run("check kept.case --engine paths").status == 0);
        const std::size_t options = found.out.find("--set");
        CHECK(folder
                  .run("check " + entry.path().filename().string() + " " +
                       found.out.substr(options, found.out.find('\n', options) - options))
                  .status == 1);
        ++count;
    }
    CHECK(count >= 8);
}

TEST_CASE("search finds nothing against the articles' bounds") {
    const std::string problem = R"(T = 3; step = 1/4; start = 0; noise = 1; batches = [1, 2, 3]; tau = 1
problem = composite(x -> (x - 1)^2 / 2, penalty = l1_box(1/2, -2, 2), start = start, optimum = 1/2)
oracle(x) = x - 1 + noise * rademacher()
D = abs(start - 1/2); B = D^2 / 2; H = abs(start) / 2
)";
    const std::string ranges =
        "--time-limit 1 --in T=1:5 --in step=0:2 --in start=-3:3 --in noise=0:2 --in batches=1:3 --in tau=0:5";
    for (const char* theorem :
         {"run = prox_sgd(problem, oracle, T, step, L = 1, D = D, sigma = noise); check E[run.gap] <= run.bound",
          "run = batched_fista(problem, oracle, batches, L = 1, R = D, sigma = noise); check E[run.gap] <= run.bound",
          "run = mirror_descent(problem, oracle, T, step, B, M = 9 + noise^2, H = H); check E[run.gap] <= run.bound",
          "run = sampled_sgd(problem, (x, i) -> x - 1 + [-1, 1][i], [1/3, 2/3], [4, 2], T, step, B, H = H); check "
          "E[run.gap] <= run.bound",
          "run = clipped_mirror(problem, oracle, T, step, tau, 1/10, 2, 3 + noise, B, 4, H); check Pr[run.gap <= "
          "run.bound] >= 9/10"}) {
        CAPTURE(theorem);
        const auto report = searched(ranges, problem + theorem);
        CHECK(report["counterexample"].is_null());
        CHECK(report["points"]["inside"] > 0);
    }
}

TEST_CASE("search recovers the Huber function on which gradient descent is slowest, and says that it proves nothing") {
    const char* const text = R"(n = 5; width = 1; L = 3; R = 2
huber(x) = ifelse(abs(x) <= width, L * x^2 / 2, L * width * (abs(x) - width / 2))
x = R
for k in 1:n
    x -= grad(huber, x) / L
end
check huber(x) <= L * R^2 / (4 * n + 2))";
    const Outcome found = Scratch().run("search - --in width=0:10 --time-limit 2", text);
    CHECK(found.status == 0);
    // Drori and Teboulle's width is R / (2n + 1).
    CHECK(has(found.out, "tightest: --set 'width=2/11'"));
    CHECK(has(found.out, "ratio 1 "));
    CHECK(has(found.out, "no proof"));
}

TEST_CASE("search finds a narrow violation that no slope leads to, at any scale, on any number of threads") {
    // No fraction with a denominator under 13 lies between 0.613 and 0.62.
    for (const char* threads : {" --threads 1", " --threads 4"})
        CHECK(counterexample(std::string("--in a=0:1") + threads, "a = 0; check not (0.613 < a < 0.62)") ==
              "--set 'a=8/13'");
    CHECK(counterexample("--in a=0:100", "a = 1; check not (1/5000 < a < 1/2000)") == "--set 'a=1/2001'");
}

TEST_CASE("a counterexample has the fewest steps, even where another value must move for that") {
    CHECK(counterexample("--in a=0:1 --in T=1:50", "a = 0; T = 9; check sum(a for k in 1:T) < 3") ==
          "--set 'a=1' --set 'T=3'");
    CHECK(counterexample("--in n=1:5000", "n = 1; check length(zeros(n)) < 777") == "--set 'n=777'");
}

TEST_CASE("a range is whole where its name is a count, a length or an index") {
    const auto report =
        searched("--in a=1:3 --in b=1:3 --in c=1:3 --in d=1:3 --in 'e=1:3' --in f=1:1/2:3 --in p=0:1 --time-limit 0.5",
                 "a = 1; b = 1; c = 3; d = 1; e = [1, 2]; f = 1; p = 1\n"
                 "check E[batch(a, bernoulli(p))] + sum(1:b) + [4, 5, 6][c] + d + sum([7, 8, 9][e]) + f <= 99");
    std::string kinds;
    for (const auto& range : report["ranges"]) kinds += range["kind"].get<std::string>() + " ";
    CHECK(kinds == "whole whole whole continuous whole listed continuous ");
    CHECK(report["ranges"][4]["entries"] == 2);
}

TEST_CASE("search keeps every hypothesis, skips undefined points, and names what it trusts") {
    const auto kept = searched("--in a=-2:1:5", "a = 1; check 4 / a + a <= 5; assume a < 5");
    CHECK(kept["counterexample"].is_null());
    CHECK(kept["points"].dump() == R"({"inside":6,"outside":1,"undecided":0,"undefined":1})");
    CHECK(kept["tightest"][0]["options"] == "--set 'a=1'");

    const auto trusting = searched("--in 'c=[1/100]'", R"(c = 1
run = mirror_descent(composite(abs, start = 1, optimum = 0), sign, T = 2, step = 1/4, B = 1/2, M = 1)
check run.gap <= c * run.bound)");
    CHECK(trusting["counterexample"]["trusted"].dump() == R"(["convexity"])");
}

TEST_CASE("a tie is a counterexample only to a strict inequality") {
    CHECK(searched("--in a=1:1:4", "a = 2; check sqrt(a)^2 <= a")["counterexample"].is_null());
    CHECK(counterexample("--in a=2:1:3", "a = 2; check sqrt(a) * sqrt(3) < sqrt(3 * a)") == "--set 'a=2'");
}

TEST_CASE("the kept case stands alone, and never replaces an input") {
    const Scratch folder;
    folder.write("sub/setup.case", "a, b = [0, 1]; c = 1 # data\r\ncheck a == 0\r\nassume a <= 2");
    folder.write(
        "a.md",
        "Prose.\n\n```everypath\ninclude \"sub/setup.case\"\nshow a; check \"it's\" a * c < 4; estimate a < 9\n```\n");
    CHECK(folder.run("search a.md --in a=0:9 --set c=2 --output sub/setup.case").status == 2);
    CHECK(folder.run("search a.md --in a=0:9 --set c=2 --output kept.case").status == 1);
    CHECK(folder.read("kept.case") ==
          "# A counterexample that everypath search found, at a=2.\na = 2; c = 2 # data\nassume a <= "
          "2\n\nrefute \"it's\" a * c < 4;\n");
    CHECK(folder.run("check kept.case").status == 0);
    CHECK(folder.run("search a.md --in a=0:1:1 --output none.case").status == 0);
    CHECK_FALSE(std::filesystem::exists(folder.path() / "none.case"));
}

TEST_CASE("the printed options and the kept case both give the counterexample again") {
    const Scratch folder;
    const auto reproduces = [&](const std::string& text, const std::string& options) {
        folder.write("a.case", text);
        const auto found =
            nlohmann::json::parse(folder.run("search a.case --format json --output kept.case " + options).out);
        const std::string printed = found["counterexample"]["options"];
        return folder.run("check a.case " + printed).status == 1 && folder.run("check kept.case").status == 0;
    };
    CHECK(reproduces("a = 0; b = 0; check b < 1", "--set 'b=2*a' --in a=0:1"));
    CHECK(reproduces("a, b = [0, 0]; check b < 1", "--set 'b=2*a' --in a=0:1"));
    CHECK(reproduces("a, b = [1, 0]; check b < 2", "--set b=5 --in 'b=[a, 2*a]'"));
    CHECK(reproduces(R"(
        a = 0; n = 3
        run = prox_sgd(composite(x -> x^2 / 2, 1, 0), x -> x + normal(), 3, 1/4, 1, 1, 1)
        for k in 1:n
            if k > 0; last = run.iterates[end]; else; last = 0; end
        end
        estimate Pr[last <= 10] >= 0.5
        check a < 1)",
                     "--in a=0:2 --set n=2"));
}

TEST_CASE("search proves an equation false where the two sides agree in doubles") {
    CHECK(counterexample("--in n=1:1:5", "n = 1; check exp(1/10^20) - 1 == 1/10^20 or n != 3") == "--set 'n=3'");
}

TEST_CASE("a case that is undefined everywhere is bad input") {
    const Outcome found = Scratch().run("search - --in a=0:1", "a = 0; check b <= a");
    CHECK(found.status == 2);
    CHECK(has(found.err, "unknown name b"));
}

TEST_CASE("the simplest fraction has the least denominator, and then the least size") {
    for (long low = -30; low <= 30; ++low)
        for (long high = low; high <= 30; ++high) {
            std::optional<Rational> simplest;
            for (long denominator = 1; !simplest; ++denominator)
                for (long size = 0; size <= 60 && !simplest; ++size)
                    for (const long numerator : {size, -size})
                        if (low * denominator <= 13 * numerator && 13 * numerator <= high * denominator)
                            simplest = Rational(numerator, denominator);
            CHECK(identical(simplest_between(Rational(low, 13), Rational(high, 13)), *simplest));
        }
}

}  // namespace everypath::testing
