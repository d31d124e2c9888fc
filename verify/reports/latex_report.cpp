#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "reports/escaping.hpp"
#include "reports/formats.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

/// Only such a label can be a macro's name without being read as code.
bool is_plain(const std::string& label) {
    return !label.empty() && std::ranges::all_of(label, [](unsigned char byte) {
        return std::isalnum(byte) != 0 || std::string_view(" -.:").contains(static_cast<char>(byte));
    });
}

/// Empty unless the claim passes and its left side is one number with certified digits.
std::string macro_digits(const ClaimResult& claim) {
    if (!claim.passed() || claim.verdict != Verdict::holds || claim.kind == ClaimKind::assume || !claim.left) return "";
    const std::string& text = claim.left->text;
    if (claim.left->entries || claim.left->lower.empty() ||
        text.find_first_not_of("0123456789.-+e/") != std::string::npos)
        return "";
    // The sides of a claim about many paths, passes or entries are only the closest of them.
    if (!claim.where.empty() && claim.where != "the mean") return "";
    const std::size_t mark = text.find('e');
    return mark == std::string::npos
               ? text
               : fmt::format("{}\\times10^{{{}}}", text.substr(0, mark), std::stol(text.substr(mark + 1)));
}

}  // namespace

std::string latex_report(const Results& results) {
    std::string rows;
    std::map<std::string, std::string> macros;
    for (const CaseResult& result : results) {
        if (result.error) rows += fmt::format("bad input & {} & \\\\\n", latex_text(result.file));
        for (const ClaimResult& claim : result.claims) {
            rows += fmt::format("{} & {} & {} \\\\\n", verdict_text(claim), latex_text(caption(claim)),
                                latex_text(sides_text(claim)));
            if (!is_plain(claim.label)) continue;
            // A label with two values names neither.
            const std::string digits = macro_digits(claim);
            if (const auto [place, is_new] = macros.emplace(claim.label, digits); !is_new && place->second != digits)
                place->second.clear();
        }
    }
    std::string report =
        R"(% Written by everypath. \everypath{LABEL} is a claim's certified value, and \everypathtable lists the verdicts.
\providecommand{\everypath}[1]{\ifcsname everypath:\detokenize{#1}\endcsname\csname everypath:\detokenize{#1}\endcsname
  \else\PackageError{everypath}{No certified value is labelled \detokenize{#1}}{}\fi}
)";
    for (const auto& [label, digits] : macros)
        if (!digits.empty())
            report += fmt::format(
                "\\expandafter\\def\\csname everypath:\\detokenize{{{}}}\\endcsname{{\\ensuremath{{{}}}}}\n", label,
                digits);
    return report +
           "\\def\\everypathtable{\\begin{tabular}{lp{0.42\\linewidth}p{0.36\\linewidth}}\nVerdict & Claim & Values "
           "\\\\\n\\hline\n" +
           rows + "\\end{tabular}}\n";
}

}  // namespace everypath::verify
