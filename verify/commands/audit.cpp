#include <deque>
#include <set>

#include "audit/latex_inputs.hpp"
#include "audit/ledger.hpp"
#include "claims/checking.hpp"
#include "commands/case_files.hpp"
#include "commands/files.hpp"
#include "commands/output.hpp"
#include "commands/reporter.hpp"
#include "language/markdown.hpp"

namespace everypath::verify {

namespace fs = std::filesystem;

Status audit_command(const std::vector<std::string>& documents, const std::vector<std::string>& paths,
                     const ScanOptions& scan, bool require_all, const Options& options) {
    Reporter reporter(options, documents);
    Settings settings = options.settings;
    settings.gathers_values = true;
    std::vector<CaseResult> cases;
    const auto take = [&](CaseResult result) {
        if (result.error) reporter.add(std::move(result));
        else cases.push_back(std::move(result));
    };

    ScanOptions grouping = scan;
    grouping.groups_by_any_space = true;
    std::vector<std::tuple<std::string, std::vector<Printed>, std::vector<Printed>>> scanned;
    std::set<fs::path> seen;
    const auto is_new = [&](const fs::path& file) {
        std::error_code missing;
        return seen.insert(fs::weakly_canonical(file, missing)).second;
    };
    for (const std::string& main : documents) {
        for (std::deque<fs::path> waiting{main}; !waiting.empty(); waiting.pop_front()) {
            const fs::path path = waiting.front();
            if (!is_new(path)) continue;
            require_apart(options.output, {path});
            try {
                if (has_extension(path, {".pdf", ".docx", ".odt"}))
                    throw InputError(
                        path, "this is not plain text; audit its LaTeX or Markdown source, or export it as UTF-8 text");
                const Source document = read_source(path);
                if (path != main && document.text().starts_with("% Written by everypath.")) continue;
                scanned.emplace_back(document.name(), printed_numbers(document, scan),
                                     printed_numbers(document, grouping));
                if (is_markdown(path)) take(check_case(document, settings));
                if (has_extension(path, {".tex", ".ltx"}))
                    std::ranges::move(latex_inputs(document, fs::path(main).parent_path()),
                                      std::back_inserter(waiting));
            } catch (const InputError& error) {
                take({error.place.file, {}, error});
            }
        }
    }
    for (const std::string& path : paths) check_path(path, settings, take);
    if (paths.empty() && reporter.results().empty() &&
        std::ranges::all_of(cases, [](const CaseResult& each) { return each.claims.empty(); }))
        throw InputError(documents[0], "there are no cases to audit it with; name some with --with PATH");

    Ledger ledger(cases);
    for (const auto& [name, numbers, grouped] : scanned) {
        CaseResult result{name, ledger.judge_all(numbers, grouped)};
        for (ClaimResult& judged : result.claims)
            judged.is_rejected = require_all && judged.verdict == Verdict::unchecked;
        if (result.claims.empty() && std::ranges::contains(documents, name))
            print(printable(name) + ": it prints no numbers with enough digits to audit\n", stderr);
        reporter.add(std::move(result));
    }
    const Status status = reporter.finish();
    return status == Status::passed && settings.budget.is_interrupted() ? Status::undecided : status;
}

}  // namespace everypath::verify
