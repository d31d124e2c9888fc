#include "claims/evidence.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/printed_digits.hpp"
#include "everypath/graph/queries.hpp"
#include "language/limits.hpp"
#include "language/source_text.hpp"

namespace everypath::verify {

namespace {

using TracedComparison = Comparison<Traced>;

/// Their sides, when they hold, are two zeros.
constexpr std::array zero_gaps{"feasible", "support"};

class Evidence {
public:
    Evidence(const TracedWorld& world, const Claim& claim, const Describer& describer)
        : world_(world),
          calculator_(world.calculator()),
          graph_(calculator_.graph()),
          claim_(claim),
          describer_(describer),
          result_(headline(world, claim, claim.passes)),
          path_(std::in_place, graph_) {}

    ClaimResult gather() {
        if (claim_.verdict == Verdict::violated) explain_violation(*claim_.culprit);
        else if (claim_.verdict == Verdict::undecided) explain_doubt(*claim_.culprit);
        else if (claim_.verdict == Verdict::holds) show_closest();
        else if (claim_.verdict == Verdict::trusted) result_.where = reason_for_trust();
        return std::move(result_);
    }

private:
    const char* reason_for_trust() const {
        if (claim_.hypothesis() == nullptr) return "it rests on a hypothesis that cannot be checked";
        if (claim_.culprit != nullptr) return "too many paths to test them all; none that was tried breaks it";
        const bool is_unexamined = claim_.passes.size() == 1 && claim_.passes[0].pass->comparisons.empty();
        return is_unexamined ? "the draws are continuous" : "no reached point breaks it";
    }

    Ball rough(NodeId constant) const { return calculator_.value(constant, claim_.effort); }
    NodeId on_path(const Traced& x) { return (*path_)(x.value); }

    /// Goes to the path that attains a maximum, and returns the values drawn on it.
    std::vector<Value<Traced>> follow(NodeId query, const RecordedPass& pass, const Traced& written) {
        // Simplification may have spared the query some draws that the sides still read.
        std::vector<NodeId> roots{pass.guard.value, pass.value.scalar().value};
        for (const TracedComparison& comparison : pass.comparisons)
            roots.insert(roots.end(), {comparison.left.value, comparison.right.value});
        if (pass.hypothesis)
            for (const auto& point : pass.hypothesis->points) roots.append_range(nodes_in(point.second));
        const Outcomes witness = calculator_.witness(query);
        const auto script = world_.script(pass.mark);
        const Draws needed = draws_of_path(graph_, script, roots);
        std::vector<Value<Traced>> values = fix_by_outcomes(needed, witness, path_.emplace(graph_, witness));
        // A replay takes the draws that its expression reads, or all draws; a branch's condition may need more than the
        // first.
        if (pass.hypothesis || std::ranges::any_of(needed, &ScriptedDraw::hidden) ||
            needed == draws_of_path(graph_, script, {written.value, written.fault}))
            return values;
        Substitution again(graph_, witness);
        return needed.empty() ? values : fix_by_outcomes(visible_draws(script), witness, again);
    }

    Quantity side(const Traced& x, const Expression* source, std::size_t least_digits, Ball& value) {
        const NodeId id = on_path(x);
        value = Ball::unknown();
        if (graph_[id].is_random()) return {source != nullptr ? source->span.compact_text() : "random"};
        value = describer_.enclose(id, claim_.verdict == Verdict::undecided ? 0 : claim_.effort, least_digits);
        return describer_(value, least_digits);
    }

    std::string points_text(const HypothesisNote& hypothesis) {
        std::string text;
        for (const auto& [name, point] : hypothesis.points)
            if (const Value<Traced> here = substituted(point, *path_); !is_random_value(here) && point.size() <= 12)
                text += (text.empty() ? ", at " : ", ") + name + " = " + describer_(here).text;
        return text;
    }

    void show_sides(const RecordedPass& pass, const TracedComparison* comparison) {
        result_.where = pass_text(pass);
        if (comparison == nullptr) return;
        const bool is_hypothesis = pass.hypothesis != nullptr;
        if (is_hypothesis &&
            (graph_[on_path(comparison->left)].is_random() || graph_[on_path(comparison->right)].is_random()))
            return;
        if (is_hypothesis && claim_.verdict != Verdict::holds)
            result_.notes.push_back("the two values: " + comparison->detail + points_text(*pass.hypothesis));
        if (!is_hypothesis && !comparison->detail.empty())
            result_.where += (result_.where.empty() ? "" : ", ") + comparison->detail;
        const PrintedNumber* printed =
            comparison->relation == Relation::rounds_to ? &comparison->right_source->printed : nullptr;
        const std::size_t least_digits = printed != nullptr ? printed->digits.significant_digits() : 0;
        Ball left;
        Ball right;
        result_.relation = spelling(comparison->relation);
        result_.left = side(comparison->left, comparison->left_source, least_digits, left);
        result_.right = side(comparison->right, comparison->right_source, least_digits, right);
        if (is_inequality(comparison->relation) || claim_.verdict == Verdict::violated)
            result_.ratio = ratio_text(left, right);
        if (printed == nullptr) return;
        result_.right->text = comparison->right_source->span.text();
        // Rounded to any other place, the value could seem to contradict the verdict.
        const bool is_whole_story =
            result_.left->text == result_.left->exact || describer_.digits() > std::max(default_digits, least_digits);
        if (const std::string digits = right_digits(left, *printed); !digits.empty() && !is_whole_story)
            result_.left->text = digits;
        if (claim_.verdict == Verdict::violated) result_.notes.push_back(explain_wrong_digits(left, *printed));
    }

