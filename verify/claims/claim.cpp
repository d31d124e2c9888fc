#include "claims/claim.hpp"

#include "everypath/graph/queries.hpp"
#include "language/faults.hpp"

namespace everypath::verify {

namespace {

constexpr double seconds_a_search_step = 0.2;

Traced bare(const Traced& x) { return Traced::of(x.value); }

std::vector<NodeId> questions_of(const std::vector<Claim*>& claims) {
    std::vector<NodeId> nodes;
    for (const Claim* claim : claims)
        for (const Questions& pass : claim->passes)
            nodes.insert(nodes.end(), {pass.undefined, pass.reached, pass.fails, pass.may_fail, pass.must_fail});
    return nodes;
}

/// Adds what the report will need, so that it can share the claims' passes.
void add_reported(std::vector<NodeId>& nodes, const std::vector<Claim>& claims) {
    for (const Claim& claim : claims)
        for (const Questions& pass : claim.passes) {
            if (pass.closest) nodes.push_back(*pass.closest);
            if (claim.kind() == ClaimKind::show && !is_random_value(pass.pass->value))
                nodes.append_range(nodes_in(pass.pass->value));
        }
}

bool is_search(const Claim& claim) { return claim.hypothesis() != nullptr && claim.hypothesis()->is_search; }

/// True if the claim now has its verdict.
bool settle_at(const TracedWorld& world, Claim& claim, int effort) {
    const auto answer = [&](NodeId condition) { return is_set(world.calculator().value(condition, effort)); };
    const Questions* undefined = nullptr;
    const Questions* failing = nullptr;
    const Questions* doubtful = nullptr;
    Truth reached = Truth::no;
    bool needs_trust = false;
    for (const Questions& pass : claim.passes) {
        if (proved(answer(pass.undefined))) throw UndefinedClaim(explain_fault(world, pass.undefined, pass.pass->mark));
        if (undefined == nullptr && !refuted(answer(pass.undefined))) undefined = &pass;
        if (failing == nullptr && proved(answer(pass.must_fail))) failing = &pass;
        const bool is_open = !refuted(answer(pass.fails)) || answer(pass.may_fail) == Truth::unknown ||
                             answer(pass.reached) == Truth::unknown ||
                             (pass.pass->hypothesis && pass.pass->hypothesis->is_untested);
        if (doubtful == nullptr && is_open && failing != &pass) doubtful = &pass;
        reached = reached || answer(pass.reached);
        needs_trust = needs_trust || proved(answer(pass.may_fail));
    }
    claim.effort = effort;
    claim.may_be_undefined = undefined != nullptr;
    claim.culprit = undefined;
    if (undefined != nullptr) return false;
    claim.culprit = failing != nullptr ? failing : doubtful;
    if (failing != nullptr) {
        claim.verdict = Verdict::violated;
        // A doubt about an earlier pass gets a few more efforts, so that the failure named is the first.
        return doubtful == nullptr || doubtful > failing || claim.kind() == ClaimKind::refute ||
               effort >= Calculator::exact_effort || world.calculator().is_gridded(doubtful->fails);
    }
    // Passing would not prove it either, so a search that cannot be completed ends where a complete one would.
    if (doubtful != nullptr && is_search(claim) && world.calculator().is_gridded(doubtful->fails)) {
        claim.verdict = Verdict::trusted;
        return true;
    }
    if (doubtful != nullptr)
        return claim.turns_on_trust = proved(answer(doubtful->fails)) && refuted(answer(doubtful->must_fail));
    if (!proved(reached)) claim.verdict = Verdict::unreached;
    else claim.verdict = needs_trust ? Verdict::trusted : Verdict::holds;
    return true;
}

}  // namespace

bool is_quick(const Graph& graph, NodeId id) {
    if (graph[id].level > 1000) return false;
    double paths = 1;
    for (const DrawId draw : graph.draws_behind({&id, 1})) paths *= static_cast<double>(graph.draw(draw).branching);
    return paths <= 1e5;
}

bool is_inequality(Relation relation) { return relation <= Relation::greater_equal; }

Traced excess(const Comparison<Traced>& comparison) {
    const Traced difference = bare(comparison.left) - bare(comparison.right);
    if (!is_inequality(comparison.relation)) return abs(difference);
    return comparison.relation <= Relation::less_equal ? difference : -difference;
}

Questions::Questions(const RecordedPass& recorded) : pass(&recorded), reached(maximum(recorded.guard).value) {
    Graph& graph = Tracing::graph();
    const std::vector<NodeId> nodes = nodes_in(recorded.value);
    NodeId fault = existence_within(recorded.value).fault;
    for (std::size_t i = 1; i < nodes.size(); i += 2) fault = graph.make(Op::disjunction, fault, nodes[i]);
    undefined = graph.make(Op::maximum, (recorded.guard && Traced::of(Graph::one, fault)).fault);
    if (recorded.kind() != ClaimKind::show) fails = maximum(recorded.guard && !recorded.value.scalar()).value;
    may_fail = must_fail = fails;
    for (const Traced& otherwise : recorded.fails_without_trust) {
        may_fail = graph.make(Op::disjunction, may_fail, maximum(otherwise).value);
        must_fail = graph.make(Op::conjunction, must_fail, maximum(otherwise).value);
    }

    if (recorded.hypothesis && recorded.comparisons.size() > 1) return;
    Vector<Traced> excesses;
    for (const Comparison<Traced>& comparison : recorded.comparisons)
        if (is_inequality(comparison.relation)) excesses.push_back(excess(comparison));
    if (excesses.empty() || recorded.kind() == ClaimKind::refute) return;
    const Traced worst = largest(excesses);
    if (!worst.is_random()) closest = worst.value;
    // A large claim that simplification has proved is not enumerated just for its report.
    else if (is_query(graph[fails].op) || is_quick(graph, worst.value))
        closest = (recorded.guard.is_random() ? maximum_given(worst, recorded.guard) : maximum(worst)).value;
}

std::vector<Claim> gather_claims(const TracedWorld& world) {
    std::unordered_map<const Statement*, std::vector<Claim>> hypotheses;
    std::unordered_map<const Statement*, std::vector<Questions>> own;
    for (const RecordedPass& pass : world.passes()) {
        if (!pass.hypothesis) {
            own[pass.claim].emplace_back(pass);
            continue;
        }
        std::vector<Claim>& listed = hypotheses[pass.claim];
        const auto same = std::ranges::find(listed, pass.hypothesis->name,
                                            [](const Claim& claim) { return claim.hypothesis()->name; });
        (same != listed.end() ? *same : listed.emplace_back(Claim{pass.claim})).passes.emplace_back(pass);
    }
    std::vector<Claim> claims;
    for (const Statement& statement : world.module().statements()) {
        if (const auto found = hypotheses.find(&statement); found != hypotheses.end())
            std::ranges::move(found->second, std::back_inserter(claims));
        if (statement.kind == Statement::Kind::claim && !statement.left_out_but)
            claims.push_back({&statement, std::move(own[&statement])});
    }
    return claims;
}

void settle(const TracedWorld& world, std::vector<Claim>& claims, int efforts) {
    Calculator& calculator = world.calculator();
    std::vector<Claim*> open;
    open.reserve(claims.size());
    for (Claim& claim : claims) open.push_back(&claim);
    // All claims get one effort before any gets the next, so that a hard one cannot use up the others' time.
    for (int effort = 0; effort < efforts && !open.empty(); ++effort) {
        std::vector<NodeId> wanted = questions_of(open);
        if (effort == 0) {
            add_reported(wanted, claims);
            calculator.prepare(wanted, effort);
            std::vector<Claim*> searches = open;
            std::erase_if(searches, [](const Claim* claim) { return !is_search(*claim); });
            while (calculator.refine(questions_of(searches), seconds_a_search_step)) {
            }
        }
        do {
            calculator.prepare(wanted, effort);
            std::erase_if(open, [&](Claim* claim) { return settle_at(world, *claim, effort); });
            wanted = questions_of(open);
        } while (effort == 0 && calculator.refine(wanted));
    }
}

}  // namespace everypath::verify
