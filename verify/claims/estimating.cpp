#include "claims/estimating.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "everypath/engines/parallel.hpp"
#include "everypath/graph/ranges.hpp"
#include "language/interpreter.hpp"
#include "language/sampled_world.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t first_batches = 2;
constexpr std::size_t max_batches = std::size_t{1} << 16U;
constexpr std::size_t batches_a_wave = 1024;

/// A constant, or a place on the tape.
struct Operand {
    explicit Operand(const Sampled& x) : tape(x.tape()), constant(x.reach().range) {}
    std::uint32_t tape;
    Interval constant;
};

/// What the first batch shows of the estimates. It is the same in every batch.
struct Shape {
    struct Step {
        Op op;
        std::array<Operand, 3> operands;
    };
    struct Compared {
        Relation relation;
        Operand left, right, holds;
    };
    struct Met {
        const Statement* claim;
        Operand condition;
        std::vector<Compared> comparisons;
    };

    std::vector<Step> tape;
    std::vector<Met> passes;
    std::vector<SampledWorld::Observation> observations;
};

Value<Sampled> sampled_value(const RoundedValue& value) {
    if (!value.entries) return {Number<Sampled>{Sampled::of(value.number), value.is_condition}};
    std::vector<Value<Sampled>> entries;
    for (const RoundedValue& entry : *value.entries) entries.push_back(sampled_value(entry));
    return Value<Sampled>::of(std::move(entries));
}

const char* method_name(Method method) {
    return std::array{"Clopper-Pearson",   "empirical Bernstein", "a normal interval, which is right only in the limit",
                      "the extremes met",  "known bounds alone",  "known bounds alone",
                      "known bounds alone"}[static_cast<std::size_t>(method)];
}

Quantity quantity_of(Interval value) {
    if (value.low() == value.high)
        return {.text = fmt::format("{:.10g}", value.high),
                .lower = fmt::format("{:.15g}", value.high),
                .upper = fmt::format("{:.15g}", value.high)};
    const auto end = [](double x, Round mode) {
        return std::isfinite(x) ? round_to_digits(exact_fraction(x), 5, mode).without_trailing_zeros().to_string()
                                : fmt::format("{}", x);
    };
    Quantity result{.text = "", .lower = end(value.low(), Round::down), .upper = end(value.high, Round::up)};
    result.text = fmt::format("[{} to {}]", result.lower, result.upper);
    return result;
}

class Estimator {
public:
    Estimator(Module& module, const std::vector<Roles>& roles, const TracedResults& traced, const Budget& budget,
              std::uint64_t seed)
        : module_(module),
          roles_(roles),
          traced_(traced),
          budget_(budget),
          seed_(seed),
          workers_(worker_count(budget.threads)) {
        for (const Expression& expression : module.expressions()) {
            tracks_ranges_ = tracks_ranges_ ||
                             (expression.kind == Expression::Kind::query && expression.query != Query::probability);
            if (expression.kind == Expression::Kind::field)
                keeps_history_ = keeps_history_ || *expression.name == "iterates" || *expression.name == "queries" ||
                                 *expression.name == "directions";
        }
    }

    std::map<const Statement*, ClaimResult> run() {
        std::string reason =
            "four million samples do not tell, and no higher --time-limit takes more; leave a wider margin, or write "
            "check";
        try {
            for (int look = 0; batches_ < max_batches && (look == 0 || !open_.empty()); ++look) {
                sample(std::max(first_batches, 2 * batches_));
                if (look == 0)
                    for (const Shape::Met& pass : shape_.passes) open_.insert(pass.claim);
                std::erase_if(open_,
                              [&](const Statement* claim) { return judge(*claim, 0.01 / ((look + 1) * (look + 2))); });
            }
        } catch (const Stalled& stall) {
            reason = stall.what();
        } catch (const OutOfBudget& obstacle) {
            reason = advice_on(obstacle);
        }
        if (batches_ == 0)
            for (const Statement& statement : module_.statements())
                if (statement.kind == Statement::Kind::claim && statement.claim == ClaimKind::estimate)
                    open_.insert(&statement);
        for (const Statement* claim : open_) results_[claim].notes.push_back(reason);
        return std::move(results_);
    }

private:
    std::vector<Samples> run_batch(std::size_t batch) {
        const Sampling sampling(seed_, batch, tracks_ranges_);
        SampledWorld world(module_, budget_, budget_.memory_bytes / workers_, keeps_history_);
        Interpreter<Sampled> interpreter(module_, world);
        for (std::size_t i = 0; i < roles_.size(); ++i) {
            const auto known = traced_.find(i);
            if (known == traced_.end() && roles_[i].for_estimates) run_top_level(interpreter, *module_.top_level[i]);
            for (std::size_t k = 0; known != traced_.end() && k < known->second.size(); ++k)
                interpreter.globals.set(roles_[i].writes[k], sampled_value(known->second[k]));
        }
        if (batch == 0) note_shape(sampling, world);
        std::vector<Samples> samples;
        samples.reserve(world.observations.size());
        for (const SampledWorld::Observation& observation : world.observations) samples.push_back(observation.samples);
        return samples;
    }

