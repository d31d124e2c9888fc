#include "everypath/numbers/decimal.hpp"

#include <algorithm>

#include "everypath/numbers/errors.hpp"

namespace everypath {

namespace {

constexpr long max_exponent = 1'000'000;

bool take_minus(std::string_view& text) {
    const bool minus = text.starts_with('-');
    if (minus || text.starts_with('+')) text.remove_prefix(1);
    return minus;
}

template <std::invocable<const Rational&> Rounder>
std::optional<Decimal> shared_rounding(const Ball& value, Rounder round) {
    const auto lower = value.lower();
    const auto upper = value.upper();
    if (!lower || !upper) return std::nullopt;
    Decimal low = round(*lower);
    const Decimal high = round(*upper);
    if (low.digits != high.digits || low.place != high.place) return std::nullopt;
    return low;
}

}  // namespace

Rational Decimal::value() const { return Rational(digits) * power_of_ten(place); }

std::size_t Decimal::significant_digits() const { return digits.is_zero() ? 0 : abs(digits).to_string().size(); }

Decimal Decimal::without_trailing_zeros() const {
    if (digits.is_zero()) return {};
    const std::string text = digits.to_string();
    const auto zeros = static_cast<long>(text.size() - 1 - text.find_last_not_of('0'));
    // Zeros before the point stay while the number is short: 100, not 1e2.
    const long dropped = place <= 0 ? std::min(zeros, -place) : zeros;
    return {floor_divide(digits, power_of_ten(dropped).numerator()), place + dropped};
}

std::string Decimal::to_string() const {
    std::string text = abs(digits).to_string();
    const std::string sign = digits.sign() < 0 ? "-" : "";
    const long leading = place + static_cast<long>(text.size()) - 1;
    if (place > 0 || leading < -7) {
        if (text.size() > 1) text.insert(1, ".");
        return sign + text + "e" + std::to_string(leading);
    }
    if (leading < 0) text.insert(0, static_cast<std::size_t>(-leading), '0');
    if (place < 0) text.insert(text.size() - static_cast<std::size_t>(-place), ".");
    return sign + text;
}

Decimal read_decimal(std::string_view text) {
    const bool negative = take_minus(text);
    long place = 0;
    if (const auto mark = text.find_first_of("eE"); mark != std::string_view::npos) {
        std::string_view tail = text.substr(mark + 1);
        const bool downward = take_minus(tail);
        const Integer exponent = Integer::from_digits(std::string(tail));
        if (exponent > max_exponent)
            throw TooLarge("this number would pass the size limit: exponents go up to a million");
        place = downward ? -*exponent.to_long() : *exponent.to_long();
        text = text.substr(0, mark);
    }
    std::string digits(text);
    if (const auto point = digits.find('.'); point != std::string::npos) {
        digits.erase(point, 1);
        place -= static_cast<long>(digits.size() - point);
    }
    const Integer magnitude = Integer::from_digits(digits);
    return {negative ? -magnitude : magnitude, place};
}

Rational read_fraction(std::string_view text) {
    const std::size_t slash = text.find('/');
    const Rational top = read_decimal(text.substr(0, slash)).value();
    return slash == std::string_view::npos ? top : top / read_decimal(text.substr(slash + 1)).value();
}

Rational power_of_ten(long exponent) {
    const Integer size = pow(Integer(10), static_cast<std::size_t>(std::abs(exponent)));
    return exponent < 0 ? Rational(1, size) : Rational(size);
}

long leading_place(const Rational& value) {
    if (value.is_zero()) return 0;
    const Rational size = abs(value);
    const long bits = static_cast<long>(size.numerator().bits()) - static_cast<long>(size.denominator().bits());
    long place = bits * 30103 / 100000;
    while (proved(power_of_ten(place) > size)) --place;
    while (proved(power_of_ten(place + 1) <= size)) ++place;
    return place;
}

Decimal round_to_place(const Rational& value, long place, Round mode) {
    if (value.sign() < 0) {
        if (mode == Round::down || mode == Round::up) mode = mode == Round::down ? Round::up : Round::down;
        return {-round_to_place(-value, place, mode).digits, place};
    }
    const Rational scaled = value * power_of_ten(-place);
    if (mode == Round::up) return {-floor(-scaled).numerator(), place};
    return {floor(mode == Round::nearest ? scaled + Rational(1, 2) : scaled).numerator(), place};
}

Decimal round_to_digits(const Rational& value, std::size_t digits, Round mode) {
    if (value.is_zero()) return {};
    const long place = leading_place(value) - static_cast<long>(digits) + 1;
    const Decimal result = round_to_place(value, place, mode);
    // 9.99 may round up to 10.0, which has a digit too many.
    return result.significant_digits() > digits ? round_to_place(result.value(), place + 1, mode) : result;
}

std::optional<Decimal> certified_to_place(const Ball& value, long place, Round mode) {
    return shared_rounding(value, [&](const Rational& end) { return round_to_place(end, place, mode); });
}

std::optional<Decimal> certified_to_digits(const Ball& value, std::size_t digits) {
    return shared_rounding(value, [&](const Rational& end) { return round_to_digits(end, digits, Round::nearest); });
}

}  // namespace everypath
