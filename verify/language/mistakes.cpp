#include "language/mistakes.hpp"

#include <fmt/format.h>

#include <array>
#include <map>
#include <numeric>

#include "language/expression_parser.hpp"
#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

using Kind = Token::Kind;

bool is_digits(const Token& token) {
    return token.kind == Kind::number && token.text.find_first_not_of("0123456789") == std::string::npos;
}

/// Digits, a comma and digits, with no space.
bool is_comma_number(const Token& before, const Token& comma, const Token& after) {
    return is_digits(before) && comma.is(",") && after.kind == Kind::number && !comma.after_space && !after.after_space;
}

InputError comma_number(const Token& before, const Token& after) {
    const bool thousands = before.text != "0" && after.text.substr(0, after.text.find('.')).size() == 3;
    const std::string joined = thousands ? fmt::format(" or {}{}", before.text, after.text) : "";
    const std::string decimal =
        is_digits(after) ? fmt::format("{}.{}{}", before.text, after.text, joined) : before.text + after.text;
    return {
        before.span.through(after.span),
        fmt::format("a number has no comma; write {}, or put a space after a comma that parts two numbers", decimal)};
}

bool starts_value(const Token& token) {
    return token.kind == Kind::number || (token.kind == Kind::name && !is_keyword(token)) || token.is("(") ||
           token.is("[");
}

bool ends_value(const Token& token) {
    return token.kind == Kind::number || (token.kind == Kind::name && !is_keyword(token)) || token.is(")") ||
           token.is("]");
}

