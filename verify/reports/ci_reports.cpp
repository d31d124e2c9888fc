#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/escaping.hpp"
#include "reports/formats.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

std::string headline_of(const ClaimResult& claim) {
    return fmt::format("{}{}{}", verdict_text(claim), claim.left ? ": " : "", sides_text(claim));
}

std::string annotation(const char* level, const Place& place, const std::string& title,
                       std::vector<std::string> lines) {
    for (std::string& line : lines) line = github_text(line, false);
    const std::string where = place.line == 0 ? "" : fmt::format(",line={},col={}", place.line, place.column);
    return fmt::format("::{} file={}{},title={}::{}\n", level, github_text(place.file, true), where,
                       github_text(title, true), fmt::join(lines, "%0A"));
}

}  // namespace

std::string junit_report(const Results& results) {
    std::string report = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"everypath\">\n";
    for (const CaseResult& result : results) {
        Totals totals;
        totals.add(result);
        const std::string file = xml_text(result.file);
        report +=
            fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n", file,
                        result.claims.size() + totals.bad_files, totals.failed, totals.undecided + totals.bad_files);
        if (result.error)
            report += fmt::format(
                "    <testcase classname=\"{}\" name=\"reading\"><error message=\"line {}: {}\"/></testcase>\n", file,
                result.error->place.line, xml_text(result.error->what()));
        for (const ClaimResult& claim : result.claims) {
            std::string evidence;
            for (const std::string& line : evidence_lines(claim)) evidence += xml_text(line) + "\n";
            std::string body = fmt::format("<{0} message=\"{1}\">{2}</{0}>", claim.failed() ? "failure" : "error",
                                           xml_text(headline_of(claim)), evidence);
            if (claim.passed())
                body = fmt::format("{}<system-out>{}\n{}</system-out>",
                                   claim.verdict == Verdict::unchecked ? "<skipped/>" : "",
                                   xml_text(headline_of(claim)), evidence);
            report += fmt::format(
                "    <testcase classname=\"{0}\" name=\"line {1}: {2}\" file=\"{3}\" line=\"{1}\">{4}</testcase>\n",
                file, claim.place.line, xml_text(caption(claim)), xml_text(claim.place.file), body);
        }
        report += "  </testsuite>\n";
    }
    return report + "</testsuites>\n";
}

std::string github_report(const Results& results) {
    std::string report;
    for (const CaseResult& result : results) {
        if (result.error) report += annotation("error", result.error->place, "bad input", {result.error->what()});
        for (const ClaimResult& claim : result.claims) {
            if (status_of(claim) == Status::passed) continue;
            std::vector<std::string> lines = evidence_lines(claim);
            lines.insert(lines.begin(), {caption(claim), headline_of(claim)});
            report += annotation(claim.passed() ? "warning" : "error", claim.place, std::string(verdict_text(claim)),
                                 std::move(lines));
        }
    }
    return report;
}

std::string markdown_report(const Results& results) {
    std::string report = "| Verdict | Place | Claim | Values | Notes |\n|---|---|---|---|---|\n";
    for (const CaseResult& result : results) {
        if (result.error)
            report +=
                fmt::format("| **bad input** | {} | | | {} |\n",
                            markdown_text(fmt::format("{}:{}", result.error->place.file, result.error->place.line)),
                            markdown_text(result.error->what()));
        for (const ClaimResult& claim : result.claims)
            report += fmt::format("| {0}{1}{0} | {2} | {3} | {4} | {5} |\n", claim.passed() ? "" : "**",
                                  verdict_text(claim), markdown_text(place_text(claim)), markdown_text(caption(claim)),
                                  markdown_text(sides_text(claim)),
                                  markdown_text(fmt::format("{}", fmt::join(evidence_lines(claim), "; "))));
    }
    return report;
}

}  // namespace everypath::verify
