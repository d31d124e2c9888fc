#include "everypath/engines/integer_code.hpp"

#include <algorithm>
#include <bit>

namespace everypath {

namespace {

using Kind = IntegerStep::Kind;

/// value / unit, which must be whole.
Integer multiple(const Rational& value, const Rational& unit) {
    return value.is_zero() ? Integer() : (value / unit).numerator();
}

Rational common_unit(const std::vector<Rational>& values) {
    Rational unit;
    for (const Rational& value : values) unit = gcd(unit, value);
    return unit;
}

std::vector<Integer> multiples(const std::vector<Rational>& values, const Rational& unit) {
    std::vector<Integer> result;
    result.reserve(values.size());
    for (const Rational& value : values) result.push_back(multiple(value, unit));
    return result;
}

class Lowering {
public:
    Lowering(const Stage& stage, const std::vector<IntegerFormat>& inputs, const KernelContext<Ball>& context)
        : stage_(stage), context_(context) {
        code_.inputs = inputs.size();
        code_.formats = inputs;
        for (Slot slot = 0; slot < inputs.size(); ++slot) slot_of_.push_back(slot);
    }

    IntegerCode run() {
        for (const Instruction& instruction : stage_.code) {
            slot_of_.push_back(lower(instruction));
            // Only products of states grow faster than by a few bits a step.
            if (!instruction.is_weight && (instruction.op == Op::multiply || instruction.op == Op::square))
                context_.budget.check_bits(format(slot_of_.back()).bits());
        }
        for (const Output& output : stage_.outputs) code_.outputs.push_back(lower(output));
        for (const Slot slot : stage_.carried) code_.carried.push_back(slot_of_[slot]);
        if (!stage_.chances.empty()) code_.chance_unit = common_unit(stage_.chances);
        code_.chances = multiples(stage_.chances, code_.chance_unit);
        return std::move(code_);
    }

private:
    struct Term {
        Rational coefficient;
        Slot slot;
    };

    IntegerFormat format(Slot slot) const { return code_.formats[slot]; }

    Rational rational(NodeId id) const {
        const Ball value = context_.constants(id);
        if (value.exact() == nullptr) throw NotRational();
        return *value.exact();
    }

    Slot add_slot(IntegerFormat format, Width width) {
        format.width = width;
        code_.formats.push_back(std::move(format));
        return static_cast<Slot>(code_.formats.size() - 1);
    }

    Slot constant(const Rational& value, const Rational& unit, Width width = Width::narrow) {
        const Integer whole = multiple(value, unit);
        width = std::max(width, width_for(whole.bits()));
        const Slot out = add_slot({unit, whole, whole}, width);
        code_.steps.push_back({.kind = Kind::constant, .out = out, .shifts = make_column(width, {whole})});
        return out;
    }

    Slot stored_as(Slot slot, Width width) {
        const IntegerFormat from = format(slot);
        if (from.width == width) return slot;
        if (from.low == from.high) return constant(from.unit * from.low, from.unit, width);
        const auto [known, fresh] = conversions_.try_emplace({slot, width});
        if (fresh) {
            known->second = add_slot(from, width);
            code_.steps.push_back({Kind::convert, known->second, {slot}});
        }
        return known->second;
    }

    /// Runs in a width that holds the operands and the result.
    Slot step(Kind kind, std::initializer_list<Slot> operands, const IntegerFormat& result) {
        std::size_t bits = result.bits();
        for (const Slot slot : operands) bits = std::max(bits, format(slot).bits());
        IntegerStep added{kind, 0};
        std::ranges::transform(operands, added.in.begin(), [&](Slot slot) { return stored_as(slot, width_for(bits)); });
        added.out = add_slot(result, width_for(bits));
        code_.steps.push_back(added);
        return added.out;
    }

