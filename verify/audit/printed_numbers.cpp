#include "audit/printed_numbers.hpp"

#include <algorithm>
#include <optional>

#include "audit/exponents.hpp"
#include "audit/plain_text.hpp"
#include "audit/surroundings.hpp"
#include "language/markdown.hpp"
#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_numbers = 200'000;

const Words thin_spaces{"\\,", "\u2009", "\u202f", "\\thinspace ", "\u00a0", "'", "\u2019"};
const Words any_spaces{"\\,", "\u2009", "\u202f", "\u00a0", " ", "~", "\\ "};
/// Authors mark the digits that are right, or wrong.
const Words emphases{"\\underline{", "\\textbf{", "\\mathbf{", "\\bm{", "\\boldsymbol{", "\\emph{", "**", "<b>", "<u>"};
const Words ends_of_emphasis{"}", "**", "</b>", "</u>"};
/// Nothing in the braces after these is a result.
const Words naming_commands{"\\label{", "\\ref{", "\\eqref{", "\\cref{",  "\\cite{",    "\\citep{",
                            "\\citet{", "\\url{", "\\href{",  "\\input{", "\\include{", "\\includegraphics"};
const Words lengths{"pt", "cm", "mm", "em", "ex", "in", "\\textwidth", "\\linewidth", "\\columnwidth"};

class Scanner {
public:
    Scanner(const Source& document, const ScanOptions& options)
        : document_(document),
          plain_(document.text()),
          cursor_{plain_.text},
          options_(options),
          is_latex_(has_extension(document.name(), {".tex", ".ltx"})),
          code_(is_markdown(document.name()) ? fenced_code(document).text() : "") {}

    std::vector<Printed> scan() {
        while (cursor_.at < cursor_.text.size()) {
            const std::size_t start = cursor_.at;
            const std::size_t origin = plain_.origins[start];
            if (cursor_.peek() == PlainText::broken)
                throw InputError({&document_, origin, origin + 1},
                                 "this is not UTF-8; save the file as UTF-8 plain text");
            const bool is_case = origin < code_.size() && code_[origin] != ' ';
            if (!is_case && (skip_markup() || read_latex_fraction())) continue;
            const bool starts_number =
                is_digit(cursor_.peek()) ||
                (cursor_.sees_fraction() && (is_among(cursor_.before(cursor_.at), " \t\r\n(=$[{-|<>&~*") ||
                                             cursor_.text.substr(0, cursor_.at).ends_with("\u00a0")));
            if (starts_number && !is_case) read_number();
            cursor_.at = std::max(cursor_.at, start + 1);
        }
        return std::move(found_);
    }

private:
    bool skip_markup() {
        if (cursor_.take({"\\\\", "\\%"})) return true;
        if (is_latex_ && cursor_.peek() == '%') cursor_.skip_to("\r\n");
        else if (cursor_.peek() == '\\' && cursor_.take(naming_commands)) cursor_.skip_to("}\r\n");
        else if (!code_.empty() && cursor_.take({"<!--"}))
            cursor_.at = std::min(cursor_.text.find("-->", cursor_.at), cursor_.text.size());
        else if (cursor_.take({"://", "www."}))
            while (cursor_.peek() > ' ' && cursor_.peek() < '\x7f' && !is_among(cursor_.peek(), ")}>|")) ++cursor_.at;
        else return false;
        return true;
    }

    /// Groups of three digits after a separator. The last group of a fraction may be shorter.
    std::string take_groups(Words separators, std::size_t shortest) {
        std::string digits;
        while (digits.size() % 3 == 0) {
            const std::size_t start = cursor_.at;
            const std::string group = cursor_.take(separators) ? cursor_.take_digits() : "";
            if (group.size() < shortest || group.size() > 3) {
                cursor_.at = start;
                break;
            }
            digits += group;
        }
        return digits;
    }

    Words spaces() const { return options_.groups_by_any_space ? any_spaces : thin_spaces; }

    /// The rest of a fraction that is partly in emphasis, as in 0.05\underline{65} or \underline{0.05}65.
    std::string take_marked_digits(std::size_t start) {
        const std::string_view lead = cursor_.text.substr(0, start);
        Cursor ahead = cursor_;
        std::string digits;
        if (std::ranges::any_of(emphases, [&](std::string_view word) { return lead.ends_with(word); })) {
            if (ahead.take(ends_of_emphasis)) digits = ahead.take_digits();
        } else if (ahead.take(emphases)) {
            digits = ahead.take_digits();
            digits = !digits.empty() && ahead.take(ends_of_emphasis) ? digits + ahead.take_digits() : "";
        }
        if (digits.empty() || ahead.sees_fraction()) return "";
        cursor_ = ahead;
        return digits;
    }

