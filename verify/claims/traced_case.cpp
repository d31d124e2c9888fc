#include "claims/traced_case.hpp"

#include "claims/quantities.hpp"

namespace everypath::verify {

namespace {

RoundedValue rounded(const Value<Traced>& value, const Describer& describer, const Statement& statement) {
    if (value.list() != nullptr) {
        RoundedValue list{.entries = std::vector<RoundedValue>()};
        for (const Value<Traced>& entry : *value.list()) list.entries->push_back(rounded(entry, describer, statement));
        return list;
    }
    if (value.number() == nullptr || value.scalar().is_random())
        throw InputError(statement.span,
                         "an estimate needs this statement, which takes an exact query and also makes something other "
                         "than constant numbers; give the query a statement of its own");
    const Ball number = describer.enclose(value.scalar().value);
    if (!describer(number).complete)
        throw Stalled(statement.span, "an estimate needs this value, which could not be worked out to enough digits");
    return {number.double_bounds().second, value.number()->is_condition};
}

void trace(TracedCase& traced, const std::vector<Roles>& roles, TracedResults& constants) {
    const Describer describer(traced.calculator, 15);
    for (std::size_t i = 0; i < roles.size(); ++i) {
        if (!roles[i].is_traced()) continue;
        Statement& statement = *traced.world.module().top_level[i];
        traced.world.trace_only_for_hypotheses(!roles[i].for_proofs);
        run_top_level(traced.interpreter, statement);
        if (!roles[i].for_constants) continue;
        std::vector<RoundedValue>& values = constants[i];
        for (const Symbol name : roles[i].writes) {
            const Value<Traced>* value = traced.interpreter.globals.find(name);
            if (value == nullptr) {
                values.emplace_back();
            } else {
                Substitution trusting = traced.world.trusting();
                for (const Traced& entry : flatten(*value)) traced.world.require_defined(entry);
                values.push_back(rounded(substituted(*value, trusting), describer, statement));
            }
        }
    }
}

}  // namespace

TracedCase::Outcome TracedCase::run() {
    Outcome outcome{slice(world.module())};
    graph.on_work = [this] { calculator.budget().check_time(); };
    try {
        trace(*this, outcome.roles, outcome.constants);
    } catch (const Stalled& stall) {
        outcome.stall = stall;
    }
    graph.on_work = nullptr;
    world.resolve_trust();
    return outcome;
}

}  // namespace everypath::verify
