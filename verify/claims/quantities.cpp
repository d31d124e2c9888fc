#include "claims/quantities.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace everypath::verify {

namespace {

constexpr std::size_t max_fraction_characters = 24;
/// Unless digits were asked for, a slow stage is not run just to print more than this many.
constexpr std::size_t enough_digits = 6;

/// A denominator with a factor of five was most likely typed as a decimal.
std::string exact_text(const Rational& value, const std::string& fraction, std::size_t digits) {
    const Decimal decimal = round_to_digits(value, digits, Round::nearest);
    const bool terminates = identical(decimal.value(), value);
    const std::string text = (terminates ? decimal.without_trailing_zeros() : decimal).to_string();
    return fraction.size() <= max_fraction_characters && (!terminates || value.denominator().residue(5) != 0) ? fraction
                                                                                                              : text;
}

std::string end_text(const std::optional<Rational>& end, std::size_t digits, Round mode) {
    return end ? round_to_digits(*end, digits, mode).without_trailing_zeros().to_string() : "";
}

bool is_slow_to_print(const Ball& value) {
    const auto end = value.upper();
    return end && end->bits() > 100'000;
}

}  // namespace

Quantity describe(const Ball& value, std::size_t digits, bool rounded) {
    Quantity result{"", "", end_text(value.lower(), digits, Round::down), end_text(value.upper(), digits, Round::up)};
    if (value.exact() != nullptr) result.exact = value.exact()->to_string();
    if (value.exact() != nullptr && !rounded) {
        result.text = exact_text(*value.exact(), result.exact, digits);
        return result;
    }
    for (std::size_t shown = digits; shown >= std::min(digits, enough_digits) && shown + default_digits > digits;
         --shown) {
        if (const auto decimal = certified_to_digits(value, shown)) {
            result.text = decimal->to_string();
            return result;
        }
        result.complete = false;
    }
    result.text = fmt::format("[{} to {}]", result.lower.empty() ? "-inf" : result.lower,
                              result.upper.empty() ? "inf" : result.upper);
    return result;
}

std::string ratio_text(const Ball& a, const Ball& b) {
    if (!proved(b != 0)) return "";
    const Ball ratio = a / b;
    if (const auto rough = certified_to_digits(ratio, 2);
        rough && !certified_to_digits(ratio, 4) && !rough->value().is_one())
        return rough->to_string();
    if (proved(a == b)) return "1";
    std::optional<Decimal> decimal;
    for (std::size_t digits = 4; digits <= 12 && (!decimal || decimal->value().is_one()); digits += 2)
        if (auto finer = certified_to_digits(ratio, digits)) decimal = std::move(finer);
    if (!decimal) return "";
    return decimal->value().is_one() ? "about 1" : decimal->to_string();
}

Quantity list_of(std::vector<Quantity> entries) {
    std::vector<std::string> texts;
    texts.reserve(entries.size());
    for (const Quantity& entry : entries)
        texts.push_back(entry.name.empty() ? entry.text : entry.name + " = " + entry.text);
    const bool named = !entries.empty() && !entries[0].name.empty();
    Quantity result{fmt::format("{}{}{}", named ? "(" : "[", fmt::join(texts, ", "), named ? ")" : "]")};
    result.complete = std::ranges::all_of(entries, &Quantity::complete);
    result.entries = std::move(entries);
    return result;
}

void Describer::sharpen(NodeId constant, double seconds) const {
    const auto is_sharp = [&] {
        return certified_to_digits(calculator_.value(constant), digits_.value_or(enough_digits)).has_value();
    };
    if (digits_) seconds = forever;
    while (!is_sharp() && calculator_.refine({&constant, 1}, seconds)) continue;
}

Ball Describer::enclose(NodeId constant, int effort, std::size_t least_digits) const {
    sharpen(constant, 0.05);
    const std::size_t wanted = std::max(digits(), least_digits);
    const std::size_t needed = std::max(digits_.value_or(enough_digits), least_digits);
    effort = std::max(effort, Calculator::effort_for_digits(wanted));
    const int last = std::min(Calculator::efforts - 1, std::max(effort + 1, Calculator::exact_effort + 1));
    Ball value = calculator_.value(constant, effort);
    while (!certified_to_digits(value, wanted) && effort < last) {
        const bool has_queries = calculator_.graph()[constant].query_depth > 0;
        if (has_queries && (certified_to_digits(value, needed) || calculator_.is_gridded(constant))) break;
        value = calculator_.value(constant, ++effort);
    }
    return value;
}

Quantity Describer::operator()(const Value<Traced>& constant) const {
    if (const auto* number = constant.number()) {
        if (!number->is_condition) {
            if (calculator_.budget().seconds_left() < 0 && is_slow_to_print(calculator_.value(number->scalar.value)))
                return (*this)(Ball::unknown());
            sharpen(number->scalar.value, 2);
            const Ball value = enclose(number->scalar.value);
            // sqrt(2)^2 is worth showing as 2.
            const bool may_be_rational =
                calculator_.graph()[number->scalar.value].query_depth == 0 && likely_fraction(value);
            const auto plain = may_be_rational ? calculator_.resolve(number->scalar.value) : std::nullopt;
            return (*this)(plain ? Ball(*plain) : value);
        }
        const Truth known = truth(number->scalar);
        Quantity result = describe(select(known, Ball(1), Ball(0)), digits(), false);
        result.text = std::array{"false", "undecided", "true"}[static_cast<std::size_t>(known)];
        result.complete = known != Truth::unknown;
        return result;
    }
    std::vector<Quantity> entries;
    if (constant.list() != nullptr) {
        for (const Value<Traced>& entry : *constant.list()) entries.push_back((*this)(entry));
        return list_of(std::move(entries));
    }
    const auto* record = constant.shared<const Record<Traced>>();
    if (record == nullptr) return {constant.description()};
    for (const auto& field : record->fields) {
        if (field.read) continue;
        entries.push_back((*this)(field.value));
        entries.back().name = field.name;
    }
    return list_of(std::move(entries));
}

}  // namespace everypath::verify
