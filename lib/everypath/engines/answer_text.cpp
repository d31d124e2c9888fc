#include "everypath/engines/answer_text.hpp"

#include <istream>

#include "everypath/numbers/decimal.hpp"

namespace everypath {

std::string answer_text(const Answer<Ball>& answer) {
    const auto low = answer.value.lower();
    const auto high = answer.value.upper();
    std::string text = low && high ? low->to_string() + " " + high->to_string() : "? ?";
    text += " " + std::to_string(answer.witness.size());
    for (const auto& [draw, outcome] : answer.witness)
        text += " " + std::to_string(draw) + " " + std::to_string(outcome);
    return text;
}

Answer<Ball> read_answer(std::istream& text) {
    std::string low;
    std::string high;
    std::size_t draws = 0;
    text >> low >> high >> draws;
    Answer<Ball> answer{Ball::unknown()};
    if (low != "?")
        answer.value = low == high ? Ball(read_fraction(low)) : hull(read_fraction(low), read_fraction(high));
    for (DrawId draw = 0; draws > 0 && text >> draw; --draws) text >> answer.witness[draw];
    return answer;
}

}  // namespace everypath
