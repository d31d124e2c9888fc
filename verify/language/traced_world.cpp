#include "language/traced_world.hpp"

#include <fmt/format.h>

#include "everypath/graph/eigenvalues.hpp"
#include "everypath/graph/gradient.hpp"
#include "everypath/graph/queries.hpp"
#include "language/assigned.hpp"
#include "language/faults.hpp"
#include "language/traced_assumptions.hpp"

namespace everypath::verify {

using TracedValue = Value<Traced>;

namespace {

void substitute(RecordedPass& pass, Substitution& substitution) {
    pass.guard = substitution(pass.guard);
    if (!nodes_in(pass.value).empty() || !existence_within(pass.value).is_plain())
        pass.value = substituted(pass.value, substitution);
    for (Comparison<Traced>& comparison : pass.comparisons)
        for (Traced* side : {&comparison.left, &comparison.right, &comparison.holds}) *side = substitution(*side);
    for (auto& loop : pass.loops)
        if (loop.second.number() != nullptr) loop.second = substituted(loop.second, substitution);
}

/// Takes a claim from a function's variables to a point, which may be undefined.
void move_to(const Vector<Traced>& point, Substitution& here, RecordedPass& pass) {
    const bool guard_reads_it = Tracing::graph()[pass.guard.value].varying;
    substitute(pass, here);
    for (const Traced& coordinate : point) {
        if (coordinate.fault == Graph::zero) continue;
        pass.value = undefined_with(pass.value, coordinate);
        if (guard_reads_it) pass.guard = pass.guard.undefined_with(coordinate);
    }
}

/// Claims that still await a substitution say something else than was meant, so an error takes them away.
class Provisional {
public:
    explicit Provisional(std::vector<RecordedPass>& passes) : passes_(passes), first_(passes.size()) {}
    Provisional(const Provisional&) = delete;
    Provisional& operator=(const Provisional&) = delete;
    ~Provisional() {
        if (std::uncaught_exceptions() > errors_) passes_.resize(first_);
    }

private:
    std::vector<RecordedPass>& passes_;
    std::size_t first_;
    int errors_ = std::uncaught_exceptions();
};

}  // namespace

std::span<const ScriptedDraw> TracedWorld::script(DrawId mark) const {
    return {script_.begin(), std::ranges::lower_bound(script_, mark, {}, &ScriptedDraw::draw)};
}

void TracedWorld::note_assignment(Symbol name, const TracedValue& value) {
    if (script_.empty() || script_.back().name != nullptr) return;
    const bool numbers = value.number() != nullptr && last_drawn_.number() != nullptr;
    if (numbers ? value.scalar().is_random() && identical(value.scalar(), last_drawn_.scalar())
                : value.list() != nullptr && is_same_object(value, last_drawn_))
        script_.back().name = name;
}

void TracedWorld::record(const Statement& claim, Pass<Traced> pass) {
    // Only numbers and lists have a distribution to show.
    if (pass.value.number() == nullptr && is_random_value(pass.value)) flatten(pass.value);
    passes_.push_back({std::move(pass), &claim, graph_.draw_count()});
}

void TracedWorld::check_limits(std::size_t steps) {
    if (steps > 100'000'000)
        throw TooLarge("the program would pass the size limit of a hundred million steps; shorten its loops");
    const Budget& budget = calculator_.budget();
    budget.check_time();
    if (graph_.bytes() > budget.memory_bytes)
        throw OutOfBudget(OutOfBudget::Limit::memory, "the program does not fit in the memory allowed");
    budget.report(-1);
}

Traced TracedWorld::continuous(Continuous /*law*/, const Traced& first, const Traced& second) {
    ++skipped_draws_;
    return Traced(1).undefined_with(first).undefined_with(second).undefined_if(
        1,
        "a continuous draw has infinitely many values, so nothing about it can be proved; write estimate, or draw from "
        "a finite list with choose");
}

Traced TracedWorld::largest_eigenvalue(const Matrix<Traced>& A) { return everypath::largest_eigenvalue(A); }
Vector<Traced> TracedWorld::unknown_point(std::size_t dimension) { return variables(dimension); }

void TracedWorld::require_defined(const Traced& constant) {
    if (constant.fault == Graph::zero) return;
    const NodeId somewhere = graph_.make(Op::maximum, constant.fault);
    const Truth undefined = truth(Traced::of(somewhere));
    if (proved(undefined)) throw explain_fault(*this, somewhere, graph_.draw_count());
    if (!refuted(undefined)) throw Undecided("it could not be settled whether this value is defined");
}

TracedValue TracedWorld::add_to_script(const Choice& choice, const std::vector<TracedValue>& options) {
    ScriptedDraw scripted{choice.draw, {}, nullptr, statement_, in_query_};
    for (const std::size_t option : choice.options) scripted.options.push_back(options[option]);
    scripted.fault = choice.index.fault;
    last_drawn_ = pick_value(choice.index, options);
    // Only numbers can be told apart on replay.
    flatten(last_drawn_);
    script_.push_back(std::move(scripted));
    return last_drawn_;
}

TracedValue TracedWorld::choose(const std::vector<TracedValue>& options,
                                const std::optional<Vector<Traced>>& probabilities) {
    return add_to_script(probabilities ? choose_among(*probabilities) : choose_uniformly(options.size()), options);
}

TracedValue TracedWorld::entries_drawn(const std::vector<Choice>& choices, std::size_t n) {
    std::vector<TracedValue> numbers;
    while (numbers.size() < n) numbers.push_back(TracedValue::of(Traced(numbers.size() + 1)));
    std::vector<TracedValue> entries;
    entries.reserve(choices.size());
    for (const Choice& choice : choices) entries.push_back(add_to_script(choice, numbers));
    return TracedValue::of(std::move(entries));
}

/// A replay matches each copy's values on their own, so each draw must be plain and its options free of the copy's
/// other draws.
bool TracedWorld::can_count(std::size_t first_scripted, DrawId first_draw) const {
    const auto is_fresh = [&](const Traced& number) { return depends_on_draws_since(number, first_draw); };
    const auto is_plain = [&](const ScriptedDraw& draw) {
        return !draw.copies && draw.hidden == in_query_ &&
               std::ranges::none_of(draw.options, [&](const TracedValue& option) {
                   return std::ranges::any_of(flatten(option), is_fresh);
               });
    };
    return count_batches_ && script_.size() - first_scripted == graph_.draw_count() - first_draw &&
           std::ranges::all_of(std::span(script_).subspan(first_scripted), is_plain);
}

TracedValue TracedWorld::batch(std::size_t size, const Thunk& copy) {
    const DrawId first_draw = graph_.draw_count();
    const std::size_t first_scripted = script_.size();
    const std::size_t first_pass = passes_.size();
    TracedValue total = map_numbers(copy(), std::identity());
    if (size == 1 || script_.size() == first_scripted) return total;

    Vector<Traced> parts;
    const auto collect = [&](const Traced& part) { return parts.emplace_back(part); };
    map_across_paths(total, collect, collect);
    if (passes_.size() == first_pass && can_count(first_scripted, first_draw))
        if (auto counted = count_batch(parts, first_draw, size)) {
            std::size_t next = 0;
            const auto counted_part = [&](const Traced& /*part*/) { return counted->mean[next++]; };
            TracedValue mean = map_across_paths(total, counted_part, counted_part);
            const DrawId draw = counted->draw;
            const auto first = script_.begin() + static_cast<std::ptrdiff_t>(first_scripted);
            auto copies =
                std::make_shared<CountedCopies>(CountedCopies{*std::move(counted), size, {first, script_.end()}});
            script_.resize(first_scripted);
            script_.push_back({draw, {}, std::move(copies), statement_, in_query_});
            last_drawn_ = {};
            return mean;
        }
    if (size > Graph::max_nodes / 10)
        throw TooLarge("the program would pass the size limit: a batch has at most a million draws");
    for (std::size_t i = 1; i < size; ++i) total = spread(total, copy(), std::plus<>());
    return map_numbers(total, [&](const Traced& sum) { return sum / Traced(size); });
}

TracedValue TracedWorld::replay(const std::vector<TracedValue>& values, const Thunk& run, const Traced& guard) {
    const std::size_t first_scripted = script_.size();
    const std::size_t first_pass = passes_.size();
    const Provisional provisional(passes_);
    const TracedValue result = [&] {
        const Assigned outside_query(in_query_, false);
        return run();
    }();
    Draws draws = visible_draws(std::span(script_).subspan(first_scripted));

    // More values than X itself draws are for the earlier draws that it reads, or else for all earlier draws.
    std::size_t expected = value_count(draws);
    if (values.size() != expected) {
        const auto before = std::span(script_).first(first_scripted);
        std::vector<NodeId> read = nodes_in(result);
        read.push_back(existence_within(result).fault);
        Draws earlier = draws_of_path(graph_, before, std::move(read));
        if (const Draws all = visible_draws(before);
            values.size() == expected + value_count(all) && std::ranges::none_of(earlier, &ScriptedDraw::hidden))
            earlier = all;
        if (draws.empty() || values.size() > expected) expected += value_count(earlier);
        draws.insert(draws.begin(), earlier.begin(), earlier.end());
    }
    if (values.size() != expected)
        throw BadArgument(fmt::format("this makes {} {}, but the list has {}; give one value for each draw", expected,
                                      expected == 1 ? "draw" : "draws", values.size()),
                          "values");

    Substitution fixed(graph_);
    fix_by_values(draws, values, fixed);
    for (RecordedPass& pass : std::span(passes_).subspan(first_pass)) {
        // A theorem's hypotheses are about every path, even when its bound is read on one.
        if (pass.hypothesis) continue;
        substitute(pass, fixed);
        pass.guard = guard && pass.guard;
    }
    // They are on no path any more, but a replayed run's hypotheses are still about all that they could have been.
    for (ScriptedDraw& draw : std::span(script_).subspan(first_scripted)) draw.hidden = true;
    last_drawn_ = {};
    return substituted(result, fixed);
}

World<Traced>::Function TracedWorld::fixed_function(const Function& loss, std::size_t dimension) {
    const std::size_t first_pass = passes_.size();
    const Provisional provisional(passes_);
    TracedFunction traced = [&] {
        const Assigned off_the_path(in_query_, true);
        return TracedFunction(loss, dimension);
    }();
    if (traced.is_random()) throw BadArgument("the loss may not be random; put the noise in the oracle", "problem");
    if (passes_.size() == first_pass) return traced;

    // Claims inside the loss are about the points where it is evaluated.
    const std::vector<RecordedPass> claims(passes_.begin() + static_cast<std::ptrdiff_t>(first_pass), passes_.end());
    passes_.resize(first_pass);
    return [this, traced, claims](const Vector<Traced>& x) {
        Substitution here = traced.at(x);
        for (RecordedPass pass : claims) {
            if (graph_[x[0].value].varying) break;
            move_to(x, here, pass);
            pass.mark = graph_.draw_count();
            passes_.push_back(std::move(pass));
        }
        return traced(x);
    };
}

std::shared_ptr<Assumptions<Traced>> TracedWorld::assumptions(RunTrace<Traced> run, const Traced& guard) {
    return std::make_shared<TracedAssumptions>(*this, std::move(run), guard);
}

Substitution TracedWorld::trusting() const { return at_point(unproved_, Vector<Traced>(unproved_.size(), Traced(1))); }

void TracedWorld::resolve_trust() {
    constexpr std::size_t max_trusted_in_claim = 10;

    if (unproved_.empty()) return;
    Substitution all_true = trusting();
    for (RecordedPass& pass : passes_) {
        std::vector<NodeId> roots = nodes_in(pass.value);
        roots.push_back(pass.guard.value);
        Vector<Traced> read;
        for (const NodeId id : graph_.cone(roots, [&](NodeId candidate) { return graph_[candidate].varying; }))
            if (graph_[id].op == Op::variable) read.push_back(Traced::of(id));
        if (read.size() > max_trusted_in_claim)
            throw InputError(pass.claim->span, "one claim may read at most 10 trusted hypotheses; split it");

        Traced fails;
        if (pass.kind() != ClaimKind::show) fails = !pass.value.scalar();
        else
            for (const NodeId id : nodes_in(pass.value)) fails = fails || Traced::of(id) != Traced::of(all_true(id));
        for (std::size_t truths = 0; truths + 1 < std::size_t{1} << read.size(); ++truths) {
            Vector<Traced> values;
            for (std::size_t i = 0; i < read.size(); ++i) values.emplace_back(truths >> i & 1U);
            pass.fails_without_trust.push_back(Traced::of(at_point(read, values)((pass.guard && fails).value)));
        }
        substitute(pass, all_true);
    }
}

TracedValue TracedWorld::inside_query(const Thunk& operand) {
    const Assigned inside(in_query_, true);
    return operand();
}

Traced TracedWorld::expectation(const Traced& x, const Given<Traced>& given) {
    if (given.past) return expectation_given_past(x, static_cast<DrawId>(*given.past));
    return given.event ? expectation_given(x, *given.event) : everypath::expectation(x);
}

Traced TracedWorld::maximum(const Traced& x, const Given<Traced>& given) {
    if (given.past) return maximum_given_past(x, static_cast<DrawId>(*given.past));
    return given.event ? maximum_given(x, *given.event) : everypath::maximum(x);
}

TracedValue TracedWorld::gradient(const std::function<TracedValue(const TracedValue&)>& function,
                                  const TracedValue& point) {
    const std::size_t first_scripted = script_.size();
    const std::size_t first_pass = passes_.size();
    const Provisional provisional(passes_);
    const Vector<Traced> coordinates = flatten(point);
    const Vector<Traced> unknowns = variables(coordinates.size());
    const Traced y = [&] {
        // The options of a counted batch could not be rewritten below.
        const Assigned uncounted(count_batches_, false);
        return function(shaped_like(point, unknowns)).scalar();
    }();
    const TracedValue slopes = shaped_like(point, everypath::gradient(y, unknowns));

    Substitution here = at_point(unknowns, coordinates);
    for (RecordedPass& pass : std::span(passes_).subspan(first_pass)) move_to(coordinates, here, pass);
    for (ScriptedDraw& draw : std::span(script_).subspan(first_scripted))
        for (TracedValue& option : draw.options) option = substituted(option, here);
    Traced defined;
    for (const Traced& coordinate : coordinates) defined = defined.undefined_with(coordinate);
    return entries_undefined_with(substituted(slopes, here), defined);
}

}  // namespace everypath::verify
