// What the evaluator needs from its scalar beyond arithmetic: draws, queries, gradients, and somewhere to put claims.
#pragma once

#include "everypath/methods/audit/run_trace.hpp"
#include "everypath/noise/continuous.hpp"
#include "everypath/problems/matrix.hpp"
#include "language/value.hpp"

namespace everypath::verify {

/// One comparison of two numbers that a claim needs to be true.
template <LanguageScalar S>
struct Comparison {
    Relation relation;
    S left, right, holds;
    const Expression* left_source = nullptr;
    const Expression* right_source = nullptr;
    /// Such as "entry [2]", where lists are compared.
    std::string detail{};
};

/// The variables of the enclosing loops, outermost first.
template <LanguageScalar S>
using LoopValues = std::vector<std::pair<Symbol, Value<S>>>;

/// A claim as met once.
template <LanguageScalar S>
struct Pass {
    /// The paths that reach it.
    S guard;
    /// The condition, or what is shown.
    Value<S> value;
    std::vector<Comparison<S>> comparisons{};
    LoopValues<S> loops{};
};

/// What a query is conditioned on.
template <LanguageScalar S>
struct Given {
    std::optional<S> event{};
    /// Every draw before this mark.
    std::optional<std::size_t> past{};
};

/// The hypotheses of one run's theorem.
template <LanguageScalar S>
class Assumptions {
public:
    virtual ~Assumptions() = default;
    virtual std::vector<std::string> names() const = 0;
    virtual S condition(const std::string& name) = 0;
    /// Makes each a claim at this statement, the first time that it is called.
    virtual void report(const Statement& reader, const LoopValues<S>& loops) = 0;
};

template <LanguageScalar S>
class World {
public:
    using Thunk = std::function<Value<S>()>;
    using Function = std::function<S(const Vector<S>&)>;

    virtual ~World() = default;

    /// The expression being evaluated: the place of any value that turns out undefined.
    virtual void locate(const Expression& expression) = 0;
    virtual void begin_top_level_statement() = 0;
    virtual void note_assignment(Symbol name, const Value<S>& value) = 0;
    /// Whether this claim is this world's to judge. If so, `record` follows.
    virtual bool begin_claim(const Statement& claim) = 0;
    /// Throws if the time or the memory has run out, or the program is too long.
    virtual void check_limits(std::size_t steps) = 0;
    virtual void record(const Statement& claim, Pass<S> pass) = 0;
    /// Throws the error, if this constant is undefined.
    virtual void require_defined(const S& constant) = 0;

    /// Uniform if there are no probabilities.
    virtual Value<S> choose(const std::vector<Value<S>>& options, const std::optional<Vector<S>>& probabilities) = 0;
    virtual S continuous(Continuous law, const S& first, const S& second) = 0;
    virtual Value<S> permutation(std::size_t n) = 0;
    virtual Value<S> subset(std::size_t n, std::size_t size) = 0;
    virtual Value<S> batch(std::size_t size, const Thunk& copy) = 0;
    /// `guard` is the paths that get to the replay, which the replayed draws do not change.
    virtual Value<S> replay(const std::vector<Value<S>>& values, const Thunk& run, const S& guard) = 0;

    /// Parts the draws made so far from those to come.
    virtual std::size_t mark() const = 0;
    virtual bool depends_on_draws_since(const S& x, std::size_t mark) const = 0;
    /// Evaluates a query's operand, whose own draws are no part of any path.
    virtual Value<S> inside_query(const Thunk& operand) = 0;
    virtual S expectation(const S& x, const Given<S>& given) = 0;
    virtual S maximum(const S& x, const Given<S>& given) = 0;

    virtual Value<S> gradient(const std::function<Value<S>(const Value<S>&)>& function, const Value<S>& point) = 0;

    /// A loss that keeps the meaning that it has now, whatever happens to the variables that it reads.
    virtual Function fixed_function(const Function& loss, std::size_t dimension) = 0;
    virtual S largest_eigenvalue(const Matrix<S>& A) = 0;
    /// Whether a run's rounds are wanted for its `assumptions`.
    virtual bool audits() const = 0;
    /// A point of which nothing is known. It is asked for only where `longest_run` has cut a run off.
    virtual Vector<S> unknown_point(std::size_t dimension) = 0;
    /// Whether a run's lists of iterates and the like may be read.
    virtual bool keeps_history() const = 0;
    /// How many continuous draws it has met and could not make.
    virtual std::size_t skipped_draws() const = 0;
    /// A run that is longer than this, in rounds times coordinates, need not be followed to its end.
    virtual std::size_t longest_run() const = 0;
    virtual std::shared_ptr<Assumptions<S>> assumptions(RunTrace<S> run, const S& guard) = 0;
};

}  // namespace everypath::verify
