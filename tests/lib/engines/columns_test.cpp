// Every operation of every kind of column, on values at the edges of what each can hold.
#include "everypath/engines/enumerate.hpp"
#include "support/traced_program.hpp"

namespace everypath::testing {

namespace {

constexpr std::size_t formulas = 16;

template <Scalar S>
S formula(std::size_t which, const S& a, const S& b, const S& c, const S& k) {
    switch (which) {
    case 0: return abs(a + b + c);
    case 1: return abs(k * a - b + c * 3);
    case 2: return a * b;
    case 3: return square(a + b);
    case 4: return (a + c) * (b - c);
    case 5: return min(a, b) + max(b, c);
    case 6: return soft(a + b, abs(c));
    case 7: return soft(a - b, abs(k));
    case 8: return select(a < b, c, k);
    case 9: return select(a + c == b + c || !(a <= c), a, b);
    case 10: return floor((a + b) / 3) * 2;
    case 11: return max(a * b, c) * 2;
    case 12: return abs(min(a, c) * max(b, k));
    case 13: return abs(soft(a, abs(b)) + select(a < c && b < c, b, a) * c);
    case 14: return floor(a * b / (abs(k) + 1)) * c;
    default: return a / (abs(b + c) + 1);
    }
}

struct Law {
    Vector<Rational> values, probabilities;
};

Law law_of(Seeded& random, bool is_whole, std::size_t count) {
    Law law;
    // Many rows of one large value, with large weights, are what overflows a sum.
    const bool is_crowded = count > 4;
    const Rational centre = is_whole ? Rational(random.edge()) : random.awkward();
    const Integer heavy = abs(random.edge()) + 1;
    const bool is_skewed = random.below(2) == 0;
    while (law.values.size() < count) {
        const Rational alone = is_whole ? Rational(random.edge()) : random.awkward();
        law.values.push_back(is_crowded ? centre - centre.sign() * static_cast<long>(law.values.size()) : alone);
        law.probabilities.emplace_back(is_skewed ? heavy + random.between(0, 3) : Integer(1));
    }
    law.probabilities = law.probabilities / sum(law.probabilities);
    return law;
}

}  // namespace

TEST_CASE("every column holds the exact result, and an enclosure little else" * doctest::test_suite("properties")) {
    for (const std::uint64_t seed : seeds(0, 3200)) {
        CAPTURE(seed);
        Seeded random(seed);
        const bool is_whole = random.below(4) > 0;
        const std::array laws{law_of(random, is_whole, random.below(12) == 0 ? 300 : 3), law_of(random, is_whole, 2),
                              law_of(random, is_whole, 2)};
        const Rational k = random.edge();
        const auto run = [&]<Scalar S>(const std::function<S(const Law&)>& take) {
            const S a = take(laws[0]);
            const S b = take(laws[1]);
            return formula<S>(seed % formulas, a, b, take(laws[2]), k);
        };
        Rational mean;
        Rational size;
        std::optional<Rational> most;
        for_each_path<Rational>([&](Path<Rational>& path) {
            const auto value =
                run.operator()<Rational>([&](const Law& law) { return law.values[path.choose(law.probabilities)]; });
            mean += path.probability() * value;
            size = max(size, abs(value));
            most = max(most.value_or(value), value);
        });

        Graph graph;
        graph.simplifies = random.below(2) == 0;
        const Tracing tracing(graph);
        Calculator calculator(graph);
        const auto traced =
            run.operator()<Traced>([](const Law& law) { return draw(Distribution(law.values, law.probabilities)); });
        if (!graph[traced.value].is_random()) continue;
        const Program program = compile(graph, {{Op::expectation, traced.value}, {Op::maximum, traced.value}});
        const Constants<Ball> constants = [&](NodeId id) { return calculator.value(id); };
        Rational largest = abs(k) + 1;
        for (const Law& law : laws)
            for (const Rational& value : law.values) largest = max(largest, abs(value));

        for (const Arithmetic arithmetic :
             {Arithmetic::integers, Arithmetic::rationals, Arithmetic::intervals, Arithmetic::balls}) {
            CAPTURE(arithmetic);
            if (arithmetic == Arithmetic::integers && program.uses(Op::reciprocal)) continue;
            const Precision coarse(Precision::Setting{53, arithmetic == Arithmetic::balls ? 0 : max_number_bits});
            const auto answers =
                enumerate(program, arithmetic, constants, {}, {.min_swept_rows = random.below(3) * 200});
            CHECK(contains(answers[0].value, mean));
            CHECK(contains(answers[1].value, *most));
            // Sums cancel, so rounding is measured against the operands; and a jump may fall either way.
            const bool jumps = program.uses(Op::select) || program.uses(Op::floor) || program.uses(Op::reciprocal);
            const Rational allowed =
                arithmetic <= Arithmetic::rationals ? Rational(0) : (size + square(largest)) * exactly("1e-12");
            if (arithmetic > Arithmetic::rationals && (jumps || !is_whole)) continue;
            for (const Answer<Ball>& answer : answers)
                CHECK(proved(answer.value.upper().value() - answer.value.lower().value() <= allowed));
        }
    }
}

TEST_CASE("a sum over many rows does not overflow where each of its terms would fit") {
    constexpr long rows = 1000;
    for (std::size_t bits = 48; bits < 130; ++bits) {
        CAPTURE(bits);
        const Rational top(pow(Integer(2), bits));
        Vector<Rational> values;
        for (long i = 1; i <= rows; ++i) values.push_back(top - i);
        Graph graph;
        graph.simplifies = false;
        const Tracing tracing(graph);
        const Traced a = draw(Distribution(values, Vector<Rational>(rows, Rational(1, rows))));
        const Traced value =
            max(a, a + draw(Distribution(Vector<Rational>{-1, 1}, Vector<Rational>(2, Rational(1, 2)))));
        Calculator calculator(graph);
        const auto answers = enumerate(compile(graph, {{Op::expectation, value.value}}), Arithmetic::integers,
                                       [&](NodeId id) { return calculator.value(id); }, {}, {.min_swept_rows = 100});
        CHECK(proved(answers[0].value == Ball(top - rows / 2)));
    }
}

TEST_CASE("a soft threshold does not overflow where its operands just fit") {
    for (const std::size_t bits : {61U, 62U, 63U, 64U, 125U, 126U, 127U, 128U}) {
        CAPTURE(bits);
        const Rational top(pow(Integer(2), bits));
        Graph graph;
        graph.simplifies = false;
        const Tracing tracing(graph);
        const Vector<Rational> halves(2, Rational(1, 2));
        const Traced z = draw(Distribution(Vector<Rational>{top - 1, 4 - top}, halves));
        const Traced value = soft(z, draw(Distribution(Vector<Rational>{top - 2, top - 7}, halves)));
        Calculator calculator(graph);
        const auto answers = enumerate(compile(graph, {{Op::expectation, value.value}}), Arithmetic::integers,
                                       [&](NodeId id) { return calculator.value(id); }, {});
        // The four values are 1, 6, 0 and -3.
        CHECK(proved(answers[0].value == 1));
    }
}

TEST_CASE("a coefficient whose sign is in doubt may have either") {
    Graph graph;
    graph.simplifies = false;
    const Tracing tracing(graph);
    Calculator calculator(graph);
    const Traced coefficient = Traced::pi();
    const Vector<Rational> halves(2, Rational(1, 2));
    const Traced x = draw(Distribution(Vector<Rational>{1, 2}, halves));
    const Traced y = draw(Distribution(Vector<Rational>{3, 4}, halves));
    const Constants<Ball> constants = [&](NodeId id) {
        const Ball value = calculator.value(id);
        return value.exact() != nullptr ? value : value / Ball::pi() * hull(Ball(-1), Ball(1));
    };
    const Program program = compile(graph, {{Op::expectation, min(coefficient * (x * y), y).value}});
    // At -1, it is minus the product of the two means.
    CHECK(contains(enumerate(program, Arithmetic::intervals, constants, {})[0].value, Rational(-21, 4)));
}

}  // namespace everypath::testing
