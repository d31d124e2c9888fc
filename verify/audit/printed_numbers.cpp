#include "audit/printed_numbers.hpp"

#include <algorithm>
#include <optional>

#include "audit/plain_text.hpp"
#include "language/markdown.hpp"
#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

using Words = std::initializer_list<std::string_view>;

constexpr std::size_t max_numbers = 200'000;

const Words thin_spaces{"\\,", "\u2009", "\u202f", "\\thinspace ", "\u00a0", "'", "\u2019"};
const Words blanks{" ", "\t", "\n", "\r", "~", "$", "\\,", "\\;", "\\!", "\u00a0", "\u2009", "\u202f"};
/// The number after one of these is a name.
const Words name_words{"section",   "sections",  "sec.",        "§",          "chapter", "theorem",
                       "lemma",     "corollary", "proposition", "definition", "remark",  "example",
                       "exercise",  "equation",  "eq.",         "figure",     "fig.",    "table",
                       "algorithm", "version",   "python",      "ubuntu",     "arxiv",   "arxiv:",
                       "doi",       "doi:",      "定理",        "引理",       "版本",    "第"};
/// Nothing in the braces after these is a result.
const Words naming_commands{"\\label{", "\\ref{", "\\eqref{", "\\cref{",  "\\cite{",    "\\citep{",
                            "\\citet{", "\\url{", "\\href{",  "\\input{", "\\include{", "\\includegraphics"};