    /// Of the comparisons that `wanted` accepts, the one nearest to failing on the present path.
    template <std::predicate<const TracedComparison&> Wanted>
    const TracedComparison* worst_comparison(const RecordedPass& pass, const Wanted& wanted) {
        const TracedComparison* worst = nullptr;
        Ball most = Ball::unknown();
        for (const TracedComparison& comparison : pass.comparisons) {
            if (!wanted(comparison)) continue;
            const NodeId id = on_path(excess(comparison));
            const Ball amount = graph_[id].is_random() || pass.comparisons.size() == 1 ? Ball::unknown() : rough(id);
            if (worst != nullptr && !starts_above(amount, most)) continue;
            worst = &comparison;
            most = amount;
        }
        return worst;
    }

    void show_closest() {
        const Questions* nearest = nullptr;
        Ball most = Ball::unknown();
        for (const Questions& pass : claim_.passes) {
            if (!proved(is_set(rough(pass.reached)))) continue;
            const Ball amount = pass.closest ? calculator_.value(*pass.closest) : Ball::unknown();
            if (nearest != nullptr && !starts_above(amount, most) && most.is_finite()) continue;
            nearest = &pass;
            most = amount;
        }
        const RecordedPass& pass = *nearest->pass;
        if (pass.hypothesis && (!nearest->closest || std::ranges::contains(zero_gaps, pass.hypothesis->name))) return;
        const bool has_path = nearest->closest && !calculator_.witness(*nearest->closest).empty();
        if (has_path) follow(*nearest->closest, pass, {});
        const TracedComparison* shown = worst_comparison(
            pass, [](const TracedComparison& comparison) { return is_inequality(comparison.relation); });
        show_sides(pass, shown != nullptr || pass.comparisons.empty() ? shown : pass.comparisons.data());
        if (has_path)
            result_.where +=
                std::string(result_.where.empty() ? "" : ", ") +
                (calculator_.is_gridded(*nearest->closest) ? "on the closest path found" : "on the closest path");
        if (shown == nullptr || shown->relation == Relation::less || shown->relation == Relation::greater) return;
        const NodeId equal = on_path(bare_equality(*shown));
        result_.tight = !graph_[equal].is_random() && !refuted(is_set(rough(equal))) &&
                        !calculator_.is_gridded(equal) && proved(truth(Traced::of(equal)));
        if (result_.tight && !result_.ratio.empty()) result_.ratio = "1";
    }

    static Traced bare_equality(const TracedComparison& comparison) {
        return Traced::of(comparison.left.value) == Traced::of(comparison.right.value);
    }

    void explain_violation(const Questions& failing) {
        const RecordedPass& pass = *failing.pass;
        const Traced fails = Traced::of((pass.guard && !pass.value.scalar()).value);
        const bool is_random =
            fails.is_random() || std::ranges::any_of(pass.comparisons, [](const TracedComparison& comparison) {
                return comparison.left.is_random() || comparison.right.is_random();
            });
        if (is_random) show_witness(failing, fails);
        const auto first_failing = std::ranges::find_if(pass.comparisons, [&](const TracedComparison& comparison) {
            const NodeId holds = on_path(comparison.holds);
            return !graph_[holds].is_random() &&
                   (calculator_.is_gridded(holds) ? refuted(is_set(rough(holds))) : refuted(truth(Traced::of(holds))));
        });
        show_sides(pass, first_failing == pass.comparisons.end() ? nullptr : &*first_failing);
    }

    void show_witness(const Questions& failing, const Traced& fails) {
        const RecordedPass& pass = *failing.pass;
        Traced badness(1);
        for (const TracedComparison& comparison : pass.comparisons) badness = max(badness, 1 + excess(comparison));
        const NodeId probability = expectation(fails).value;
        // Failing on every path may be known without enumerating, and then a large run is spared it.
        const bool seeks_worst = fails.is_random() || is_quick(graph_, badness.value);
        const NodeId worst = seeks_worst ? maximum(select(fails, badness, 0)).value : Graph::one;
        calculator_.prepare(std::array{worst, probability}, claim_.effort);

        // What is replayed is the random side, where only one is.
        const auto* only = pass.comparisons.size() == 1 ? pass.comparisons.data() : nullptr;
        const bool one_side =
            only != nullptr && only->detail.empty() && only->left.is_random() != only->right.is_random();
        const Expression* source = pass.claim->value;
        Traced written = pass.value.scalar();
        if (one_side)
            std::tie(source, written) = only->left.is_random() ? std::pair(only->left_source, only->left)
                                                               : std::pair(only->right_source, only->right);

        const bool has_worst = seeks_worst && proved(rough(worst) > 0);
        Witness witness{.is_worst = has_worst && !calculator_.is_gridded(worst)};
        for (const Value<Traced>& value : follow(has_worst ? worst : failing.fails, pass, written))
            witness.draws.push_back(source_text(value));
        if (!pass.hypothesis)
            witness.replay =
                fmt::format("replay([{}], {})", fmt::join(witness.draws, ", "), source->span.compact_text());
        witness.probability = describer_(describer_.enclose(probability, claim_.effort));
        if (!witness.draws.empty()) result_.witness = std::move(witness);
    }

