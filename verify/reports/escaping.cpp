#include "reports/escaping.hpp"

#include <map>

#include "language/source.hpp"
#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

using Replacements = std::map<char32_t, std::string_view>;

std::string replaced(std::string_view text, const Replacements& replacements) {
    std::string result;
    for (const char32_t code : characters_of(printable(text))) {
        const auto found = replacements.find(code);
        result += found == replacements.end() ? to_utf8(code) : std::string(found->second);
    }
    return result;
}

}  // namespace

std::string xml_text(std::string_view text) {
    static const Replacements replacements{{'&', "&amp;"},  {'<', "&lt;"}, {'>', "&gt;"}, {'"', "&quot;"},
                                           {'\'', "&#39;"}, {0xfffe, "?"}, {0xffff, "?"}};
    return replaced(text, replacements);
}

std::string markdown_text(std::string_view text) {
    std::string result;
    for (const char byte : printable(text)) {
        if (std::string_view("\\`*_[]<>|&~$!#@:").contains(byte)) result += '\\';
        result += byte;
    }
    return result;
}

std::string latex_text(std::string_view text) {
    static const Replacements replacements{{'\\', "\\textbackslash{}"},
                                           {'{', "\\{"},
                                           {'}', "\\}"},
                                           {'$', "\\$"},
                                           {'&', "\\&"},
                                           {'#', "\\#"},
                                           {'%', "\\%"},
                                           {'_', "\\_"},
                                           {'^', "\\textasciicircum{}"},
                                           {'~', "\\textasciitilde{}"},
                                           {'<', "\\textless{}"},
                                           {'>', "\\textgreater{}"},
                                           {'|', "\\textbar{}"},
                                           {'[', "{[}"},
                                           {']', "{]}"},
                                           {'*', "{*}"},
                                           {U'≈', "$\\approx$"},
                                           {U'≤', "$\\le$"},
                                           {U'≥', "$\\ge$"},
                                           {U'≠', "$\\ne$"},
                                           {U'−', "$-$"}};
    return replaced(text, replacements);
}

std::string csv_text(std::string_view text) {
    if (text.empty()) return "";
    const auto first = utf8proc_category(static_cast<int>(characters_of(text)[0]));
    const bool starts_as_text = (first >= UTF8PROC_CATEGORY_LU && first <= UTF8PROC_CATEGORY_LO) || text[0] == '[' ||
                                text[0] == '<' || text[0] == '>';
    return (starts_as_text ? "\"" : "\"'") + replaced(text, {{'"', "\"\""}}) + "\"";
}

std::string shell_word(std::string_view text) { return "'" + replaced(text, {{'\'', "'\\''"}}) + "'"; }

std::string github_text(std::string_view text, bool is_property) {
    return is_property ? replaced(text, {{'%', "%25"}, {':', "%3A"}, {',', "%2C"}}) : replaced(text, {{'%', "%25"}});
}

}  // namespace everypath::verify
