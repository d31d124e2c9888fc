#pragma once

#include "explore/survey.hpp"

namespace everypath::verify {

/// A point that still breaks the check, with the fewest steps and then the simplest fractions that could be found.
Visited shrink_counterexample(Survey& survey, Visited found, std::size_t check);

/// A simpler point at which the check is as tight.
Visited shrink_tightest(Survey& survey, Visited found, std::size_t check);

}  // namespace everypath::verify
