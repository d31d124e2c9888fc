// The subcommands. Each prints its report and returns the exit status.
#pragma once

#include "audit/printed_numbers.hpp"
#include "claims/result.hpp"
#include "claims/settings.hpp"

namespace everypath::verify {

enum class Format : std::uint8_t { text, json, junit, github, markdown, latex, html, csv };

struct Options {
    Settings settings;
    Format format = Format::text;
    /// Files; each is empty if it was not asked for.
    std::string output{}, save{}, against{};
};

Status check_command(const std::vector<std::string>& paths, const Options& options);
Status audit_command(const std::vector<std::string>& documents, const std::vector<std::string>& paths,
                     const ScanOptions& scan, bool require_all, const Options& options);
/// What `sweep` and `search` are to vary, and for which claims.
struct Exploration {
    std::vector<std::string> ranges, labels;
};

Status sweep_command(const std::string& path, const Exploration& exploration, const Options& options);
Status search_command(const std::string& path, const Exploration& exploration, const Options& options);
Status eval_command(const std::string& expression, const Options& options);
Status paths_command(const std::string& path, const std::vector<std::string>& expressions, const Options& options);

}  // namespace everypath::verify
