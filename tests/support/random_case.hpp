// Seeded random cases, each with the values that docs/language.md gives it. Those are worked out path by path, with no
// parser, graph or engine.
#pragma once

#include <vector>

#include "support/surd.hpp"

namespace everypath::testing {

struct RandomCase {
    /// Empty where it is undefined.
    using Value = std::optional<Surd>;
    struct Path {
        Surd probability;
        Value x, condition;
    };

    /// It ends by setting `x` and `condition`, and makes no claim.
    std::string text;
    /// Those of positive probability.
    std::vector<Path> paths;
};

RandomCase random_case(std::uint64_t seed);

}  // namespace everypath::testing
