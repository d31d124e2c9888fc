#include "language/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

using Kind = Token::Kind;

/// A term takes at most a few tokens.
constexpr std::size_t max_tokens = 5'000'000;
constexpr std::size_t max_literal_digits = 1'000'001;

struct Spelling {
    std::u32string_view written;
    std::string_view meaning;
};

/// Longer spellings come first.
constexpr auto symbols = std::to_array<Spelling>({
    {U"...", "..."}, {U".<=", ".<="}, {U".>=", ".>="}, {U".==", ".=="}, {U".!=", ".!="}, {U".**", ".^"}, {U".≤", ".<="},
    {U".≥", ".>="},  {U".≠", ".!="},  {U".<", ".<"},   {U".>", ".>"},   {U".*", ".*"},   {U"./", "./"},  {U".^", ".^"},
    {U".+", "+"},    {U".-", "-"},    {U"**", "^"},    {U"->", "->"},   {U"<=", "<="},   {U">=", ">="},  {U"==", "=="},
    {U"!=", "!="},   {U"+=", "+="},   {U"-=", "-="},   {U"*=", "*="},   {U"/=", "/="},   {U"≤", "<="},   {U"≥", ">="},
    {U"≠", "!="},    {U"≈", "≈"},     {U"…", "..."},   {U"→", "->"},    {U"↦", "->"},    {U"∈", "in"},
});
constexpr std::u32string_view single_symbols = U"+-*/^<>=()[],;:.|";

/// Forms from other languages and from print, with what to write instead.
constexpr auto refusals = std::to_array<Spelling>({
    {U"~=", "~= has two meanings; write ≈ (or rounds_to) for printed digits, or != for unequal"},
    {U".*=", "write x = x .* y"},
    {U"./=", "write x = x ./ y"},
    {U"^=", "write x = x^n"},
    {U"=<", "write <="},
    {U"=>", "write >= to compare, or -> for a function"},
    {U"<>", "write != for unequal"},
    {U"&", "write and"},
    {U"∧", "write and"},
    {U"||", "write or for either condition, or norm(x) for a length"},
    {U"∨", "write or"},
    {U"¬", "write not"},
    {U"//", "write / for a fraction, floor(a / b) to round down, or # for a comment"},
    {U"%", "write mod(a, b) for a remainder, a / 100 for a percentage, or # for a comment"},
    {U"√", "write sqrt(x)"},
    {U"‖", "write norm(x)"},
    {U"∑", "write sum(f(i) for i in 1:n)"},
    {U"∇", "write grad(f, x)"},
    {U"'", "write transpose(A) or dot(x, y); a label takes double quotes"},
    {U"{", "write ( ) for grouping and [ ] for lists"},
    {U"\x1b", "this is a terminal's colour code; remove it"},
    {U"?", "write ifelse(condition, a, b)"},
    {U"±", "write two claims, or a range such as 1 <= x <= 2"},
    {U"\\", "there is no backslash; a line goes on after an operator or inside brackets"},
});

/// Maps the look-alikes that keyboards and word processors produce onto one character.
char32_t canonical(char32_t code) {
    if (code >= U'！' && code <= U'～') return code - U'！' + U'!';
    for (const auto& [written, meaning] : {std::pair(U"−–‐‑", U'-'),
                                           {U"×·⋅∗", U'*'},
                                           {U"÷∕", U'/'},
                                           {U"⩽≦", U'≤'},
                                           {U"⩾≧", U'≥'},
                                           {U"“”„", U'"'},
                                           {U"‘’", U'\''},
                                           {U"【", U'['},
                                           {U"】", U']'},
                                           {U"∣", U'|'},
                                           {U"µ", U'μ'}})
        if (std::u32string_view(written).contains(code)) return meaning;
    return code;
}

utf8proc_category_t category(char32_t code) { return utf8proc_category(static_cast<int>(code)); }
int decomposition(char32_t code) { return utf8proc_get_property(static_cast<int>(code))->decomp_type; }

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
bool is_superscript(char32_t code) { return decomposition(code) == UTF8PROC_DECOMP_TYPE_SUPER; }
bool is_blank(char32_t code) {
    return code == '\t' || code == '\f' || category(code) == UTF8PROC_CATEGORY_ZS || code == U'\u200B' ||
           code == U'\uFEFF';
}
bool starts_name(char32_t code) {
    return code == '_' ||
           (category(code) >= UTF8PROC_CATEGORY_LU && category(code) <= UTF8PROC_CATEGORY_LO && !is_superscript(code));
}
bool continues_name(char32_t code) {
    const bool subscript = decomposition(code) == UTF8PROC_DECOMP_TYPE_SUB && category(code) == UTF8PROC_CATEGORY_NO;
    return starts_name(code) || is_digit(code) || subscript || code == U'′' || category(code) == UTF8PROC_CATEGORY_MN ||
           category(code) == UTF8PROC_CATEGORY_MC;
}

