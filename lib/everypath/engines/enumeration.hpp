// The enumerate engine's driver: merges states stage by stage while that pays, then sweeps the rest depth first.
//
// How the work is cut up and summed depends on the program alone, so the results do not depend on the thread count.
#pragma once

#include <typeinfo>

#include "everypath/engines/enumerate.hpp"
#include "everypath/engines/parallel.hpp"
#include "everypath/engines/peers.hpp"
#include "everypath/engines/sweep.hpp"

namespace everypath {

template <Kernel K>
class Enumeration {
public:
    using Value = K::Value;

    Enumeration(const Program& program, const Constants<Value>& constants, const Budget& budget, const Tuning& tuning)
        : program_(program),
          context_{*program.graph, constants, budget},
          tuning_(tuning),
          results_(program.output_count) {
        for (const Stage& stage : program.stages)
            wants_witness_ = wants_witness_ || std::ranges::contains(stage.outputs, Op::maximum, &Output::op);
    }

    std::vector<Answer<Value>> answers() {
        try {
            while (next_ + 1 < program_.stages.size() && merging_pays() && merge_stage(SIZE_MAX)) continue;
            sweep_the_rest();
        } catch (OutOfBudget& obstacle) {
            obstacle.reach = program_.stages[next_].draw;
            throw;
        }
        const Precision exact(Precision::Setting{precision_.bits, max_number_bits});
        std::vector<Answer<Value>> answers;
        for (const Program::Recipe& recipe : program_.recipes) {
            Answer<Value> answer{context_.constants(recipe.offset)};
            for (const auto& part : recipe.parts) {
                answer.value += context_.constants(part.coefficient) * results_[part.output].value;
                answer.witness = results_[part.output].witness;
            }
            answers.push_back(std::move(answer));
        }
        return answers;
    }

    std::optional<Law<Value>> law(std::size_t max_rows) {
        while (next_ < program_.stages.size())
            if (!merge_stage(max_rows)) return std::nullopt;
        Law<Value> law(table_.rows);
        for (std::size_t row = 0; row < table_.rows; ++row) {
            law[row].probability = K::entry(table_.columns[0], table_.formats[0], row);
            for (std::size_t i = 1; i < table_.columns.size(); ++i)
                law[row].values.push_back(K::entry(table_.columns[i], table_.formats[i], row));
        }
        return law;
    }

private:
    using Worker = Sweep<K>::Worker;

    static constexpr double shared_nanoseconds = 1e7;
    static constexpr std::size_t max_tasks = 256;

    double rows() const { return static_cast<double>(table_.rows); }
    double sweep_nanoseconds() const { return rows() * program_.work_from(next_) * operation_nanoseconds_; }

    double merge_nanoseconds() const {
        return static_cast<double>(table_.columns.size()) * (10 + 2 * operation_nanoseconds_);
    }

    bool merging_pays() const {
        const double grown = rows() * static_cast<double>(program_.stages[next_].branching);
        if (grown * kept_share_ > static_cast<double>(tuning_.max_merged_rows))
            return context_.budget.patience == forever && sweep_nanoseconds() > 2e9 &&
                   (kept_share_ < 0.9 || table_.rows < tuning_.max_merged_rows);
        if (table_.rows < tuning_.min_swept_rows) return true;
        // States that have not met yet may still do so, hence the floor.
        const double saved = std::max(1 - kept_share_, 1e-3) * program_.work_from(next_ + 1) * operation_nanoseconds_;
        return saved > merge_nanoseconds();
    }

