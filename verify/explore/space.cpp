#include "explore/space.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "everypath/numbers/scalar.hpp"
#include "explore/gauge.hpp"

namespace everypath::verify {

namespace {

using Kind = Coordinate::Kind;

constexpr std::size_t max_coordinates = 1000;
/// So many of the simplest values are each tried, before the rest are reached by halving.
constexpr long tried_in_turn = 12;

/// Orders fractions by denominator and then by size, with a positive one first.
bool is_simpler(const Rational& a, const Rational& b) {
    return std::tuple(a.denominator(), abs(a.numerator()), -a.sign()) <
           std::tuple(b.denominator(), abs(b.numerator()), -b.sign());
}

const Rational* plain_value(const Candidate& candidate) {
    return candidate.number ? candidate.number->exact() : nullptr;
}

std::vector<Rational> simpler_places(const std::vector<Candidate>& candidates, std::size_t place) {
    const auto comes_first = [&](std::size_t i, std::size_t j) {
        const Rational* a = plain_value(candidates[i]);
        const Rational* b = plain_value(candidates[j]);
        if (a != nullptr && b != nullptr) return is_simpler(*a, *b);
        return std::pair(a == nullptr, i) < std::pair(b == nullptr, j);
    };
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < candidates.size(); ++i)
        if (comes_first(i, place)) places.push_back(i);
    std::ranges::sort(places, comes_first);
    return {places.begin(), places.end()};
}

std::optional<Rational> place_of(const Candidate& own, const Range& range) {
    const Rational* value = plain_value(own);
    if (range.candidates.empty())
        return value != nullptr && proved(range.low <= *value && *value <= range.high) ? std::optional(*value)
                                                                                       : std::nullopt;
    for (std::size_t i = 0; i < range.candidates.size(); ++i) {
        const Rational* listed = plain_value(range.candidates[i]);
        if (value != nullptr && listed != nullptr ? identical(*value, *listed) : own.text == range.candidates[i].text)
            return i;
    }
    return std::nullopt;
}

}  // namespace

Rational Coordinate::at(double share, double slack) const {
    if (is_discrete()) return min(high, low + floor(exact_fraction(share) * (high - low + 1)));
    if (share <= 0 || share >= 1) return share <= 0 ? low : high;
    const Rational middle = low + exact_fraction(share) * (high - low);
    const Rational reach = exact_fraction(slack) * (high - low);
    return simplest_between(max(low, middle - reach), min(high, middle + reach));
}

double Coordinate::share_of(const Rational& value) const {
    if (is_discrete()) return ((value - low + Rational(1, 2)) / (high - low + 1)).to_double();
    return identical(low, high) ? 0 : ((value - low) / (high - low)).to_double();
}

std::vector<Rational> Coordinate::simpler_than(const Rational& value) const {
    if (kind == Kind::listed) return simpler_places(range->candidates, static_cast<std::size_t>(*value.to_long()));
    std::vector<Rational> values;
    const Rational least = simplest_between(low, high);
    for (long step = 0; step < tried_in_turn; ++step) values.insert(values.end(), {least + step, least - step});
    for (Rational gap = floor(abs(value - least) / 2); gap.sign() > 0; gap = floor(gap / 2))
        values.insert(values.end(), {floor(value) - gap, ceil(value) + gap});
    values.insert(values.end(), {ceil(value) - 1, floor(value) + 1});
    if (kind == Kind::continuous) {
        for (long denominator = 2; denominator <= tried_in_turn; ++denominator)
            values.insert(values.end(), {(ceil(value * denominator) - 1) / denominator,
                                         (floor(value * denominator) + 1) / denominator});
        for (Rational reach = high - low; proved(reach * square(Rational(value.denominator())) * 2 > 1);
             reach = reach * Rational(3, 4))
            for (const Rational& side : {max(low, value - reach), min(high, value + reach)})
                values.push_back(simplest_between(min(side, value), max(side, value)));
    }
    std::erase_if(values, [&](const Rational& other) {
        return proved(other < low || high < other) || !is_simpler(other, value);
    });
    std::ranges::sort(values, is_simpler);
    values.erase(
        std::ranges::unique(values, [](const Rational& a, const Rational& b) { return identical(a, b); }).begin(),
        values.end());
    return values;
}

