#include "reports/text_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdlib>

#include "reports/table.hpp"

namespace everypath::verify {

std::string painted(const std::string& text, Status status, bool colour) {
    if (!colour) return text;
    if (status == Status::passed) return "\x1b[32m" + text + "\x1b[0m";
    return (status == Status::undecided ? "\x1b[33m" : "\x1b[1;31m") + text + "\x1b[0m";
}

Status status_of(const ClaimResult& claim) {
    if (claim.failed()) return Status::failed;
    const bool settled = claim.verdict != Verdict::undecided && claim.verdict != Verdict::trusted &&
                         claim.verdict != Verdict::unreached && claim.verdict != Verdict::unchecked;
    return settled ? Status::passed : Status::undecided;
}

std::string caption(const ClaimResult& claim) {
    std::vector<std::string> remarks;
    if (!claim.where.empty()) remarks.push_back(claim.where);
    if (claim.tight) remarks.emplace_back("tight");
    if (claim.outside_theorem) remarks.emplace_back("outside the theorem: a hypothesis failed");
    if (claim.kind == ClaimKind::refute && claim.verdict != Verdict::undecided)
        remarks.emplace_back(claim.passed() ? "refuted, as claimed" : "FAILED: it was to be refuted");
    if (claim.engine == "sample") remarks.emplace_back("statistical");
    else if (claim.engine != "simplify") remarks.push_back("by " + claim.engine);
    const bool plain = claim.kind == ClaimKind::check || claim.kind == ClaimKind::show;
    return fmt::format("{}{}{}", plain ? "" : std::string(spelling(claim.kind)) + " ", claim.title(),
                       remarks.empty() ? "" : fmt::format(" ({})", fmt::join(remarks, "; ")));
}

std::string place_text(const ClaimResult& claim) {
    return fmt::format("{}:{}", claim.place.file, claim.place.line) +
           (claim.is_about_a_document() ? fmt::format(":{}", claim.place.column) : "");
}

std::string sides_text(const ClaimResult& claim) {
    return (claim.left ? claim.left->text : "") + (claim.right ? " " + claim.relation + " " + claim.right->text : "");
}

std::string_view verdict_text(const ClaimResult& claim) {
    if (claim.is_rejected && !claim.is_about_a_document()) return "changed";
    return claim.kind == ClaimKind::show && claim.verdict == Verdict::holds ? "shown" : spelling(claim.verdict);
}

std::vector<std::string> evidence_lines(const ClaimResult& claim) {
    std::vector<Row> chances;
    chances.reserve(claim.distribution.size());
    for (const Chance& chance : claim.distribution)
        chances.push_back({chance.value.text, "with probability " + chance.probability.text});
    std::vector<std::string> lines = aligned(chances, {true});
    for (const std::string& note : claim.notes) lines.push_back(printable(note));
    if (!claim.witness) return lines;
    if (claim.witness->probability) lines.push_back("it fails with probability " + claim.witness->probability->text);
    const Witness& witness = *claim.witness;
    const std::string path = witness.replay.empty()
                                 ? fmt::format(" begins with the draws [{}]", fmt::join(witness.draws, ", "))
                                 : ": " + witness.replay;
    lines.push_back(printable((witness.is_worst ? "the worst path" : "one such path") + path));
    return lines;
}

std::string text_report(const CaseResult& result, bool colour) {
    std::vector<Row> rows;
    rows.reserve(result.claims.size());
    for (const ClaimResult& claim : result.claims) {
        rows.push_back({std::string(verdict_text(claim)), place_text(claim), claim.left ? claim.left->text : "",
                        claim.relation, claim.right ? claim.right->text : "",
                        claim.ratio.empty() ? "" : "ratio " + claim.ratio, caption(claim)});
    }
    const std::vector<std::string> lines = aligned(rows, {false, false, true});
    std::string report;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        report += painted(rows[i][0], status_of(result.claims[i]), colour) + lines[i].substr(rows[i][0].size()) + "\n";
        for (const std::string& line : evidence_lines(result.claims[i])) report += "    " + line + "\n";
    }
    return report;
}

std::string text_summary(const Totals& totals, bool colour) {
    const std::size_t claims = totals.passed + totals.failed + totals.undecided;
    if (totals.are_numbers)
        return painted(fmt::format("{} number{}: {} confirmed, {} contradicted, {} unchecked", claims,
                                   claims == 1 ? "" : "s", claims - totals.contradicted - totals.unchecked,
                                   totals.contradicted, totals.unchecked),
                       totals.status(), colour) +
               "\n";
    std::string summary = fmt::format("{} {}: {} passed", claims, claims == 1 ? "claim" : "claims", totals.passed);
    if (totals.trusted > 0) summary += fmt::format(" ({} on trust)", totals.trusted);
    if (totals.failed > 0) summary += fmt::format(", {} failed", totals.failed);
    if (totals.undecided > 0) summary += fmt::format(", {} undecided", totals.undecided);
    if (totals.repeated + totals.not_repeated > 0)
        summary += fmt::format("; {} cross-checked{}", totals.repeated,
                               totals.not_repeated > 0 ? fmt::format(", {} not", totals.not_repeated) : "");
    if (totals.bad_files > 0)
        summary += fmt::format("; {} {} refused", totals.bad_files, totals.bad_files == 1 ? "file" : "files");
    return claims == 0 ? "" : painted(summary, totals.status(), colour) + "\n";
}

bool wants_colour() {
    const char* refusal = std::getenv("NO_COLOR");
    const char* terminal = std::getenv("TERM");
    return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0') &&
           (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace everypath::verify
