#include "claims/result.hpp"

#include <array>
#include <utility>

namespace everypath::verify {

std::string_view spelling(Verdict verdict) {
    return std::array{
        "holds",     "violated",    "undecided", "trusted",      "unreached",
        "supported", "unsupported", "confirmed", "contradicted", "unchecked"}[std::to_underlying(verdict)];
}

bool ClaimResult::passed() const {
    if (is_rejected || verdict == Verdict::contradicted) return false;
    if (kind == ClaimKind::show) return true;
    if (kind == ClaimKind::refute) return verdict == Verdict::violated;
    return verdict != Verdict::violated && verdict != Verdict::undecided && verdict != Verdict::unsupported;
}

void Totals::add(const CaseResult& result) {
    if (result.error) ++bad_files;
    for (const ClaimResult& claim : result.claims) {
        if (claim.passed() && claim.verdict == Verdict::trusted) ++trusted;
        if (claim.verdict == Verdict::unchecked) ++unchecked;
        if (claim.verdict == Verdict::contradicted) ++contradicted;
        if (claim.repeated_by) ++(claim.repeated_by->empty() ? not_repeated : repeated);
        are_numbers = are_numbers || claim.is_about_a_document();
        if (claim.passed()) ++passed;
        else ++(claim.failed() ? failed : undecided);
    }
}

Status Totals::status() const {
    if (bad_files > 0) return Status::bad_input;
    if (failed > 0) return Status::failed;
    return undecided > 0 ? Status::undecided : Status::passed;
}

}  // namespace everypath::verify