class Lexer {
public:
    explicit Lexer(const Source& source) : source_(source) {}

    std::vector<Token> run() {
        while (at_ < source_.text().size()) {
            start_ = at_;
            const char32_t code = peek();
            if (code == '#') comment();
            else if (is_blank(code)) take();
            else if (code == '\n' || code == '\r') line_break();
            else if (is_digit(code) || (code == '.' && is_digit(peek(1)))) number();
            else if (starts_name(code)) name();
            else if (code == '"') string();
            else symbol();
        }
        if (!open_.empty())
            throw InputError(open_.back().span, fmt::format("this {} is never closed; add {}", open_.back().text,
                                                            closer_of(open_.back())));
        const std::size_t end = tokens_.empty() ? 0 : tokens_.back().span.end;
        tokens_.push_back({Kind::end_of_file, "", {&source_, end, end}, true});
        return std::move(tokens_);
    }

private:
    static std::string closer_of(const Token& opener) { return opener.is("(") ? ")" : "]"; }

    Character character_at(std::size_t offset) const {
        return first_character(std::string_view(source_.text()).substr(offset));
    }

    char32_t peek(std::size_t ahead = 0) const {
        std::size_t offset = at_;
        for (; ahead > 0; --ahead) offset += character_at(offset).bytes;
        const int code = character_at(offset).code;
        if (code < 0 && offset == at_)
            throw InputError({&source_, offset, offset + 1}, "this byte is not UTF-8; save the file as UTF-8");
        return code < 128 ? static_cast<char32_t>(std::max(code, 0)) : canonical(static_cast<char32_t>(code));
    }

    char32_t take() {
        const char32_t code = peek();
        at_ += character_at(at_).bytes;
        return code;
    }

    bool take_if(std::u32string_view word) {
        for (std::size_t i = 0; i < word.size(); ++i)
            if (peek(i) != word[i]) return false;
        for (std::size_t i = 0; i < word.size(); ++i) take();
        return true;
    }

    Span span() const { return {&source_, start_, at_}; }

    void emit(Kind kind, std::string text) {
        if (tokens_.size() == max_tokens)
            throw InputError(span(), "the case passes the size limit of two million terms; split it");
        tokens_.push_back({kind, std::move(text), span(), tokens_.empty() || tokens_.back().span.end != start_});
    }

    void line_break() {
        take();
        if (open_.empty() && (tokens_.empty() || tokens_.back().kind != Kind::line_break)) emit(Kind::line_break, "");
    }

    /// It runs to the end of the line, so what its writer took to end it sooner or later is refused.
    void comment() {
        const std::string_view rest = std::string_view(source_.text()).substr(at_);
        const std::string_view line = rest.substr(0, rest.find_first_of("\r\n"));
        const auto has_code_after = [&](std::size_t end) {
            const std::size_t next = line.find_first_not_of(" \t", end);
            return next != std::string_view::npos && line[next] != '#';
        };
        if (line.starts_with("#=") && !line.starts_with("#==") && last_block_end_ > at_ + 2 &&
            last_block_end_ != std::string::npos &&
            (rest.find("=#", 2) > line.size() || has_code_after(rest.find("=#", 2) + 2)))
            throw InputError({&source_, at_, at_ + 2},
                             "there are no #= =# comments; start each line of a comment with # and a space");
        for (const std::string_view separator : {"\v", "\f", "\u0085", "\u2028", "\u2029"})
            if (const std::size_t found = line.find(separator);
                found != std::string_view::npos && has_code_after(found + separator.size()))
                throw InputError(
                    {&source_, at_ + found, at_ + found + separator.size()},
                    "this is a word processor's line break, which does not end a comment; replace it with a plain one");
        at_ += line.size();
    }

    void take_digits(std::string& text) {
        while (is_digit(peek()) || (peek() == '_' && is_digit(peek(1))))
            if (const char32_t code = take(); code != '_') text += static_cast<char>(code);
    }

    void number() {
        std::string text;
        take_digits(text);
        // In 2.^x and 2... the point belongs to what follows.
        if (peek() == '.' && !std::u32string_view(U".*/^<>=!≤≥≠×").contains(peek(1))) {
            text += static_cast<char>(take());
            take_digits(text);
        }
        if ((peek() == 'e' || peek() == 'E') && is_digit(peek(peek(1) == '+' || peek(1) == '-' ? 2 : 1))) {
            text += static_cast<char>(take());
            if (!is_digit(peek())) text += static_cast<char>(take());
            take_digits(text);
        }
        if (starts_name(peek())) refuse_product(text);
        if (text.size() > max_literal_digits)
            throw InputError(span(), "this number passes the size limit of a million digits");
        refuse_printed_forms(text);
        emit(Kind::number, std::move(text));
    }

