#include "audit/ledger.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "claims/printed_digits.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t longest_judged = 1000;
/// The greatest chance that an unrelated number is confirmed, or contradicted.
constexpr double chance_of_match = 1.0 / 500;
constexpr double chance_of_near_miss = 1.0 / 50;

Digits digits_of(const Decimal& decimal) {
    return {decimal.digits.sign() < 0, abs(decimal.digits).to_string(), decimal.place};
}

std::size_t common_start(const std::string& a, const std::string& b) {
    return static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
}

/// The two have equally many digits.
bool is_slip_of(const Digits& printed, const Digits& right) {
    const std::string& a = printed.digits;
    const std::string& b = right.digits;
    if (printed.negative != right.negative) return printed.negative && printed.place == right.place && a == b;
    if (printed.place != right.place) return std::abs(printed.place - right.place) == 1 && a.size() >= 5 && a == b;
    const std::size_t first = common_start(a, b);
    if (first == a.size() || (first < 3 && a.size() < 7)) return false;
    const bool is_swap = first + 1 < a.size() && a[first] == b[first + 1] && a[first + 1] == b[first];
    const std::size_t rest = first + (is_swap ? 2 : 1);
    return a.compare(rest, a.size(), b, rest) == 0;
}

bool lacks_a_digit(const Digits& printed, const Digits& longer) {
    if (printed.negative != longer.negative || printed.digits.size() < 6) return false;
    const std::size_t first = common_start(printed.digits, longer.digits);
    return printed.digits.compare(first, printed.digits.size(), longer.digits, first + 1) == 0;
}

void name_claim(ClaimResult& result, Verdict verdict, const ClaimResult& claim) {
    result.verdict = verdict;
    result.where =
        fmt::format("{}:{}: {}", claim.place.file, claim.place.line, claim.label.empty() ? claim.text : claim.label);
}

void contradict(ClaimResult& result, const Printed& number, const ClaimResult& claim, const Ball& value) {
    name_claim(result, Verdict::contradicted, claim);
    const Integer size = Integer::from_digits(number.number.digits);
    const PrintedNumber printed{.digits = {number.number.negative ? -size : size, number.number.place},
                                .negative = number.number.negative,
                                .truncated = number.is_truncated};
    result.notes = {explain_wrong_digits(value, printed)};
    if (const auto right = certified_to_digits(value, number.number.digits.size());
        right && right->place != number.number.place)
        result.notes.push_back("to as many digits, the value is " + right->to_string());
}

}  // namespace

Ledger::Ledger(const std::vector<CaseResult>& cases) {
    for (const CaseResult& each : cases)
        for (const ClaimResult& claim : each.claims)
            for (const ClaimValue& value : claim.values) {
                if (value.is_evidence) entries_.push_back({&claim, &value});
                if (!value.stated || claim.kind == ClaimKind::refute) continue;
                const Digits digits = digits_of(value.stated->digits);
                statements_.emplace(digits.digits, std::pair(digits, Entry{&claim, &value}));
            }
}

Ledger::Table& Ledger::rounded_to(std::size_t digits) {
    const auto [place, is_new] = tables_.try_emplace(digits);
    Table& table = place->second;
    if (!is_new) return table;
    std::set<std::pair<std::string, std::string>> seen;
    std::set<std::string> counted;
    for (const Entry& entry : entries_) {
        const Ball& value = entry.value->enclosure;
        const auto nearest = entry.value->is_literal ? std::nullopt : certified_to_digits(value, digits);
        if (!nearest || nearest->digits.is_zero()) continue;
        const auto truncated = certified_to_place(value, nearest->place, Round::toward_zero);
        const bool is_tie = truncated && value.exact() != nullptr &&
                            proved(2 * abs(*value.exact() - truncated->value()) == power_of_ten(nearest->place));
        const Rounded rounded{entry, digits_of(*nearest), truncated ? digits_of(*truncated) : Digits(), is_tie};
        if (!seen.emplace(nearest->to_string(), rounded.truncated.digits).second) continue;
        const long decade = rounded.nearest.leading_place();
        if (counted.insert(nearest->to_string()).second) ++table.crowds[decade];
        for (const long each : {decade - 1, decade, decade + 1}) table.nearby[each].push_back(rounded);
    }
    return table;
}

bool Ledger::judge_by_statement(const Printed& number, ClaimResult& result) const {
    const auto [first, end] = statements_.equal_range(number.number.digits);
    for (auto each = first; each != end; ++each) {
        const auto& [digits, entry] = each->second;
        if (digits != number.number || entry.value->stated->truncated != number.is_truncated) continue;
        if (entry.claim->verdict == Verdict::holds) name_claim(result, Verdict::confirmed, *entry.claim);
        if (!entry.value->is_misstated) continue;
        contradict(result, number, *entry.claim, entry.value->enclosure);
        break;
    }
    return result.verdict != Verdict::unchecked;
}

