#include "everypath/engines/sample/sampled_draws.hpp"

#include <algorithm>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <numeric>

#include "everypath/graph/calculus.hpp"

// Boost's distributions give the same numbers on every platform, which the standard library's do not.
namespace everypath {

namespace {

/// Strictly between 0 and 1.
double open_unit() { return (static_cast<double>(Sampling::current().engine() >> 12U) + 0.5) * 0x1p-52; }

std::size_t between(std::size_t low, std::size_t high) {
    return boost::random::uniform_int_distribution<std::size_t>(low, high)(Sampling::current().engine);
}

template <std::invocable<std::size_t> Draw>
Sampled on_each_path(const Reach& reach, const Draw& draw) {
    Sampled::Lanes lanes;
    for (std::size_t path = 0; path < sampled_paths; ++path) lanes[path] = static_cast<double>(draw(path));
    return Sampled::random(lanes, reach);
}

Reach whole_numbers(std::size_t low, std::size_t high) {
    return {Interval::from_ends(-static_cast<double>(low), static_cast<double>(high))};
}

void note_rarity(double probability) {
    if (probability > 0) Sampling::current().rarest = std::min(Sampling::current().rarest, probability);
}

}  // namespace

Sampled sample_index(std::size_t options) {
    note_rarity(1 / static_cast<double>(options));
    return on_each_path(whole_numbers(0, options - 1), [&](std::size_t /*path*/) { return between(0, options - 1); });
}

Sampled sample_index(const std::vector<Sampled>& probabilities) {
    for (const Sampled& p : probabilities) note_rarity(p.on_path(0));
    const Sampled index = on_each_path(whole_numbers(0, probabilities.size() - 1), [&](std::size_t path) {
        double left = open_unit();
        std::size_t chosen = 0;
        for (std::size_t i = 0; i < probabilities.size() && left > 0; ++i) {
            if (probabilities[i].on_path(path) > 0) chosen = i;
            left -= probabilities[i].on_path(path);
        }
        return std::isnan(left) ? left : static_cast<double>(chosen);
    });
    return index.undefined_with(unless_distribution(probabilities));
}

std::vector<Sampled> sample_shuffled(std::size_t n, std::size_t size, bool sorted) {
    std::vector orders(sampled_paths, std::vector<std::size_t>(n));
    for (std::vector<std::size_t>& order : orders) {
        std::ranges::iota(order, 1);
        for (std::size_t i = 0; i < size; ++i) std::swap(order[i], order[between(i, n - 1)]);
        order.resize(size);
        if (sorted) std::ranges::sort(order);
    }
    std::vector<Sampled> entries;
    entries.reserve(size);
    for (std::size_t i = 0; i < size; ++i)
        entries.push_back(on_each_path(whole_numbers(1, n), [&](std::size_t path) { return orders[path][i]; }));
    return entries;
}

Sampled sample(Continuous law, const Sampled& first, const Sampled& second) {
    Reach reach{.is_continuous = true};
    if (law == Continuous::uniform) {
        reach.range = hull(Interval(0), Interval(1));
        return first + (second - first) * on_each_path(reach, [](std::size_t /*path*/) { return open_unit(); });
    }
    if (law == Continuous::normal)
        return first + second * on_each_path(reach, [](std::size_t /*path*/) {
                           return boost::random::normal_distribution<double>()(Sampling::current().engine);
                       });
    reach.range = Interval::from_ends(-1, reach.range.high);
    reach.moments = std::max(first.reach().range.low(), 0.0);
    return second * on_each_path(reach, [&](std::size_t path) {
                        return std::pow(open_unit(), -1 / first.on_path(path));
                    }).undefined_with(first);
}

std::vector<Sampled> gradient(const Sampled& y, const std::vector<Sampled>& leaves) {
    const std::vector<Sampling::Recorded>& tape = Sampling::current().tape;
    std::vector<Sampled> result;
    for (const Sampled& leaf : leaves) {
        // By place on the tape, from the first leaf on.
        const std::uint32_t first = leaves[0].tape();
        std::vector<Sampled> slopes(tape.size() + 1 - first);
        const auto of = [&](const Sampled& x) { return x.tape() < first ? Sampled() : slopes[x.tape() - first]; };
        slopes[leaf.tape() - first] = 1;
        for (std::size_t place = leaves.back().tape(); place < tape.size(); ++place) {
            const auto& [op, in, value] = tape[place];
            const std::array d{of(in[0]), of(in[1]), of(in[2])};
            if (std::ranges::any_of(d, [](const Sampled& slope) { return !identical(slope, 0); }))
                slopes[place + 1 - first] = derivative(op, value, in[0].off_tape(), in[1].off_tape(), d[0], d[1], d[2]);
        }
        result.push_back(of(y).undefined_with(y));
    }
    return result;
}

}  // namespace everypath
