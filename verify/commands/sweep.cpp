#include "commands/files.hpp"
#include "commands/output.hpp"
#include "commands/reporter.hpp"
#include "reports/json_report.hpp"
#include "reports/search_report.hpp"
#include "reports/sweep_report.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

std::string report_of(const Sweep& found, const Options& options) {
    switch (options.format) {
    case Format::json: return json_report(found);
    case Format::csv: return sweep_csv(found);
    case Format::html: return sweep_html(found);
    default: return sweep_text(found, options.output.empty() && wants_colour());
    }
}

}  // namespace

Status sweep_command(const std::string& path, const Exploration& exploration, const Options& options) {
    if (!writes_files(options)) return Status::passed;
    const Subject subject(read_source(path), options.settings, exploration.labels, Subject::Purpose::sweep);
    require_report_file(options.output, subject.files());
    const Sweep found = sweep(subject, read_ranges(subject, "--over", exploration.ranges));

    const auto undefined =
        std::ranges::find_if(found.points, [](const Sweep::Point& point) { return point.result.error.has_value(); });
    if (undefined != found.points.end())
        print(undefined->result.error->with_remark("at " + set_options(found.assignments(*undefined))).render(),
              stderr);
    const std::string pinned = found.pinned.empty() ? "" : pinned_text(found.pinned) + "\n";
    if (options.output.empty()) {
        print(report_of(found, options));
        if (options.format == Format::csv) print(pinned, stderr);
    } else {
        replace_file(options.output, report_of(found, options));
        print(pinned + sweep_summary(found));
    }
    return found.status();
}

}  // namespace everypath::verify