Space::Space(const Subject& subject, std::vector<Range> ranges, double seconds_a_run) : ranges_(std::move(ranges)) {
    for (const Range& range : ranges_) {
        OwnValue own = own_value(subject, range);
        if (own.entries.empty())
            throw InputError(subject.source().name(),
                             range.name + " is an empty list; give it the entries to search, with --set");
        if (coordinates_.size() + own.entries.size() > max_coordinates)
            throw InputError("--in", "a search has a size limit of 1,000 values and entries; fix some of them");
        patterns_.push_back(std::move(own.pattern));
        for (const Candidate& entry : own.entries)
            coordinates_.push_back(
                range.candidates.empty()
                    ? Coordinate{Kind::continuous, range.low, range.high, &range, place_of(entry, range)}
                    : Coordinate{Kind::listed, 0, range.candidates.size() - 1, &range, place_of(entry, range)});
    }
    find_counts(subject, seconds_a_run);
}

/// A name is a count, a length or an index if the case takes a whole value for it, and refuses those just beside that.
void Space::find_counts(const Subject& subject, double seconds_a_run) {
    const auto is_taken = [&](const Assignments& point) {
        Settings settings = subject.settings_at(point, 1);
        settings.budget.seconds = seconds_a_run;
        return !gauge(subject.source(), settings).error;
    };
    std::size_t index = 0;
    for (const Range& range : ranges_) {
        // The other names keep their own values if the case takes those, since they were written to go together.
        const auto is_taken_with = [&, place = index++](const Rational& value, bool alone) {
            Point point = own_point();
            for (std::size_t i = 0; i < point.size(); ++i)
                if (coordinates_[i].range == &range) point[i] = value;
            const Assignments all = assignments(point);
            return is_taken(alone ? Assignments{all[place]} : all);
        };
        if (!range.candidates.empty()) continue;
        const Rational own =
            floor(std::ranges::find(coordinates_, &range, &Coordinate::range)->own.value_or(ceil(range.low)));
        const Rational aside(1, 1009);
        std::optional<bool> is_count;
        for (const bool alone : {true, false})
            for (const Rational& whole : {own, own + 1, floor(range.high)})
                if (!is_count && is_taken_with(whole, alone))
                    is_count = !is_taken_with(whole + aside, alone) && !is_taken_with(whole - aside, alone);
        if (!is_count.value_or(false)) continue;
        if (proved(floor(range.high) < range.low))
            throw InputError("--in", fmt::format("{} is used as a count, but {} holds no whole number; widen it",
                                                 range.name, range.text));
        for (Coordinate& coordinate : coordinates_)
            if (coordinate.range == &range)
                coordinate = {Kind::whole, ceil(range.low), floor(range.high), &range, coordinate.own};
    }
}

double Space::size() const {
    double points = 1;
    for (const Coordinate& coordinate : coordinates_) {
        if (!coordinate.is_discrete() && !identical(coordinate.low, coordinate.high)) return forever;
        points *= coordinate.count();
    }
    return points;
}

Assignments Space::assignments(const Point& point) const {
    Assignments texts;
    std::size_t next = 0;
    for (const Range& range : ranges_) {
        std::string text = range.name + "=";
        for (const char letter : patterns_[texts.size()]) {
            if (letter != '_') text += letter;
            else if (range.candidates.empty()) text += point[next++].to_string();
            else text += range.candidates[static_cast<std::size_t>(*point[next++].to_long())].text;
        }
        texts.push_back(std::move(text));
    }
    return texts;
}

Point Space::own_point() const {
    Point point;
    for (const Coordinate& coordinate : coordinates_)
        point.push_back(coordinate.own.value_or(coordinate.at(0.5, 0.25)));
    return point;
}

std::vector<Space::Summary> Space::summary() const {
    std::vector<Summary> names;
    for (const Range& range : ranges_) {
        const std::string& pattern = patterns_[names.size()];
        names.push_back({range.name, range.text, std::ranges::find(coordinates_, &range, &Coordinate::range)->kind,
                         pattern == "_" ? 0 : static_cast<std::size_t>(std::ranges::count(pattern, '_'))});
    }
    return names;
}

}  // namespace everypath::verify
