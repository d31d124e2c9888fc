// Repeats verdicts on the program as written, with no simplification and by another engine.
#pragma once

#include "claims/result.hpp"
#include "claims/settings.hpp"

namespace everypath::verify {

/// As `check_module`, and each result says what repeated it. Throws InputError if two routes disagree.
std::vector<ClaimResult> check_twice(Module& module, Settings settings);

/// Whether a second result for the same claim confirms the first. Throws InputError if it contradicts it.
bool confirms(const ClaimResult& second, const ClaimResult& first);

}  // namespace everypath::verify