    /// The result's unit divides `unit`.
    Slot affine(const std::vector<Term>& all_terms, std::vector<Rational> shifts, Rational unit = 0) {
        std::vector<Term> terms;
        for (const Term& term : all_terms) {
            const IntegerFormat in = format(term.slot);
            if (in.low == in.high || term.coefficient.is_zero())
                for (Rational& shift : shifts) shift += term.coefficient * in.unit * in.low;
            else terms.push_back({term.coefficient * in.unit, term.slot});
        }
        unit = gcd(unit, common_unit(shifts));
        for (const Term& term : terms) unit = gcd(unit, term.coefficient);
        if (terms.empty() && shifts.size() == 1) return constant(shifts[0], unit);

        const std::vector<Integer> whole_shifts = multiples(shifts, unit);
        IntegerFormat result{unit, *std::ranges::min_element(whole_shifts), *std::ranges::max_element(whole_shifts)};
        // No partial sum can be larger than this.
        Integer size = max(abs(result.low), abs(result.high));
        std::vector<Integer> multipliers;
        for (const Term& term : terms) {
            multipliers.push_back(multiple(term.coefficient, unit));
            const Integer a = multipliers.back() * format(term.slot).low;
            const Integer b = multipliers.back() * format(term.slot).high;
            result.low += std::min(a, b);
            result.high += std::max(a, b);
            size += max(abs(a), abs(b));
        }
        const Width width = width_for(size.bits());
        for (Term& term : terms) term.slot = stored_as(term.slot, width);
        const Slot out = add_slot(result, width);

        const std::size_t fused = std::min<std::size_t>(terms.size(), 2);
        IntegerStep first{std::array{Kind::fill, Kind::scale, Kind::combine}[fused],
                          out,
                          {},
                          make_column(width, multipliers),
                          make_column(width, whole_shifts)};
        for (std::size_t i = 0; i < fused; ++i) first.in[i] = terms[i].slot;
        code_.steps.push_back(std::move(first));
        for (std::size_t i = fused; i < terms.size(); ++i)
            code_.steps.push_back({Kind::accumulate, out, {terms[i].slot}, make_column(width, {multipliers[i]})});
        return out;
    }

    Slot in_unit(Slot slot, const Rational& unit) {
        if (identical(format(slot).unit, unit)) return slot;
        return affine({{1, slot}}, {0}, unit);
    }

    std::pair<Slot, Slot> aligned(Slot a, Slot b) {
        const Rational unit = gcd(format(a).unit, format(b).unit);
        const Slot first = in_unit(a, unit);
        return {first, in_unit(b, unit)};
    }

    Slot product(Slot a, Slot b, bool is_weight = false) {
        const IntegerFormat x = format(a);
        const IntegerFormat y = format(b);
        const std::array corners{x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high};
        IntegerFormat result{x.unit * y.unit, *std::ranges::min_element(corners), *std::ranges::max_element(corners)};
        if (is_weight && !result.unit.is_zero()) result.high = max(result.high, floor(1 / result.unit).numerator());
        return step(Kind::multiply, {a, b}, result);
    }

    Slot rounded_down(Slot slot) {
        const Rational unit = gcd(format(slot).unit, 1);
        const Slot numerator = in_unit(slot, unit);
        const IntegerFormat x = format(numerator);
        const Integer& denominator = unit.denominator();
        return step(Kind::floor_divide, {numerator, constant(denominator, 1)},
                    {1, floor_divide(x.low, denominator), floor_divide(x.high, denominator)});
    }

    Slot magnitude(Slot slot) {
        const IntegerFormat x = format(slot);
        return x.low.sign() >= 0 ? slot : step(Kind::abs, {slot}, {x.unit, 0, max(-x.low, x.high)});
    }