/// Edits, with a swap of neighbours as one.
std::size_t distance(const std::u32string& a, const std::u32string& b) {
    std::vector rows(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
    std::iota(rows[0].begin(), rows[0].end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        rows[i][0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            rows[i][j] =
                std::min({rows[i - 1][j] + 1, rows[i][j - 1] + 1, rows[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                rows[i][j] = std::min(rows[i][j], rows[i - 2][j - 2] + 1);
        }
    }
    return rows.back().back();
}

std::u32string folded(const std::string& text) {
    std::u32string result = characters_of(text).substr(0, 64);
    for (char32_t& code : result) code = static_cast<char32_t>(utf8proc_tolower(static_cast<int>(code)));
    return result;
}

}  // namespace

InputError unexpected_token(const TokenStream& tokens, std::string_view expected) {
    const Token& token = tokens.peek();
    const Token& before = tokens.previous();
    if (is_comma_number(before, token, tokens.peek(1))) return comma_number(before, tokens.peek(1));
    if (token.kind == Kind::line_break || token.kind == Kind::end_of_file)
        return {before.span, fmt::format("the line ends too soon; add {} after this", expected)};
    if (token.is("=")) return {token.span, "= assigns; write == to compare"};
    if (token.is("|"))
        return {token.span, "write abs(x) for a magnitude; | belongs only in a query, as in E[X | past]"};
    if (token.is("...")) return {token.span, "... belongs only after the digits on the right of ≈"};
    if (token.is(";") && expected == ",")
        return {token.span, "part entries with commas; a matrix is written [[1, 2], [3, 4]]"};
    if (token.kind == Kind::string)
        return {token.span, "a label goes right after the claim's keyword, as in check \"label\" x <= 1"};
    if (is_digits(before) && token.kind == Kind::number && token.text.substr(0, token.text.find('.')).size() == 3 &&
        expected != "a value" && &before != &token)
        return {before.span.through(token.span),
                fmt::format("a number has no spaces; write {}{}, or put a comma between two numbers", before.text,
                            token.text)};
    if (before.is("const") || before.is("let") || before.is("var"))
        return {before.span, "remove this; an assignment needs no keyword"};
    if (before.is("lambda") && token.kind == Kind::name && tokens.peek(1).is(":"))
        return {before.span, "write x -> ... for a function"};
    if (ends_value(before) && starts_value(token) && &before != &token && expected != "a value")
        return {token.span,
                fmt::format("something is missing before this; write {0} * {1} for a product{2}", before.text,
                            token.text, expected == "," ? ", or part entries with a comma" : "")};
    return {token.span, fmt::format("expected {} here, not {}", expected, token.span.text())};
}

InputError not_printed_digits(const Span& span) {
    return {
        span,
        "the right side of ≈ is printed digits, such as 0.333; to compare two values write ==, or abs(a - b) <= 1e-9"};
}

void refuse_after_printed_number(const TokenStream& tokens) {
    for (const char* sign : {"+", "-", "*", "/", "^", ".*", "./", ".^", ":"})
        if (tokens.peek().is(sign)) throw not_printed_digits(tokens.peek().span);
}

void refuse_block_colon(const TokenStream& tokens) {
    if (tokens.peek(1).kind == Kind::line_break || tokens.peek(1).kind == Kind::end_of_file)
        throw InputError(tokens.peek().span,
                         "remove this colon: a block runs to its end, and a range stays on one line");
}

void refuse_commas_within_numbers(const TokenStream& tokens) {
    std::size_t pairs = 0;
    std::size_t first_pair = 0;
    bool only_pairs = true;
    // Only the plain numbers that the bracket starts with are looked at, so nested brackets are not read twice.
    for (std::size_t at = 1;; at += 2) {
        if (tokens.peek(at).is("-")) ++at;
        if (tokens.peek(at).kind != Kind::number) return;
        const bool pair = is_comma_number(tokens.peek(at), tokens.peek(at + 1), tokens.peek(at + 2));
        const Token& after = tokens.peek(at + 2);
        if (pair && after.text.size() > 1 && after.text[0] == '0' && after.text[1] != '.')
            throw comma_number(tokens.peek(at), after);
        if (pair && is_digits(after) && (!tokens.peek(at + 3).is(",") || tokens.peek(at + 4).after_space)) {
            if (pairs++ == 0) first_pair = at;
            at += 2;
        } else {
            only_pairs = false;
        }
        if (tokens.peek(at + 1).is(",")) continue;
        if (only_pairs && pairs > 1) throw comma_number(tokens.peek(first_pair), tokens.peek(first_pair + 2));
        return;
    }
}

std::string suggestion(const std::string& written, const std::vector<std::string>& candidates) {
    const std::u32string word = folded(written);
    const std::string* best = nullptr;
    std::size_t least = (word.size() + 1) / 3 + 1;
    for (const std::string& candidate : candidates) {
        const std::u32string other = folded(candidate);
        const bool abbreviates =
            std::min(word.size(), other.size()) >= 3 && (word.starts_with(other) || other.starts_with(word));
        const std::size_t edits = std::min(distance(word, other), abbreviates ? (word.size() + 1) / 3 : SIZE_MAX);
        if (edits < least) {
            least = edits;
            best = &candidate;
        }
    }
    return best == nullptr ? "" : "; did you mean " + *best + "?";
}

std::string advice_on_unknown_name(const std::string& written, const std::vector<std::string>& candidates) {
    static const std::map<std::string, std::string> elsewhere{
        {"E", "E[X]"},
        {"Var", "Var[X]"},
        {"Pr", "Pr[C]"},
        {"P", "Pr[C]"},
        {"Prob", "Pr[C]"},
        {"Max", "Max[X] over paths, or max"},
        {"Min", "Min[X] over paths, or min"},
        {"past", "past only after | in a query, as in E[X | past]"},
        {"ln", "log"},
        {"log2", "log(x) / log(2)"},
        {"log10", "log(x) / log(10)"},
        {"e", "exp(1)"},
        {"len", "length"},
        {"maximum", "max"},
        {"minimum", "min"},
        {"range", "1:n"},
        {"rand", "a draw such as choose(values)"},
        {"ones", "fill(1, n)"},
        {"print", "show X"},
        {"println", "show X"},
        {"True", "true"},
        {"False", "false"},
        {"round", "floor(x + 1/2)"}};
    if (const auto known = elsewhere.find(written); known != elsewhere.end()) return "; write " + known->second;
    const std::string close = suggestion(written, candidates);
    return close.empty() ? fmt::format("; give it a value first, as in {} = 1", written) : close;
}

}  // namespace everypath::verify
