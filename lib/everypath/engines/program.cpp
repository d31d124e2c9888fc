#include "everypath/engines/program.hpp"

#include <algorithm>
#include <set>
#include <unordered_map>

namespace everypath {

namespace {

/// Until `assign_slots`, a Slot is an index into `values_`.
class Compiler {
public:
    explicit Compiler(Graph& graph) : graph_(graph) { program_.graph = &graph; }

    Program run(const std::vector<Request>& requests, const std::vector<NodeId>& kept) {
        std::vector<NodeId> averaged;
        std::vector<NodeId> needed = kept;
        for (const Request& request : requests)
            (request.op == Op::expectation ? averaged : needed).push_back(request.node);
        std::vector<NodeId> roots = needed;
        roots.insert(roots.end(), averaged.begin(), averaged.end());
        for (const DrawId draw : graph_.draws_behind(roots)) add_stage(draw);
        for (std::size_t stage = 0; stage < chance_.size(); ++stage)
            if (program_.stages[stage].has_computed_probabilities) needed.push_back(chance_[stage]);

        const Collected collected = collect_affine(graph_, averaged, needed);
        for (const NodeId id : collected.computed) {
            const auto form = collected.forms.find(id);
            if (form != collected.forms.end()) value_of_[id] = emit_affine(form->second, stage_of(id));
            else if (graph_[id].op != Op::table) value_of_[id] = emit_operation(id);
        }
        add_outputs(requests, collected);
        const std::size_t last = program_.stages.size() - 1;
        std::vector<Slot> kept_values;
        kept_values.reserve(kept.size());
        for (const NodeId id : kept) kept_values.push_back(operand(id, last));
        add_weights();
        assign_slots(kept_values);
        return std::move(program_);
    }

private:
    struct Value {
        std::size_t stage;
        Instruction instruction;
        std::size_t last_use;
    };

    void add_stage(DrawId draw) {
        const std::vector<NodeId>& probabilities = graph_.draw(draw).probabilities;
        Stage stage;
        stage.draw = draw;
        stage.outcomes = probabilities.size();
        stage.branching = graph_.draw(draw).branching;
        std::vector<Rational> plain;
        for (const NodeId id : probabilities)
            if (const Rational* p = graph_.rational(id)) plain.push_back(*p);
        stage.has_computed_probabilities = plain.size() < probabilities.size();
        stage.weights_may_vanish =
            stage.has_computed_probabilities || (!program_.stages.empty() && program_.stages.back().weights_may_vanish);
        chance_.push_back(stage.has_computed_probabilities ? graph_.probability_taken(draw)
                                                           : graph_.table(draw, std::move(plain)));
        stage_of_draw_[draw] = program_.stages.size();
        program_.stages.push_back(std::move(stage));
    }

    std::size_t stage_of(NodeId id) const { return stage_of_draw_.at(graph_[id].level - 1); }

    Slot emit(std::size_t stage, Instruction instruction) {
        for (int i = 0; i < arity(instruction.op) && instruction.op != Op::add; ++i)
            use(instruction.operand[static_cast<std::size_t>(i)], stage);
        for (const auto& term : instruction.terms) use(term.slot, stage);
        values_.push_back({stage, std::move(instruction), stage});
        return static_cast<Slot>(values_.size() - 1);
    }

    void use(Slot value, std::size_t stage) { values_[value].last_use = std::max(values_[value].last_use, stage); }

    /// A constant or a table, as a column.
    Slot emit_leaf(NodeId id, std::size_t stage) {
        if (graph_[id].is_random()) return emit(stage, {.shift = {{{Graph::one, id}}}});
        return emit(stage, {.op = Op::constant, .shift = {{}, id}});
    }

