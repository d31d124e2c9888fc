#include "everypath/engines/dispatcher.hpp"

#include <algorithm>
#include <set>

#include "everypath/engines/cells/cells.hpp"
#include "everypath/engines/cells/least_state.hpp"
#include "everypath/engines/cells/moments.hpp"
#include "everypath/engines/graph_paths.hpp"

namespace everypath {

namespace {

/// Below this many operations Arb takes no time, and it keeps more results exact than intervals do.
constexpr double small_work = 5e3;
/// Below this many, enumerating is quicker than trying anything else.
constexpr double quick_work = 1e6;
/// An enumeration that is forecast to take longer waits until a grid of cells has failed to decide.
constexpr double patience_seconds = 1.5;
/// More queries than this are not tried one by one when they fail together.
constexpr std::size_t max_tried_alone = 6;

Ball common_part(const Ball& a, const Ball& b) {
    const auto a_low = a.lower();
    const auto a_high = a.upper();
    const auto b_low = b.lower();
    const auto b_high = b.upper();
    if (!a_low || !a_high) return b;
    if (!b_low || !b_high) return a;
    return hull(max(*a_low, *b_low), min(*a_high, *b_high));
}

double width_of(const Ball& value) {
    const auto [low, high] = value.double_bounds();
    return high - low;
}

}  // namespace

/// Queries of one kind that are being enclosed by finer and finer grids.
struct Dispatcher::Gridded {
    Gridded(std::vector<NodeId> members, Program compiled, double forecast)
        : queries(std::move(members)), program(std::move(compiled)), enumeration_seconds(forecast) {}

