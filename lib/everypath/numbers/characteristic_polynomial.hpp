#pragma once

#include <vector>

#include "everypath/numbers/rational.hpp"

namespace everypath {

/// As the template in problems/matrix.hpp, but by FLINT, which is far quicker on long fractions.
std::vector<Rational> characteristic_polynomial(const std::vector<std::vector<Rational>>& A);

}  // namespace everypath
