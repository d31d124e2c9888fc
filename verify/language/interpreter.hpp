// The evaluator of the case language. Its parts are function templates over the scalar, each instantiated in its own
// file.
#pragma once

#include <span>
#include <unordered_map>

#include "language/assigned.hpp"
#include "language/limits.hpp"
#include "language/shapes.hpp"
#include "language/world.hpp"

namespace everypath::verify {

inline constexpr std::size_t max_evaluation_depth = 3000;

/// Tracing cannot go on, because something that it needs could not be decided.
struct Stalled : std::runtime_error {
    Stalled(const Span& where, const std::string& message) : std::runtime_error(message), span(where) {}
    Span span;
};

/// The variables of the top level, of a call, or of one pass of a comprehension.
template <LanguageScalar S>
struct Frame {
    Frame* outer = nullptr;
    std::vector<std::pair<Symbol, Value<S>>> variables{};
    /// A function value refers to it, so it must outlive its call.
    bool captured = false;
    /// Outer variables that a random `if` has hidden on only some paths, as they were then.
    std::vector<std::pair<Symbol, Value<S>>> borrowed{};

    Value<S>* local(Symbol name) {
        for (auto& variable : variables)
            if (variable.first == name) return &variable.second;
        return nullptr;
    }

    const Value<S>* find(Symbol name) {
        for (Frame* frame = this; frame != nullptr; frame = frame->outer)
            if (const Value<S>* value = frame->local(name)) {
                frame->require_current(name);
                return value;
            }
        return nullptr;
    }

    void require_current(Symbol name) {
        for (const auto& [each, old] : borrowed)
            if (const Value<S>* now = each == name ? outer->find(name) : &old;
                now == nullptr || !is_same_value(*now, old))
                throw BadArgument(*name + " is a function's own on only some paths, and the outer " + *name +
                                  " has changed since; in that function, set it before the random if");
    }

    void set(Symbol name, Value<S> value) {
        if (Value<S>* old = local(name)) *old = std::move(value);
        else variables.emplace_back(name, std::move(value));
    }
};

/// The state of one running call, or of the top level.
template <LanguageScalar S>
struct Activation {
    /// The paths that reach the present statement, from the call's start on. Empty means all.
    std::optional<S> reached{};
    /// The paths that have returned already, with their result.
    std::optional<S> returned{};
    std::optional<Value<S>> result{};
    /// If a function refers to the call's variables: each return's paths, with the variables as they were there.
    std::vector<std::pair<S, Frame<S>>> exits{};
};

template <LanguageScalar S>
struct Interpreter {
    struct Loop {
        Symbol variable;
        Value<S> value;
        /// Where the present pass's draws begin.
        std::size_t mark;
    };

    Interpreter(Module& syntax, World<S>& noise) : module(syntax), world(noise) {}
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;

    Module& module;
    World<S>& world;
    Frame<S> globals;
    Frame<S>* frame = &globals;
    Activation<S> activation;
    /// The paths on which the present call, or branch of an `ifelse`, matters.
    S outer_guard{1};
    std::vector<Loop> loops;
    /// The list being indexed, for `end`.
    const Value<S>* indexed = nullptr;
    const Statement* statement = nullptr;
    std::size_t depth = 0;
    std::size_t steps = 0;
    std::unordered_map<Symbol, Value<S>> builtins;
    std::vector<std::unique_ptr<Frame<S>>> captured_frames;

    S guard() const { return activation.reached ? outer_guard && *activation.reached : outer_guard; }
    /// The paths that get to the enclosing replays, which `guard` leaves out.
    S replay_guard{1};
    S whole_guard() const { return replay_guard && guard(); }

    LoopValues<S> loop_values() const {
        LoopValues<S> values;
        for (const Loop& loop : loops) values.emplace_back(loop.variable, loop.value);
        return values;
    }

