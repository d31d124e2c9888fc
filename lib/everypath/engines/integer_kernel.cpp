#include "everypath/engines/integer_kernel.hpp"

#include <algorithm>
#include <cmath>

namespace everypath {

namespace {

using Kind = IntegerStep::Kind;
using IntegerFrame = Frame<IntegerColumn>;

template <ColumnEntry T>
const T* entries_at(const IntegerFrame& frame, Slot slot) {
    return std::get<std::vector<T>>(*frame.at[slot]).data();
}

template <ColumnEntry T>
void add_product(T& out, const T& a, const T& b) {
    if constexpr (std::same_as<T, Integer>) out.add_product(a, b);
    else out += a * b;
}

template <ColumnEntry T>
void assign_product(T& out, const T& a, const T& b) {
    if constexpr (std::same_as<T, Integer>) out.assign_product(a, b);
    else out = a * b;
}

/// Requires b > 0.
template <ColumnEntry T>
T quotient(const T& a, const T& b) {
    if constexpr (std::same_as<T, Integer>) return floor_divide(a, b);
    else return a / b - (a % b < 0 ? 1 : 0);
}

template <ColumnEntry T>
void run_affine(const IntegerStep& step, const IntegerFrame& frame, std::size_t outcome, T* __restrict out) {
    const std::size_t rows = frame.rows;
    const auto multiplier = [&](std::size_t i) { return std::get<std::vector<T>>(step.multipliers)[i]; };
    if (step.kind == Kind::accumulate) {
        const T* a = entries_at<T>(frame, step.in[0]);
        const T m = multiplier(0);
        for (std::size_t row = 0; row < rows; ++row) add_product(out[row], m, a[row]);
        return;
    }
    const auto& shifts = std::get<std::vector<T>>(step.shifts);
    const T shift = shifts[shifts.size() > 1 ? outcome : 0];
    if (step.kind == Kind::fill) {
        std::fill_n(out, rows, shift);
        return;
    }
    const T* a = entries_at<T>(frame, step.in[0]);
    const T m = multiplier(0);
    if (step.kind == Kind::scale) {
        for (std::size_t row = 0; row < rows; ++row) {
            assign_product(out[row], m, a[row]);
            out[row] += shift;
        }
        return;
    }
    const T* b = entries_at<T>(frame, step.in[1]);
    const T n = multiplier(1);
    for (std::size_t row = 0; row < rows; ++row) {
        assign_product(out[row], m, a[row]);
        add_product(out[row], n, b[row]);
        out[row] += shift;
    }
}

template <ColumnEntry T>
void run_step(const IntegerStep& step, const IntegerFrame& frame, std::size_t outcome, T* __restrict out) {
    const std::size_t rows = frame.rows;
    const auto each = [&](auto value) {
        for (std::size_t row = 0; row < rows; ++row) out[row] = value(row);
    };
    if (step.kind == Kind::constant) return;
    if (step.kind == Kind::convert)
        return std::visit(
            [&](const auto& from) {
                each([entries = from.data()](std::size_t i) { return convert_entry<T>(entries[i]); });
            },
            *frame.at[step.in[0]]);
    if (step.kind <= Kind::accumulate) return run_affine(step, frame, outcome, out);

    const T* a = entries_at<T>(frame, step.in[0]);
    if (step.kind == Kind::abs) return each([a](std::size_t i) { return a[i] < 0 ? -a[i] : a[i]; });
    const T* b = entries_at<T>(frame, step.in[1]);
    // Machine integers go by value, which lets the loops vectorise; big ones are not copied twice.
    using Chosen = std::conditional_t<std::same_as<T, Integer>, const T&, T>;
    const auto either = [](bool first, Chosen x, Chosen y) -> Chosen { return first ? x : y; };
    switch (step.kind) {
    case Kind::min: return each([=](std::size_t i) -> Chosen { return either(a[i] < b[i], a[i], b[i]); });
    case Kind::max: return each([=](std::size_t i) -> Chosen { return either(a[i] < b[i], b[i], a[i]); });
    case Kind::less: return each([=](std::size_t i) { return a[i] < b[i] ? 1 : 0; });
    case Kind::equal: return each([=](std::size_t i) { return a[i] == b[i] ? 1 : 0; });
    case Kind::floor_divide: return each([=](std::size_t i) { return quotient(a[i], b[i]); });
    case Kind::soft:
        return each([=](std::size_t i) -> T {
            const T lowered = a[i] - b[i];
            const T raised = a[i] + b[i];
            const T zero = 0;
            const Chosen capped = either(raised < zero, raised, zero);
            return either(capped < lowered, lowered, capped);
        });
    case Kind::select:
        return each([=, c = entries_at<T>(frame, step.in[2])](std::size_t i) -> Chosen {
            return either(a[i] != 0, b[i], c[i]);
        });
    default:
        for (std::size_t row = 0; row < rows; ++row) assign_product(out[row], a[row], b[row]);
    }
}

EVERYPATH_VECTORISED void run_step(const IntegerStep& step, const IntegerFrame& frame, std::size_t outcome,
                                   std::int64_t* __restrict out) {
    run_step<std::int64_t>(step, frame, outcome, out);
}

template <ColumnEntry Total>
Total sum_of_products(const IntegerOutput& output, const IntegerFrame& frame) {
    const auto* weights = entries_at<std::int64_t>(frame, output.weight);
    const auto* a = entries_at<std::int64_t>(frame, output.a);
    const auto* b = entries_at<std::int64_t>(frame, output.b);
    Total total = 0;
    for (std::size_t row = 0; row < frame.rows; ++row) total += static_cast<Total>(weights[row] * a[row]) * b[row];
    return total;
}

EVERYPATH_VECTORISED std::int64_t narrow_sum(const IntegerOutput& output, const IntegerFrame& frame) {
    return sum_of_products<std::int64_t>(output, frame);
}

Integer sum_in_halves(const IntegerOutput& output, const IntegerFrame& frame) {
    const auto* weights = entries_at<std::int64_t>(frame, output.weight);
    const auto* values = entries_at<Int128>(frame, output.a);
    Int128 low = 0;
    Int128 high = 0;
    for (std::size_t row = 0; row < frame.rows; ++row) {
        low += static_cast<Int128>(weights[row]) * static_cast<std::uint64_t>(values[row]);
        high += static_cast<Int128>(weights[row]) * static_cast<std::int64_t>(values[row] >> 64);
    }
    return Integer(high) * Integer(Int128{1} << 64) + Integer(low);
}

template <ColumnEntry T>
std::uint64_t hash_entry(const T& value) {
    if constexpr (std::same_as<T, Integer>) return value.hash();
    else if constexpr (std::same_as<T, Int128>)
        return mix_hash(static_cast<std::uint64_t>(value >> 64), static_cast<std::uint64_t>(value));
    else return static_cast<std::uint64_t>(value);
}

}  // namespace

double IntegerKernel::nanoseconds_per_operation() const {
    double total = 0;
    for (const Format& format : code_.formats) {
        const double words = static_cast<double>(format.bits()) / 64;
        total += std::array{0.1, 1.0, 8 + words * std::sqrt(words) / 4}[static_cast<std::size_t>(format.width)];
    }
    return total / static_cast<double>(code_.formats.size());
}

Frame<IntegerColumn> IntegerKernel::make_frame(std::size_t rows) const {
    IntegerFrame frame(code_.formats.size());
    for (const IntegerStep& step : code_.steps) {
        Column& column = frame.own[step.out] =
            step.kind == Kind::constant ? step.shifts : make_column(format(step.out).width, {0});
        std::visit([&](auto& entries) { entries.resize(rows, entries[0]); }, column);
    }
    return frame;
}

void IntegerKernel::run(IntegerFrame& frame, std::size_t outcome) const {
    for (const IntegerStep& step : code_.steps)
        std::visit([&](auto& out) { run_step(step, frame, outcome, out.data()); }, frame.own[step.out]);
}

Integer IntegerKernel::sum(const IntegerFrame& frame, std::size_t output) const {
    const IntegerOutput& wanted = code_.outputs[output];
    switch (wanted.sum) {
    case IntegerOutput::Sum::narrow: return narrow_sum(wanted, frame);
    case IntegerOutput::Sum::wide: return Integer(sum_of_products<Int128>(wanted, frame));
    case IntegerOutput::Sum::halves: return sum_in_halves(wanted, frame);
    default: break;
    }
    const auto* weights = entries_at<Integer>(frame, wanted.weight);
    const auto* values = entries_at<Integer>(frame, wanted.a);
    Integer total;
    for (std::size_t row = 0; row < frame.rows; ++row) total.add_product(weights[row], values[row]);
    return total;
}

std::optional<std::size_t> IntegerKernel::offer_rows(const IntegerFrame& frame, std::size_t output,
                                                     Peak<Integer>& peak) const {
    const IntegerOutput& wanted = code_.outputs[output];
    const auto offer_best = [&](const auto& values) -> std::optional<std::size_t> {
        std::optional<std::size_t> best;
        for (std::size_t row = 0; row < frame.rows; ++row)
            if ((!best || values[row] > values[*best]) &&
                (!weights_may_vanish_ || proved(is_positive(*frame.at[wanted.weight], row))))
                best = row;
        return best && peak.offer(convert_entry<Integer>(values[*best]), Truth::yes) ? best : std::nullopt;
    };
    return std::visit(offer_best, *frame.at[wanted.a]);
}

void IntegerKernel::tighten(Column& column, Format& format) {
    const auto measure = [&]<ColumnEntry T>(std::vector<T>& entries) {
        Integer divisor;
        for (std::size_t row = 0; row < entries.size() && !divisor.is_one(); ++row)
            divisor = gcd(divisor, convert_entry<Integer>(entries[row]));
        if (divisor > 1)
            for (const T by = convert_entry<T>(divisor); T& entry : entries) entry = quotient(entry, by);
        const auto [least, most] = std::ranges::minmax(entries);
        format = {format.unit * divisor, convert_entry<Integer>(least), convert_entry<Integer>(most), format.width};
    };
    std::visit(measure, column);
}

std::size_t IntegerKernel::bytes_per_entry(const Column& column) {
    const auto* big = std::get_if<std::vector<Integer>>(&column);
    if (big == nullptr)
        return std::holds_alternative<std::vector<Int128>>(column) ? sizeof(Int128) : sizeof(std::int64_t);
    return 48 + (big->empty() ? 0 : big->back().bits() / 8);
}

Ball IntegerKernel::entry(const Column& column, const Format& format, std::size_t row) {
    return format.unit * std::visit([&](const auto& entries) { return convert_entry<Integer>(entries[row]); }, column);
}

void IntegerKernel::load(Column& block, const Column& from, std::size_t first, std::size_t rows) {
    std::visit(
        [&](const auto& entries) {
            like(entries, block).assign(entries.data() + first, entries.data() + first + rows);
        },
        from);
}

void IntegerKernel::hash(const Column& column, std::span<std::uint64_t> hashes) {
    std::visit(
        [&](const auto& entries) {
            for (std::size_t row = 0; row < hashes.size(); ++row)
                hashes[row] = mix_hash(hashes[row], hash_entry(entries[row]));
        },
        column);
}

}  // namespace everypath
