#include "everypath/graph/traced.hpp"

#include <algorithm>
#include <cmath>

#include "everypath/graph/calculus.hpp"

namespace everypath {

namespace {

thread_local Graph* current_graph = nullptr;

Graph& graph() { return Tracing::graph(); }

NodeId either(NodeId a, NodeId b) { return b == Graph::zero ? a : graph().make(Op::disjunction, a, b); }
NodeId under(NodeId condition, NodeId fault) {
    return fault == Graph::zero ? fault : graph().make(Op::conjunction, condition, fault);
}

Traced record(Op op, const Traced& a, const Traced& b = {}) {
    return Traced::of(graph().make(op, a.value, b.value), either(a.fault, b.fault));
}

Traced with_derivative_of(const Traced& value, const Traced& other) {
    return Traced::of(graph().make(Op::surrogate, value.value, other.value), value.fault);
}

void refuse_huge_power(const Traced& base, const Rational& exponent) {
    const Node& node = graph()[base.value];
    const Rational* exact = graph().rational(base.value);
    // A lower bound on |log2 base|; a rational may lie beyond the range of doubles.
    double bits = 0;
    if (exact != nullptr && !exact->is_zero())
        bits = std::abs(static_cast<double>(exact->numerator().bits()) -
                        static_cast<double>(exact->denominator().bits())) -
               1;
    const double least = std::max(node.range.low(), -node.range.high);
    const double most = std::max(node.range.high, node.range.minus_low);
    if (least > 1) bits = std::max(bits, std::log2(least));
    if (most < 1 && most > 0) bits = std::max(bits, -std::log2(most));
    if (bits * abs(exponent).to_double() > static_cast<double>(max_number_bits))
        throw TooLarge("the number would pass the size limit of about five million digits; compare logarithms instead");
}

Traced whole_power(Traced base, unsigned long exponent) {
    Traced result = Traced(1).undefined_with(base);
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) result = result * base;
        if (exponent > 1) base = square(base);
    }
    return result;
}

std::optional<Rational> resolved(NodeId id) {
    if (const Rational* value = graph().rational(id)) return *value;
    if (!graph()[id].is_constant() || graph().resolver == nullptr) return std::nullopt;
    return graph().resolver->resolve(id);
}

}  // namespace

Tracing::Tracing(Graph& graph) : previous_(std::exchange(current_graph, &graph)) {}
Tracing::~Tracing() { current_graph = previous_; }

Graph& Tracing::graph() {
    if (current_graph == nullptr) throw std::logic_error("Traced needs a Tracing scope");
    return *current_graph;
}

Traced Traced::of(NodeId value, NodeId fault) {
    Traced result;
    result.value = value;
    result.fault = fault;
    return result;
}

bool Traced::is_random() const { return graph()[value].is_random() || graph()[fault].is_random(); }
bool Traced::is_constant() const { return graph()[value].is_constant() && graph()[fault].is_constant(); }
bool Traced::is_plain() const { return fault == Graph::zero && graph().rational(value) != nullptr; }

Traced Traced::undefined_if(const Traced& condition, const char* message, const Traced& number) const {
    return of(value, either(either(fault, condition.fault), graph().fault(condition.value, message, number.value)));
}
Traced Traced::undefined_with(const Traced& other) const { return of(value, either(fault, other.fault)); }

Traced operator-(const Traced& a) { return Traced(-1) * a; }
Traced operator+(const Traced& a, const Traced& b) { return record(Op::add, a, b); }
Traced operator-(const Traced& a, const Traced& b) { return a + -b; }
Traced operator*(const Traced& a, const Traced& b) { return record(Op::multiply, a, b); }
Traced operator/(const Traced& a, const Traced& b) {
    const Traced inverse = within_domain(Op::reciprocal, record(Op::reciprocal, b), b);
    return a.value == b.value ? Traced(1).undefined_with(a).undefined_with(inverse) : a * inverse;
}

Traced operator<(const Traced& a, const Traced& b) { return record(Op::less, a, b); }
Traced operator<=(const Traced& a, const Traced& b) { return !(b < a); }
Traced operator==(const Traced& a, const Traced& b) { return record(Op::equal, a, b); }
Traced operator!(const Traced& a) { return record(Op::negation, a); }
Traced operator&&(const Traced& a, const Traced& b) {
    return Traced::of(graph().make(Op::conjunction, a.value, b.value), either(a.fault, under(a.value, b.fault)));
}
Traced operator||(const Traced& a, const Traced& b) {
    const NodeId fault = b.fault == Graph::zero ? b.fault : under((!a).value, b.fault);
    return Traced::of(graph().make(Op::disjunction, a.value, b.value), either(a.fault, fault));
}

