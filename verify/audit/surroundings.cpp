#include "audit/surroundings.hpp"

namespace everypath::verify {

namespace {

/// The number after one of these is a name.
const Words name_words{"section",   "sections",  "sec.",        "§",          "chapter", "theorem",
                       "lemma",     "corollary", "proposition", "definition", "remark",  "example",
                       "exercise",  "equation",  "eq.",         "figure",     "fig.",    "table",
                       "algorithm", "version",   "python",      "ubuntu",     "arxiv",   "arxiv:",
                       "doi",       "doi:",      "定理",        "引理",       "版本",    "第"};

/// The offset after the last byte before this one that is none of these.
std::size_t back_over(const Cursor& cursor, std::size_t offset, std::string_view bytes) {
    for (std::size_t steps = 0; steps < 8 && offset > 0 && is_among(cursor.before(offset), bytes); ++steps) --offset;
    return offset;
}

/// The name of the LaTeX command that ends here, if one does.
std::string_view command_before(const Cursor& cursor, std::size_t offset) {
    std::size_t first = offset;
    while (first > 0 && offset - first < 24 && is_letter(cursor.before(first))) --first;
    return cursor.before(first) == '\\' ? cursor.text.substr(first, offset - first) : "";
}

bool follows_relation(const Cursor& cursor, std::size_t offset) {
    const Words relations{"approx", "le",    "leq",  "leqslant", "ge",         "geq",   "geqslant", "lesssim",
                          "gtrsim", "simeq", "sim",  "to",       "rightarrow", "ne",    "neq",      "equiv",
                          "in",     "times", "cdot", "pm",       "quad",       "qquad", "bf",       "it"};
    return std::ranges::contains(relations, command_before(cursor, offset));
}

}  // namespace

std::size_t start_with_sign(const Cursor& cursor, std::size_t start) {
    const std::size_t after_sign = back_over(cursor, start, "${} ");
    if (cursor.before(after_sign) != '-') return start;
    const std::size_t sign = after_sign - 1;
    if (cursor.text.substr(after_sign, start - after_sign).contains(' ')) {
        const std::size_t lead = back_over(cursor, sign, " ");
        const bool opens = is_among(cursor.before(lead), "=(<>&") || follows_relation(cursor, lead) ||
                           (cursor.before(sign) == '$' && is_among(cursor.before(sign - 1), " \n&("));
        return opens ? sign : start;
    }
    const char previous = cursor.before(back_over(cursor, sign, "${"));
    const bool is_greek = sign > 1 && is_among(cursor.before(sign - 1), "\xce\xcf");
    const bool follows_term = (is_digit(previous) && cursor.before(sign) != '{') ||
                              is_among(cursor.before(sign), ")]}-") || is_greek ||
                              (is_letter(cursor.before(sign)) && !follows_relation(cursor, sign));
    return follows_term ? start : sign;
}

bool is_name(const Cursor& cursor, std::size_t start, const std::string& whole, const std::string& fraction,
             bool is_latex) {
    // In Markdown, an underscore that follows no name is emphasis.
    const char joined = cursor.before(back_over(cursor, start, "_"));
    if (is_letter(cursor.before(start)) ? command_before(cursor, start).empty()
                                        : cursor.before(start) == '_' && (is_letter(joined) || is_digit(joined) ||
                                                                          is_among(joined, ")}") || is_latex))
        return true;
    if (cursor.sees_fraction()) return true;
    const bool is_doi = whole == "10" && fraction.size() >= 4 && cursor.peek() == '/';
    const bool is_month = whole.size() == 4 && (whole.starts_with("19") || whole.starts_with("20")) &&
                          fraction.size() == 2 && fraction >= "01" && fraction <= "12";
    if (is_doi || is_month || (cursor.peek() == 'v' && is_digit(cursor.peek(1)))) return true;
    const std::size_t reach = std::min<std::size_t>(start, 24);
    std::string lead(cursor.text.substr(start - reach, reach));
    std::ranges::transform(lead, lead.begin(), [](unsigned char letter) { return std::tolower(letter); });
    lead.erase(lead.find_last_not_of(" ~(") + 1);
    if (whole.size() == 4 && fraction.size() <= 5 && (lead.contains("arxiv") || lead.ends_with("abs/"))) return true;
    const bool is_heading = lead.ends_with('#') && fraction.size() <= 2;
    return is_heading || (fraction.size() <= 3 && std::ranges::any_of(name_words, [&](std::string_view word) {
                              return lead.ends_with(word) &&
                                     (lead.size() == word.size() || !is_letter(lead[lead.size() - word.size() - 1]));
                          }));
}

}  // namespace everypath::verify
