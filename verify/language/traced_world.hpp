// Runs a case for proofs: its draws and queries become a graph, and its claims are kept to be judged afterwards.
#pragma once

#include "everypath/engines/calculator.hpp"
#include "everypath/graph/draws.hpp"
#include "language/script.hpp"
#include "language/world.hpp"

namespace everypath::verify {

/// Which instance of which of a solver's hypotheses a pass is.
struct HypothesisNote {
    std::string name, statement;
    /// From 1; zero if it is about no one round.
    std::size_t round = 0;
    std::vector<std::pair<std::string, Value<Traced>>> points{};
    /// Passing never proves the hypothesis: it is only a search for points that break it.
    bool is_search = false;
    bool is_untested = false;
};

struct RecordedPass : Pass<Traced> {
    /// The claim, or the statement that read the bound whose hypothesis this is.
    const Statement* claim;
    /// The draws before this mark were made before the claim.
    DrawId mark;
    std::shared_ptr<const HypothesisNote> hypothesis{};
    /// The rest takes every trusted hypothesis to be true. These say where it fails under each other assumption.
    std::vector<Traced> fails_without_trust{};

    ClaimKind kind() const { return hypothesis ? ClaimKind::assume : claim->claim; }
};

class TracedWorld : public World<Traced> {
public:
    /// Without `count_batches`, a batch makes each of its draws, as a listing of paths needs.
    TracedWorld(const Module& module, Calculator& calculator, bool count_batches = true)
        : module_(module), calculator_(calculator), graph_(calculator.graph()), count_batches_(count_batches) {}

    const Module& module() const { return module_; }
    Calculator& calculator() const { return calculator_; }
    const std::vector<RecordedPass>& passes() const { return passes_; }
    /// The draws made before the mark.
    std::span<const ScriptedDraw> script(DrawId mark = UINT32_MAX) const;

    void locate(const Expression& expression) override { graph_.origin = expression.id; }
    void begin_top_level_statement() override { ++statement_; }
    void note_assignment(Symbol name, const Value<Traced>& value) override;
    /// What is traced only for its hypotheses is cut off, so no claim inside it could be judged.
    bool begin_claim(const Statement& claim) override {
        return claim.claim != ClaimKind::estimate && !only_for_hypotheses_;
    }
    void check_limits(std::size_t steps) override;
    void record(const Statement& claim, Pass<Traced> pass) override;
    void require_defined(const Traced& constant) override;

    Value<Traced> choose(const std::vector<Value<Traced>>& options,
                         const std::optional<Vector<Traced>>& probabilities) override;
    Traced continuous(Continuous law, const Traced& first, const Traced& second) override;
    Value<Traced> permutation(std::size_t n) override { return entries_drawn(choose_permutation(n), n); }
    Value<Traced> subset(std::size_t n, std::size_t size) override { return entries_drawn(choose_subset(n, size), n); }
    Value<Traced> batch(std::size_t size, const Thunk& copy) override;
    Value<Traced> replay(const std::vector<Value<Traced>>& values, const Thunk& run, const Traced& guard) override;

    std::size_t mark() const override { return graph_.draw_count(); }
    bool depends_on_draws_since(const Traced& x, std::size_t mark) const override {
        return std::max(graph_[x.value].level, graph_[x.fault].level) > mark;
    }
    Value<Traced> inside_query(const Thunk& operand) override;
    Traced expectation(const Traced& x, const Given<Traced>& given) override;
    Traced maximum(const Traced& x, const Given<Traced>& given) override;

    Value<Traced> gradient(const std::function<Value<Traced>(const Value<Traced>&)>& function,
                           const Value<Traced>& point) override;

    Function fixed_function(const Function& loss, std::size_t dimension) override;
    Traced largest_eigenvalue(const Matrix<Traced>& A) override;
    bool audits() const override { return true; }
    Vector<Traced> unknown_point(std::size_t dimension) override;
    bool keeps_history() const override { return true; }
    std::size_t skipped_draws() const override { return skipped_draws_; }
    std::size_t longest_run() const override { return only_for_hypotheses_ ? 50'000 : SIZE_MAX; }
    /// Says that no proof reads the runs of the statements to come.
    void trace_only_for_hypotheses(bool only) { only_for_hypotheses_ = only; }
    std::shared_ptr<Assumptions<Traced>> assumptions(RunTrace<Traced> run, const Traced& guard) override;

    void add_pass(RecordedPass pass) { passes_.push_back(std::move(pass)); }
    /// A condition that stands for a hypothesis which no finite check settles.
    Traced unproved() { return unproved_.emplace_back(Traced::of(graph_.variable())); }
    /// Takes all of those to be true.
    Substitution trusting() const;
    /// Removes them from the passes, and fills in `fails_without_trust`. Call it once, after the run.
    void resolve_trust();

    /// A run whose bound a statement read.
    struct BoundRead {
        const Statement* reader;
        Traced gap;
        Vector<Traced> terms;
    };
    std::vector<BoundRead> runs;

private:
    Value<Traced> add_to_script(const Choice& choice, const std::vector<Value<Traced>>& options);
    Value<Traced> entries_drawn(const std::vector<Choice>& choices, std::size_t n);
    bool can_count(std::size_t first_scripted, DrawId first_draw) const;

    const Module& module_;
    Calculator& calculator_;
    Graph& graph_;
    bool count_batches_;
    Script script_;
    std::vector<RecordedPass> passes_;
    std::vector<Traced> unproved_;
    std::size_t statement_ = 0;
    bool in_query_ = false;
    bool only_for_hypotheses_ = false;
    std::size_t skipped_draws_ = 0;
    /// What the latest draw returned, to see whether it is given a name.
    Value<Traced> last_drawn_;
};

}  // namespace everypath::verify
