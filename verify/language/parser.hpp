#pragma once

#include <string>

#include "language/syntax.hpp"

namespace everypath::verify {

/// Adds a case's statements, and those of the files that it includes, to the module's top level.
void parse_case(Module& module, Source source);

/// As `parse_case`, for statements that end in an expression, which becomes a `show`.
void parse_evaluation(Module& module, Source source);

const Expression& parse_expression(Module& module, Source source);

/// Reads NAME=EXPR from the option that `source` is named after, as an assignment that is in no block yet.
Statement& parse_setting(Module& module, Source source);

}  // namespace everypath::verify