    /// False, with nothing changed, if the next table would pass the limits.
    bool merge_stage(std::size_t max_rows) {
        const Stage& stage = program_.stages[next_];
        const Sweep<K> sweep(table_, {&stage, 1}, context_);
        operation_nanoseconds_ = sweep.kernel(0).nanoseconds_per_operation();
        const double grown = rows() * static_cast<double>(stage.branching);
        const double piece_nanoseconds =
            static_cast<double>(sweep.block_rows() * stage.code.size()) * operation_nanoseconds_;
        const double seconds =
            (static_cast<double>(sweep.pieces()) * piece_nanoseconds / 2 + grown * merge_nanoseconds()) * 1e-9;
        merged_seconds_ += seconds;
        // Once the table has stopped growing fast, the stages to come will cost about as much as this one.
        const double to_come =
            std::min(sweep_nanoseconds() * 1e-9, seconds * static_cast<double>(program_.stages.size() - next_));
        context_.budget.check_forecast(merged_seconds_ > context_.budget.patience / 4 ? merged_seconds_ + to_come
                                                                                      : seconds / 4);
        context_.budget.report(static_cast<double>(next_) / static_cast<double>(program_.stages.size()));

        // A wave of pieces is computed side by side, then merged in order.
        const std::size_t threads =
            piece_nanoseconds > tuning_.parallel_nanoseconds / 10 ? worker_count(context_.budget.threads) : 1;
        std::vector<std::optional<Worker>> wave(threads == 1 ? 1 : 2 * threads);
        std::vector<Tally<K>> parts;
        Merger<K> merger(sweep.kernel(0), stage, static_cast<std::size_t>(std::min(grown * kept_share_, 1e6)));
        Tally<K> tally(sweep.outputs());
        std::vector<std::uint64_t> parents;
        const typename K::Scope scope(precision_);
        for (std::size_t first = 0; first < sweep.pieces(); first += wave.size()) {
            parts.assign(std::min(wave.size(), sweep.pieces() - first), Tally<K>(sweep.outputs()));
            run_tasks(parts.size(), threads, [&](std::size_t i, std::size_t /*worker*/) {
                run_pieces(sweep, wave[i], first + i, first + i + 1, parts[i]);
            });
            for (std::size_t i = 0; i < parts.size(); ++i) {
                tally.absorb(parts[i]);
                const std::uint64_t origin =
                    sweep.first_row_of(first + i) * stage.outcomes + sweep.outcome_of(first + i);
                merger.merge(wave[i]->frame(), [&](std::size_t row) {
                    if (wants_witness_) parents.push_back(origin + row * stage.outcomes);
                });
            }
            out_of_memory_ = table_.bytes() + merger.table().bytes() + parent_bytes_ > context_.budget.memory_bytes;
            if (out_of_memory_ || merger.table().rows > std::min<std::size_t>(max_rows, INT32_MAX)) return false;
        }
        const Rounding nearest(FE_TONEAREST);
        record(sweep, {&stage, 1}, tally);
        table_ = merger.finish();
        kept_share_ = std::min(1.0, rows() / grown);
        parent_bytes_ += parents.size() * sizeof(std::uint64_t);
        parents_.push_back(std::move(parents));
        ++next_;
        return true;
    }

    void sweep_the_rest() {
        // What is hopeless at any speed is not even compiled.
        if (sweep_nanoseconds() > 1e15) check_sweep_forecast(1);
        std::vector<Stage> stages;
        for (std::size_t i = next_; i < program_.stages.size(); ++i)
            stages.push_back(with_scalar_chances(*program_.graph, program_.stages[i]));
        const Sweep<K> sweep(table_, stages, context_);
        operation_nanoseconds_ = sweep.kernel(stages.size() - 1).nanoseconds_per_operation();
        const std::size_t threads =
            sweep_nanoseconds() > tuning_.parallel_nanoseconds ? worker_count(context_.budget.threads) : 1;
        // As if on two threads, since which engine answers must not depend on how many there are.
        const std::size_t ranks = context_.budget.peers != nullptr ? context_.budget.peers->count() : 1;
        check_sweep_forecast(context_.budget.patience == forever ? 1 / static_cast<double>(threads * ranks) : 0.5);
        if constexpr (std::same_as<Value, Ball>)
            if (ranks > 1 && sweep_nanoseconds() > shared_nanoseconds && sweep_with_peers(sweep, stages, threads))
                return;
        sweep_pieces(sweep, stages, threads, 0, sweep.pieces());
    }

    /// False if the sweep is still to do, because some peer is elsewhere or could not do its part.
    bool sweep_with_peers(const Sweep<K>& sweep, std::span<const Stage> stages, std::size_t threads) {
        Peers& peers = *context_.budget.peers;
        // With the program, these decide the table's rows and their order.
        const std::uint64_t work = fingerprint(program_, context_.constants,
                                               {std::hash<std::string_view>()(typeid(K).name()), next_, table_.rows,
                                                static_cast<std::size_t>(precision_.bits)});
        if (sweep.pieces() < peers.count() || !peers.agree_on(work)) return false;
        const auto mine = std::span(results_).subspan(stages[0].first_output);
        std::optional<std::span<const Answer<Ball>>> part = mine;
        try {
            sweep_pieces(sweep, stages, threads, sweep.pieces() * peers.rank() / peers.count(),
                         sweep.pieces() * (peers.rank() + 1) / peers.count());
        } catch (const Error&) {
            // If the fault is not this part's alone, the whole sweep will meet it again.
            part.reset();
        }
        std::vector<Op> ops;
        for (const Stage& stage : stages)
            for (const Output& output : stage.outputs) ops.push_back(output.op);
        const Precision exact(Precision::Setting{precision_.bits, max_number_bits});
        auto whole = join_parts(peers, part, ops);
        if (whole) std::ranges::move(*whole, mine.begin());
        return whole.has_value();
    }

