// Answers as text, to pass between processes.
#pragma once

#include <iosfwd>

#include "everypath/engines/request.hpp"
#include "everypath/numbers/ball.hpp"

namespace everypath {

/// On one line, with no line end.
std::string answer_text(const Answer<Ball>& answer);
Answer<Ball> read_answer(std::istream& text);

}  // namespace everypath
