#pragma once

#include "explore/search.hpp"

namespace everypath::verify {

/// "continuous", "whole" or "listed".
std::string_view spelling(Coordinate::Kind kind);
/// As options to paste into a shell.
std::string set_options(const Assignments& assignments);

std::string search_text(const Search& search, bool colour);

}  // namespace everypath::verify