    /// Tables are emitted on demand, since most end up inside a shift; constants are repeated in each stage that reads
    /// them.
    Slot operand(NodeId id, std::size_t stage) {
        if (!graph_[id].is_random()) {
            const auto [known, fresh] = constant_values_.try_emplace({stage, id});
            if (fresh) known->second = emit_leaf(id, stage);
            return known->second;
        }
        if (!value_of_.contains(id)) value_of_[id] = emit_leaf(id, stage_of(id));
        return value_of_[id];
    }

    Slot emit_operation(NodeId id) {
        const Node& node = graph_[id];
        const std::size_t stage = stage_of(id);
        if (node.op == Op::fault) return operand(node.operand[0], stage);
        Instruction instruction{.op = node.op};
        for (std::size_t i = 0; i < node.operands().size(); ++i)
            instruction.operand[i] = operand(node.operand[i], stage);
        return emit(stage, std::move(instruction));
    }

    /// Each stage adds its own terms to one partial sum, so that they can leave the state.
    Slot emit_affine(AffineForm form, std::size_t final_stage) {
        std::ranges::stable_sort(form.terms, {}, [&](const AffineForm::Term& term) { return graph_[term.node].level; });
        Instruction sum;
        for (std::size_t i = 0; i < form.terms.size(); ++i) {
            const AffineForm::Term& term = form.terms[i];
            const std::size_t stage = stage_of(term.node);
            if (graph_[term.node].op == Op::table) sum.shift.terms.push_back(term);
            else sum.terms.push_back({term.coefficient, operand(term.node, stage)});
            if (i + 1 == form.terms.size()) final_stage = stage;
            else if (stage_of(form.terms[i + 1].node) != stage && (sum.terms.size() > 1 || !sum.shift.terms.empty()))
                sum = {.terms = {{Graph::one, emit(stage, std::move(sum))}}};
        }
        sum.shift.offset = form.offset;
        return emit(final_stage, std::move(sum));
    }

    /// Returns the output's stage and its place there.
    std::pair<std::size_t, std::size_t> output(Op op, NodeId id) {
        const std::size_t stage = stage_of(id);
        std::vector<Output>& outputs = program_.stages[stage].outputs;
        const auto [known, fresh] = output_places_.try_emplace({op, id}, outputs.size());
        if (fresh) {
            const Node& node = graph_[id];
            const bool fused = !value_of_.contains(id) && node.op != Op::table;
            Output added{op, operand(fused ? node.operand[0] : id, stage), {}};
            if (fused) added.factor = operand(node.operands().back(), stage);
            use(added.slot, stage);
            use(added.factor.value_or(added.slot), stage);
            outputs.push_back(added);
        }
        return {stage, known->second};
    }

    void add_outputs(const std::vector<Request>& requests, const Collected& collected) {
        std::vector<AffineForm> forms;
        auto average = collected.averages.begin();
        for (const Request& request : requests) {
            forms.push_back(request.op == Op::expectation ? *average++ : AffineForm{{{Graph::one, request.node}}});
            for (const auto& term : forms.back().terms) output(request.op, term.node);
        }
        for (Stage& stage : program_.stages) {
            stage.first_output = program_.output_count;
            program_.output_count += stage.outputs.size();
        }
        for (std::size_t i = 0; i < requests.size(); ++i) {
            Program::Recipe recipe{{}, forms[i].offset};
            for (const auto& term : forms[i].terms) {
                const auto [stage, place] = output(requests[i].op, term.node);
                recipe.parts.push_back({term.coefficient, program_.stages[stage].first_output + place});
            }
            program_.recipes.push_back(std::move(recipe));
        }
    }

    /// Ends each stage with the new weight. A plain chance comes just before it, so that the two can be dropped
    /// together.
    void add_weights() {
        std::vector<Slot> chances(chance_.size());
        for (const bool computed : {true, false})
            for (std::size_t stage = 0; stage < chance_.size(); ++stage)
                if (program_.stages[stage].has_computed_probabilities == computed)
                    chances[stage] = computed ? operand(chance_[stage], stage) : emit_leaf(chance_[stage], stage);
        for (std::size_t stage = 0; stage < chance_.size(); ++stage)
            emit(stage, {.op = Op::multiply, .operand = {chances[stage], chances[stage]}, .is_weight = true});
    }

