#pragma once

#include <concepts>

namespace everypath {

/// A built-in integer. Floating-point types are left out on purpose: 0.1 is not a tenth.
template <class T>
concept Whole = std::integral<T> && !std::same_as<T, bool> && sizeof(T) <= sizeof(long);

/// Gives the scalar that derives from it the operators that follow from its + - * / < <= ==.
template <class S>
struct DerivedOperators {
    friend S& operator+=(S& a, const S& b) { return a = a + b; }
    friend S& operator-=(S& a, const S& b) { return a = a - b; }
    friend S& operator*=(S& a, const S& b) { return a = a * b; }
    friend S& operator/=(S& a, const S& b) { return a = a / b; }
    friend auto operator>(const S& a, const S& b) { return b < a; }
    friend auto operator>=(const S& a, const S& b) { return b <= a; }
    friend auto operator!=(const S& a, const S& b) { return !(a == b); }

private:
    DerivedOperators() = default;
    friend S;
};

}  // namespace everypath
