// What the text around some digits says of them. They run from `start` to the cursor.
#pragma once

#include "audit/cursor.hpp"

namespace everypath::verify {

/// A dash after a term is a subtraction or a range, and one that stands apart may be a bullet or a pause.
std::size_t start_with_sign(const Cursor& cursor, std::size_t start);

/// Whether they name something, such as a section, a version, a date or an article.
bool is_name(const Cursor& cursor, std::size_t start, const std::string& whole, const std::string& fraction,
             bool is_latex);

}  // namespace everypath::verify
