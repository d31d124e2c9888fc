// Replaces a case's assignments, as `--set` does.
#pragma once

#include "language/syntax.hpp"

namespace everypath::verify {

/// The place in the top level of the first assignment to the setting's name. Throws InputError if there is none.
std::size_t overridden_by(const Module& module, const Statement& setting);

/// Makes the setting take that assignment's effect, and returns its own place in the top level.
std::size_t apply_setting(Module& module, Statement& setting);

}  // namespace everypath::verify
