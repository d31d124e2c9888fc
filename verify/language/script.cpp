#include "language/script.hpp"

#include <set>

#include "language/source_text.hpp"

namespace everypath::verify {

namespace {

using TracedValue = Value<Traced>;

Truth is_possible(DrawId draw, std::size_t outcome, Substitution& fixed) {
    return truth(Traced::of(fixed(Tracing::graph().draw(draw).probabilities[outcome])) > 0);
}

Truth are_equal(const TracedValue& a, const TracedValue& b) {
    if (!same_shape(a, b)) return Truth::no;
    Truth equal = Truth::yes;
    for (const Traced& same : flatten(spread(a, b, [](const Traced& x, const Traced& y) { return x == y; })))
        equal = equal && truth(same);
    return equal;
}

std::size_t outcome_returning(const ScriptedDraw& draw, const TracedValue& value, Substitution& fixed) {
    std::string support;
    bool doubtful = false;
    for (std::size_t outcome = 0; outcome < draw.options.size(); ++outcome) {
        const Truth possible = is_possible(draw.draw, outcome, fixed);
        if (refuted(possible)) continue;
        const TracedValue option = substituted(draw.options[outcome], fixed);
        const Truth match = possible && are_equal(option, value);
        if (proved(match)) return outcome;
        doubtful = doubtful || !refuted(match);
        if (support.size() < 60) support += (support.empty() ? "" : ", ") + source_text(option);
        else if (!support.ends_with("...")) support += ", ...";
    }
    if (doubtful)
        throw BadArgument(
            "it cannot be told whether this draw can return " + source_text(value) +
                "; replay takes constants, and the earlier draws that this one depends on must be replayed too",
            "values");
    throw BadArgument(source_text(value) + " is not a value of this draw; it can return " + support, "values");
}

std::size_t outcome_of_batch(const CountedCopies& copies, std::span<const TracedValue>& values, Substitution& fixed) {
    std::vector<std::uint32_t> counts(copies.batch.ways.size());
    for (std::size_t copy = 0; copy < copies.size; ++copy) {
        // The ways are listed like the digits of a number, the first draw leading.
        std::size_t way = 0;
        for (const ScriptedDraw& draw : copies.draws) {
            way = way * draw.options.size() + outcome_returning(draw, values[0], fixed);
            values = values.subspan(1);
        }
        ++counts[way];
    }
    return static_cast<std::size_t>(std::ranges::find(copies.batch.classes, counts, &CountClass::counts) -
                                    copies.batch.classes.begin());
}

void add_roots(std::vector<NodeId>& roots, const Graph& graph, const ScriptedDraw& draw) {
    const std::vector<NodeId>& probabilities = graph.draw(draw.draw).probabilities;
    std::ranges::copy_if(probabilities, std::back_inserter(roots), [&](NodeId id) { return graph[id].is_random(); });
    for (const TracedValue& option : draw.options)
        for (const Traced& number : flatten(option))
            if (graph[number.value].is_random()) roots.push_back(number.value);
    if (draw.copies)
        for (const ScriptedDraw& inner : draw.copies->draws) add_roots(roots, graph, inner);
}

}  // namespace

Draws draws_of_path(const Graph& graph, std::span<const ScriptedDraw> script, std::vector<NodeId> roots) {
    Draws chosen;
    for (std::size_t known = SIZE_MAX; known != chosen.size();) {
        known = chosen.size();
        const std::vector<DrawId> needed = graph.draws_behind(roots);
        const auto is_needed = [&](const ScriptedDraw& draw) { return std::ranges::binary_search(needed, draw.draw); };
        std::set<std::size_t> statements;
        for (const ScriptedDraw& draw : script)
            if (is_needed(draw) && !draw.hidden) statements.insert(draw.statement);
        chosen.clear();
        for (const ScriptedDraw& draw : script) {
            if (draw.hidden ? !is_needed(draw) : !statements.contains(draw.statement)) continue;
            chosen.push_back(&draw);
            add_roots(roots, graph, draw);
        }
    }
    return chosen;
}

Draws visible_draws(std::span<const ScriptedDraw> script) {
    Draws draws;
    for (const ScriptedDraw& draw : script)
        if (!draw.hidden) draws.push_back(&draw);
    return draws;
}

std::size_t value_count(const Draws& draws) {
    std::size_t count = 0;
    for (const ScriptedDraw* draw : draws) count += draw->copies ? draw->copies->size * draw->copies->draws.size() : 1;
    return count;
}

void fix_by_values(const Draws& draws, std::span<const TracedValue> values, Substitution& fixed) {
    for (const ScriptedDraw* draw : draws) {
        fixed.fix(draw->draw, draw->copies ? outcome_of_batch(*draw->copies, values, fixed)
                                           : outcome_returning(*draw, values[0], fixed));
        if (!draw->copies) values = values.subspan(1);
    }
}

std::vector<TracedValue> fix_by_outcomes(const Draws& draws, const Outcomes& path, Substitution& fixed) {
    std::vector<TracedValue> values;
    // Whether an option is defined may turn on draws that are not on the list.
    const auto drawn = [&](const TracedValue& option) {
        return map_numbers(option, [&](const Traced& x) { return Traced::of(fixed(x.value)); }, true);
    };
    for (const ScriptedDraw* draw : draws) {
        std::size_t outcome = 0;
        if (const auto given = path.find(draw->draw); given != path.end()) outcome = given->second;
        else
            while (outcome + 1 < draw->options.size() && !proved(is_possible(draw->draw, outcome, fixed))) ++outcome;
        fixed.fix(draw->draw, outcome);
        if (!draw->copies) {
            values.push_back(drawn(draw->options[outcome]));
            continue;
        }
        const CountedBatch& batch = draw->copies->batch;
        for (std::size_t way = 0; way < batch.ways.size(); ++way)
            for (std::size_t copy = 0; copy < batch.classes[outcome].counts[way]; ++copy)
                for (const ScriptedDraw& inner : draw->copies->draws)
                    values.push_back(drawn(inner.options[batch.ways[way].at(inner.draw)]));
    }
    return values;
}

std::vector<NodeId> nodes_in(const TracedValue& value) {
    if (const auto* number = value.number()) return {number->scalar.value, number->scalar.fault};
    std::vector<NodeId> nodes;
    const auto add = [&](const TracedValue& part) { nodes.append_range(nodes_in(part)); };
    if (const auto* entries = value.list()) std::ranges::for_each(*entries, add);
    if (const auto* record = value.shared<const Record<Traced>>())
        std::ranges::for_each(record->fields, add, &Record<Traced>::Field::value);
    return nodes;
}

bool is_random_value(const TracedValue& value) {
    const std::vector<NodeId> nodes = nodes_in(value);
    for (std::size_t i = 0; i < nodes.size(); i += 2)
        if (Tracing::graph()[nodes[i]].is_random()) return true;
    return false;
}

TracedValue substituted(const TracedValue& value, Substitution& substitution) {
    if (const auto* number = value.number())
        return {Number<Traced>{substitution(number->scalar), number->is_condition}};
    if (value.list() != nullptr)
        return move_existence(
            map_entries(value, [&](const TracedValue& entry) { return substituted(entry, substitution); }),
            std::ref(substitution));
    if (value.is_function())
        throw BadArgument("a function cannot be replayed; replay a call of it, as in replay(values, f(x))", "X");
    const auto* record = value.shared<const Record<Traced>>();
    if (record == nullptr) return value;
    std::vector<Record<Traced>::Field> fields = record->fields;
    for (auto& field : fields) field.value = substituted(field.value, substitution);
    return make_record<Traced>(record->description, std::move(fields));
}

}  // namespace everypath::verify
