// Runs some stages over every row of a table and every outcome, depth first, a block of rows at a time.
#pragma once

#include <algorithm>
#include <deque>

#include "everypath/engines/state_table.hpp"

namespace everypath {

/// What part of a sweep has gathered for the outputs.
template <Kernel K>
struct Tally {
    /// Where a maximum was met: a row of the table, and the outcome of each stage up to the output's.
    struct Spot {
        std::size_t row = 0;
        std::vector<std::size_t> outcomes;
    };

    explicit Tally(std::size_t outputs) : sums(outputs), peaks(outputs), spots(outputs) {}

    /// On a tie this one keeps its witness, so a fixed order of absorbing gives a fixed result.
    void absorb(const Tally& later) {
        for (std::size_t i = 0; i < sums.size(); ++i) {
            K::add(sums[i], later.sums[i]);
            if (peaks[i].absorb(later.peaks[i])) spots[i] = later.spots[i];
        }
    }

    std::vector<typename K::Total> sums;
    std::vector<Peak<typename K::Total>> peaks;
    std::vector<Spot> spots;
};

template <Kernel K>
class Sweep {
public:
    using Column = K::Column;
    using Total = K::Total;

    Sweep(const StateTable<K>& table, std::span<const Stage> stages, const KernelContext<typename K::Value>& context)
        : table_(table), stages_(stages), budget_(context.budget) {
        std::vector<typename K::Format> formats = table.formats;
        std::size_t slots = 0;
        for (const Stage& stage : stages) {
            const K& kernel = kernels_.emplace_back(stage, formats, context);
            formats.clear();
            for (const Slot slot : kernel.carried()) formats.push_back(kernel.format(slot));
            slots += stage.inputs + stage.code.size();
        }
        // Long programs get short blocks, which keeps a worker's memory bounded.
        block_rows_ = std::min(table.rows, std::clamp<std::size_t>((std::size_t{1} << 19U) / slots, 8, max_block_rows));
    }

    const K& kernel(std::size_t depth) const { return kernels_[depth]; }
    std::size_t block_rows() const { return block_rows_; }
    std::size_t outputs() const { return first_output(stages_.size() - 1) + stages_.back().outputs.size(); }
    std::size_t first_output(std::size_t depth) const { return stages_[depth].first_output - stages_[0].first_output; }

    /// A piece is one block of the table with one outcome of the first stage.
    std::size_t pieces() const { return (table_.rows + block_rows_ - 1) / block_rows_ * stages_[0].outcomes; }
    std::size_t first_row_of(std::size_t piece) const { return piece / stages_[0].outcomes * block_rows_; }
    std::size_t outcome_of(std::size_t piece) const { return piece % stages_[0].outcomes; }

    /// One thread's columns.
    class Worker {
    public:
        explicit Worker(const Sweep& sweep) : sweep_(sweep), outcomes_(sweep.stages_.size()) {
            for (const K& kernel : sweep.kernels_) {
                frames_.push_back(kernel.make_frame(sweep.block_rows_));
                partial_sums_.emplace_back(sweep.outputs());
            }
            for (std::size_t depth = 1; depth < frames_.size(); ++depth) link(depth);
        }

        /// Requires a `K::Scope`.
        void run(std::size_t piece, Tally<K>& tally) {
            if (const std::size_t first = sweep_.first_row_of(piece); first != first_row_) {
                first_row_ = first;
                sweep_.table_.load(frames_[0], first, std::min(sweep_.block_rows_, sweep_.table_.rows - first));
                for (Frame<Column>& frame : frames_) frame.rows = frames_[0].rows;
            }
            descend(0, sweep_.outcome_of(piece), tally.sums, tally);
        }

        /// The first stage's columns for the last piece.
        const Frame<Column>& frame() const { return frames_[0]; }

    private:
        void link(std::size_t depth) {
            const std::vector<Slot>& carried = sweep_.kernels_[depth - 1].carried();
            for (std::size_t i = 0; i < carried.size(); ++i) frames_[depth].at[i] = frames_[depth - 1].at[carried[i]];
        }

        bool is_impossible(const K& kernel, const Frame<Column>& frame) const {
            for (std::size_t row = 0; row < frame.rows; ++row)
                if (!refuted(K::is_positive(*frame.at[kernel.carried()[0]], row))) return false;
            return true;
        }

        /// Sums nest like the stages, which keeps enclosures narrow.
        void descend(std::size_t depth, std::size_t outcome, std::vector<Total>& sums, Tally<K>& tally) {
            const Stage& stage = sweep_.stages_[depth];
            const K& kernel = sweep_.kernels_[depth];
            Frame<Column>& frame = frames_[depth];
            if (calls_++ % 16 == 0) sweep_.budget_.check_time();
            outcomes_[depth] = outcome;
            kernel.run(frame, outcome);
            if (stage.has_computed_probabilities && is_impossible(kernel, frame)) return;

            std::size_t index = sweep_.first_output(depth);
            for (std::size_t output = 0; output < stage.outputs.size(); ++output, ++index) {
                if (stage.outputs[output].op == Op::expectation)
                    kernel.add_with_chance(sums[index], outcome, kernel.sum(frame, output));
                else if (const auto row = kernel.offer_rows(frame, output, tally.peaks[index]))
                    tally.spots[index] = {first_row_ + *row, {outcomes_.data(), outcomes_.data() + depth + 1}};
            }
            if (depth + 1 == frames_.size()) return;
            std::vector<Total>& deeper = partial_sums_[depth];
            for (std::size_t next = 0; next < sweep_.stages_[depth + 1].outcomes; ++next)
                descend(depth + 1, next, deeper, tally);
            for (; index < sums.size(); ++index)
                kernel.add_with_chance(sums[index], outcome, std::exchange(deeper[index], Total()));
        }

        const Sweep& sweep_;
        std::vector<Frame<Column>> frames_;
        std::vector<std::vector<Total>> partial_sums_;
        std::vector<std::size_t> outcomes_;
        std::size_t first_row_ = SIZE_MAX;
        std::size_t calls_ = 0;
    };

private:
    const StateTable<K>& table_;
    std::span<const Stage> stages_;
    const Budget& budget_;
    std::vector<K> kernels_;
    std::size_t block_rows_ = 1;
};

}  // namespace everypath
