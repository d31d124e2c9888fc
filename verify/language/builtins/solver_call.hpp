// Connects a call such as prox_sgd(problem, oracle, ...) to the library's solver, and turns its result into a record.
#pragma once

#include "everypath/methods/run.hpp"
#include "language/builtins/builtin.hpp"
#include "language/reach.hpp"

namespace everypath::verify {

template <LanguageScalar S>
class SolverCall {
public:
    using Fields = std::vector<typename Record<S>::Field>;

    SolverCall(Arguments<S>& arguments, RunTrace<S>::Output output)
        : arguments_(arguments),
          world_(arguments.in.world),
          composite_(read_problem(arguments)),
          trace_{.problem = {{}, flatten(composite_.start), flatten(composite_.optimum), composite_.penalty},
                 .output = output} {
        trace_.problem.loss =
            world_.fixed_function([this](const Vector<S>& x) { return loss(x); }, trace_.problem.start.size());
        if (arguments.has("budget")) options_.budget = budget_ = arguments.count("budget", 0);
        options_.observe = [this](const Step<S>& step) { observe(step); };
    }
    SolverCall(const SolverCall&) = delete;
    SolverCall& operator=(const SolverCall&) = delete;

    const Problem<S>& problem() const { return trace_.problem; }
    const RunOptions<S>& options() const { return options_; }
    /// What is known so far of the present round.
    RunTrace<S>::Round& round() { return round_; }

    /// The number of rounds, refused at once if the run could not be traced.
    std::size_t rounds() {
        const std::size_t T = arguments_.count("T", 1);
        plan(T, static_cast<double>(T));
        is_too_long_ = T > world_.longest_run() / problem().start.size();
        if (std::min(T, options_.budget) > max_list_numbers)
            throw BadArgument("the program would pass the size limit: a run has at most ten million rounds", "T");
        return T;
    }

    /// What a run that is cut off would have done.
    void plan(std::size_t rounds, double calls) {
        std::tie(planned_rounds_, planned_calls_) = std::pair(rounds, calls);
    }

    /// A table that is a function of the round enters the bound, which only a whole run then gives.
    void note_table(const Value<S>& table) {
        has_adaptive_table_ = table.is_function();
        if (!has_adaptive_table_) trace_.fixed_table = flatten(table);
    }

    /// The user's oracle, as a `BatchOracle`.
    auto oracle() {
        return
            [this, function = arguments_.function("oracle")](const Vector<S>& x, std::size_t round, std::size_t size) {
                round_.first_draw = world_.mark();
                return flatten(world_.batch(size, [&] {
                    Value<S> answer = direction(ask(function, x, round), "oracle");
                    if (world_.audits() && round_.call.empty()) round_.call = flatten(answer);
                    return answer;
                }));
            };
    }

    Value<S> point(const Vector<S>& x) const { return shaped_like(composite_.start, x); }

    /// Calls f(x), or f(x, round) if it needs two arguments.
    Value<S> ask(const Value<S>& function, const Vector<S>& x, std::size_t round) const {
        return takes_round(function) ? arguments_.call(function, {point(x), Value<S>::of(S(round))})
                                     : arguments_.call(function, {point(x)});
    }

    Value<S> direction(Value<S> value, const char* parameter) const {
        if (!same_shape(value, composite_.start))
            throw BadArgument(std::string("the ") + parameter +
                                  " must return a gradient with the same shape as the start, not " +
                                  value.description() + " of another shape",
                              parameter);
        return value;
    }

