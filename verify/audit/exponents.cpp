#include "audit/exponents.hpp"

namespace everypath::verify {

namespace {

bool take_times_ten(Cursor& cursor) {
    const auto skip_padding = [&] {
        while (cursor.take_blank() || cursor.take({"{", "}"})) continue;
    };
    skip_padding();
    if (!cursor.take({"\\times", "\\cdot", "×", "·", "*", "x"})) return false;
    skip_padding();
    return cursor.take({"10"}) && cursor.peek() != '.';
}

std::optional<long> take_superscript(Cursor& cursor) {
    const long sign = cursor.take({"⁻"}) ? -1 : 1;
    const Words raised{"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    std::optional<long> exponent;
    while (exponent.value_or(0) < 10'000) {
        const auto* digit = std::ranges::find_if(raised, [&](std::string_view word) { return cursor.take({word}); });
        if (digit == raised.end()) break;
        exponent = 10 * exponent.value_or(0) + (digit - raised.begin());
    }
    return exponent ? std::optional(sign * *exponent) : std::nullopt;
}

/// A signed whole number in any brackets, as in {{-}4}.
std::optional<long> take_wrapped_integer(Cursor& cursor, bool allows_spaces) {
    std::size_t open = 0;
    const auto skip_wrapping = [&] {
        while (true) {
            if (cursor.take({"{", "("})) ++open;
            else if (open > 0 && cursor.take({"}"})) --open;
            else if (!cursor.take({"$"}) && !(allows_spaces && cursor.take({" "}))) return;
        }
    };
    skip_wrapping();
    const bool negative = cursor.take({"-"});
    cursor.take({"+"});
    skip_wrapping();
    const std::string digits = cursor.take_digits();
    while (open > 0 && cursor.take_spaced({"}", ")"})) --open;
    cursor.take({"</sup>"});
    if (digits.empty() || digits.size() > 5 || open > 0 || cursor.sees_fraction()) return std::nullopt;
    return negative ? -std::stol(digits) : std::stol(digits);
}

}  // namespace

std::optional<long> take_exponent(Cursor& cursor) {
    Cursor ahead = cursor;
    std::optional<long> exponent;
    bool must_follow = false;
    if (take_times_ten(ahead)) {
        const Cursor after_ten = ahead;
        exponent = take_superscript(ahead);
        if (!exponent) {
            ahead.take({"}"});
            const bool is_raised = ahead.take_spaced({"^", "**", "<sup>"});
            // Text that is copied from a PDF has its exponents on the line, where only a sign sets them apart.
            if (!is_raised) ahead = after_ten;
            if (is_raised || ahead.peek() == '-') exponent = take_wrapped_integer(ahead, true);
            must_follow = is_raised || after_ten.peek() == '-' || is_digit(after_ten.peek());
        }
    } else if (ahead = cursor;
               ahead.take({"e", "E", "d", "D", "\\mathrm{e}", "\\mathrm{E}", "\\text{e}", "\\text{E}"})) {
        exponent = take_wrapped_integer(ahead, false);
    }
    if (exponent) cursor = ahead;
    return exponent || must_follow ? exponent : 0;
}

}  // namespace everypath::verify