    void assign_slots(const std::vector<Slot>& kept) {
        const std::size_t count = program_.stages.size();
        for (const Slot value : kept) use(value, count);
        std::vector<std::vector<Slot>> made(count);
        for (Slot value = 0; value < values_.size(); ++value) made[values_[value].stage].push_back(value);

        std::vector<Slot> slot_of(values_.size());
        std::vector<Slot> live;
        std::size_t carried_in_all = 0;
        for (std::size_t index = 0; index < count; ++index) {
            Stage& stage = program_.stages[index];
            stage.inputs = live.size() + 1;
            live.insert(live.end(), made[index].begin(), made[index].end());
            for (Slot position = 0; position < live.size(); ++position) slot_of[live[position]] = position + 1;
            for (const Slot value : made[index]) {
                Instruction& instruction = stage.code.emplace_back(std::move(values_[value].instruction));
                for (Slot& slot : instruction.operand) slot = slot_of[slot];
                for (auto& term : instruction.terms) term.slot = slot_of[term.slot];
                if (instruction.is_weight) instruction.operand[0] = 0;
            }
            for (Output& output : stage.outputs) {
                output.slot = slot_of[output.slot];
                if (output.factor) output.factor = slot_of[*output.factor];
            }
            stage.carried = {static_cast<Slot>(live.size())};
            std::erase_if(live, [&](Slot value) { return values_[value].last_use <= index; });
            for (const Slot value : index + 1 < count ? live : kept) stage.carried.push_back(slot_of[value]);
            carried_in_all += live.size();
            if (carried_in_all > 10 * Graph::max_nodes)
                throw Undecided("too many values stay in use across too many draws");
        }
    }

    Graph& graph_;
    Program program_;
    /// For each stage, the probability of the outcome taken.
    std::vector<NodeId> chance_;
    std::vector<Value> values_;
    std::unordered_map<DrawId, std::size_t> stage_of_draw_;
    std::unordered_map<NodeId, Slot> value_of_;
    std::map<std::pair<std::size_t, NodeId>, Slot> constant_values_;
    std::map<std::pair<Op, NodeId>, std::size_t> output_places_;
};

}  // namespace

bool Program::uses(Op op) const {
    return std::ranges::any_of(
        stages, [&](const Stage& stage) { return std::ranges::contains(stage.code, op, &Instruction::op); });
}

std::vector<NodeId> Program::constants() const {
    std::set<NodeId> found;
    for (const Stage& stage : stages)
        for (const Instruction& instruction : stage.code) {
            found.insert(instruction.shift.offset);
            for (const auto& term : instruction.terms) found.insert(term.coefficient);
            for (const auto& term : instruction.shift.terms) found.insert(term.coefficient);
        }
    return {found.begin(), found.end()};
}

double Program::work_from(std::size_t stage) const {
    double work = 0;
    double rows = 1;
    for (; stage < stages.size() && rows < 1e100; ++stage) {
        rows *= static_cast<double>(stages[stage].branching);
        work += rows * static_cast<double>(stages[stage].code.size() + stages[stage].outputs.size());
    }
    return work;
}

Program compile(Graph& graph, const std::vector<Request>& requests, const std::vector<NodeId>& kept) {
    return Compiler(graph).run(requests, kept);
}

Stage with_scalar_chances(const Graph& graph, Stage stage) {
    if (stage.has_computed_probabilities) return stage;
    stage.code.resize(stage.code.size() - 2);
    stage.carried[0] = 0;
    for (const NodeId id : graph.draw(stage.draw).probabilities) stage.chances.push_back(*graph.rational(id));
    return stage;
}

}  // namespace everypath
