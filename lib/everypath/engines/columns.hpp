// What the enumerate engine asks of a way to store numbers and compute with them, a column at a time.
#pragma once

#include <concepts>
#include <span>

#include "everypath/engines/budget.hpp"
#include "everypath/engines/program.hpp"

// One binary uses the widest vector instructions that the processor has.
#if defined(__x86_64__) && defined(__linux__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)
#define EVERYPATH_VECTORISED [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define EVERYPATH_VECTORISED [[gnu::flatten]]
#endif

namespace everypath {

/// The most rows that a kernel handles at once: few enough for the fastest cache.
inline constexpr std::size_t max_block_rows = 512;

/// A stage's columns for one block of rows.
template <class Column>
struct Frame {
    /// By slot. The inputs point to the caller's columns.
    std::vector<const Column*> at;
    std::vector<Column> own;
    std::size_t rows = 0;

    Frame() = default;
    explicit Frame(std::size_t slots) : at(slots), own(slots) {
        for (std::size_t slot = 0; slot < slots; ++slot) at[slot] = &own[slot];
    }
    Frame(Frame&&) noexcept = default;
    Frame& operator=(Frame&&) noexcept = default;
};

template <class V>
struct KernelContext {
    const Graph& graph;
    const Constants<V>& constants;
    const Budget& budget;
};

/// A stage made ready to run. `Format` is what is known of a column beforehand, `Total` holds a sum over rows, and
/// `Value` is an answer. All but the constructor may be called from any thread that holds a `Scope`.
template <class K>
concept Kernel = requires(const K& kernel, Frame<typename K::Column>& frame, K::Column& column, K::Format& format,
                          K::Total& total, Peak<typename K::Total>& peak, const Stage& stage, std::size_t n,
                          const KernelContext<typename K::Value>& context, std::span<std::uint64_t> hashes) {
    K(stage, std::vector<typename K::Format>(), context);
    requires std::constructible_from<typename K::Scope, Precision::Setting>;
    { kernel.carried() } -> std::convertible_to<std::vector<Slot>>;
    { kernel.format(Slot()) } -> std::convertible_to<typename K::Format>;
    { kernel.nanoseconds_per_operation() } -> std::same_as<double>;
    { kernel.make_frame(n) } -> std::same_as<Frame<typename K::Column>>;
    kernel.run(frame, n);
    { kernel.sum(frame, n) } -> std::same_as<typename K::Total>;
    { kernel.offer_rows(frame, n, peak) } -> std::same_as<std::optional<std::size_t>>;
    kernel.add_with_chance(total, n, total);
    { kernel.chance_unit() } -> std::convertible_to<typename K::Value>;
    { kernel.value(n, total) } -> std::same_as<typename K::Value>;

    { K::unit_weight() } -> std::same_as<std::pair<typename K::Column, typename K::Format>>;
    K::add(total, total);
    K::tighten(column, format);
    { K::bytes_per_entry(column) } -> std::same_as<std::size_t>;
    { K::entry(column, format, n) } -> std::same_as<typename K::Value>;
    K::load(column, column, n, n);
    K::hash(column, hashes);
    { K::same(column, n, column, n) } -> std::same_as<bool>;
    { K::is_positive(column, n) } -> std::same_as<Truth>;
    K::append(column, column, n);
    K::widen(column, n, column, n);
    K::add_entry(column, n, column, n);
};

}  // namespace everypath