    void sweep_pieces(const Sweep<K>& sweep, std::span<const Stage> stages, std::size_t threads, std::size_t first,
                      std::size_t end) {
        const std::size_t tasks = std::min(end - first, max_tasks);
        std::vector<Tally<K>> tallies(tasks, Tally<K>(sweep.outputs()));
        std::vector<std::optional<Worker>> workers(threads);
        std::atomic<std::size_t> done = 0;
        run_tasks(tasks, threads, [&](std::size_t task, std::size_t worker) {
            run_pieces(sweep, workers[worker], first + (end - first) * task / tasks,
                       first + (end - first) * (task + 1) / tasks, tallies[task]);
            context_.budget.report(static_cast<double>(++done) / static_cast<double>(tasks));
        });
        {
            const typename K::Scope scope(precision_);
            for (std::size_t stride = 1; stride < tasks; stride *= 2)
                for (std::size_t task = 0; task + stride < tasks; task += 2 * stride)
                    tallies[task].absorb(tallies[task + stride]);
        }
        record(sweep, stages, tallies[0]);
    }

    void check_sweep_forecast(double share) const {
        const double seconds = sweep_nanoseconds() * share * 1e-9;
        if (out_of_memory_ && seconds > context_.budget.seconds)
            throw OutOfBudget(OutOfBudget::Limit::memory, "there are too many distinct states for the memory allowed");
        context_.budget.check_forecast(seconds);
    }

    void run_pieces(const Sweep<K>& sweep, std::optional<Worker>& worker, std::size_t first, std::size_t end,
                    Tally<K>& tally) const {
        const typename K::Scope scope(precision_);
        if (!worker) worker.emplace(sweep);
        for (std::size_t piece = first; piece < end; ++piece) worker->run(piece, tally);
    }

    void record(const Sweep<K>& sweep, std::span<const Stage> stages, const Tally<K>& tally) {
        const Precision exact(Precision::Setting{precision_.bits, max_number_bits});
        Value scale(1);
        for (std::size_t depth = 0; depth < stages.size(); ++depth) {
            const K& kernel = sweep.kernel(depth);
            scale *= kernel.chance_unit();
            for (std::size_t output = 0; output < stages[depth].outputs.size(); ++output) {
                const std::size_t index = sweep.first_output(depth) + output;
                const auto convert = [&](const K::Total& total) { return kernel.value(output, total); };
                Answer<Value>& result = results_[stages[depth].first_output + output];
                if (stages[depth].outputs[output].op == Op::expectation)
                    result.value = scale * convert(tally.sums[index]);
                else result = {tally.peaks[index].template value<Value>(convert), path_to(tally.spots[index])};
            }
        }
    }

    Outcomes path_to(const Tally<K>::Spot& spot) const {
        Outcomes path;
        for (std::size_t depth = 0; depth < spot.outcomes.size(); ++depth)
            path[program_.stages[next_ + depth].draw] = spot.outcomes[depth];
        std::size_t row = spot.row;
        for (std::size_t stage = next_; stage-- > 0;) {
            path[program_.stages[stage].draw] = parents_[stage][row] % program_.stages[stage].outcomes;
            row = parents_[stage][row] / program_.stages[stage].outcomes;
        }
        return path;
    }

    const Program& program_;
    KernelContext<Value> context_;
    Tuning tuning_;
    Precision::Setting precision_ = Precision::current();
    std::vector<Answer<Value>> results_;
    bool wants_witness_ = false;

    /// The table holds the states before stage `next_`.
    StateTable<K> table_ = StateTable<K>::initial();
    std::size_t next_ = 0;
    /// For each merged stage and each of its rows: parent row * outcomes + outcome.
    std::vector<std::vector<std::uint64_t>> parents_;
    std::size_t parent_bytes_ = 0;
    /// The share of rows that the last merge kept.
    double kept_share_ = 1;
    /// The forecast cost of the merged stages.
    double merged_seconds_ = 0;
    double operation_nanoseconds_ = 0.1;
    bool out_of_memory_ = false;
};

}  // namespace everypath
