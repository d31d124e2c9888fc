#pragma once

#include "everypath/engines/columns.hpp"
#include "everypath/graph/id_table.hpp"

namespace everypath {

/// The values still needed after some stage: one weighted row for each distinct state. Column 0 is the weight.
template <Kernel K>
struct StateTable {
    using Column = K::Column;

    std::vector<Column> columns;
    std::vector<typename K::Format> formats;
    std::size_t rows = 0;

    static StateTable initial() {
        auto [column, format] = K::unit_weight();
        return {{std::move(column)}, {std::move(format)}, 1};
    }

    /// Makes these rows the frame's inputs.
    void load(Frame<Column>& frame, std::size_t first, std::size_t count) const {
        for (std::size_t i = 0; i < columns.size(); ++i) K::load(frame.own[i], columns[i], first, count);
        frame.rows = count;
    }

    /// Allows for the growth of its columns and for its hash table.
    std::size_t bytes() const {
        std::size_t row = 32;
        for (const Column& column : columns) row += 2 * K::bytes_per_entry(column);
        return rows * row;
    }
};

/// Builds the next table from blocks of rows, merging equal states.
template <Kernel K>
class Merger {
public:
    using Column = K::Column;

    Merger(const K& kernel, const Stage& stage, std::size_t expected_rows)
        : kernel_(kernel), stage_(stage), ids_(expected_rows) {
        table_.columns.resize(kernel.carried().size());
        for (const Slot slot : kernel.carried()) table_.formats.push_back(kernel.format(slot));
    }

    /// Calls `on_new_state` with each row of the frame that starts a row of the table.
    template <std::invocable<std::size_t> OnNewState>
    void merge(const Frame<Column>& frame, OnNewState on_new_state) {
        from_.clear();
        for (const Slot slot : kernel_.carried()) from_.push_back(frame.at[slot]);
        hashes_.assign(frame.rows, 0);
        for (std::size_t i = 1; i < from_.size(); ++i) K::hash(*from_[i], hashes_);
        for (const std::uint64_t hash : hashes_) ids_.prefetch(hash);

        for (std::size_t row = 0; row < frame.rows; ++row) {
            const Truth possible = stage_.weights_may_vanish ? K::is_positive(*from_[0], row) : Truth::yes;
            if (refuted(possible)) continue;
            const auto fresh = static_cast<std::uint32_t>(table_.rows);
            // A row that may be impossible stays apart, or it might become the witness for one that is possible.
            const std::uint32_t id =
                proved(possible)
                    ? ids_.find_or_add(hashes_[row], fresh, [&](std::uint32_t old) { return same_state(old, row); })
                    : fresh;
            if (id != fresh) {
                K::add_entry(table_.columns[0], id, *from_[0], row);
                for (std::size_t i = 1; i < from_.size(); ++i) K::widen(table_.columns[i], id, *from_[i], row);
                continue;
            }
            for (std::size_t i = 0; i < from_.size(); ++i) K::append(table_.columns[i], *from_[i], row);
            ++table_.rows;
            on_new_state(row);
        }
    }

    const StateTable<K>& table() const { return table_; }

    StateTable<K> finish() {
        for (std::size_t i = 0; i < table_.columns.size(); ++i) K::tighten(table_.columns[i], table_.formats[i]);
        return std::move(table_);
    }

private:
    bool same_state(std::size_t old, std::size_t row) const {
        for (std::size_t i = 1; i < from_.size(); ++i)
            if (!K::same(table_.columns[i], old, *from_[i], row)) return false;
        return true;
    }

    const K& kernel_;
    const Stage& stage_;
    StateTable<K> table_;
    IdTable ids_;
    std::vector<const Column*> from_;
    std::vector<std::uint64_t> hashes_;
};

}  // namespace everypath