void Ledger::judge_by_value(const Printed& number, ClaimResult& result) {
    const Digits& printed = number.number;
    const auto size = static_cast<double>(printed.digits.size());
    Table& table = rounded_to(printed.digits.size());
    const std::vector<Rounded>& nearby = table.nearby[printed.leading_place()];
    const auto share_taken = [&](const Digits& value) {
        return table.crowds.at(value.leading_place()) / (9 * std::pow(10, size - 1));
    };
    for (const Rounded& value : nearby) {
        if (printed != value.nearest && (printed != value.truncated || !(number.is_truncated || value.is_tie)))
            continue;
        if (share_taken(value.nearest) <= chance_of_match)
            return name_claim(result, Verdict::confirmed, *value.entry.claim);
        result.notes = {
            "it matches a computed value, but so short a number may do that by chance; state it in a claim with ≈"};
        return;
    }
    // Of several near misses, the one that agrees longest.
    const Rounded* best = nullptr;
    const auto offer = [&](const Rounded& value) {
        if (best == nullptr ||
            common_start(printed.digits, value.nearest.digits) > common_start(printed.digits, best->nearest.digits))
            best = &value;
    };
    for (const Rounded& value : nearby)
        if ((printed == value.truncated || is_slip_of(printed, value.nearest)) &&
            share_taken(value.nearest) * 10 * std::max(size - 3, 1.0) <= chance_of_near_miss)
            offer(value);
    if (best == nullptr)
        for (const Rounded& value : rounded_to(printed.digits.size() + 1).nearby[printed.leading_place()])
            if (lacks_a_digit(printed, value.nearest)) offer(value);
    if (best != nullptr) contradict(result, number, *best->entry.claim, best->entry.value->enclosure);
}

void Ledger::judge_fraction(const Printed& number, ClaimResult& result) const {
    const Rational denominator(Integer::from_digits(number.denominator));
    if (denominator.is_zero()) return;
    const Rational size = Rational(Integer::from_digits(number.number.digits)) / denominator;
    const Rational fraction = number.number.negative ? -size : size;
    for (const auto& [claim, value] : entries_)
        if (value->enclosure.exact() != nullptr && identical(*value->enclosure.exact(), fraction))
            return name_claim(result, Verdict::confirmed, *claim);
}

ClaimResult Ledger::judge(const Printed& number) {
    ClaimResult result{.place = number.place, .text = number.text, .verdict = Verdict::unchecked, .engine = "simplify"};
    if (number.kind == Printed::Kind::ambiguous)
        result.notes = {
            "the comma may be a decimal mark or a separator; write a decimal point, or a space after a comma in a "
            "list"};
    else if (number.kind == Printed::Kind::unread_exponent)
        result.notes = {
            "a power of ten seems to follow, but could not be read; write it as in 1.5e-3 or 1.5\\times10^{-3}"};
    else if (number.number.digits.size() > longest_judged)
        result.notes = {"numbers of more than 1000 digits are not judged"};
    else if (number.kind == Printed::Kind::fraction) judge_fraction(number, result);
    else if (!judge_by_statement(number, result)) judge_by_value(number, result);
    return result;
}

std::vector<ClaimResult> Ledger::judge_all(const std::vector<Printed>& numbers, const std::vector<Printed>& grouped) {
    // With fewer, a number and its neighbour in a table could make a near miss by chance.
    constexpr std::size_t digits_to_contradict = 7;
    std::vector<ClaimResult> results;
    auto next = numbers.begin();
    const auto judge_up_to = [&](std::size_t offset) {
        for (; next != numbers.end() && next->offset < offset; ++next) results.push_back(judge(*next));
    };
    for (const Printed& whole : grouped) {
        judge_up_to(whole.offset);
        if (next != numbers.end() && next->offset == whole.offset && next->text.size() >= whole.text.size()) continue;
        const auto before = static_cast<std::ptrdiff_t>(results.size());
        judge_up_to(whole.offset + whole.text.size());
        const bool has_confirmed_part =
            std::any_of(results.begin() + before, results.end(),
                        [](const ClaimResult& part) { return part.verdict == Verdict::confirmed; });
        ClaimResult result = judge(whole);
        const bool is_telling = whole.number.digits.size() >= digits_to_contradict && !has_confirmed_part;
        if (result.verdict != Verdict::confirmed && (result.verdict != Verdict::contradicted || !is_telling)) continue;
        results.erase(results.begin() + before, results.end());
        results.push_back(std::move(result));
    }
    judge_up_to(SIZE_MAX);
    return results;
}

}  // namespace everypath::verify