const Words lengths{"pt", "cm", "mm", "em", "ex", "in", "\\textwidth", "\\linewidth", "\\columnwidth"};

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_letter(char byte) { return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z'); }
bool is_among(char byte, std::string_view bytes) { return bytes.find(byte) != std::string_view::npos; }

class Scanner {
public:
    Scanner(const Source& document, const ScanOptions& options)
        : document_(document),
          plain_(document.text()),
          text_(plain_.text),
          options_(options),
          is_latex_(has_extension(document.name(), {".tex", ".ltx"})),
          code_(is_markdown(document.name()) ? fenced_code(document).text() : "") {}

    std::vector<Printed> scan() {
        while (at_ < text_.size()) {
            const std::size_t start = at_;
            const std::size_t origin = plain_.origins[start];
            if (peek() == PlainText::broken)
                throw InputError({&document_, origin, origin + 1},
                                 "this is not UTF-8; save the file as UTF-8 plain text");
            const bool is_case = origin < code_.size() && code_[origin] != ' ';
            if (!is_case && (skip_markup() || read_latex_fraction())) continue;
            const bool starts_number =
                is_digit(peek()) ||
                (peek() == '.' && is_digit(peek(1)) &&
                 (is_among(before(at_), " \t\r\n(=$[{-|<>&~*") || text_.substr(0, at_).ends_with("\u00a0")));
            if (starts_number && !is_case) read_number();
            at_ = std::max(at_, start + 1);
        }
        return std::move(found_);
    }

private:
    char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\n'; }
    char before(std::size_t offset) const { return offset > 0 ? text_[offset - 1] : '\n'; }

    bool take(Words words) {
        const auto* const found = std::ranges::find_if(
            words, [&](std::string_view word) { return peek() == word[0] && text_.substr(at_).starts_with(word); });
        if (found != words.end()) at_ += found->size();
        return found != words.end();
    }

    /// Takes one of the words, after any blanks, or nothing at all.
    bool take_spaced(Words words) {
        const std::size_t start = at_;
        while (take(blanks)) continue;
        if (take(words)) return true;
        at_ = start;
        return false;
    }

    std::string take_digits() {
        std::string digits;
        while (is_digit(peek())) digits += text_[at_++];
        return digits;
    }

    void skip_to(std::string_view ends) { at_ = std::min(text_.find_first_of(ends, at_), text_.size()); }

    bool skip_markup() {
        if (take({"\\\\", "\\%"})) return true;
        if (is_latex_ && peek() == '%') skip_to("\r\n");
        else if (peek() == '\\' && take(naming_commands)) skip_to("}\r\n");
        else if (!code_.empty() && take({"<!--"})) at_ = std::min(text_.find("-->", at_), text_.size());
        else if (take({"://", "www."}))
            while (peek() > ' ' && peek() < '\x7f' && !is_among(peek(), ")}>|")) ++at_;
        else return false;
        return true;
    }

    /// Groups of three digits after a separator. The last group of a fraction may be shorter.
    std::string take_groups(Words separators, std::size_t shortest) {
        std::string digits;
        while (digits.size() % 3 == 0) {
            const std::size_t start = at_;
            const std::string group = take(separators) ? take_digits() : "";
            if (group.size() < shortest || group.size() > 3) {
                at_ = start;
                break;
            }
            digits += group;
        }
        return digits;
    }

    void skip_padding() {
        while (take(blanks) || take({"{", "}"})) continue;
    }

    /// Empty if a power of ten follows whose exponent cannot be read.
    std::optional<long> take_exponent() {
        const std::size_t start = at_;
        skip_padding();
        bool is_power = take({"\\times", "\\cdot", "×", "·", "*", "x"});
        skip_padding();
        is_power = is_power && take({"10"}) && peek() != '.';
        if (is_power) {
            const std::size_t after_ten = at_;
            if (const auto raised = take_raised_exponent()) return raised;
            take({"}"});
            // Text that is copied from a PDF has its exponents on the line.
            if (!take_spaced({"^", "**", "<sup>"}) && (at_ = after_ten, peek() != '-')) {
                at_ = start;
                return is_digit(text_.size() > after_ten ? text_[after_ten] : ' ') ? std::nullopt : std::optional(0L);
            }
        } else if (at_ = start; !take({"e", "E", "D", "\\mathrm{e}", "\\mathrm{E}", "\\text{e}", "\\text{E}"})) {
            return 0;
        }
        std::size_t opened = 0;
        const auto skip_wrapping = [&] {
            for (bool opens = false; (opens = take({"{", "("})) || take({"$"}) || (is_power && take({" "})) ||
                                     (opened > 0 && take({"}"}) && opened-- > 0);)
                opened += opens ? 1 : 0;
        };
        skip_wrapping();
        const bool negative = take({"-"});
        take({"+"});
        skip_wrapping();
        const std::string digits = take_digits();
        while (opened > 0 && take_spaced({"}", ")"})) --opened;
        take({"</sup>"});
        if (!digits.empty() && digits.size() < 6 && opened == 0 && !(peek() == '.' && is_digit(peek(1))))
            return negative ? -std::stol(digits) : std::stol(digits);
        at_ = start;
        return is_power ? std::nullopt : std::optional(0L);
    }

    std::optional<long> take_raised_exponent() {
        const long sign = take({"⁻"}) ? -1 : 1;
        const Words raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
        std::optional<long> exponent;
        while (exponent.value_or(0) < 10'000) {
            const auto* digit = std::ranges::find_if(raised, [&](std::string_view word) { return take({word}); });
            if (digit == raised.end()) break;
            exponent = 10 * exponent.value_or(0) + (digit - raised.begin());
        }
        return exponent ? std::optional(sign * *exponent) : std::nullopt;
    }

    /// The offset after the last byte before this one that is none of these.
    std::size_t back_over(std::size_t offset, std::string_view bytes) const {
        for (std::size_t steps = 0; steps < 8 && offset > 0 && is_among(before(offset), bytes); ++steps) --offset;
        return offset;
    }

    /// A dash after a term is a subtraction or a range, and one that stands apart may be a bullet or a pause.
    std::size_t start_with_sign(std::size_t start) const {
        const std::size_t after_sign = back_over(start, "${} ");
        if (before(after_sign) != '-') return start;
        const std::size_t sign = after_sign - 1;
        if (text_.substr(after_sign, start - after_sign).find(' ') != std::string_view::npos) {
            const std::size_t lead = back_over(sign, " ");
            const bool opens = is_among(before(lead), "=(<>&") || follows_relation(lead) ||
                               (before(sign) == '$' && is_among(before(sign - 1), " \n&("));
            return opens ? sign : start;
        }
        const char previous = before(back_over(sign, "${"));
        const bool is_greek = sign > 1 && is_among(before(sign - 1), "\xce\xcf");
        const bool follows_term = (is_digit(previous) && before(sign) != '{') || is_among(before(sign), ")]}-") ||
                                  is_greek || (is_letter(before(sign)) && !follows_relation(sign));
        return follows_term ? start : sign;
    }

    /// The name of the LaTeX command that ends here, if one does.
    std::string_view command_before(std::size_t offset) const {
        std::size_t first = offset;
        while (first > 0 && offset - first < 24 && is_letter(before(first))) --first;
        return before(first) == '\\' ? text_.substr(first, offset - first) : "";
    }

    bool follows_relation(std::size_t offset) const {
        const Words relations{"approx", "le",    "leq",  "leqslant", "ge",         "geq",   "geqslant", "lesssim",
                              "gtrsim", "simeq", "sim",  "to",       "rightarrow", "ne",    "neq",      "equiv",
                              "in",     "times", "cdot", "pm",       "quad",       "qquad", "bf",       "it"};
        return std::ranges::count(relations, command_before(offset)) > 0;
    }

    bool is_name(std::size_t start, const std::string& whole, const std::string& fraction) const {
        // In Markdown, an underscore that follows no name is emphasis.
        const char joined = before(back_over(start, "_"));
        if (is_letter(before(start)) ? command_before(start).empty()
                                     : before(start) == '_' && (is_letter(joined) || is_digit(joined) ||
                                                                is_among(joined, ")}") || is_latex_))
            return true;
        if (peek() == '.' && is_digit(peek(1))) return true;
        const bool is_doi = whole == "10" && fraction.size() >= 4 && peek() == '/';
        const bool is_month = whole.size() == 4 && (whole.starts_with("19") || whole.starts_with("20")) &&
                              fraction.size() == 2 && fraction >= "01" && fraction <= "12";
        if (is_doi || is_month || (peek() == 'v' && is_digit(peek(1)))) return true;
        const std::size_t reach = std::min<std::size_t>(start, 24);
        std::string lead(text_.substr(start - reach, reach));
        std::ranges::transform(lead, lead.begin(), [](unsigned char letter) { return std::tolower(letter); });
        lead.erase(lead.find_last_not_of(" ~(") + 1);
        if (whole.size() == 4 && fraction.size() <= 5 &&
            (lead.find("arxiv") != std::string::npos || lead.ends_with("abs/")))
            return true;
        const bool is_heading = lead.ends_with('#') && fraction.size() <= 2;
        return is_heading || (fraction.size() <= 3 && std::ranges::any_of(name_words, [&](std::string_view word) {
                                  return lead.ends_with(word) && (lead.size() == word.size() ||
                                                                  !is_letter(lead[lead.size() - word.size() - 1]));
                              }));
    }

    void read_number() {
        const std::size_t start = at_;
        std::string whole = take_digits();
        const bool may_group = !whole.empty() && whole.size() <= 3 && whole[0] != '0';
        const std::size_t first_group_end = at_;
        if (may_group) whole += take_groups(thin_spaces, 3);
        if (may_group && at_ == first_group_end) {
            const std::string groups = take_groups({",", "{,}"}, 3);
            if ((peek() == '.' && is_digit(peek(1))) || groups.size() > 3) whole += groups;
            else at_ = first_group_end;
        }
        if (peek() == '/' && is_digit(peek(1))) return read_slash(start, whole);

        Printed number;
        std::string fraction;
        const bool is_comma = peek() == ',' && is_digit(peek(1));
        const bool is_braced_comma = text_.substr(at_).starts_with("{,}") && is_digit(peek(3));
        if (((peek() == '.' && is_digit(peek(1))) || is_comma || is_braced_comma) && take({".", ",", "{,}"})) {
            const std::size_t fraction_start = at_;
            fraction = take_digits();
            if (fraction.size() == 3) fraction += take_groups(thin_spaces, 1);
            const bool is_list =
                is_comma && (is_among(before(start), ",[({") || (is_among(peek(), ".,") && is_digit(peek(1))));
            if (is_list && !(whole == "0" && fraction[0] == '0') && !text_.substr(0, start).ends_with("\\num{")) {
                at_ = fraction_start;
                return;
            }
            if (is_comma || (is_braced_comma && may_group && fraction.size() == 3))
                number.kind = Printed::Kind::ambiguous;
        }
        if (is_name(start, whole, fraction) || (is_latex_ && take(lengths))) {
            while (is_digit(peek()) || is_letter(peek()) || is_among(peek(), "./-")) ++at_;
            return;
        }
        number.is_truncated = take({"...", "…", "\\ldots", "\\dots", "\\cdots"});
        const std::optional<long> power = take_exponent();
        const long exponent = power.value_or(0);
        if (fraction.empty() && exponent == 0) return;
        if (!power) number.kind = Printed::Kind::unread_exponent;
        const std::size_t end = at_;
        if (!take({"}\\%", "}{\\percent}"}) && !(is_latex_ ? take_spaced({"\\%"}) : take_spaced({"%", "\\%", "％"})))
            at_ = end;
        number.number = {false, whole + fraction, exponent - static_cast<long>(fraction.size()) - (at_ > end ? 2 : 0)};
        number.number.digits.erase(0, number.number.digits.find_first_not_of('0'));
        if (number.number.digits.size() >= options_.min_digits) add(std::move(number), start);
    }

    void read_slash(std::size_t start, const std::string& numerator) {
        const std::size_t after = ++at_;
        const std::string denominator = take_digits();
        if (peek() == '.' && is_digit(peek(1))) at_ = after;
        else if (options_.fractions && peek() != '/' && !is_among(before(start), "/^_"))
            add({.kind = Printed::Kind::fraction, .number = {false, numerator}, .denominator = denominator}, start);
    }

    bool read_latex_fraction() {
        const std::size_t start = at_;
        if (!options_.fractions || !take({"\\frac{", "\\tfrac{", "\\dfrac{"})) return false;
        const std::string numerator = take_digits();
        const std::string denominator = take({"}{"}) ? take_digits() : "";
        if (numerator.empty() || denominator.empty() || !take({"}"})) at_ = start + 1;
        else add({.kind = Printed::Kind::fraction, .number = {false, numerator}, .denominator = denominator}, start);
        return true;
    }

    void add(Printed number, std::size_t start) {
        const std::size_t signed_start = start_with_sign(start);
        number.number.negative = signed_start < start;
        const std::size_t first = plain_.origins[signed_start];
        number.text = document_.text().substr(first, plain_.origins[at_] - first);
        if (found_.size() == max_numbers)
            throw InputError(document_.name(), "it passes the size limit of 200,000 numbers; split it");
        // Columns are counted on from the last number, since one line may hold the whole document.
        const std::size_t line = document_.line_of(first);
        if (found_.empty() || found_.back().place.line != line) counted_ = {document_.start_of_line(line), 1};
        counted_ = {first,
                    counted_.second +
                        characters_of(std::string_view(document_.text()).substr(counted_.first, first - counted_.first))
                            .size()};
        number.place = {document_.name(), line, counted_.second};
        found_.push_back(std::move(number));
    }

    const Source& document_;
    PlainText plain_;
    std::string_view text_;
    ScanOptions options_;
    bool is_latex_;
    /// The document's own cases, with blanks elsewhere.
    std::string code_;
    std::size_t at_ = 0;
    /// An offset and its column.
    std::pair<std::size_t, std::size_t> counted_;
    std::vector<Printed> found_;
};

}  // namespace

std::vector<Printed> printed_numbers(const Source& document, const ScanOptions& options) {
    return Scanner(document, options).scan();
}

}  // namespace everypath::verify
