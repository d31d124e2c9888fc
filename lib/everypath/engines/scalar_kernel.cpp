#include "everypath/engines/scalar_kernel.hpp"

#include <algorithm>

#include "everypath/numbers/interval_arithmetic.hpp"

namespace everypath {

namespace {

template <Ordered S, Scalar V>
S from_value(const V& value) {
    if constexpr (std::same_as<S, Rational>) {
        if (value.exact() == nullptr) throw NotRational();
        return *value.exact();
    } else {
        return S(value);
    }
}

/// The product with a factor that is not negative, which is cheaper for intervals.
template <Ordered S>
S scaled(const S& factor, const S& a) {
    return factor * a;
}

/// out = base + coefficient * in.
template <Ordered S, std::invocable<std::size_t> Base>
void add_multiple(S* out, Base base, const S& coefficient, const S* in, std::size_t rows) {
    // NOLINTNEXTLINE(performance-unnecessary-value-param): a copy cannot alias `out`.
    const auto each = [&](auto term) {
        for (std::size_t row = 0; row < rows; ++row) out[row] = base(row) + term(in[row]);
    };
    if constexpr (std::same_as<S, Interval>) {
        const S size = abs(coefficient);
        if (identical(coefficient, S(1))) return each([](const S& x) { return x; });
        if (coefficient.low() >= 0) return each([size](const S& x) { return scaled(size, x); });
        if (coefficient.high <= 0) return each([size](const S& x) { return -scaled(size, x); });
    } else if constexpr (!std::same_as<S, Exact>) {
        if (identical(coefficient, S(1))) return each([](const S& x) -> const S& { return x; });
    }
    each([coefficient](const S& x) { return coefficient * x; });
}

template <Ordered S>
void run_instruction(const Instruction& instruction, const std::vector<S>& coefficients, const S& shift,
                     const Frame<std::vector<S>>& frame, S* __restrict out) {
    const std::size_t rows = frame.rows;
    const auto in = [&](Slot slot) { return frame.at[slot]->data(); };
    if (instruction.op != Op::add) {
        const auto operand = [&](int i) {
            return in(instruction.operand[static_cast<std::size_t>(i < arity(instruction.op) ? i : 0)]);
        };
        const S* a = operand(0);
        const S* b = operand(1);
        const S* c = operand(2);
        with_operation<S>(instruction.op, [&](auto operation) {
            for (std::size_t row = 0; row < rows; ++row) out[row] = operation(a[row], b[row], c[row]);
        });
        return;
    }
    if (instruction.terms.empty()) std::fill_n(out, rows, shift);
    for (std::size_t i = 0; i < instruction.terms.size(); ++i) {
        const S* term = in(instruction.terms[i].slot);
        if (i == 0) add_multiple(out, [shift](std::size_t) -> const S& { return shift; }, coefficients[i], term, rows);
        else add_multiple(out, [out](std::size_t row) -> const S& { return out[row]; }, coefficients[i], term, rows);
    }
}

/// Adds by halves, so that an enclosure's rounding errors grow with the logarithm of the number of rows.
template <Ordered S>
S weighted_sum(const S* weights, const S* a, const S* b, std::size_t rows, S* __restrict terms) {
    const auto each = [&](auto value) {
        for (std::size_t row = 0; row < rows; ++row) terms[row] = scaled(weights[row], value(row));
    };
    if (b == nullptr) each([a](std::size_t row) -> const S& { return a[row]; });
    else if (a == b) each([a](std::size_t row) { return square(a[row]); });
    else each([a, b](std::size_t row) { return a[row] * b[row]; });
    for (; rows > 1; rows -= rows / 2) {
        const S* __restrict upper = terms + (rows - rows / 2);
        for (std::size_t row = 0; row < rows / 2; ++row) terms[row] = terms[row] + upper[row];
    }
    return terms[0];
}

EVERYPATH_VECTORISED void run_instruction(const Instruction& instruction, const std::vector<Interval>& coefficients,
                                          const Interval& shift, const Frame<std::vector<Interval>>& frame,
                                          Interval* __restrict out) {
    run_instruction<Interval>(instruction, coefficients, shift, frame, out);
    // A weight is a probability, whatever its enclosure says, and `scaled` relies on that.
    if (instruction.is_weight)
        for (std::size_t row = 0; row < frame.rows; ++row) out[row] = max(out[row], Interval(0));
}

EVERYPATH_VECTORISED Interval weighted_sum(const Interval* weights, const Interval* a, const Interval* b,
                                           std::size_t rows, Interval* __restrict terms) {
    return weighted_sum<Interval>(weights, a, b, rows, terms);
}

}  // namespace

template <std::copyable S, Scalar V>
ScalarKernel<S, V>::ScalarKernel(const Stage& stage, const std::vector<Format>& /*inputs*/,
                                 const KernelContext<V>& context)
    : stage_(&stage), budget_(&context.budget) {
    for (const Instruction& instruction : stage.code) {
        Numbers& numbers = numbers_.emplace_back();
        for (const auto& term : instruction.terms)
            numbers.coefficients.push_back(from_value<S>(context.constants(term.coefficient)));
        for (const V& shift : shift_values(context.graph, instruction.shift, stage.outcomes, context.constants))
            numbers.shifts.push_back(from_value<S>(shift));
    }
    for (const Rational& chance : stage.chances) chances_.push_back(from_value<S>(V(chance)));
}

template <std::copyable S, Scalar V>
double ScalarKernel<S, V>::nanoseconds_per_operation() const {
    if constexpr (std::same_as<S, Interval>) {
        const auto through_arb = [](const Instruction& step) {
            return step.op == Op::exp || step.op == Op::log || step.op == Op::power;
        };
        return 0.3 + 500.0 * static_cast<double>(std::ranges::count_if(stage_->code, through_arb)) /
                         static_cast<double>(stage_->code.size() + 1);
    }
    return std::same_as<S, Rational> ? 50 : 80 + static_cast<double>(Precision::current().bits) / 6;
}

template <std::copyable S, Scalar V>
auto ScalarKernel<S, V>::make_frame(std::size_t rows) const -> Frame<Column> {
    // The last column is scratch space for sums.
    Frame<Column> frame(stage_->inputs + stage_->code.size() + 1);
    for (std::size_t i = 0; i < stage_->code.size(); ++i)
        frame.own[stage_->inputs + i].assign(rows, numbers_[i].shifts[0]);
    frame.own.back().resize(rows);
    return frame;
}

template <std::copyable S, Scalar V>
void ScalarKernel<S, V>::run(Frame<Column>& frame, std::size_t outcome) const {
    for (std::size_t i = 0; i < stage_->code.size(); ++i) {
        if (stage_->code[i].op == Op::constant) continue;
        const Numbers& numbers = numbers_[i];
        S* out = frame.own[stage_->inputs + i].data();
        run_instruction(stage_->code[i], numbers.coefficients, numbers.shifts[numbers.shifts.size() > 1 ? outcome : 0],
                        frame, out);
        if constexpr (std::same_as<S, Rational>)
            for (std::size_t row = 0; row < frame.rows && !stage_->code[i].is_weight; ++row)
                budget_->check_bits(out[row].bits());
    }
}

template <std::copyable S, Scalar V>
S ScalarKernel<S, V>::sum(Frame<Column>& frame, std::size_t output) const {
    const Output& wanted = stage_->outputs[output];
    const S* factor = wanted.factor ? frame.at[*wanted.factor]->data() : nullptr;
    S total = weighted_sum(frame.at[stage_->weight()]->data(), frame.at[wanted.slot]->data(), factor, frame.rows,
                           frame.own.back().data());
    if constexpr (std::same_as<S, Rational>) budget_->check_bits(total.bits() / 8);
    return total;
}

template <std::copyable S, Scalar V>
std::optional<std::size_t> ScalarKernel<S, V>::offer_rows(const Frame<Column>& frame, std::size_t output,
                                                          Peak<S>& peak) const {
    const Column& values = *frame.at[stage_->outputs[output].slot];
    std::optional<std::size_t> leader;
    for (std::size_t row = 0; row < frame.rows; ++row)
        if (peak.offer(values[row],
                       stage_->weights_may_vanish ? is_positive(*frame.at[stage_->weight()], row) : Truth::yes))
            leader = row;
    return leader;
}

template <std::copyable S, Scalar V>
void ScalarKernel<S, V>::add_with_chance(S& total, std::size_t outcome, const S& part) const {
    add(total, chances_.empty() ? part : scaled(chances_[outcome], part));
}

template <std::copyable S, Scalar V>
void ScalarKernel<S, V>::add(S& total, const S& part) {
    total = total + part;
    // Sums of fractions with unrelated denominators grow without end.
    if constexpr (std::same_as<S, Rational>)
        Budget{.number_bits = max_number_bits / 4, .start = {}}.check_bits(total.bits());
}

template <std::copyable S, Scalar V>
std::size_t ScalarKernel<S, V>::bytes_per_entry(const Column& column) {
    if constexpr (std::same_as<S, Interval>) return sizeof(S);
    else if constexpr (std::same_as<S, Rational>)
        return sizeof(S) + 64 + (column.empty() ? 0 : column.back().bits() / 8);
    else return sizeof(S) + 128 + static_cast<std::size_t>(Precision::current().bits) / 4;
}

template <std::copyable S, Scalar V>
V ScalarKernel<S, V>::to_value(const S& number) {
    if constexpr (std::same_as<S, Interval>) return number.to_ball();
    else return number;
}

template class ScalarKernel<Rational, Ball>;
template class ScalarKernel<Interval, Ball>;
template class ScalarKernel<Ball, Ball>;
template class ScalarKernel<Exact, Exact>;

}  // namespace everypath
