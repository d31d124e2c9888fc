// How near a case comes to failing at one point. It takes only the cheapest arithmetic, and guides a search.
#pragma once

#include "claims/result.hpp"
#include "claims/settings.hpp"

namespace everypath::verify {

/// A check's inequality that comes nearest to failing.
struct Margin {
    /// The ratio of its sides less one, where they have a ratio. It is above zero where the check fails.
    double nearness = -forever;
    /// The same without the inequalities that are met exactly, which would hide the others from an optimiser.
    double guide = -forever;
    /// The check is violated, or too close to call; but a tie that would pass does not count.
    bool is_suspect = false;
    /// How many inequalities it was chosen from.
    std::size_t rivals = 0;
    Ball left{}, right{};
    Relation relation = Relation::less_equal;
    std::string where{};
};

struct Reading {
    enum class Standing : std::uint8_t { inside, outside, undefined, unsettled };

    Standing standing = Standing::unsettled;
    /// Inside: one for each check.
    std::vector<Margin> margins{};
    /// Outside: how badly the hypotheses fail, from zero up, and which do.
    double distance = 0;
    std::vector<std::string> failed{};
    std::optional<InputError> error{};
    /// The length of the program, in evaluation steps.
    std::size_t steps = 0;
};

Reading gauge(const Source& source, const Settings& settings);

}  // namespace everypath::verify
