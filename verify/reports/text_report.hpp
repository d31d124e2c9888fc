#pragma once

#include <string>

#include "claims/result.hpp"

namespace everypath::verify {

/// One aligned line for each claim, with any evidence under it.
std::string text_report(const CaseResult& result, bool colour);

/// What goes under a claim's line: notes, a witness, a distribution.
std::vector<std::string> evidence_lines(const ClaimResult& claim);

std::string text_summary(const Totals& totals, bool colour);

/// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

/// In the status's colour, if `colour` is set.
std::string painted(const std::string& text, Status status, bool colour);

// Parts of a claim's line, for the other reports too.
std::string_view verdict_text(const ClaimResult& claim);
std::string place_text(const ClaimResult& claim);
std::string sides_text(const ClaimResult& claim);
std::string caption(const ClaimResult& claim);
/// `undecided` also stands for what passes without a proof.
Status status_of(const ClaimResult& claim);

}  // namespace everypath::verify