    /// An operation on two columns that must share a unit.
    Slot in_common_unit(Op op, Slot first, Slot second, Slot condition = 0) {
        const auto [a, b] = aligned(first, second);
        const IntegerFormat x = format(a);
        const IntegerFormat y = format(b);
        const auto soft_of = [](const Integer& z, const Integer& t) { return max(z - t, std::min(z + t, Integer())); };
        switch (op) {
        case Op::conjunction:
        case Op::min: return step(Kind::min, {a, b}, {x.unit, std::min(x.low, y.low), std::min(x.high, y.high)});
        case Op::disjunction:
        case Op::max: return step(Kind::max, {a, b}, {x.unit, max(x.low, y.low), max(x.high, y.high)});
        case Op::less: return step(Kind::less, {a, b}, {1, 0, 1});
        case Op::equal: return step(Kind::equal, {a, b}, {1, 0, 1});
        case Op::select:
            return step(Kind::select, {condition, a, b}, {x.unit, std::min(x.low, y.low), max(x.high, y.high)});
        case Op::soft:
            if (y.low == y.high)
                return step(Kind::soft, {a, b}, {x.unit, soft_of(x.low, y.low), soft_of(x.high, y.low)});
            return step(
                Kind::soft, {a, b},
                {x.unit, max(x.low - y.high, std::min(x.low + y.low, Integer())), max(x.high - y.low, Integer())});
        default: throw NotRational();
        }
    }

    Slot lower(const Instruction& instruction) {
        const auto operand = [&](std::size_t i) { return slot_of_[instruction.operand[i]]; };
        switch (instruction.op) {
        case Op::constant:
        case Op::add: {
            std::vector<Term> terms;
            terms.reserve(instruction.terms.size());
            for (const auto& term : instruction.terms)
                terms.push_back({rational(term.coefficient), slot_of_[term.slot]});
            return affine(terms, shift_values<Rational>(context_.graph, instruction.shift, stage_.outcomes,
                                                        [&](NodeId id) { return rational(id); }));
        }
        case Op::multiply: return product(operand(0), operand(1), instruction.is_weight);
        case Op::square: return product(operand(0), operand(0));
        case Op::abs: return magnitude(operand(0));
        case Op::floor: return rounded_down(operand(0));
        case Op::negation: return in_common_unit(Op::equal, operand(0), constant(0, 0));
        case Op::select: return in_common_unit(Op::select, operand(1), operand(2), operand(0));
        default:
            if (arity(instruction.op) != 2) throw NotRational();
            return in_common_unit(instruction.op, operand(0), operand(1));
        }
    }

    IntegerOutput lower(const Output& output) {
        using Sum = IntegerOutput::Sum;
        const Slot weight = slot_of_[stage_.weight()];
        const Slot a = slot_of_[output.slot];
        if (output.op == Op::maximum) return {Sum::big, weight, a, a, format(a).unit};

        const Slot b = output.factor ? slot_of_[*output.factor] : constant(1, 1);
        const Rational unit = format(weight).unit * format(a).unit * format(b).unit;
        const std::size_t row_bits = std::bit_width(max_block_rows - 1);
        const std::size_t weight_bits = format(weight).bits();
        const std::size_t value_bits = format(a).bits() + format(b).bits();
        const Width total = width_for(row_bits + weight_bits + value_bits);
        if (total != Width::big &&
            width_for(std::max(weight_bits + format(a).bits(), format(b).bits())) == Width::narrow)
            return {total == Width::narrow ? Sum::narrow : Sum::wide, stored_as(weight, Width::narrow),
                    stored_as(a, Width::narrow), stored_as(b, Width::narrow), unit};

        const Slot value = output.factor ? product(a, b) : a;
        if (width_for(row_bits + weight_bits) == Width::narrow && width_for(value_bits) != Width::big)
            return {Sum::halves, stored_as(weight, Width::narrow), stored_as(value, Width::wide), 0, unit};
        return {Sum::big, stored_as(weight, Width::big), stored_as(value, Width::big), 0, unit};
    }

    const Stage& stage_;
    const KernelContext<Ball>& context_;
    IntegerCode code_;
    /// From the stage's slots to the code's.
    std::vector<Slot> slot_of_;
    std::map<std::pair<Slot, Width>, Slot> conversions_;
};

}  // namespace

IntegerCode lower_to_integers(const Stage& stage, const std::vector<IntegerFormat>& inputs,
                              const KernelContext<Ball>& context) {
    return Lowering(stage, inputs, context).run();
}

}  // namespace everypath
