// Runs a case for its estimates, on one batch of sampled paths.
#pragma once

#include "everypath/engines/budget.hpp"
#include "everypath/engines/sample/confidence.hpp"
#include "language/shapes.hpp"
#include "language/world.hpp"

namespace everypath::verify {

class SampledWorld : public World<Sampled> {
public:
    /// A query inside an estimate. Its result is a leaf of the tape.
    struct Observation {
        Op op;
        Samples samples;
        const Statement* claim;
        std::uint32_t leaf;
    };

    /// The memory that it may use is the budget's share for one thread.
    SampledWorld(const Module& module, const Budget& budget, std::size_t memory_bytes, bool keeps_history)
        : module_(module), budget_(budget), memory_bytes_(memory_bytes), keeps_history_(keeps_history) {}

    std::vector<Observation> observations;
    std::vector<std::pair<const Statement*, Pass<Sampled>>> passes;

    void locate(const Expression& expression) override { Sampling::current().origin = expression.id; }
    void begin_top_level_statement() override {}
    void note_assignment(Symbol /*name*/, const Value<Sampled>& /*value*/) override {}
    bool begin_claim(const Statement& claim) override;
    void check_limits(std::size_t steps) override;
    void record(const Statement& claim, Pass<Sampled> pass) override;
    void require_defined(const Sampled& x) override;

    Value<Sampled> choose(const std::vector<Value<Sampled>>& options,
                          const std::optional<Vector<Sampled>>& probabilities) override;
    Sampled continuous(Continuous law, const Sampled& first, const Sampled& second) override;
    Value<Sampled> permutation(std::size_t n) override;
    Value<Sampled> subset(std::size_t n, std::size_t size) override;
    Value<Sampled> batch(std::size_t size, const Thunk& copy) override;
    Value<Sampled> replay(const std::vector<Value<Sampled>>& values, const Thunk& run, const Sampled& guard) override;

    std::size_t mark() const override { return 0; }
    bool depends_on_draws_since(const Sampled& x, std::size_t /*mark*/) const override { return x.is_random(); }
    Value<Sampled> inside_query(const Thunk& operand) override { return operand(); }
    Sampled expectation(const Sampled& x, const Given<Sampled>& given) override;
    Sampled maximum(const Sampled& x, const Given<Sampled>& given) override;
    Value<Sampled> gradient(const std::function<Value<Sampled>(const Value<Sampled>&)>& function,
                            const Value<Sampled>& point) override;

    Function fixed_function(const Function& loss, std::size_t /*dimension*/) override { return loss; }
    Sampled largest_eigenvalue(const Matrix<Sampled>& A) override;
    bool audits() const override { return false; }
    Vector<Sampled> unknown_point(std::size_t dimension) override;
    bool keeps_history() const override { return keeps_history_; }
    std::size_t skipped_draws() const override { return 0; }
    std::size_t longest_run() const override { return SIZE_MAX; }
    std::shared_ptr<Assumptions<Sampled>> assumptions(RunTrace<Sampled> run, const Sampled& guard) override;

private:
    Sampled observe(Op op, const Sampled& x, const Given<Sampled>& given);

    const Module& module_;
    const Budget& budget_;
    std::size_t memory_bytes_;
    bool keeps_history_;
    const Statement* claim_ = nullptr;
    bool in_gradient_ = false;
};

}  // namespace everypath::verify
