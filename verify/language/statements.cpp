#include <fmt/format.h>

#include "language/reach.hpp"
#include "language/scalars.hpp"

namespace everypath::verify {

namespace {

using Kind = Statement::Kind;

/// The variable in the present frame, copied there first if it is an outer one: assignments are local.
template <LanguageScalar S>
Value<S>& local_variable(Interpreter<S>& in, Symbol name) {
    if (in.frame->local(name) == nullptr) {
        const Value<S>* outer = in.frame->find(name);
        if (outer == nullptr)
            throw BadArgument(
                fmt::format("unknown name {0}; give it a value first, as in {0} = 0 or {0} = zeros(n)", *name));
        in.frame->set(name, *outer);
    }
    return *in.frame->local(name);
}

/// Does `x = append(x, entry)` in place, so that building a list takes linear time. False for any other assignment.
template <LanguageScalar S>
bool append_in_place(Interpreter<S>& in, const Statement& statement) {
    const Expression& call = *statement.value;
    if (call.kind != Expression::Kind::call || call.operands.size() != 3 || call.labels[0] != nullptr ||
        call.labels[1] != nullptr)
        return false;
    const Expression& function = *call.operands[0];
    const Expression& list = *call.operands[1];
    if (function.kind != Expression::Kind::name || *function.name != "append" ||
        in.frame->find(function.name) != nullptr)
        return false;
    const Value<S>* old = in.frame->local(statement.names[0]);
    if (list.kind != Expression::Kind::name || list.name != statement.names[0] || old == nullptr ||
        old->list() == nullptr)
        return false;

    Value<S> entry = evaluate(in, *call.operands[2]);
    Value<S>& variable = *in.frame->local(list.name);
    entry = made_from(variable, std::move(entry));
    List<S>& target = variable.own_list();
    target.account_for(entry);
    target.entries.push_back(std::move(entry));
    return true;
}

template <LanguageScalar S>
void assign(Interpreter<S>& in, const Statement& statement) {
    const bool whole = statement.indices.empty() && !statement.update;
    if (whole && append_in_place(in, statement)) return;
    Value<S> value = evaluate(in, *statement.value);
    in.world.locate(*statement.value);
    if (!whole) {
        in.charge(value.size());
        return assign_at(in, local_variable(in, statement.names[0]), statement, value);
    }
    in.world.note_assignment(statement.names[0], value);
    if (!in.activation.reached)
        std::erase_if(in.frame->borrowed, [&](const auto& each) { return each.first == statement.names[0]; });
    in.frame->set(statement.names[0], std::move(value));
}

template <LanguageScalar S>
void unpack(Interpreter<S>& in, const Statement& statement) {
    const Value<S> list = evaluate(in, *statement.value);
    if (list.entries().size() != statement.names.size())
        throw BadArgument(fmt::format("there are {} names for {} entries; give one name for each",
                                      statement.names.size(), list.entries().size()));
    for (std::size_t i = 0; i < statement.names.size(); ++i) in.frame->set(statement.names[i], list.entries()[i]);
}

template <LanguageScalar S>
bool run_loop(Interpreter<S>& in, const Statement& loop) {
    const Value<S> sequence = evaluate_sequence(in, *loop.value);
    Symbol variable = loop.names[0];
    // The loop's variable is its own.
    const Value<S>* outer = in.frame->local(variable);
    const std::optional<Value<S>> hidden = outer != nullptr ? std::optional(*outer) : std::nullopt;
    std::optional<Assigned<S>> guarded;
    std::optional<S> missing_here;
    if (sequence.existence() != nullptr) {
        missing_here = select(in.guard(), *sequence.existence(), S(0));
        guarded.emplace(in.outer_guard, in.guard() && S(1).undefined_with(*sequence.existence()));
    }
    bool returned = false;
    for (auto item = sequence.list()->begin(); item != sequence.list()->end() && !returned; ++item) {
        in.charge(1);
        in.frame->set(variable, *item);
        in.loops.push_back({variable, *item, in.world.mark()});
        returned = execute(in, loop.body);
        in.loops.pop_back();
    }
    if (hidden) in.frame->set(variable, *hidden);
    else std::erase_if(in.frame->variables, [&](const auto& entry) { return entry.first == variable; });
    if (!missing_here) return returned;
    if (auto& result = in.activation.result) result = undefined_with(*result, *missing_here);
    // Another list might have changed even what these passes left alone.
    for (auto& [name, value] : in.frame->variables)
        if (name != variable && assigns(loop.body, name)) value = made_from(sequence, value);
    return returned;
}

template <LanguageScalar S>
Value<S> merge_variable(Interpreter<S>& in, Symbol name, const S& condition, const Value<S>* if_true,
                        const Value<S>* if_false) {
    const Value<S>* outer = in.frame->outer != nullptr ? in.frame->outer->find(name) : nullptr;
    if ((if_true == nullptr || if_false == nullptr) && outer == nullptr) {
        const std::string message =
            *name + " has no value, since only one branch of this if sets it; give it one before the if";
        const S unset = S(0).undefined_if(if_true == nullptr ? condition : !condition, message.c_str());
        return undefined_with(if_true == nullptr ? *if_false : *if_true, unset);
    }
    const Value<S>& a = if_true != nullptr ? *if_true : *outer;
    const Value<S>& b = if_false != nullptr ? *if_false : *outer;
    auto& borrowed = in.frame->borrowed;
    if ((if_true == nullptr || if_false == nullptr) &&
        std::ranges::none_of(borrowed, [&](const auto& each) { return each.first == name; }))
        borrowed.emplace_back(name, *outer);
    if (is_same_value(a, b)) return a;
    try {
        return select_value(condition, a, b);
    } catch (const BadArgument&) {
        // Harmless unless it is read.
        return {
            Nothing{"a value whose length or kind depends on a random if, which is not allowed; give it one shape in "
                    "both branches"}};
    }
}

/// Gives the present frame's variables the values that they have in `other`, where the condition holds.
template <LanguageScalar S>
void merge_variables(Interpreter<S>& in, const S& condition, Frame<S>& other) {
    for (auto& [name, value] : in.frame->variables)
        value = merge_variable(in, name, condition, other.local(name), &value);
    for (const auto& [name, value] : other.variables)
        if (in.frame->local(name) == nullptr)
            in.frame->set(name, merge_variable<S>(in, name, condition, &value, nullptr));
}

/// Runs both branches, each for its own paths, and merges the variables.
template <LanguageScalar S>
bool run_both_branches(Interpreter<S>& in, const Statement& branch, const S& condition) {
    Activation<S>& call = in.activation;
    const std::optional<S> reached = call.reached;
    Frame<S> other{nullptr, in.frame->variables};
    in.charge(other.variables.size());

    call.reached = reached ? *reached && condition : condition;
    const bool first_returned = execute(in, branch.body);
    std::swap(other.variables, in.frame->variables);
    call.reached = reached ? *reached && !condition : !condition;
    const bool second_returned = execute(in, branch.otherwise);
    call.reached = reached;
    if (call.returned) call.reached = reached ? *reached && !*call.returned : !*call.returned;

    if (second_returned) std::swap(other.variables, in.frame->variables);
    if (first_returned || second_returned) return first_returned && second_returned;
    in.world.locate(*branch.value);
    merge_variables(in, condition, other);
    return false;
}

template <LanguageScalar S>
bool run_branch(Interpreter<S>& in, const Statement& branch) {
    const S condition = evaluate_condition(in, *branch.value);
    const Truth known = truth(condition);
    if (known == Truth::unknown) return run_both_branches(in, branch, condition);
    return execute(in, proved(known) ? branch.body : branch.otherwise);
}

template <LanguageScalar S>
void give_back(Interpreter<S>& in, const Statement& statement) {
    Value<S> value = evaluate(in, *statement.value);
    Activation<S>& call = in.activation;
    if (in.frame->captured)
        call.exits.emplace_back(call.reached.value_or(S(1)), Frame<S>{nullptr, in.frame->variables});
    call.result = call.result ? select_value(*call.returned, *call.result, value) : std::move(value);
    if (call.reached) call.returned = call.returned ? *call.returned || *call.reached : *call.reached;
}

/// An estimate is left to the samples, but the hypotheses of its bounds and the claims in its functions are not.
template <LanguageScalar S>
void meet_claims_within(Interpreter<S>& in, const Expression& estimate) {
    Reach<S> reach;
    if (in.world.audits()) reach.add(estimate, in.frame);
    if (reach.claims || reach.reads_a_bound) evaluate(in, estimate);
    else
        for (const Expression* bound : bounds_named_in(estimate)) evaluate(in, *bound);
}

template <LanguageScalar S>
void state_claim(Interpreter<S>& in, const Statement& claim) {
    if (claim.left_out_but) {
        if (in.world.audits())
            for (const Expression* part : *claim.left_out_but) evaluate(in, *part);
        return;
    }
    if (!in.world.begin_claim(claim)) {
        if (claim.claim == ClaimKind::estimate) meet_claims_within(in, *claim.value);
        return;
    }
    Pass<S> pass{in.guard(), {}};
    if (claim.claim == ClaimKind::show) pass.value = evaluate(in, *claim.value);
    else pass.value = Value<S>::condition(evaluate_condition(in, *claim.value, &pass.comparisons));
    pass.loops = in.loop_values();
    in.charge(50 * (1 + pass.comparisons.size()));
    in.world.record(claim, std::move(pass));
}

template <LanguageScalar S>
bool run_statement(Interpreter<S>& in, const Statement& statement) {
    switch (statement.kind) {
    case Kind::loop: return run_loop(in, statement);
    case Kind::branch: return run_branch(in, statement);
    case Kind::assign: assign(in, statement); break;
    case Kind::unpack: unpack(in, statement); break;
    case Kind::give_back: give_back(in, statement); break;
    case Kind::claim: state_claim(in, statement); break;
    case Kind::call: evaluate(in, *statement.value); break;
    }
    return statement.kind == Kind::give_back;
}

}  // namespace

template <LanguageScalar S>
bool execute(Interpreter<S>& in, const Block& block) {
    const Assigned deeper(in.depth, in.depth + 1);
    return std::ranges::any_of(block, [&](const Statement* statement) {
        const Assigned present(in.statement, statement);
        return at_place(statement->span, [&] { return run_statement(in, *statement); });
    });
}

template <LanguageScalar S>
bool execute_body(Interpreter<S>& in, const Block& body) {
    const bool always_returns = execute(in, body);
    auto& exits = in.activation.exits;
    if (always_returns && !exits.empty()) {
        in.frame->variables = std::move(exits.back().second.variables);
        exits.pop_back();
    }
    for (; !exits.empty(); exits.pop_back()) merge_variables(in, exits.back().first, exits.back().second);
    return always_returns;
}

template <LanguageScalar S>
void run_top_level(Interpreter<S>& in, Statement& statement) {
    in.world.begin_top_level_statement();
    execute(in, {&statement});
}

#define INSTANTIATE(S)                                         \
    template void run_top_level(Interpreter<S>&, Statement&);  \
    template bool execute_body(Interpreter<S>&, const Block&); \
    template bool execute(Interpreter<S>&, const Block&);
EVERYPATH_FOR_EACH_LANGUAGE_SCALAR(INSTANTIATE)

}  // namespace everypath::verify
