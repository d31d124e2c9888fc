#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/checking.hpp"
#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "language/overrides.hpp"
#include "language/parser.hpp"
#include "reports/json_report.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

/// In full, however long.
std::string exact_text(const Quantity& value) {
    if (!value.entries)
        return value.exact.empty() || value.text == "true" || value.text == "false" ? value.text : value.exact;
    std::vector<std::string> texts;
    for (const Quantity& entry : *value.entries)
        texts.push_back((entry.name.empty() ? "" : entry.name + " = ") + exact_text(entry));
    return fmt::format("{}{}{}", value.text.front(), fmt::join(texts, ", "), value.text.back());
}

}  // namespace

Status eval_command(const std::string& expression, const Options& options) {
    Module module;
    CaseResult result{"<expression>"};
    parse_evaluation(module, {result.file, expression});
    for (const std::string& assignment : options.settings.assignments)
        apply_setting(module, parse_setting(module, {"--set", assignment}));
    result.claims = check_module(module, options.settings);

    Totals totals;
    totals.add(result);
    const ClaimResult& shown = result.claims.back();
    if (!shown.left || !shown.left->complete) ++totals.undecided;
    if (options.format == Format::json) {
        print(json_report({result}));
        return totals.status();
    }
    print(text_report({result.file, {result.claims.begin(), result.claims.end() - 1}}, wants_colour()));
    if (shown.left && shown.distribution.empty())
        print((shown.where.empty() ? "" : "mean ") +
              (options.settings.digits ? shown.left->text : exact_text(*shown.left)) + "\n");
    for (const std::string& line : evidence_lines(shown)) print(line + "\n");
    if (shown.left && !shown.left->complete) print("everypath: not all the digits could be certified\n", stderr);
    return totals.status();
}

}  // namespace everypath::verify
