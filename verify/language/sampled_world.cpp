#include "language/sampled_world.hpp"

#include "everypath/engines/sample/sampled_draws.hpp"
#include "language/assigned.hpp"

namespace everypath::verify {

namespace {

using SampledValue = Value<Sampled>;

/// The traced run of the same case checks them.
class NoAssumptions : public Assumptions<Sampled> {
public:
    std::vector<std::string> names() const override { return {}; }
    Sampled condition(const std::string& name) override { throw BadArgument("write check run.assumes." + name); }
    void report(const Statement& /*reader*/, const LoopValues<Sampled>& /*loops*/) override {}
};

[[noreturn]] void refuse_here(const std::string& what) {
    throw BadArgument(what +
                      " cannot be worked out while sampling; give its value a name of its own at the top level, where "
                      "it is computed exactly");
}

}  // namespace

bool SampledWorld::begin_claim(const Statement& claim) {
    if (claim.claim != ClaimKind::estimate) return false;
    claim_ = &claim;
    return true;
}

void SampledWorld::check_limits(std::size_t /*steps*/) {
    budget_.check_time();
    budget_.report(-1);
    if (Sampling::bytes_in_use() > memory_bytes_)
        throw OutOfBudget(OutOfBudget::Limit::memory, "the sampled values do not fit in the memory allowed");
}

void SampledWorld::record(const Statement& claim, Pass<Sampled> pass) {
    claim_ = nullptr;
    const Sampled& condition = pass.value.scalar();
    require_defined(pass.guard && condition);
    if (!pass.guard.is_constant())
        throw BadArgument("an estimate may not stand in a random branch; move it out, and write Pr[C | event]");
    if (condition.is_random())
        throw BadArgument("sampling cannot show that something is true on every path; write estimate Pr[C] >= 0.99");
    if (condition.tape() == 0)
        throw BadArgument(
            "there is nothing to sample here; put a query such as Pr[...] or E[...] in the estimate itself, or write "
            "check");
    passes.emplace_back(&claim, std::move(pass));
}

void SampledWorld::require_defined(const Sampled& x) {
    const FaultSite* site = x.fault();
    if (site == nullptr) return;
    std::string message = site->message;
    if (!message.contains(';')) message += "; change the value, or guard it with ifelse or an if";
    if (x.is_random()) message.insert(message.find(';'), " on a sampled path");
    throw InputError(module_.expression(site->origin).span, message);
}

SampledValue SampledWorld::choose(const std::vector<SampledValue>& options,
                                  const std::optional<Vector<Sampled>>& probabilities) {
    if (probabilities && !std::ranges::all_of(*probabilities, [](const Sampled& p) { return p.tape() == 0; }))
        throw BadArgument(
            "while sampling, a draw's probabilities may not depend on an estimate or on the argument of a gradient");
    return pick_value(probabilities ? sample_index(*probabilities) : sample_index(options.size()), options);
}

Sampled SampledWorld::continuous(Continuous law, const Sampled& first, const Sampled& second) {
    return sample(law, first, second);
}
SampledValue SampledWorld::permutation(std::size_t n) { return SampledValue::of(sample_shuffled(n, n, false)); }
SampledValue SampledWorld::subset(std::size_t n, std::size_t size) {
    return SampledValue::of(sample_shuffled(n, size, true));
}

SampledValue SampledWorld::batch(std::size_t size, const Thunk& copy) {
    SampledValue total = copy();
    for (std::size_t i = 1; i < size; ++i) total = spread(total, copy(), std::plus<>());
    return size == 1 ? total : map_numbers(total, [&](const Sampled& sum) { return sum / size; });
}

SampledValue SampledWorld::replay(const std::vector<SampledValue>& /*values*/, const Thunk& /*run*/,
                                  const Sampled& /*guard*/) {
    refuse_here("a replay");
}
Sampled SampledWorld::largest_eigenvalue(const Matrix<Sampled>& /*A*/) { refuse_here("an eigenvalue"); }
Vector<Sampled> SampledWorld::unknown_point(std::size_t /*dimension*/) {
    throw std::logic_error("a sampled run is never cut off");
}

Sampled SampledWorld::observe(Op op, const Sampled& x, const Given<Sampled>& given) {
    if (given.past)
        throw BadArgument("a query given the past cannot be sampled; state it with check or assume on a short run");
    if (x.is_constant()) return x;
    if (claim_ == nullptr || in_gradient_) refuse_here("this query");
    if (x.tape() != 0)
        throw BadArgument(
            "one estimated query cannot stand inside another; write Var[X] for a variance, or use a number");
    require_defined(x);
    // Its value is not known yet. NaN is outside no domain, so no fault is raised on its account.
    Sampled leaf = Sampled::of(std::numeric_limits<double>::quiet_NaN()).on_tape();
    observations.push_back({op, {x, Sampling::current().rarest}, claim_, leaf.tape()});
    return leaf;
}

Sampled SampledWorld::expectation(const Sampled& x, const Given<Sampled>& given) {
    if (!given.event) return observe(Op::expectation, x, given);
    const Sampled part = observe(Op::expectation, select(*given.event, x, 0), given);
    return part / observe(Op::expectation, *given.event, given);
}

Sampled SampledWorld::maximum(const Sampled& x, const Given<Sampled>& given) {
    if (given.event) throw BadArgument("an extreme given an event cannot be sampled; write Pr[X <= c | C]");
    return observe(Op::maximum, x, given);
}

SampledValue SampledWorld::gradient(const std::function<SampledValue(const SampledValue&)>& function,
                                    const SampledValue& point) {
    if (in_gradient_ || std::ranges::any_of(flatten(point), [](const Sampled& x) { return x.tape() != 0; }))
        throw BadArgument("while sampling, grad cannot be nested or taken at an estimate; write the derivative out");
    const Assigned inside(in_gradient_, true);
    std::vector<Sampling::Recorded>& tape = Sampling::current().tape;
    const std::size_t kept = tape.size();
    const Vector<Sampled> leaves = entrywise(flatten(point), [](const Sampled& x) { return x.on_tape(); });
    const Sampled y = function(shaped_like(point, leaves)).scalar();
    for (const Sampling::Recorded& step : std::span(tape).subspan(kept))
        for (const Sampled& operand : step.operands)
            if (operand.tape() != 0 && operand.tape() <= kept)
                throw BadArgument("while sampling, the function under grad may not read an estimate");
    SampledValue slopes = shaped_like(point, everypath::gradient(y, leaves));
    tape.resize(kept);
    for (const Sampled& leaf : leaves) slopes = entries_undefined_with(slopes, leaf);
    return slopes;
}

std::shared_ptr<Assumptions<Sampled>> SampledWorld::assumptions(RunTrace<Sampled> /*run*/, const Sampled& /*guard*/) {
    return std::make_shared<NoAssumptions>();
}

}  // namespace everypath::verify
