// A place in a document's plain text, which moves on over what it is asked to take.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace everypath::verify {

using Words = std::initializer_list<std::string_view>;

inline bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
inline bool is_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }
inline bool is_among(char byte, std::string_view bytes) { return bytes.contains(byte); }

struct Cursor {
    std::string_view text;
    std::size_t at = 0;

    /// A line ends on both sides of the text.
    char peek(std::size_t ahead = 0) const { return at + ahead < text.size() ? text[at + ahead] : '\n'; }
    char before(std::size_t offset) const { return offset > 0 ? text[offset - 1] : '\n'; }
    bool sees_fraction() const { return peek() == '.' && is_digit(peek(1)); }

    bool take(Words words) {
        const auto* const found = std::ranges::find_if(
            words, [&](std::string_view word) { return peek() == word[0] && text.substr(at).starts_with(word); });
        if (found != words.end()) at += found->size();
        return found != words.end();
    }

    bool take_blank() {
        return take({" ", "\t", "\n", "\r", "~", "$", "\\,", "\\;", "\\!", "\u00a0", "\u2009", "\u202f"});
    }

    /// Takes one of the words, after any blanks, or nothing at all.
    bool take_spaced(Words words) {
        const std::size_t start = at;
        while (take_blank()) continue;
        if (take(words)) return true;
        at = start;
        return false;
    }

    std::string take_digits() {
        std::string digits;
        while (is_digit(peek())) digits += text[at++];
        return digits;
    }

    void skip_to(std::string_view ends) { at = std::min(text.find_first_of(ends, at), text.size()); }
};

}  // namespace everypath::verify
