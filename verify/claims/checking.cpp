#include "claims/checking.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/cross_check.hpp"
#include "claims/estimating.hpp"
#include "claims/evidence.hpp"
#include "claims/showing.hpp"
#include "claims/traced_case.hpp"
#include "claims/values.hpp"
#include "language/markdown.hpp"
#include "language/overrides.hpp"
#include "language/parser.hpp"

namespace everypath::verify {

namespace {

/// Tells "the theorem is false" from "the theorem does not apply", by the hypotheses stated before the violation.
void place_within_theorem(ClaimResult& result, const Claim& claim, const std::vector<Claim>& claims) {
    if (claim.verdict != Verdict::violated || claim.kind() != ClaimKind::check) return;
    std::vector<std::string> failed;
    std::size_t stated = 0;
    for (const Claim& other : claims) {
        if (other.kind() != ClaimKind::assume || other.passes.empty() || other.passes[0].pass > claim.culprit->pass)
            continue;
        const std::string& label = other.hypothesis() != nullptr ? other.hypothesis()->name : other.statement->label;
        const std::string name =
            label.empty() ? "line " + std::to_string(Place::of(other.statement->span).line) : label;
        ++stated;
        std::vector<std::string>& names = other.verdict == Verdict::violated ? failed : result.rests_on;
        const bool is_proved = other.verdict == Verdict::holds || other.verdict == Verdict::unreached;
        if (!is_proved && !std::ranges::contains(names, name)) names.push_back(name);
    }
    result.outside_theorem = !failed.empty();
    if (result.outside_theorem) {
        result.rests_on.clear();
        result.notes.push_back(
            fmt::format("the theorem does not apply, since a hypothesis fails: {}", fmt::join(failed, ", ")));
    } else if (!result.rests_on.empty()) {
        result.notes.push_back(fmt::format("this is a counterexample only if what is trusted or undecided is true: {}",
                                           fmt::join(result.rests_on, ", ")));
    } else if (stated > 0) {
        result.notes.emplace_back("every hypothesis stated before it holds, so this is a counterexample");
    }
}

/// The run stopped early, so a claim that held so far may yet fail, and one not met may yet be reached.
ClaimResult cut_short(ClaimResult result, const Stalled& stall) {
    result.verdict = Verdict::undecided;
    result.notes = {"the case could not be run past line " + std::to_string(Place::of(stall.span).line) + ": " +
                    stall.what()};
    return result;
}

/// An estimate's result, under its claim's heading.
ClaimResult under(const ClaimResult& heading, ClaimResult result) {
    std::tie(result.place, result.kind, result.label, result.text) =
        std::tie(heading.place, heading.kind, heading.label, heading.text);
    result.engine = "sample";
    return result;
}

}  // namespace

void load_case(Module& module, Source source, const Settings& settings) {
    if (is_markdown(source.name())) source = fenced_code(source);
    parse_case(module, std::move(source));
    for (const std::size_t statement : settings.left_out) module.leave_out(statement);
    for (const std::string& assignment : settings.assignments)
        apply_setting(module, parse_setting(module, {"--set", assignment}));
}

std::vector<ClaimResult> check_module(Module& module, const Settings& settings) {
    TracedCase traced(module, settings);
    const auto [roles, constants, stall] = traced.run();
    std::vector<Claim> claims = gather_claims(traced.world);
    settle(traced.world, claims);

    std::map<const Statement*, ClaimResult> estimates;
    if (!stall && !settings.is_literal && std::ranges::contains(claims, ClaimKind::estimate, &Claim::kind))
        estimates = estimate_claims(module, roles, constants, traced.calculator.budget(), settings.seed);

    const Describer describer(traced.calculator, settings.digits);
    std::vector<ClaimResult> results;
    for (const Claim& claim : claims) {
        const std::size_t first = results.size();
        const bool is_finished = !stall || claim.verdict == Verdict::violated ||
                                 (!claim.passes.empty() && std::ranges::contains(module.top_level, claim.statement));
        if (!is_finished) {
            results.push_back(cut_short(headline(traced.world, claim, {}), *stall));
        } else if (claim.kind() == ClaimKind::estimate && estimates.contains(claim.statement)) {
            results.push_back(under(headline(traced.world, claim, {}), estimates[claim.statement]));
            results.back().outside_theorem =
                results.back().verdict == Verdict::unsupported &&
                std::ranges::any_of(results, [](const ClaimResult& other) {
                    return other.kind == ClaimKind::assume && other.verdict == Verdict::violated;
                });
        } else if (claim.kind() == ClaimKind::show) {
            std::ranges::move(shown_values(traced.world, claim, describer), std::back_inserter(results));
        } else {
            results.push_back(with_evidence(traced.world, claim, describer));
            place_within_theorem(results.back(), claim, claims);
        }
        if (!is_finished || first == results.size()) continue;
        if (settings.gathers_values) results[first].values = values_of(traced.world, claim, describer);
        const bool is_first_of_statement = &claim == claims.data() || (&claim - 1)->statement != claim.statement;
        if (settings.gathers_runs && is_first_of_statement)
            results[first].runs = runs_read_by(traced.world, *claim.statement, describer);
    }
    return results;
}

std::optional<InputError> refusal_by(const std::string& file, const std::function<void()>& work) {
    try {
        work();
        return std::nullopt;
    } catch (const InputError& error) {
        return error;
    } catch (const Error& error) {
        return InputError(file, error.what());
    } catch (const std::bad_alloc&) {
        return InputError(file, "the machine ran out of memory; make the run smaller, or lower --memory-limit");
    } catch (const std::exception& error) {
        return InputError(file, std::string("internal error; please report it with this file: ") + error.what());
    }
}

CaseResult check_case(Source source, const Settings& settings) {
    CaseResult result{source.name()};
    result.error = refusal_by(result.file, [&] {
        Module module;
        load_case(module, std::move(source), settings);
        result.claims = settings.cross_checks ? check_twice(module, settings) : check_module(module, settings);
    });
    return result;
}

}  // namespace everypath::verify
