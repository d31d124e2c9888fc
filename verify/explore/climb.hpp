#pragma once

#include "explore/survey.hpp"

namespace everypath::verify {

/// How finely a continuous coordinate is told apart, as a share of its range.
inline constexpr double finest_share = 1e-10;

/// Moves the `free` coordinates from `start` towards breaking a check, by NLopt's simplex methods. It returns the first
/// point that breaks it, or else the most promising.
Visited climb(Survey& survey, const Point& start, const std::vector<std::size_t>& free, std::size_t check,
              int most_visits);

}  // namespace everypath::verify
