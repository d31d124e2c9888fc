// Makes a user's text stay text in each format.
#pragma once

#include <string>
#include <string_view>

namespace everypath::verify {

/// For XML and HTML, in text and in attributes.
std::string xml_text(std::string_view text);
std::string markdown_text(std::string_view text);
std::string latex_text(std::string_view text);
/// One quoted cell, which a spreadsheet takes for neither a formula, a number nor a date.
std::string csv_text(std::string_view text);
/// One word of a shell command.
std::string shell_word(std::string_view text);
/// For the message or a property of a GitHub workflow command.
std::string github_text(std::string_view text, bool is_property);

}  // namespace everypath::verify