    void charge(std::size_t work) {
        constexpr std::size_t between_checks = 1U << 14U;
        const std::size_t before = std::exchange(steps, steps + work);
        if (before / between_checks != steps / between_checks) world.check_limits(steps);
    }
};

/// Makes a new frame the present one while it lives.
template <LanguageScalar S>
class LocalFrame {
public:
    LocalFrame(Interpreter<S>& interpreter, Frame<S>* outer)
        : interpreter_(interpreter),
          frame_(std::make_unique<Frame<S>>(Frame<S>{outer})),
          present_(interpreter.frame, frame_.get()) {}
    LocalFrame(const LocalFrame&) = delete;
    LocalFrame& operator=(const LocalFrame&) = delete;
    ~LocalFrame() {
        if (frame_->captured) interpreter_.captured_frames.push_back(std::move(frame_));
    }

private:
    Interpreter<S>& interpreter_;
    std::unique_ptr<Frame<S>> frame_;
    Assigned<Frame<S>*> present_;
};

/// Runs `work`, giving this place to any error from the library.
template <std::invocable Work>
decltype(auto) at_place(const Span& span, const Work& work) {
    try {
        return work();
    } catch (const OutOfBudget& obstacle) {
        throw Stalled(span, advice_on(obstacle));
    } catch (const Undecided& error) {
        throw Stalled(span, error.what());
    } catch (const Error& error) {
        throw InputError(span, error.what());
    }
}

// statements.cpp
template <LanguageScalar S>
void run_top_level(Interpreter<S>& in, Statement& statement);
/// True if every path that got to the block's end has returned.
template <LanguageScalar S>
bool execute(Interpreter<S>& in, const Block& block);
/// The same for a function's body. Afterwards its variables are, on each path, what they were when that path returned.
template <LanguageScalar S>
bool execute_body(Interpreter<S>& in, const Block& body);

// expressions.cpp
template <LanguageScalar S>
Value<S> evaluate(Interpreter<S>& in, const Expression& expression);
/// `what` names it in errors, as in "a loop length". It need be defined only on the paths that get here.
template <LanguageScalar S>
S require_constant(Interpreter<S>& in, const S& scalar, const std::string& what);
/// Nothing if it is a constant but not a whole number.
template <LanguageScalar S>
std::optional<Integer> whole_constant(Interpreter<S>& in, const S& scalar, const std::string& what);
/// The entries of a list or a range, to loop over.
template <LanguageScalar S>
Value<S> evaluate_sequence(Interpreter<S>& in, const Expression& expression);

// conditions.cpp
/// Evaluates a comparison, `and`, `or` or `not`, and collects the comparisons that it needs to be true.
template <LanguageScalar S>
Value<S> evaluate_logic(Interpreter<S>& in, const Expression& expression, std::vector<Comparison<S>>* comparisons);
template <LanguageScalar S>
S evaluate_condition(Interpreter<S>& in, const Expression& expression,
                     std::vector<Comparison<S>>* comparisons = nullptr);

// operators.cpp
template <LanguageScalar S>
Value<S> apply_operator(Operator operation, bool entrywise, const Value<S>& a, const Value<S>& b);

// indexing.cpp
template <LanguageScalar S>
Value<S> evaluate_index(Interpreter<S>& in, const Value<S>& list, std::span<const Expression* const> indices);
/// Assigns to the entries at the statement's indices, or updates them as `+=` does.
template <LanguageScalar S>
void assign_at(Interpreter<S>& in, Value<S>& list, const Statement& statement, const Value<S>& value);

// calls.cpp
template <LanguageScalar S>
Value<S> evaluate_call(Interpreter<S>& in, const Expression& call);
/// Calls a function value on behalf of the built-in called at `site`.
template <LanguageScalar S>
Value<S> call_function(Interpreter<S>& in, const Value<S>& function, std::vector<Value<S>> arguments,
                       const Expression& site);

// queries.cpp
template <LanguageScalar S>
Value<S> evaluate_query(Interpreter<S>& in, const Expression& query);

}  // namespace everypath::verify
