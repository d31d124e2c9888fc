#pragma once

#include <algorithm>

#include "language/lexer.hpp"

namespace everypath::verify {

/// The parser's place in a list of tokens.
class TokenStream {
public:
    explicit TokenStream(const Source& source) : tokens_(tokenise(source)) {}

    const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
    const Token& previous() const { return tokens_[at_ == 0 ? 0 : at_ - 1]; }

    const Token& take() {
        const Token& token = peek();
        if (token.kind != Token::Kind::end_of_file) ++at_;
        return token;
    }

    bool take_if(std::string_view word) {
        const bool found = peek().is(word);
        if (found) take();
        return found;
    }

    void skip_line_breaks() {
        while (peek().kind == Token::Kind::line_break) take();
    }

    /// From `first` through the last token taken.
    Span since(const Span& first) const { return first.through(previous().span); }

    /// Counts one level of nesting while it lives.
    class Nested {
    public:
        explicit Nested(TokenStream& stream) : stream_(stream) {
            // The parser takes two steps down for each bracket or block, and a few to begin.
            if (stream.nesting_ == 2 * max_nesting + 4) throw too_deep(stream.peek().span);
            ++stream.nesting_;
        }
        Nested(const Nested&) = delete;
        Nested& operator=(const Nested&) = delete;
        ~Nested() { --stream_.nesting_; }

    private:
        TokenStream& stream_;
    };

private:
    std::vector<Token> tokens_;
    std::size_t at_ = 0;
    std::size_t nesting_ = 0;
};

}  // namespace everypath::verify
