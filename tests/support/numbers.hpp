#pragma once

#include <doctest/doctest.h>

#include <random>

#include "everypath/numbers/decimal.hpp"
#include "everypath/numbers/scalar.hpp"

namespace everypath::testing {

inline Rational exactly(std::string_view text) { return read_fraction(text); }

inline bool contains(const Ball& ball, const Rational& value) {
    return !ball.is_finite() || proved(*ball.lower() <= value && value <= *ball.upper());
}

inline bool is_narrower_than(const Ball& ball, const char* width) {
    return ball.is_finite() && proved(*ball.upper() - *ball.lower() <= exactly(width));
}

/// Whether the scalar is within `tolerance` of a reference value. For a ball that is a proof.
template <Scalar S>
bool is_near(const S& value, const char* reference, const char* tolerance) {
    return proved(truth(abs(value - from_rational<S>(exactly(reference))) <= from_rational<S>(exactly(tolerance))));
}

/// The same numbers on every platform, which the standard distributions do not promise.
class Seeded {
public:
    explicit Seeded(std::uint64_t seed) : engine_(seed) {}

    std::size_t below(std::size_t bound) { return engine_() % bound; }
    long between(long low, long high) {
        return low + static_cast<long>(below(static_cast<std::size_t>(high - low + 1)));
    }
    Rational fraction(long size) {
        const long numerator = between(-size, size);
        return {numerator, between(1, size)};
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace everypath::testing