    /// In print, 0·5 is a half, and 1.5×10−3 is what is left of a raised exponent.
    void refuse_printed_forms(const std::string& number) {
        const std::string_view rest = std::string_view(source_.text()).substr(at_);
        if (rest.starts_with("·") && is_digit(peek(1)) && !number.contains('.') &&
            !(peek(1) == '1' && peek(2) == '0' && peek(3) == '^'))
            throw InputError(span(), "this can be read in two ways; write . for a decimal point, or * for a product");
        if (number == "10" && peek() == '-' && is_digit(peek(1)) && tokens_.size() > 1 && tokens_.back().is("*") &&
            tokens_.back().span.text().size() > 1 && tokens_[tokens_.size() - 2].kind == Kind::number)
            throw InputError(span(),
                             "this can be read in two ways; write 10^-n for a power, or put spaces around the minus");
    }

    [[noreturn]] void refuse_product(const std::string& number) {
        std::string factor;
        while (continues_name(peek())) factor += to_utf8(take());
        if (tokens_.size() < 2 || !tokens_.back().is("/"))
            throw InputError(span(), fmt::format("a product needs its sign; write {}*{}", number, factor));
        const std::string& before = tokens_[tokens_.size() - 2].text;
        const std::string top = before == ")" || before == "]" ? "(...)" : before;
        throw InputError(span(), fmt::format("this can be read in two ways; write {0}/({1}*{2}) or {3}{2}/{1}", top,
                                             number, factor, top == "1" ? "" : top + "*"));
    }

    void name() {
        std::string text;
        while (continues_name(peek())) text += to_utf8(take());
        const bool ascii = std::ranges::all_of(text, [](char byte) { return static_cast<unsigned char>(byte) < 128; });
        emit(Kind::name, ascii ? text : normalised(utf8proc_NFC, text));
    }

    void string() {
        const bool curly = source_.text()[at_] != '"';
        take();
        std::string text;
        // Inside straight quotes, curly ones are text.
        while (curly ? peek() != '"' : source_.text()[at_] != '"') {
            if (peek() == '\n' || peek() == '\r' || at_ == source_.text().size())
                throw InputError(span(), "this label is never closed; add \"");
            if (source_.text()[at_] == '\\' && (peek(1) == '"' || peek(1) == '\\')) take();
            const std::size_t first = at_;
            take();
            text += source_.text().substr(first, at_ - first);
        }
        take();
        emit(Kind::string, std::move(text));
    }

    void symbol() {
        for (const Spelling& spelling : refusals)
            if (take_if(spelling.written)) throw InputError(span(), std::string(spelling.meaning));
        for (const Spelling& spelling : symbols)
            if (take_if(spelling.written)) return emit(Kind::symbol, std::string(spelling.meaning));
        const char32_t code = take();
        if (is_superscript(code)) refuse_superscript();
        if (code == '!') throw InputError(span(), "write not for negation, or prod(1:n) for a factorial");
        if (!single_symbols.contains(code))
            throw InputError(
                span(),
                fmt::format("the character {} (U+{:04X}) has no meaning here; remove it, or start a comment with #",
                            span().text(), static_cast<unsigned>(code)));
        emit(Kind::symbol, to_utf8(code));
        match_bracket();
    }

    [[noreturn]] void refuse_superscript() {
        while (is_superscript(peek())) take();
        const std::string base = tokens_.empty() || tokens_.back().kind == Kind::symbol ? "(...)" : tokens_.back().text;
        const std::string exponent = normalised(utf8proc_NFKC, std::string(span().text()));
        throw InputError(span(), exponent == "T" ? fmt::format("write transpose({0}), or {0}^T for a power", base)
                                                 : fmt::format("a raised character is not a power here; write {}^{}",
                                                               base, exponent));
    }

    void match_bracket() {
        const Token& token = tokens_.back();
        if (token.is("(") || token.is("[")) open_.push_back(token);
        if (open_.size() > max_nesting) throw too_deep(token.span);
        if (!token.is(")") && !token.is("]")) return;
        if (open_.empty())
            throw InputError(
                token.span,
                fmt::format("this {} closes nothing; remove it, or add the bracket that opens it", token.text));
        if (token.text != closer_of(open_.back()))
            throw InputError(open_.back().span, fmt::format("this {} is closed by {}; close it with {}",
                                                            open_.back().text, token.text, closer_of(open_.back())));
        open_.pop_back();
    }

    const Source& source_;
    std::size_t last_block_end_ = source_.text().rfind("=#");
    std::size_t start_ = 0;
    std::size_t at_ = 0;
    std::vector<Token> tokens_;
    std::vector<Token> open_;
};

}  // namespace

std::vector<Token> tokenise(const Source& source) { return Lexer(source).run(); }

}  // namespace everypath::verify
