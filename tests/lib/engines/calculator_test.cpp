#include <sstream>

#include "everypath/engines/answer_text.hpp"
#include "support/traced_program.hpp"

namespace everypath::testing {

TEST_CASE("the calculator gives a random value its range, and takes no likely fraction for the truth") {
    Graph graph;
    const Tracing tracing(graph);
    Calculator calculator(graph);
    const Ball range =
        calculator.value(draw(Distribution(Vector<Rational>{2, 5}, Vector<Rational>(2, Rational(1, 2)))).value);
    CHECK(contains(range, 2));
    CHECK(contains(range, 5));
    CHECK_FALSE(exact_value(1 + Traced(exactly("1e-60")) * sqrt(Traced(2))).has_value());
}

TEST_CASE("an answer that passes between processes loses none of its enclosure") {
    std::istringstream text(answer_text({hull(Ball(1), Ball(3)), {{4, 1}}}));
    const Answer<Ball> answer = read_answer(text);
    CHECK(contains(answer.value, 1));
    CHECK(contains(answer.value, 3));
    CHECK(answer.witness == Outcomes{{4, 1}});
}

}  // namespace everypath::testing
