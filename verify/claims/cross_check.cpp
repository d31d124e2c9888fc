#include "claims/cross_check.hpp"

#include <fmt/format.h>

#include <map>

#include "claims/checking.hpp"
#include "claims/claim.hpp"
#include "claims/quantities.hpp"

namespace everypath::verify {

namespace {

/// Of the time limit, for each route.
constexpr double share_of_time = 1.0 / 24;

InputError disagreement(const Place& place, const std::string& what) {
    InputError error(place.file, "internal error; please report it with this file: the cross-check disagrees: " + what);
    error.place = place;
    return error;
}

bool is_proof(Verdict verdict) {
    return verdict == Verdict::holds || verdict == Verdict::violated || verdict == Verdict::unreached;
}

std::map<std::string, const Ball*> named_once(const ClaimResult& claim) {
    std::map<std::string, const Ball*> values;
    for (const ClaimValue& value : claim.values)
        if (!values.emplace(value.name, &value.enclosure).second) values[value.name] = nullptr;
    std::erase_if(values, [](const auto& entry) { return entry.second == nullptr; });
    return values;
}

/// A statement's hypotheses differ in their labels, and the passes of a `show` in their order.
class Keys {
public:
    auto operator()(const ClaimResult& claim) {
        auto key = std::tuple(claim.place.file, claim.place.line, claim.place.column, claim.kind, claim.label);
        const std::size_t earlier = counts_[key]++;
        return std::pair(std::move(key), earlier);
    }

private:
    std::map<std::tuple<std::string, std::size_t, std::size_t, ClaimKind, std::string>, std::size_t> counts_;
};

/// Compares the results that are `wanted`, and marks those that the engine confirms. Returns why it could not run, if
/// so.
template <std::predicate<const ClaimResult&> Wanted>
std::string repeat(Module& module, Settings settings, Engine engine, std::vector<ClaimResult>& results,
                   const Wanted& wanted) {
    if (std::ranges::none_of(results, wanted)) return "";
    settings.engine = engine;
    settings.is_literal = true;
    settings.gathers_runs = false;
    settings.digits.reset();
    settings.budget.seconds *= share_of_time;
    settings.budget.peers = nullptr;
    std::vector<ClaimResult> again;
    try {
        again = check_module(module, settings);
    } catch (const UndefinedClaim& error) {
        if (std::ranges::any_of(results, [](const ClaimResult& claim) { return claim.verdict == Verdict::undecided; }))
            return error.what();
        throw disagreement(error.place, fmt::format("only {} finds this: {}", spelling(engine), error.what()));
    } catch (const InputError& error) {
        return fmt::format("without simplification, line {} cannot be run: {}", error.place.line, error.what());
    } catch (const Error& error) {
        return error.what();
    }
    Keys second_keys;
    std::map<decltype(second_keys(again[0])), const ClaimResult*> by_key;
    for (const ClaimResult& claim : again) by_key[second_keys(claim)] = &claim;
    Keys keys;
    for (ClaimResult& claim : results)
        if (const auto second = by_key.find(keys(claim));
            second != by_key.end() && confirms(*second->second, claim) && wanted(claim))
            claim.repeated_by = spelling(engine);
    return "";
}

}  // namespace

bool confirms(const ClaimResult& second, const ClaimResult& first) {
    // Simplification decides which sides are constants, so the two may list different ones.
    const auto theirs = named_once(second);
    bool are_values_narrow = theirs.size() == first.values.size();
    for (const auto& [name, enclosure] : named_once(first)) {
        const auto found = theirs.find(name);
        if (found == theirs.end()) continue;
        if (refuted(*enclosure == *found->second))
            throw disagreement(first.place,
                               fmt::format("{} is {} by {}, but {} by {}", name, describe(*enclosure, 20, false).text,
                                           first.engine, describe(*found->second, 20, false).text, second.engine));
        are_values_narrow =
            are_values_narrow && (found->second->exact() != nullptr || certified_to_digits(*found->second, 3) ||
                                  proved(abs(*found->second) < Rational(1, 1'000'000)));
    }
    if (is_proof(first.verdict) && is_proof(second.verdict) && first.verdict != second.verdict)
        throw disagreement(first.place, fmt::format("the verdict is {} by {}, but {} by {}", spelling(first.verdict),
                                                    first.engine, spelling(second.verdict), second.engine));
    if (first.kind == ClaimKind::show && !are_values_narrow) return false;
    return first.verdict == second.verdict && first.verdict != Verdict::undecided;
}

std::vector<ClaimResult> check_twice(Module& module, Settings settings) {
    settings.gathers_values = true;
    std::vector<ClaimResult> results = check_module(module, settings);
    const auto is_open = [](const ClaimResult& claim) {
        return !claim.repeated_by && (is_proof(claim.verdict) || claim.verdict == Verdict::trusted) &&
               claim.kind != ClaimKind::estimate;
    };
    std::string obstacle;
    for (const Engine engine : {Engine::paths, Engine::enumerate, Engine::cells}) {
        if (!obstacle.empty()) break;
        obstacle = repeat(module, settings, engine, results,
                          [&](const ClaimResult& claim) { return is_open(claim) && claim.engine != spelling(engine); });
    }
    if (obstacle.empty()) obstacle = "no other route settles it in a 24th of --time-limit";
    for (ClaimResult& claim : results) {
        if (claim.repeated_by) continue;
        claim.notes.push_back("not cross-checked: " + (is_open(claim) ? obstacle : "there is no proof to repeat"));
        claim.repeated_by = "";
    }
    return results;
}

}  // namespace everypath::verify
