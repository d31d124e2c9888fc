#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "language/source.hpp"

namespace everypath::verify {

inline constexpr std::size_t max_nesting = 200;

inline InputError too_deep(const Span& span) {
    return {span, "this nests past the limit of 200 levels; give some parts names of their own"};
}

struct Token {
    enum class Kind : std::uint8_t { number, name, string, symbol, line_break, end_of_file };

    Kind kind = Kind::end_of_file;
    /// In canonical form: `≤` reads `<=`, `（` reads `(`, a name is in NFC, and a string has lost its quotes.
    std::string text;
    Span span;
    bool after_space = false;

    bool is(std::string_view word) const { return (kind == Kind::symbol || kind == Kind::name) && text == word; }
};

/// Ends with `end_of_file`. Line breaks inside brackets are left out.
std::vector<Token> tokenise(const Source& source);

}  // namespace everypath::verify
