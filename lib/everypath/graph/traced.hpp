#pragma once

#include <vector>

#include "everypath/graph/graph.hpp"

namespace everypath {

/// Makes `graph` the one on which this thread's `Traced` values record, until the end of the scope.
class Tracing {
public:
    explicit Tracing(Graph& graph);
    Tracing(const Tracing&) = delete;
    Tracing& operator=(const Tracing&) = delete;
    ~Tracing();

    static Graph& graph();

private:
    Graph* previous_;
    Rounding rounding_{FE_TONEAREST};
};

/// The scalar that records. Its comparisons give conditions, which are `Traced` too, worth 1 or 0.
struct Traced : DerivedOperators<Traced> {
    NodeId value = Graph::zero;
    /// The condition that it is undefined. Where that holds, `value` means nothing.
    NodeId fault = Graph::zero;

    Traced() = default;
    template <Whole T>
    Traced(T whole) : Traced(Rational(whole)) {}
    Traced(const Rational& rational) : value(Tracing::graph().constant(rational)) {}

    static Traced of(NodeId value, NodeId fault = Graph::zero);
    static Traced pi() { return of(Tracing::graph().make(Op::pi)); }

    bool is_random() const;
    /// Neither random nor dependent on a variable.
    bool is_constant() const;
    /// A rational that is known without any work, and defined.
    bool is_plain() const;

    /// The same, but undefined where `condition` holds. `{}` in the message stands for `number`.
    Traced undefined_if(const Traced& condition, const char* message, const Traced& number = 0) const;
    /// The same, but undefined wherever `other` is.
    Traced undefined_with(const Traced& other) const;

    friend Traced operator-(const Traced& a);
    friend Traced operator+(const Traced& a, const Traced& b);
    friend Traced operator-(const Traced& a, const Traced& b);
    friend Traced operator*(const Traced& a, const Traced& b);
    friend Traced operator/(const Traced& a, const Traced& b);
    friend Traced operator<(const Traced& a, const Traced& b);
    friend Traced operator<=(const Traced& a, const Traced& b);
    friend Traced operator==(const Traced& a, const Traced& b);
    friend Traced operator!(const Traced& a);
    // The left operand guards the right: where it settles the result, the right may be undefined.
    friend Traced operator&&(const Traced& a, const Traced& b);
    friend Traced operator||(const Traced& a, const Traced& b);
};

Traced abs(const Traced& a);
Traced square(const Traced& a);
Traced min(const Traced& a, const Traced& b);
Traced max(const Traced& a, const Traced& b);
Traced soft(const Traced& z, const Traced& threshold);
Traced floor(const Traced& a);
Traced sqrt(const Traced& a);
Traced exp(const Traced& a);
Traced log(const Traced& a);
Traced pow(const Traced& base, const Traced& exponent);
Traced select(const Traced& condition, const Traced& a, const Traced& b);

// As in problems/vector.hpp, with the gradients that the language promises at a tie and at zero.
Traced largest(const std::vector<Traced>& x);
Traced root_of_squares(const Traced& squares);
/// For a value that cannot be negative: the same, with a range that says so.
Traced never_negative(const Traced& x);

/// options[index], counted from zero. The caller makes sure that the index is one of them.
Traced pick(const Traced& index, const std::vector<Traced>& options);

/// The value of a defined constant, if it can be shown to be rational.
std::optional<Rational> exact_value(const Traced& a);
/// Unknown unless the condition is a defined constant that can be decided.
Truth truth(const Traced& condition);
inline bool identical(const Traced& a, const Traced& b) { return a.value == b.value && a.fault == b.fault; }

}  // namespace everypath
