#include "everypath/engines/enumerate.hpp"

#include "everypath/graph/queries.hpp"
#include "everypath/graph/substitution.hpp"
#include "support/traced_program.hpp"

namespace everypath::testing {

namespace {

/// Never merging, merging at every stage, some of each on every thread, and the default.
constexpr std::array tunings{Tuning{0, 0}, Tuning{SIZE_MAX, SIZE_MAX}, Tuning{3, 8, 0}, Tuning{}};

void compare_with_plain_enumerator(std::uint64_t seed, Flavour flavour) {
    CAPTURE(seed);
    const auto [means, maxima] = plain_answers<Rational>(seed, flavour);
    TracedProgram traced(seed, flavour);
    for (std::size_t i = 0; i < means.size(); ++i)
        CHECK(identical(exact_value(expectation(traced.values[i])).value(), means[i]));
    if (traced.requests.empty()) return;

    const Program program = compile(traced.graph, traced.requests);
    for (const Arithmetic arithmetic :
         {Arithmetic::integers, Arithmetic::rationals, Arithmetic::intervals, Arithmetic::balls}) {
        if (arithmetic == Arithmetic::integers && program.uses(Op::reciprocal)) continue;
        for (const Tuning& tuning : tunings) {
            const auto answers = enumerate(program, arithmetic, traced.constants, {}, tuning);
            for (std::size_t i = 0; i < answers.size(); ++i) {
                const bool is_mean = traced.requests[i].op == Op::expectation;
                const Rational& expected = (is_mean ? means : maxima)[traced.places[i]];
                CHECK(contains(answers[i].value, expected));
                if (arithmetic > Arithmetic::rationals) continue;
                CHECK(answers[i].value.exact() != nullptr);
                if (!is_mean)
                    CHECK(contains(traced.calculator.value(
                                       Substitution(traced.graph, answers[i].witness)(traced.requests[i].node)),
                                   expected));
            }
        }
    }
}

/// A walk whose states seldom meet, long enough to be cut into many tasks.
Traced long_walk(const Traced& step) {
    Traced x;
    Traced total;
    for (int k = 0; k < 19; ++k) {
        x = soft(x - step * (x - 1 + draw(Distribution::rademacher())), step / 2);
        total += x;
    }
    return square(total / 19 - 1);
}

}  // namespace

TEST_SUITE_BEGIN("properties");

TEST_CASE("enumerate agrees with the plain enumerator on random piecewise-polynomial programs, on any threads") {
    for (const std::uint64_t seed : seeds(0, 600)) compare_with_plain_enumerator(seed, Flavour::polynomial);
}

TEST_CASE("enumerate agrees with the plain enumerator on random programs that divide") {
    for (const std::uint64_t seed : seeds(1000, 400)) compare_with_plain_enumerator(seed, Flavour::rational);
}

TEST_CASE("enumerate encloses what the plain enumerator finds on random irrational programs, on any threads") {
    std::size_t compared = 0;
    std::size_t narrow = 0;
    for (const std::uint64_t seed : seeds(2000, 400)) {
        CAPTURE(seed);
        const auto [means, maxima] = [&] {
            const Precision fine(512);
            return plain_answers<Ball>(seed, Flavour::irrational);
        }();
        TracedProgram traced(seed, Flavour::irrational);
        if (traced.requests.empty()) continue;
        const Program program = compile(traced.graph, traced.requests);
        for (const Arithmetic arithmetic : {Arithmetic::intervals, Arithmetic::balls})
            for (const Tuning& tuning : tunings) {
                std::vector<Answer<Ball>> answers(traced.requests.size(), {Ball::unknown()});
                try {
                    answers = enumerate(program, arithmetic, traced.constants, {}, tuning);
                } catch (const Undecided&) {
                    // A tie has left every path's probability in doubt. That counts as a wide answer.
                }
                for (std::size_t i = 0; i < answers.size(); ++i) {
                    const Ball& expected =
                        (traced.requests[i].op == Op::expectation ? means : maxima)[traced.places[i]];
                    const Precision fine(512);
                    CHECK_FALSE(refuted(answers[i].value == expected));
                    ++compared;
                    if (is_narrower_than(answers[i].value / (1 + abs(expected)), "1e-9")) ++narrow;
                }
            }
    }
    // Ties at a jump leave some wide, but an engine that always answered "anything" would pass the check above.
    CHECK(narrow > compared * 9 / 10);
}

TEST_SUITE_END();

TEST_CASE("results and witnesses do not depend on the thread count") {
    Graph graph;
    const Tracing tracing(graph);
    Calculator calculator(graph);
    const auto constants = [&](NodeId id) { return calculator.value(id); };
    for (const Arithmetic arithmetic : {Arithmetic::integers, Arithmetic::intervals}) {
        const NodeId gap =
            long_walk(arithmetic == Arithmetic::integers ? Traced(Rational(1, 3)) : 1 / sqrt(Traced(7))).value;
        const Program program = compile(graph, {{Op::expectation, gap}, {Op::maximum, gap}});
        const auto alone = enumerate(program, arithmetic, constants, {.threads = 1});
        const auto together = enumerate(program, arithmetic, constants, {.threads = 4});
        for (std::size_t i = 0; i < 2; ++i) {
            CHECK(identical(alone[i].value, together[i].value));
            CHECK(alone[i].witness == together[i].witness);
            CHECK(is_narrower_than(alone[i].value, "1e-13"));
        }
    }
}

TEST_CASE("a run that is out of reach is given up at once and does not take other queries with it") {
    Graph graph;
    const Tracing tracing(graph);
    Calculator calculator(graph, {.seconds = 30, .memory_bytes = 1U << 24U}, Engine::enumerate);
    const Traced first = draw(Distribution::rademacher());
    Traced x = first;
    for (int k = 0; k < 90; ++k) x = abs(x / 3 + draw(Distribution({-1, 2})));
    const std::array queries{expectation(x).value, expectation(abs(first + 2)).value};
    calculator.prepare(queries, 0);
    CHECK(calculator.obstacle(queries[0]).has_value());
    CHECK(calculator.value(queries[0]).exact() == nullptr);
    CHECK(proved(calculator.value(queries[1]) == 2));
}

}  // namespace everypath::testing
