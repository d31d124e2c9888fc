// Calcium's numbers, owned and checked. For the source files of numbers/.
#pragma once

#include <concepts>
#include <memory>
#include <vector>

#include "everypath/numbers/ball.hpp"
#include "everypath/numbers/calcium.hpp"

namespace everypath {

/// A finite real number, or Calcium's "unknown". The caller keeps each operation within its real domain.
class Symbolic {
public:
    /// Unknown.
    Symbolic();
    explicit Symbolic(const Rational& value);
    Symbolic(const Symbolic& other) : Symbolic(of(ca_set, other)) {}
    Symbolic(Symbolic&& other) noexcept : Symbolic() { ca_swap(&value_, &other.value_, context()); }
    Symbolic& operator=(Symbolic other) noexcept {
        ca_swap(&value_, &other.value_, context());
        return *this;
    }
    ~Symbolic() { ca_clear(&value_, context()); }

    /// What a Calcium function gives. It would call 1/0 equal to 2/0, so anything but a number becomes unknown.
    template <class Function, std::same_as<Symbolic>... Operands>
        requires std::is_pointer_v<Function>
    static Symbolic of(Function function, const Operands&... operands) {
        Symbolic result;
        if ((operands.is_known() && ...)) function(&result.value_, &operands.value_..., result.context());
        if (!result.is_known()) ca_unknown(&result.value_, result.context());
        return result;
    }

    /// See `largest_root` in exact.hpp.
    static Symbolic largest_root(const std::vector<Rational>& coefficients);

    bool is_known() const { return ca_check_is_number(&value_, context()) == T_TRUE; }
    std::optional<int> sign() const;
    std::optional<Rational> rational() const;
    Ball ball() const;

private:
    struct Context;
    ca_ctx_struct* context() const;

    std::shared_ptr<Context> context_;
    ca_struct value_{};
};

}  // namespace everypath
