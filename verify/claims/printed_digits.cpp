#include "claims/printed_digits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace everypath::verify {

namespace {

Round mode_of(const PrintedNumber& printed) { return printed.truncated ? Round::toward_zero : Round::nearest; }

bool prints_as(const Ball& value, const Decimal& digits, Round mode) {
    const auto rounded = certified_to_place(value, digits.place, mode);
    return rounded && rounded->digits == digits.digits;
}

std::size_t agreeing_digits(const Decimal& right, const Decimal& printed) {
    const std::string a = right.digits.to_string();
    const std::string b = printed.digits.to_string();
    if (a.size() != b.size() || right.digits.sign() != printed.digits.sign()) return 0;
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    return right.digits.sign() < 0 ? common - 1 : common;
}

std::string likely_slip(const Ball& value, const PrintedNumber& printed) {
    const Decimal& digits = printed.digits;
    if (!printed.truncated && prints_as(value, digits, Round::toward_zero))
        return "; the number was truncated, not rounded (end it with ... if that is meant)";
    if (printed.truncated && prints_as(value, digits, Round::nearest))
        return "; the number was rounded, not truncated (drop the ... if that is meant)";
    const auto size = abs(value).lower();
    if (!size || size->sign() <= 0 || digits.digits.is_zero()) return "";
    const bool flipped = proved(value < 0) != printed.negative;
    const long estimate = leading_place(*size) - leading_place(digits.value());
    for (const long shift : {estimate, estimate + 1}) {
        if (!prints_as(abs(value), {abs(digits.digits), digits.place + shift}, mode_of(printed))) continue;
        if (shift == 0) return flipped ? "; only the sign is wrong" : "";
        return fmt::format("; it is off by a power of ten (multiply it by 10^{}){}", shift,
                           flipped ? " and has the wrong sign" : "");
    }
    return "";
}

}  // namespace

std::string right_digits(const Ball& value, const PrintedNumber& printed) {
    const auto right = certified_to_place(value, printed.digits.place, mode_of(printed));
    if (!right) return "";
    if (!printed.truncated) return right->to_string();
    return (right->digits.is_zero() && proved(value < 0) ? "-" : "") + right->to_string() + "...";
}

std::string explain_wrong_digits(const Ball& value, const PrintedNumber& printed) {
    const auto right = certified_to_place(value, printed.digits.place, mode_of(printed));
    if (!right) return "the value lies outside what rounds to these digits";
    return fmt::format("the right digits are {}; {} of {} digits agree{}", right_digits(value, printed),
                       agreeing_digits(*right, printed.digits),
                       std::max<std::size_t>(printed.digits.significant_digits(), 1), likely_slip(value, printed));
}

}  // namespace everypath::verify