Traced abs(const Traced& a) { return record(Op::abs, a); }
Traced square(const Traced& a) { return record(Op::square, a); }
Traced min(const Traced& a, const Traced& b) { return record(Op::min, a, b); }
Traced max(const Traced& a, const Traced& b) { return record(Op::max, a, b); }
Traced floor(const Traced& a) { return record(Op::floor, a); }
Traced exp(const Traced& a) { return record(Op::exp, a); }

Traced soft(const Traced& z, const Traced& threshold) {
    return within_domain(Op::soft, record(Op::soft, z, threshold), z, threshold);
}
Traced sqrt(const Traced& a) { return within_domain(Op::sqrt, record(Op::sqrt, a), a); }
Traced log(const Traced& a) { return within_domain(Op::log, record(Op::log, a), a); }

Traced pow(const Traced& base, const Traced& exponent) {
    if (const Rational* power = graph().rational(exponent.value)) {
        refuse_huge_power(base, *power);
        const auto times = abs(power->numerator()).to_long();
        if (times && power->denominator() <= 2) {
            const Traced root =
                power->is_whole() ? base : within_domain(Op::power, record(Op::sqrt, base), base, exponent);
            Traced result = whole_power(root, static_cast<unsigned long>(*times)).undefined_with(exponent);
            if (power->sign() < 0) result = Traced(1) / result;
            // x^(3/2) has a derivative at zero, though the root in it has none.
            const bool needs_own_derivative = !power->is_whole() && graph()[base.value].varying;
            return needs_own_derivative ? with_derivative_of(result, record(Op::power, base, exponent)) : result;
        }
    }
    return within_domain(Op::power, record(Op::power, base, exponent), base, exponent);
}

Traced select(const Traced& condition, const Traced& a, const Traced& b) {
    const NodeId fault =
        a.fault == b.fault ? a.fault : either(under(condition.value, a.fault), under((!condition).value, b.fault));
    return Traced::of(graph().make(Op::select, condition.value, a.value, b.value), either(condition.fault, fault));
}

Traced largest(const std::vector<Traced>& x) {
    Traced best = x.at(0);
    for (std::size_t i = 1; i < x.size(); ++i) best = max(best, x[i]);
    if (x.size() <= 2 || std::ranges::none_of(x, [](const Traced& entry) { return graph()[entry.value].varying; }))
        return best;
    Traced tied_sum;
    Traced ties;
    for (const Traced& entry : x) {
        tied_sum += select(entry == best, entry, Traced());
        ties += entry == best;
    }
    return with_derivative_of(best, tied_sum / max(ties, Traced(1)));
}

Traced root_of_squares(const Traced& squares) {
    const Traced root = record(Op::sqrt, squares);
    if (!graph()[root.value].varying) return root;
    return with_derivative_of(root, select(squares == Traced(), Traced(), root));
}

Traced never_negative(const Traced& x) { return with_derivative_of(max(x, Traced()), x); }

Traced pick(const Traced& index, const std::vector<Traced>& options) {
    const Node& node = graph()[index.value];
    if (node.op == Op::table && std::ranges::all_of(options, &Traced::is_plain)) {
        std::vector<Rational> entries;
        for (const Rational& entry : graph().entries(node)) {
            const auto position = static_cast<std::size_t>(entry.to_long().value_or(0));
            entries.push_back(*graph().rational(options[position < options.size() ? position : 0].value));
        }
        return Traced::of(graph().table(node.draw(), std::move(entries)), index.fault);
    }
    Traced result = options.at(0).undefined_with(index);
    for (std::size_t i = 1; i < options.size(); ++i) result = select(index == Traced(i), options[i], result);
    return result;
}

std::optional<Rational> exact_value(const Traced& a) {
    if (a.fault != Graph::zero) {
        const auto fault = resolved(a.fault);
        if (!fault || !fault->is_zero()) return std::nullopt;
    }
    return resolved(a.value);
}

Truth truth(const Traced& condition) {
    const auto value = exact_value(condition);
    return value ? truth(!value->is_zero()) : Truth::unknown;
}

}  // namespace everypath