    /// `bound` is that of the run as planned.
    Value<S> result(Run<S> run, Hypotheses<S> hypotheses, const Bound<S>& bound, Fields more = {}) {
        using V = Value<S>;
        const bool is_cut_off = trace_.coverage != Coverage::whole;
        const S missing = S(0).undefined_if(
            S(is_cut_off ? 1 : 0),
            "this run has continuous draws, so its paths cannot be listed; write estimate instead of check or show");
        run.x = entrywise(std::move(run.x), [&](const S& entry) { return entry.undefined_with(missing); });
        if (trace_.coverage == Coverage::first_rounds) ask_anywhere(hypotheses.geometry);
        const S gap = problem().gap(run.x);
        trace_.hypotheses = std::move(hypotheses);
        trace_.x = run.x;
        trace_.scale = bound.total();
        trace_.gap = gap;
        trace_.terms = bound.terms;
        const std::shared_ptr<Assumptions<S>> assumptions =
            world_.assumptions(std::move(trace_), arguments_.in.whole_guard());

        const bool finishes = is_cut_off ? planned_calls_ <= static_cast<double>(budget_) : run.finished();
        const auto of_bound = [finishes, unknown = has_adaptive_table_ ? missing : S(0)](const V& value) {
            if (finishes) return undefined_with(value, unknown);
            throw BadArgument(
                "the run used up its budget, so it has no bound; raise the budget, or check run.finished");
        };
        const auto read_bound = [=, &in = arguments_.in] {
            V total = of_bound(V::of(bound.total()));
            assumptions->report(*in.statement, in.loop_values());
            return total;
        };
        Fields assumes;
        for (const std::string& name : assumptions->names())
            assumes.push_back({name, {}, [=] { return V::condition(assumptions->condition(name)); }});
        const auto outcome = [&](const char* name, V value) -> Record<S>::Field {
            if (!is_cut_off) return {name, std::move(value)};
            return {name, {}, [=, rounds = planned_rounds_, entry = point(run.x), &world = world_] {
                        if (value.list() == nullptr) return undefined_with(value, missing);
                        if (!finishes || rounds > max_list_numbers) world.require_defined(missing);
                        return V::of(std::vector(rounds, entry));
                    }};
        };
        Fields fields{
            {"x", point(run.x)},
            {"gap", V::of(gap)},
            outcome("iterates", V::of(std::move(iterates_))),
            outcome("queries", V::of(std::move(queries_))),
            outcome("directions", V::of(std::move(directions_))),
            {"bound", {}, read_bound},
            {"terms", {}, [=] { return of_bound(V::of(bound.terms)); }},
            outcome("oracle_calls", V::of(S(run.oracle_calls))),
            outcome("prox_calls", V::of(S(run.prox_calls))),
            outcome("finished", V::condition(S(run.finished() ? 1 : 0))),
            {"assumes", {}, [=] { return make_record<S>("this solver's list of hypotheses", assumes); }},
        };
        for (auto& field : more) fields.push_back(outcome(field.name.c_str(), std::move(field.value)));
        return make_record<S>("a run", std::move(fields));
    }

private:
    static Composite<S> read_problem(const Arguments<S>& arguments) {
        const Value<S> value = arguments.value("problem");
        const auto* problem = value.template shared<const Composite<S>>();
        if (problem == nullptr)
            throw BadArgument("this must be a problem, not " + value.description() +
                                  "; write composite(loss, start, optimum, penalty)",
                              "problem");
        return *problem;
    }

    S loss(const Vector<S>& x) const {
        const Value<S> value = arguments_.call(composite_.loss, {point(x)});
        if (value.number() == nullptr)
            throw BadArgument("the loss must return a number, not " + value.description(), "problem");
        return value.scalar();
    }

    void observe(const Step<S>& step) {
        arguments_.in.charge(10 * step.iterate.size());
        if (world_.keeps_history()) {
            queries_.push_back(point(step.query));
            directions_.push_back(point(step.direction));
            iterates_.push_back(point(step.iterate));
        }
        if (!world_.audits()) return;
        round_.query = step.query;
        round_.iterate = step.iterate;
        if (round_.call.empty()) round_.call = step.direction;
        if (world_.skipped_draws() > skipped_before_) trace_.coverage = Coverage::continuous;
        else trace_.rounds.push_back(std::exchange(round_, {}));
        if (is_too_long_ && trace_.rounds.size() == 8) trace_.coverage = Coverage::first_rounds;
        if (trace_.coverage != Coverage::whole && !may_meet_claims()) options_.budget = 0;
    }

    /// If so, the run must go on to its end, since it could meet one in any round.
    bool may_meet_claims() {
        if (may_meet_claims_) return true;
        for (const char* name : {"oracle", "component", "probs"})
            may_meet_claims_ =
                may_meet_claims_ || (arguments_.has(name) && Reach<S>().add(arguments_.value(name)).claims);
        return may_meet_claims_;
    }

    /// Calls the oracle at a point made of variables. What simplification proves of that call is true in every round.
    void ask_anywhere(Geometry geometry) {
        if (!arguments_.has("oracle") || takes_round(arguments_.value("oracle"))) return;
        Vector<S> x = world_.unknown_point(problem().start.size());
        // Every query after the first is a prox point.
        if (geometry == Geometry::entropic)
            x = entrywise(std::move(x), [](const S& entry) { return clamp(entry, S(0), S(1)); });
        else x = problem().penalty->prox(std::move(x), S(0));
        const std::size_t mark = world_.mark();
        const Value<S> answer = world_.inside_query([&] { return ask(arguments_.value("oracle"), x, 1); });
        if (world_.skipped_draws() == skipped_before_) trace_.anywhere = {x, x, flatten(answer), mark};
    }

    static bool takes_round(const Value<S>& function) {
        const auto* closure = std::get_if<Closure<S>>(&function.data);
        return closure != nullptr && closure->syntax->parameters.size() > 1 &&
               closure->syntax->parameters[1].fallback == nullptr;
    }

    Arguments<S>& arguments_;
    World<S>& world_;
    Composite<S> composite_;
    RunTrace<S> trace_;
    RunTrace<S>::Round round_;
    RunOptions<S> options_;
    std::size_t skipped_before_ = world_.skipped_draws();
    std::size_t budget_ = SIZE_MAX;
    std::size_t planned_rounds_ = 0;
    double planned_calls_ = 0;
    bool is_too_long_ = false;
    bool has_adaptive_table_ = false;
    bool may_meet_claims_ = false;
    std::vector<Value<S>> queries_;
    std::vector<Value<S>> directions_;
    std::vector<Value<S>> iterates_;
};

}  // namespace everypath::verify
