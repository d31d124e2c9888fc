#include "audit/plain_text.hpp"

#include <algorithm>
#include <array>

#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

using Spelling = std::pair<std::string_view, std::string_view>;

constexpr auto spellings = std::to_array<Spelling>({
    {"\u2212", "-"},
    {"\u2013", "-"},
    {"\u2010", "-"},
    {"\u2011", "-"},
    {"\uff0d", "-"},
    {"&minus;", "-"},
    {"\\textminus{}", "-"},
    {"\\textminus ", "-"},
    {"\\textminus", "-"},
    {"\uff0e", "."},
    {"\u22c5", "·"},
    {"&times;", "×"},
    {"&nbsp;", "\u00a0"},
    {"&thinsp;", "\u2009"},
    {"\u00ad", ""},
    {"\u200b", ""},
    {"\u2060", ""},
    {"\ufeff", ""},
});

/// How many bytes at the start of `rest` are one thing, and its plain spelling.
std::pair<std::size_t, std::string_view> next_of(std::string_view rest) {
    if (rest[0] > '\x1b' && rest[0] < '\x7f' && rest[0] != '&' && rest[0] != '\\') return {1, rest.substr(0, 1)};
    for (const auto& [written, meaning] : spellings)
        if (rest.starts_with(written)) return {written.size(), meaning};
    if (rest.starts_with("\x1b[")) {
        const std::size_t end = rest.find_first_not_of("0123456789;", 2);
        if (end != std::string_view::npos && rest[end] == 'm') return {end + 1, ""};
    }
    const Character next = first_character(rest);
    if (next.code < 0) return {1, {&PlainText::broken, 1}};
    if (next.code >= 0xff10 && next.code <= 0xff19)
        return {next.bytes, std::string_view("0123456789").substr(static_cast<std::size_t>(next.code - 0xff10), 1)};
    return {next.bytes, rest.substr(0, next.bytes)};
}

}  // namespace

PlainText::PlainText(std::string_view document) {
    for (std::size_t at = 0; at < document.size();) {
        const auto [length, meaning] = next_of(document.substr(at));
        text += meaning;
        origins.resize(text.size(), static_cast<std::uint32_t>(at));
        at += length;
    }
    origins.push_back(static_cast<std::uint32_t>(document.size()));
}

}  // namespace everypath::verify