    void explain_doubt(const Questions& doubtful) {
        const RecordedPass& pass = *doubtful.pass;
        if (pass.hypothesis && pass.hypothesis->is_untested) {
            result_.notes.emplace_back(
                "the run is too long to trace, and only its first rounds were tested; check the hypotheses on a "
                "shorter run, and estimate against sum(run.terms)");
            return;
        }
        if (claim_.turns_on_trust) {
            result_.notes.emplace_back(
                "it is false if the trusted hypotheses are true, and no finite check or higher limit settles them");
            return;
        }
        if (claim_.may_be_undefined) {
            result_.where = pass_text(pass);
            result_.notes.push_back("it could not be shown that every value in it is defined: " +
                                    reason_for_doubt(calculator_, doubtful.undefined));
            return;
        }
        const auto is_open = [&](const TracedComparison& comparison) {
            return comparison.holds.is_random() || !proved(is_set(rough(comparison.holds.value)));
        };
        show_sides(pass, worst_comparison(pass, is_open));
        result_.notes.push_back(reason_for_doubt(
            calculator_, is_set(rough(doubtful.fails)) == Truth::unknown ? doubtful.fails : doubtful.reached));
    }

    const TracedWorld& world_;
    Calculator& calculator_;
    Graph& graph_;
    const Claim& claim_;
    const Describer& describer_;
    ClaimResult result_;
    std::optional<Substitution> path_;
};

}  // namespace

std::string engine_behind(const Calculator& calculator, const std::vector<NodeId>& nodes) {
    const Graph& graph = calculator.graph();
    Engine furthest = Engine::automatic;
    for (const NodeId id : graph.cone(nodes, [&](NodeId candidate) { return graph[candidate].query_depth > 0; }))
        furthest = std::max(furthest, calculator.engine_of(id));
    return std::string(furthest == Engine::automatic ? "simplify" : spelling(furthest));
}

ClaimResult headline(const TracedWorld& world, const Claim& claim, std::span<const Questions> passes) {
    const Statement& statement = *claim.statement;
    const HypothesisNote* hypothesis = claim.hypothesis();
    ClaimResult result{
        Place::of(statement.span), claim.kind(), hypothesis != nullptr ? hypothesis->name : statement.label,
        hypothesis != nullptr ? hypothesis->statement : statement.value->span.compact_text(), claim.verdict};
    const Graph& graph = world.calculator().graph();
    std::vector<NodeId> roots;
    for (const Questions& pass : passes) {
        roots.append_range(nodes_in(pass.pass->value));
        roots.insert(roots.end(), {pass.undefined, pass.reached, pass.fails});
        for (const TracedComparison& comparison : pass.pass->comparisons)
            roots.insert(roots.end(), {comparison.left.value, comparison.right.value});
    }
    result.engine = engine_behind(world.calculator(), roots);
    for (const NodeId id : graph.cone(roots, [&](NodeId candidate) { return graph[candidate].query_depth > 0; }))
        if (is_query(graph[id].op)) roots.push_back(graph[id].operand[0]);
    Integer paths = 1;
    for (const DrawId draw : graph.draws_behind(roots)) paths *= graph.draw(draw).paths;
    result.paths = paths.to_string();
    return result;
}

std::string pass_text(const RecordedPass& pass) {
    std::vector<std::string> parts;
    for (const auto& [variable, value] : pass.loops) {
        const std::string text = source_text(value);
        if (text.size() <= 40 && !text.contains("...")) parts.push_back(*variable + " = " + text);
    }
    if (pass.hypothesis && pass.hypothesis->round > 0)
        parts.push_back("round " + std::to_string(pass.hypothesis->round));
    return fmt::format("{}", fmt::join(parts, ", "));
}

ClaimResult with_evidence(const TracedWorld& world, const Claim& claim, const Describer& describer) {
    return Evidence(world, claim, describer).gather();
}

std::string reason_for_doubt(const Calculator& calculator, NodeId constant) {
    const auto obstacle = calculator.obstacle(constant);
    if (!obstacle && calculator.tie_timed_out(constant))
        return "two values agree to every digit computed, and the proof that they are equal ran out of time; raise "
               "--time-limit";
    if (!obstacle)
        return "two values agree to every digit computed, but could not be proved equal; no higher --time-limit will "
               "settle that, so compare them with a margin";
    return advice_on(*obstacle);
}

}  // namespace everypath::verify
