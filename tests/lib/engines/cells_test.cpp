#include "everypath/engines/cells/cells.hpp"

#include "everypath/engines/cells/forms.hpp"
#include "everypath/engines/cells/least_state.hpp"
#include "everypath/engines/cells/moments.hpp"
#include "everypath/graph/substitution.hpp"
#include "support/traced_program.hpp"

namespace everypath::testing {

namespace {

double width(const Ball& value) {
    const auto [low, high] = value.double_bounds();
    return high - low;
}

struct Tally {
    std::size_t enclosures = 0, wide_at_first = 0, narrowed = 0, by_moments = 0;
};

void compare_with_plain_enumerator(std::uint64_t seed, Flavour flavour, Tally& tally) {
    CAPTURE(seed);
    const auto [means, maxima] = [&] {
        const Precision fine(512);
        return plain_answers<Ball>(seed, flavour);
    }();
    TracedProgram traced(seed, flavour);
    for (std::size_t i = 0; i < traced.requests.size(); ++i) {
        CAPTURE(i);
        const Request& request = traced.requests[i];
        const bool is_mean = request.op == Op::expectation;
        const Ball& expected = (is_mean ? means : maxima)[traced.places[i]];
        const Program program = with_least_state(compile(traced.graph, std::vector{request}));
        for (const std::size_t side : {1U, 2U, 8U}) {
            const auto answers = is_mean ? follow_moments(program, side, traced.constants, {}) : std::nullopt;
            if (!answers) continue;
            ++tally.by_moments;
            CHECK(!refuted(answers->front().value == expected));
        }

        Cells cells(program);
        std::vector<double> widths;
        for (const double count : {1.0, 2.0, 5.0, 30.0, 3000.0}) {
            CAPTURE(count);
            const Answer<Ball> answer = cells.pass(count, traced.constants, {}).front();
            CHECK(!refuted(answer.value == expected));
            widths.push_back(width(answer.value));
            ++tally.enclosures;
            if (is_mean || answer.witness.empty()) continue;
            // The lower end of a maximum must be attained by its witness.
            const Ball attained = traced.calculator.value(Substitution(traced.graph, answer.witness)(request.node));
            CHECK(attained.double_bounds().second >= answer.value.double_bounds().first);
        }
        if (!(widths.front() > 1e-6 * (1 + std::abs(expected.double_bounds().second)))) continue;
        ++tally.wide_at_first;
        if (widths.back() < widths.front() / 10) ++tally.narrowed;
    }
}

/// A jump, a curved step and a state-dependent probability, in two dimensions.
template <Scalar S, Noise<S> N>
S rough_walk(N noise) {
    S x(1);
    S velocity(0);
    for (int k = 0; k < 12; ++k) {
        const S p = clamp(S(Rational(1, 2)) + x / S(5), S(Rational(1, 4)), S(Rational(3, 4)));
        const S slope = x / (S(1) + abs(x)) + select(x > S(Rational(1, 3)), S(Rational(1, 7)), S(0));
        velocity = velocity / S(3) - (slope + noise.choose({S(1), S(-1)}, {p, S(1) - p})) / S(4);
        x += velocity;
    }
    return square(x);
}

}  // namespace

TEST_CASE("cells enclose the plain enumerator's values on random programs, however coarse the grid" *
          doctest::test_suite("properties")) {
    for (const Flavour flavour : {Flavour::polynomial, Flavour::rational, Flavour::irrational}) {
        Tally tally;
        const std::vector<std::uint64_t> all = seeds(5000 * static_cast<std::uint64_t>(flavour), 400);
        for (const std::uint64_t seed : all) compare_with_plain_enumerator(seed, flavour, tally);

        CHECK(tally.enclosures > 5 * all.size());
        CHECK(tally.by_moments > all.size() / 2);
        CHECK(tally.wide_at_first > all.size() / 8);
        // A jump exactly at a reached state stays wide on every grid.
        CHECK(tally.narrowed > tally.wide_at_first * 3 / 4);
    }
}

TEST_CASE("the mean across a kink is enclosed even where a cell's paths lie far from its centre") {
    Stage stage;
    stage.inputs = 2;
    stage.outcomes = 1;
    stage.code = {{.op = Op::abs, .operand = {1}}, {.op = Op::constant}};
    const StageNumbers numbers(Graph(), stage, [](NodeId /*zero*/) { return Ball(0); });
    // All of the probability is at 1, in a box from -1 to 1 about -1.
    const CellLayout layout{1, true};
    std::vector<Interval> cell(layout.size());
    cell[CellLayout::box(0)] = Interval::from_ends(1, 1);
    cell[layout.anchor(0)] = -1;
    cell[layout.moment(0, 0)] = 1;
    cell[layout.moment(0, 1)] = 2;
    cell[layout.moment(1, 1)] = 4;
    const Interval mean = [&] {
        const Rounding upward(FE_UPWARD);
        Forms forms(stage, numbers, true);
        forms.enter(cell.data());
        forms.run(0);
        return forms.total(forms[2]);
    }();
    CHECK(contains(mean.to_ball(), 1));
}

TEST_CASE("cells narrow at each refinement, whatever the number of threads") {
    Ball expected(0);
    for_each_path<Ball>([&](Path<Ball>& path) {
        const Ball value = rough_walk<Ball>(PathNoise<Ball>{path});
        expected += path.probability() * value;
    });
    Graph graph;
    const Tracing tracing(graph);
    Calculator calculator(graph);
    const Constants<Ball> constants = [&](NodeId id) { return calculator.value(id); };
    const Program program = with_least_state(
        compile(graph, std::vector<Request>{{Op::expectation, rough_walk<Traced>(TracedNoise()).value}}));
    Cells alone(program);
    Cells shared(program);
    double last_width = forever;
    for (const double count : {4.0, 64.0, 1024.0, 16384.0}) {
        CAPTURE(count);
        const Ball value = alone.pass(count, constants, {.threads = 1}).front().value;
        CHECK(value.double_bounds() == shared.pass(count, constants, {.threads = 2}).front().value.double_bounds());
        CHECK(!refuted(value == expected));
        CHECK(width(value) < last_width);
        last_width = width(value);
    }
    CHECK(last_width < 1e-2);
}

}  // namespace everypath::testing
