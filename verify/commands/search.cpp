#include "commands/files.hpp"
#include "commands/output.hpp"
#include "commands/reporter.hpp"
#include "reports/json_report.hpp"
#include "reports/search_report.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

Status search_command(const std::string& path, const Exploration& exploration, const Options& options) {
    if (!writes_files(options)) return Status::passed;
    const Subject subject(read_source(path), options.settings, exploration.labels, Subject::Purpose::search);
    require_apart(options.output, subject.files());
    const Search found = search(subject, read_ranges(subject, "--in", exploration.ranges));

    // The report comes first, so that a file that cannot be written does not lose the counterexample.
    print(options.format == Format::json ? json_report(found) : search_text(found, wants_colour()));
    if (options.output.empty()) return found.status();
    if (found.counterexample) replace_file(options.output, found.kept_case);
    print(printable(options.output) +
              (found.counterexample ? " holds the counterexample as a case\n" : " was not written\n"),
          options.format == Format::json ? stderr : stdout);
    return found.status();
}

}  // namespace everypath::verify
