#include "claims/saved_values.hpp"
#include "commands/case_files.hpp"
#include "commands/files.hpp"
#include "commands/reporter.hpp"

namespace everypath::verify {

Status check_command(const std::vector<std::string>& paths, const Options& options) {
    std::error_code missing;
    // Only an earlier record may be replaced.
    if (std::filesystem::is_regular_file(options.save, missing) && !std::filesystem::is_empty(options.save))
        static_cast<void>(SavedValues(read_source(options.save)));
    std::optional<SavedValues> saved;
    if (!options.against.empty()) saved.emplace(read_source(options.against));

    Settings settings = options.settings;
    settings.gathers_values = saved || !options.save.empty();
    settings.gathers_runs = options.format == Format::html;
    Reporter reporter(options, paths);
    std::size_t compared = 0;
    for (const std::string& path : paths)
        check_path(path, settings, [&](CaseResult result) {
            if (saved) compared += saved->compare(result);
            reporter.add(std::move(result));
        });

    const Status status = reporter.finish();
    if (saved && compared == 0 && status != Status::bad_input)
        throw InputError(options.against,
                         "it holds no values for these cases; if they have moved, save the values again");
    if (options.save.empty() || !writes_files(options)) return status;
    const auto was_cut_short = [](const CaseResult& result) {
        return std::ranges::any_of(result.claims, [](const ClaimResult& claim) {
            return claim.verdict == Verdict::undecided && claim.values.empty() && claim.kind != ClaimKind::estimate &&
                   claim.kind != ClaimKind::assume;
        });
    };
    if (status == Status::bad_input || settings.budget.is_interrupted() ||
        std::ranges::any_of(reporter.results(), was_cut_short))
        throw InputError(options.save, "nothing was saved, since not every case was checked to its end");
    const std::string record = saved_values_text(reporter.results(), options.save);
    if (record.size() > max_file_bytes)
        throw InputError(options.save, "the values pass the size limit of 16 MiB; save fewer cases to each file");
    replace_file(options.save, record);
    return status;
}

}  // namespace everypath::verify
