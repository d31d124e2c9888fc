#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace everypath::verify {

/// Throws InputError if writing `output` would replace one of the inputs.
void require_apart(const std::string& output, const std::vector<std::string>& inputs);
/// The same, and if it is named like a case: no report may replace one.
void require_report_file(const std::string& output, const std::vector<std::string>& inputs);

/// Afterwards the file is either as it was or whole. Throws InputError.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace everypath::verify