    void note_shape(const Sampling& sampling, const SampledWorld& world) {
        for (const auto& [op, in, result] : sampling.tape)
            shape_.tape.push_back({op, {Operand(in[0]), Operand(in[1]), Operand(in[2])}});
        for (const auto& [claim, pass] : world.passes) {
            Shape::Met& met = shape_.passes.emplace_back(Shape::Met{claim, Operand(pass.value.scalar()), {}});
            for (const Comparison<Sampled>& each : pass.comparisons)
                met.comparisons.push_back(
                    {each.relation, Operand(each.left), Operand(each.right), Operand(each.holds)});
        }
        shape_.observations = world.observations;
        samples_.resize(world.observations.size());
    }

    /// Batches are added in order, so the thread count changes nothing.
    void sample(std::size_t target) {
        if (budget_.watcher != nullptr) budget_.watcher->begin("sample", Ball::unknown());
        const std::size_t start = batches_;
        while (batches_ < target) {
            std::vector<std::vector<Samples>> wave(std::min(batches_a_wave, target - batches_));
            std::atomic<std::size_t> done = batches_ - start;
            run_tasks(wave.size(), workers_, [&](std::size_t i, std::size_t /*worker*/) {
                budget_.check_time();
                wave[i] = run_batch(batches_ + i);
                budget_.report(static_cast<double>(++done) / static_cast<double>(target - start));
            });
            for (const std::vector<Samples>& batch : wave)
                for (std::size_t i = 0; i < samples_.size(); ++i) samples_[i].add(batch.at(i));
            batches_ += wave.size();
        }
    }

    /// True if more samples are of no use.
    bool judge(const Statement& claim, double risk) {
        // An interval that is valid at every sample size goes first, and the two share the risk.
        const bool has_means = tracks_ranges_;
        std::set<Method> methods = judge_with(claim, has_means ? risk / 2 : risk, false);
        if (has_means && results_[&claim].verdict == Verdict::undecided) methods = judge_with(claim, risk / 2, true);
        ClaimResult& result = results_[&claim];
        if (result.verdict != Verdict::undecided) return true;
        if (methods.contains(Method::overflow))
            result.notes.emplace_back("a sampled value overflowed in floating point; rescale the problem");
        else if (methods.contains(Method::heavy_tail))
            result.notes.emplace_back(
                "the variance may be infinite, so no number of samples bounds this mean; estimate a probability, or "
                "clamp the value");
        return result.notes.size() > 1;
    }

    std::set<Method> judge_with(const Statement& claim, double risk, bool allow_normal) {
        std::vector<Interval> values(shape_.tape.size(), Interval::unknown());
        std::set<Method> methods;
        const auto queries =
            static_cast<double>(std::ranges::count(shape_.observations, &claim, &SampledWorld::Observation::claim));
        for (std::size_t i = 0; i < samples_.size(); ++i) {
            const SampledWorld::Observation& observation = shape_.observations[i];
            if (observation.claim != &claim) continue;
            const Confidence confidence = observation.op == Op::maximum
                                              ? confidence_in_maximum(samples_[i])
                                              : confidence_in_mean(samples_[i], risk / queries, allow_normal);
            values[observation.leaf - 1] = confidence.interval;
            methods.insert(confidence.method);
        }
        const auto of = [&](const Operand& x) { return x.tape == 0 ? x.constant : values[x.tape - 1]; };
        for (std::size_t i = 0; i < values.size(); ++i) {
            const auto& [op, in] = shape_.tape[i];
            if (op == Op::variable) continue;
            // Where it may be undefined, nothing follows.
            const bool may_divide_by_zero = op == Op::reciprocal && !refuted(of(in[0]) == Interval(0));
            values[i] = may_divide_by_zero ? Interval::unknown() : enclose(op, of(in[0]), of(in[1]), of(in[2]));
        }

        ClaimResult& result = results_[&claim] = {};
        Truth all = Truth::yes;
        Truth shown = Truth::yes;
        for (const Shape::Met& pass : shape_.passes) {
            if (pass.claim != &claim) continue;
            all = all && is_set(of(pass.condition));
            for (const Shape::Compared& comparison : pass.comparisons) {
                if (result.left && is_set(of(comparison.holds)) >= shown) continue;
                shown = is_set(of(comparison.holds));
                result.left = quantity_of(of(comparison.left));
                result.relation = spelling(comparison.relation);
                result.right = quantity_of(of(comparison.right));
            }
        }
        result.verdict =
            std::array{Verdict::unsupported, Verdict::undecided, Verdict::supported}[static_cast<std::size_t>(all)];
        result.paths = std::to_string(batches_ * sampled_paths);
        std::set<std::string> names;
        for (const Method method : methods) names.insert(method_name(method));
        result.notes = {fmt::format("statistical, not a proof: 99% confidence from {} samples with seed {}, by {}",
                                    result.paths, seed_, fmt::join(names, " and "))};
        return methods;
    }

    Module& module_;
    const std::vector<Roles>& roles_;
    const TracedResults& traced_;
    const Budget& budget_;
    std::uint64_t seed_;
    std::size_t workers_;
    bool tracks_ranges_ = false;
    bool keeps_history_ = false;

    Shape shape_;
    std::vector<Samples> samples_;
    std::size_t batches_ = 0;
    std::set<const Statement*> open_;
    std::map<const Statement*, ClaimResult> results_;
};

}  // namespace

std::map<const Statement*, ClaimResult> estimate_claims(Module& module, const std::vector<Roles>& roles,
                                                        const TracedResults& traced, const Budget& budget,
                                                        std::uint64_t seed) {
    return Estimator(module, roles, traced, budget, seed).run();
}

}  // namespace everypath::verify
