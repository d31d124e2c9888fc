#include "commands/reporter.hpp"

#include "commands/files.hpp"
#include "commands/output.hpp"
#include "everypath/engines/peers.hpp"

#include "reports/formats.hpp"
#include "reports/json_report.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

bool writes_files(const Options& options) {
    return options.settings.budget.peers == nullptr || options.settings.budget.peers->rank() == 0;
}

Reporter::Reporter(const Options& options, const std::vector<std::string>& inputs) : options_(options) {
    require_report_file(options.output, inputs);
    require_apart(options.output, {options.against, options.save});
}

void Reporter::add(CaseResult result) {
    if (result.error) print(result.error->render(), stderr);
    if (options_.format == Format::text && options_.output.empty()) print(text_report(result, wants_colour()));
    totals_.add(result);
    results_.push_back(std::move(result));
}

std::string Reporter::whole_report() const {
    switch (options_.format) {
    case Format::json: return json_report(results_);
    case Format::junit: return junit_report(results_);
    case Format::github: return github_report(results_) + text_summary(totals_, false);
    case Format::markdown: return markdown_report(results_) + "\n" + text_summary(totals_, false);
    case Format::latex: return latex_report(results_);
    case Format::html: return html_report(results_);
    default: break;
    }
    std::string report;
    for (const CaseResult& result : results_) report += text_report(result, false);
    return report + text_summary(totals_, false);
}

Status Reporter::finish() const {
    if (!options_.output.empty() && writes_files(options_)) replace_file(options_.output, whole_report());
    print(options_.output.empty() && options_.format != Format::text ? whole_report()
                                                                     : text_summary(totals_, wants_colour()));
    return totals_.status();
}

}  // namespace everypath::verify
