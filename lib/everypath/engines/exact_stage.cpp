#include "everypath/engines/exact_stage.hpp"

#include <sstream>

#include "everypath/engines/answer_text.hpp"
#include "everypath/engines/constant_nodes.hpp"
#include "everypath/engines/enumerate.hpp"
#include "everypath/engines/graph_paths.hpp"
#include "everypath/engines/isolation.hpp"

namespace everypath {

namespace {

constexpr Precision::Setting filter_precision{384, max_number_bits};

/// The child's side. It emits "answer NODE ..." for what it finds, and "done" after each root.
class ExactEvaluator {
public:
    ExactEvaluator(Graph& graph, const std::function<const Rational*(NodeId)>& known, Engine engine,
                   const Budget& budget, const Emit& emit)
        : graph_(graph), known_(known), engine_(engine), budget_(budget), emit_(emit) {}

    void settle(NodeId root) {
        try {
            const Exact result = value(root);
            // Proving a long sum irrational would take long, and tell nothing.
            if (likely_fraction(result.ball())) report(root, exact_value(result));
        } catch (const Undecided&) {
            // The root stays as it was.
        }
        emit_("done");
    }

private:
    Exact value(NodeId root) {
        if (const Rational* plain = known_(root)) return *plain;
        const auto is_new = [&](NodeId id) {
            return !graph_[id].is_random() && known_(id) == nullptr && !values_.contains(id);
        };
        for (const NodeId id : graph_.cone({&root, 1}, is_new))
            if (!values_.contains(id))
                values_.emplace(
                    id, is_query(graph_[id].op) ? answer(id) : compute_constant(graph_, graph_[id], constants_));
        return values_.at(root);
    }

    Exact answer(NodeId query) {
        const std::vector<Request> requests{{graph_[query].op, graph_[query].operand[0]}};
        const Answer<Exact> found =
            (engine_ == Engine::paths ? answer_by_paths(graph_, requests, constants_, budget_)
                                      : enumerate_exactly(compile(graph_, requests), constants_, budget_))[0];
        report(query, exact_value(found.value.ball()), found.witness);
        return found.value;
    }

    void report(NodeId id, const std::optional<Rational>& result, const Outcomes& witness = {}) {
        emit_("answer " + std::to_string(id) + " " + answer_text({result ? Ball(*result) : Ball::unknown(), witness}));
    }

    Graph& graph_;
    const std::function<const Rational*(NodeId)>& known_;
    Engine engine_;
    const Budget& budget_;
    const Emit& emit_;
    Constants<Exact> constants_ = [this](NodeId id) { return value(id); };
    std::unordered_map<NodeId, Exact> values_;
};

/// Returns how many roots are done.
std::size_t read_lines(const std::vector<std::string>& lines, ExactFindings& findings) {
    std::size_t done = 0;
    for (const std::string& text : lines) {
        std::istringstream line(text);
        std::string kind;
        NodeId id = 0;
        line >> kind >> id;
        if (kind == "done") ++done;
        if (kind != "answer") continue;
        Answer<Ball> answer = read_answer(line);
        if (answer.value.exact() != nullptr) findings.values[id] = *answer.value.exact();
        if (!answer.witness.empty()) findings.witnesses[id] = std::move(answer.witness);
    }
    return done;
}

}  // namespace

ExactFindings evaluate_exactly(Graph& graph, std::vector<NodeId> roots,
                               const std::function<const Rational*(NodeId)>& known, Engine engine, const Budget& budget,
                               double seconds_each) {
    // A claim in a loop may have a hard tie in every pass.
    constexpr std::size_t max_setbacks = 3;
    ExactFindings findings;
    while (!roots.empty() && findings.unfinished.size() < max_setbacks && budget.seconds_left() > 0) {
        const auto work = [&](const Emit& emit) {
            const Precision precision(filter_precision);
            Budget unwatched = budget;
            unwatched.watcher = nullptr;
            unwatched.peers = nullptr;
            ExactEvaluator evaluator(graph, known, engine, unwatched, emit);
            for (const NodeId root : roots) evaluator.settle(root);
        };
        const IsolatedRun run = run_isolated(work, budget, seconds_each);
        findings.timed_out = findings.timed_out || run.timed_out;
        roots.erase(roots.begin(), roots.begin() + static_cast<std::ptrdiff_t>(read_lines(run.lines, findings)));
        if (roots.empty()) break;
        findings.unfinished.push_back(roots.front());
        roots.erase(roots.begin());
    }
    findings.unfinished.insert(findings.unfinished.end(), roots.begin(), roots.end());
    return findings;
}

}  // namespace everypath