    std::vector<NodeId> queries;
    Program program;
    Cells cells{program};
    double count = 0;
    double growth = 4;
    /// Passes in a row that were large and narrowed nothing.
    int idle_passes = 0;
    std::optional<OutOfBudget> obstacle;
    double enumeration_seconds;
    bool may_enumerate = true;
};

Dispatcher::Dispatcher(Graph& graph, const Budget& budget, Engine engine)
    : graph_(graph), budget_(budget), engine_(engine) {}
Dispatcher::~Dispatcher() = default;

const Finding* Dispatcher::find(NodeId query) const {
    const auto found = findings_.find(query);
    return found == findings_.end() ? nullptr : &found->second;
}

std::vector<Request> Dispatcher::requests_of(const std::vector<NodeId>& queries) const {
    std::vector<Request> requests;
    requests.reserve(queries.size());
    for (const NodeId id : queries) requests.push_back({graph_[id].op, graph_[id].operand[0]});
    return requests;
}

void Dispatcher::announce(Engine engine, NodeId query) {
    if (budget_.watcher != nullptr) budget_.watcher->begin(spelling(engine), findings_[query].value);
}

void Dispatcher::keep(const std::vector<NodeId>& queries, std::vector<Answer<Ball>> answers, Engine engine) {
    for (std::size_t i = 0; i < queries.size(); ++i)
        findings_[queries[i]] = {std::move(answers[i].value), std::move(answers[i].witness), engine};
}

std::vector<Arithmetic> Dispatcher::routes(const Program& program, const Attempt& attempt) {
    const std::vector<NodeId> needed = program.constants();
    attempt.prepare(needed);
    const bool rational =
        std::ranges::all_of(needed, [&](NodeId id) { return attempt.constants(id).exact() != nullptr; }) &&
        !program.uses(Op::sqrt) && !program.uses(Op::exp) && !program.uses(Op::log);
    std::vector<Arithmetic> result;
    if (rational)
        result.push_back(program.uses(Op::reciprocal) || program.uses(Op::power) ? Arithmetic::rationals
                                                                                 : Arithmetic::integers);
    result.push_back(attempt.is_first && program.work_from(0) > small_work ? Arithmetic::intervals : Arithmetic::balls);
    return result;
}

void Dispatcher::answer(std::vector<NodeId> queries, const Attempt& attempt) {
    std::erase_if(queries, [&](NodeId id) {
        const Finding& finding = findings_.try_emplace(id, Finding{graph_[id].range.to_ball()}).first->second;
        return finding.is_gridded ||
               (finding.obstacle &&
                !(attempt.retries_obstacles && finding.obstacle->limit == OutOfBudget::Limit::number_size));
    });
    const Precision precision(attempt.bits);
    for (const std::vector<NodeId>& group : group_by_draws(graph_, std::move(queries)))
        answer_group(group, attempt, true);
}

void Dispatcher::answer_group(const std::vector<NodeId>& queries, const Attempt& attempt, bool may_split) {
    if (queries.empty()) return;
    try {
        budget_.check_time();
        if (engine_ == Engine::paths) {
            announce(engine_, queries[0]);
            const Precision precision(Precision::Setting{attempt.bits, 512 * static_cast<std::size_t>(attempt.bits)});
            return keep(queries, answer_by_paths(graph_, requests_of(queries), attempt.constants, budget_), engine_);
        }
        const Program program = compile(graph_, requests_of(queries));
        if (engine_ == Engine::enumerate || (engine_ == Engine::automatic && program.work_from(0) <= quick_work))
            return by_enumeration(queries, program, attempt, forever);

        std::vector<NodeId> means;
        std::vector<NodeId> maxima;
        std::ranges::partition_copy(queries, std::back_inserter(means), std::back_inserter(maxima),
                                    [&](NodeId id) { return graph_[id].op == Op::expectation; });
        if (!means.empty() &&
            by_moments(means, with_least_state(maxima.empty() ? program : compile(graph_, requests_of(means))), {1},
                       attempt))
            return answer_group(maxima, attempt, may_split);
        if (engine_ == Engine::cells || findings_[queries[0]].engine == Engine::cells)
            return start_grids(queries, attempt, forever);
        // A later attempt is for what an enumeration has already come close to deciding.
        if (attempt.is_first) by_enumeration(queries, program, attempt, patience_seconds);
        else by_enumeration(queries, program, attempt, forever);
    } catch (const OutOfBudget& obstacle) {
        give_up(queries, attempt, obstacle, may_split);
    } catch (const Undecided&) {
        // The findings stay as they were, for a later attempt.
    }
}

bool Dispatcher::by_moments(const std::vector<NodeId>& queries, const Program& program,
                            std::initializer_list<std::size_t> sides, const Attempt& attempt) {
    attempt.prepare(program.constants());
    for (const std::size_t side : sides) {
        announce(Engine::cells, queries[0]);
        Budget budget = budget_;
        // Many cells with long exact numbers may cost more than they are worth.
        if (side > 1) budget.seconds -= std::max(0.0, budget.seconds_left() - budget.seconds / 8);
        try {
            if (auto answers = follow_moments(program, side, attempt.constants, budget)) {
                keep(queries, *std::move(answers), Engine::cells);
                return true;
            }
        } catch (const OutOfBudget&) {
            return false;
        }
    }
    return false;
}

void Dispatcher::by_enumeration(const std::vector<NodeId>& queries, const Program& program, const Attempt& attempt,
                                double patience) {
    Budget budget = budget_;
    budget.patience = patience;
    // Doubt that outlives 128 bits is nearly always a tie, which more bits will not settle.
    if (attempt.bits > 128) budget.seconds -= std::max(0.0, budget.seconds_left() - budget.seconds / 8);
    // An enclosure settles most claims, so very long exact numbers wait until one has failed.
    if (attempt.is_first) budget.number_bits = std::min(budget.number_bits, budget.first_number_bits);
    const std::vector<Arithmetic> choices = routes(program, attempt);
    announce(Engine::enumerate, queries[0]);
    if (choices.size() > 1) {
        try {
            return keep(queries, enumerate(program, choices[0], attempt.constants, budget), Engine::enumerate);
        } catch (const OutOfBudget& obstacle) {
            // Intervals merge no better than exact numbers, so they help only where those were slow, not hopeless.
            const bool was_slow = attempt.is_first && obstacle.forecast_seconds < 1e3 * budget.seconds;
            if (obstacle.limit != OutOfBudget::Limit::number_size && !was_slow) throw;
        } catch (const NotRational&) {
            // A fractional power of a state.
        } catch (const TooLarge&) {
            // A vast power of a state.
        }
    }
    keep(queries, enumerate(program, choices.back(), attempt.constants, budget), Engine::enumerate);
}

/// One query that is out of reach must not take the others with it.
void Dispatcher::give_up(std::vector<NodeId> queries, const Attempt& attempt, const OutOfBudget& obstacle,
                         bool may_split) {
    if (may_split && queries.size() > 1 && budget_.seconds_left() > 0) {
        const auto rest = std::ranges::stable_partition(
            queries, [&](NodeId id) { return graph_[graph_[id].operand[0]].level <= obstacle.reach; });
        answer_group({queries.begin(), rest.begin()}, attempt, false);
        queries.erase(queries.begin(), rest.begin());
        if (queries.size() <= max_tried_alone) {
            for (const NodeId id : queries) answer_group({id}, attempt, false);
            return;
        }
    }
    for (const NodeId id : queries) findings_[id].obstacle = obstacle;
    if (engine_ == Engine::automatic && attempt.is_first && budget_.seconds_left() > 0)
        start_grids(queries, attempt, obstacle.forecast_seconds);
}

void Dispatcher::start_grids(const std::vector<NodeId>& queries, const Attempt& attempt, double enumeration_seconds) {
    for (const Op op : {Op::expectation, Op::maximum}) {
        std::vector<NodeId> members;
        std::ranges::copy_if(queries, std::back_inserter(members), [&](NodeId id) { return graph_[id].op == op; });
        if (members.empty()) continue;
        const auto run = std::make_shared<Gridded>(members, with_least_state(compile(graph_, requests_of(members))),
                                                   enumeration_seconds);
        if (op == Op::expectation && by_moments(members, run->program, {2, 3, 8, 32}, attempt)) continue;
        run->may_enumerate = engine_ == Engine::automatic;
        for (const NodeId id : members) {
            findings_[id] = {findings_[id].value, {}, Engine::cells, std::nullopt, true};
            gridded_[id] = run;
        }
        advance(*run, attempt, forever);
    }
}

void Dispatcher::pass_over_grid(Gridded& run, const Attempt& attempt) {
    announce(Engine::cells, run.queries[0]);
    attempt.prepare(run.program.constants());
    const double count = run.count == 0 ? 1 : run.count * run.growth;
    std::vector<Answer<Ball>> answers = run.cells.pass(count, attempt.constants, budget_);
    run.count = count;
    bool narrowed = false;
    for (std::size_t i = 0; i < answers.size(); ++i) {
        Finding& finding = findings_[run.queries[i]];
        if (finding.witness.empty() || starts_above(answers[i].value, finding.value))
            finding.witness = std::move(answers[i].witness);
        const double before = width_of(finding.value);
        finding.value = common_part(finding.value, answers[i].value);
        narrowed = narrowed || width_of(finding.value) < 0.9 * before;
    }
    const bool is_large = run.cells.nominal_seconds() > 0.2 || count > 1e12;
    run.idle_passes = narrowed || !is_large ? 0 : run.idle_passes + 1;
    if (run.idle_passes == 3 || count > 1e18)
        throw OutOfBudget(
            OutOfBudget::Limit::stagnation,
            "there are too many paths to enumerate, and finer grids of cells no longer narrow the enclosure");
}

/// False if no step was taken.
bool Dispatcher::advance(Gridded& run, const Attempt& attempt, double seconds) {
    const double grid_seconds = run.obstacle ? forever : run.cells.nominal_seconds() * run.growth;
    const bool enumerates = run.may_enumerate && run.count > 0 && run.enumeration_seconds <= 8 * grid_seconds;
    if (enumerates ? run.enumeration_seconds > seconds : run.obstacle || grid_seconds > seconds) return false;
    try {
        budget_.check_time();
        if (enumerates) {
            run.may_enumerate = false;
            by_enumeration(run.queries, compile(graph_, requests_of(run.queries)), attempt, forever);
            for (const NodeId id : std::vector(run.queries)) gridded_.erase(id);
        } else {
            pass_over_grid(run, attempt);
        }
    } catch (const OutOfBudget& obstacle) {
        // A smaller step up may still fit.
        const bool can_shrink = !enumerates && obstacle.limit == OutOfBudget::Limit::memory && run.growth > 2;
        if (can_shrink) run.growth = 2;
        else if (!enumerates || budget_.seconds_left() < 0) run.obstacle = obstacle;
        if (budget_.seconds_left() < 0) run.may_enumerate = false;
    }
    for (const NodeId id : run.queries)
        if (findings_[id].is_gridded) findings_[id].obstacle = run.obstacle;
    return true;
}

std::vector<NodeId> Dispatcher::refine(std::span<const NodeId> queries, const Attempt& attempt, double seconds) {
    const Precision precision(attempt.bits);
    std::set<std::shared_ptr<Gridded>> seen;
    std::vector<NodeId> changed;
    for (const NodeId id : queries) {
        const auto found = gridded_.find(id);
        if (found == gridded_.end() || findings_[id].value.exact() != nullptr) continue;
        const std::shared_ptr<Gridded> run = found->second;
        if (seen.insert(run).second && advance(*run, attempt, seconds))
            changed.insert(changed.end(), run->queries.begin(), run->queries.end());
    }
    return changed;
}

std::vector<std::vector<NodeId>> group_by_draws(const Graph& graph, std::vector<NodeId> queries) {
    const auto operand = [&](NodeId query) { return graph[query].operand[0]; };
    std::ranges::stable_sort(queries, std::greater<>(), [&](NodeId query) { return graph[operand(query)].level; });
    std::vector<std::vector<NodeId>> groups;
    while (!queries.empty()) {
        const NodeId leader = operand(queries[0]);
        const std::vector<DrawId> draws = graph.draws_behind({&leader, 1});
        const auto is_leaders = [&](NodeId id) { return std::ranges::binary_search(draws, graph[id].level - 1); };
        std::vector<NodeId> candidates;
        for (const NodeId query : queries)
            if (is_leaders(operand(query))) candidates.push_back(operand(query));

        // The leader's draws include all that their probabilities depend on, so only operands can lead outside them.
        std::unordered_map<NodeId, bool> inside;
        const auto is_inside = [&](NodeId id) { return !graph[id].is_random() || (is_leaders(id) && inside.at(id)); };
        for (const NodeId id : graph.cone(
                 candidates, [&](NodeId candidate) { return graph[candidate].is_random() && is_leaders(candidate); }))
            inside[id] = std::ranges::all_of(graph[id].operands(), is_inside);

        const auto rest = std::ranges::stable_partition(queries, [&](NodeId query) {
            return is_inside(operand(query)) && graph[query].may_be_irrational == graph[leader].may_be_irrational;
        });
        groups.emplace_back(queries.begin(), rest.begin());
        queries.erase(queries.begin(), rest.begin());
    }
    return groups;
}

}  // namespace everypath
