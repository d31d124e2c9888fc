#pragma once

#include "claims/result.hpp"
#include "claims/settings.hpp"

namespace everypath::verify {

/// Reads a case and applies the settings' assignments to it.
void load_case(Module& module, Source source, const Settings& settings);

/// Runs a module and judges its claims. Throws InputError, and then there are no verdicts.
std::vector<ClaimResult> check_module(Module& module, const Settings& settings);

/// Runs `work` on a file, and returns whatever it throws as an error about that file.
std::optional<InputError> refusal_by(const std::string& file, const std::function<void()>& work);

/// Bad input is part of the result.
CaseResult check_case(Source source, const Settings& settings);

}  // namespace everypath::verify