    void read_number() {
        const std::size_t start = cursor_.at;
        std::string whole = cursor_.take_digits();
        const bool may_group = !whole.empty() && whole.size() <= 3 && whole[0] != '0';
        const std::size_t first_group_end = cursor_.at;
        if (may_group) whole += take_groups(spaces(), 3);
        if (may_group && cursor_.at == first_group_end) {
            const std::string groups = take_groups({",", "{,}"}, 3);
            if (cursor_.sees_fraction() || groups.size() > 3) whole += groups;
            else cursor_.at = first_group_end;
        }
        if (cursor_.peek() == '/' && is_digit(cursor_.peek(1))) return read_slash(start, whole);

        Printed number;
        std::string fraction;
        const bool is_comma = cursor_.peek() == ',' && is_digit(cursor_.peek(1));
        const bool is_braced_comma = cursor_.text.substr(cursor_.at).starts_with("{,}") && is_digit(cursor_.peek(3));
        // After any other whole number, a raised dot may be a product.
        const bool is_raised_dot =
            whole == "0" && cursor_.text.substr(cursor_.at).starts_with("·") && is_digit(cursor_.peek(2));
        if ((cursor_.sees_fraction() || is_comma || is_braced_comma || is_raised_dot) &&
            cursor_.take({".", ",", "{,}", "·"})) {
            const std::size_t fraction_start = cursor_.at;
            fraction = cursor_.take_digits();
            if (fraction.size() == 3) fraction += take_groups(spaces(), 1);
            fraction += take_marked_digits(start);
            const bool is_list = is_comma && (is_among(cursor_.before(start), ",[({") ||
                                              (is_among(cursor_.peek(), ".,") && is_digit(cursor_.peek(1))));
            if (is_list && !(whole == "0" && fraction[0] == '0') &&
                !cursor_.text.substr(0, start).ends_with("\\num{")) {
                cursor_.at = fraction_start;
                return;
            }
            if (is_comma || (is_braced_comma && may_group && fraction.size() == 3))
                number.kind = Printed::Kind::ambiguous;
        }
        if (is_name(cursor_, start, whole, fraction, is_latex_) || (is_latex_ && cursor_.take(lengths))) {
            while (is_digit(cursor_.peek()) || is_letter(cursor_.peek()) || is_among(cursor_.peek(), "./-"))
                ++cursor_.at;
            return;
        }
        number.is_truncated = cursor_.take({"...", "…", "\\ldots", "\\dots", "\\cdots"});
        const std::optional<long> power = take_exponent(cursor_);
        const long exponent = power.value_or(0);
        if (fraction.empty() && exponent == 0) return;
        if (!power) number.kind = Printed::Kind::unread_exponent;
        const std::size_t end = cursor_.at;
        if (!cursor_.take({"}\\%", "}{\\percent}"}) &&
            !(is_latex_ ? cursor_.take_spaced({"\\%"}) : cursor_.take_spaced({"%", "\\%", "％"})))
            cursor_.at = end;
        number.number = {false, whole + fraction,
                         exponent - static_cast<long>(fraction.size()) - (cursor_.at > end ? 2 : 0)};
        number.number.digits.erase(0, number.number.digits.find_first_not_of('0'));
        if (number.number.digits.size() >= options_.min_digits) add(std::move(number), start);
    }

    void read_slash(std::size_t start, const std::string& numerator) {
        const std::size_t after = ++cursor_.at;
        const std::string denominator = cursor_.take_digits();
        if (cursor_.sees_fraction()) cursor_.at = after;
        else if (options_.fractions && cursor_.peek() != '/' && !is_among(cursor_.before(start), "/^_"))
            add({.kind = Printed::Kind::fraction, .number = {false, numerator}, .denominator = denominator}, start);
    }

    bool read_latex_fraction() {
        const std::size_t start = cursor_.at;
        if (!options_.fractions || !cursor_.take({"\\frac{", "\\tfrac{", "\\dfrac{"})) return false;
        const std::string numerator = cursor_.take_digits();
        const std::string denominator = cursor_.take({"}{"}) ? cursor_.take_digits() : "";
        if (numerator.empty() || denominator.empty() || !cursor_.take({"}"})) cursor_.at = start + 1;
        else add({.kind = Printed::Kind::fraction, .number = {false, numerator}, .denominator = denominator}, start);
        return true;
    }

    void add(Printed number, std::size_t start) {
        const std::size_t signed_start = start_with_sign(cursor_, start);
        number.number.negative = signed_start < start;
        const std::size_t first = plain_.origins[signed_start];
        number.offset = first;
        number.text = document_.text().substr(first, plain_.origins[cursor_.at] - first);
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
    Cursor cursor_;
    ScanOptions options_;
    bool is_latex_;
    /// The document's own cases, with blanks elsewhere.
    std::string code_;
    /// An offset and its column.
    std::pair<std::size_t, std::size_t> counted_;
    std::vector<Printed> found_;
};

}  // namespace

std::vector<Printed> printed_numbers(const Source& document, const ScanOptions& options) {
    return Scanner(document, options).scan();
}

}  // namespace everypath::verify
