#pragma once

#include <doctest/doctest.h>

#include <array>
#include <cstdlib>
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

/// The seeds of a property test: `usual` of them from `first`. EVERYPATH_TRIALS multiplies their number, and
/// EVERYPATH_SEED moves them.
inline std::vector<std::uint64_t> seeds(std::uint64_t first, std::size_t usual) {
    const auto setting = [](const char* name, double otherwise) {
        const char* text = std::getenv(name);
        return text == nullptr ? otherwise : std::strtod(text, nullptr);
    };
    std::vector<std::uint64_t> all(
        static_cast<std::size_t>(static_cast<double>(usual) * setting("EVERYPATH_TRIALS", 1)));
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = first + i % usual + ((i / usual) << 20U) +
                 (static_cast<std::uint64_t>(setting("EVERYPATH_SEED", 0)) << 40U);
    return all;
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

    /// Beside a power of two at which some width ends, or else small; of either sign.
    Integer edge() {
        constexpr std::array widths{0U,  1U,  8U,  26U, 27U, 30U,  31U,  32U,  52U,  53U,  54U,
                                    60U, 61U, 62U, 63U, 64U, 117U, 124U, 125U, 126U, 127U, 128U};
        const Integer power = pow(Integer(2), below(4) == 0 ? below(130) : widths[below(widths.size())]);
        const Integer size = power + between(-2, 1);
        return below(2) == 0 ? size : -size;
    }
    /// Small fractions, which tie often; edges; and sizes at which doubles underflow and overflow.
    Rational awkward() {
        constexpr std::array exponents{-1080, -1074, -1022, -537, -512, 512, 1023, 1024};
        Rational value = fraction(below(2) == 0 ? 3 : 1000);
        switch (below(6)) {
        case 0: return value * pow(Rational(2), Rational(exponents[below(exponents.size())]));
        case 1: return value * pow(Rational(2), Rational(between(-1100, 1100)));
        case 2: return edge();
        default: return value;
        }
    }

private:
    std::mt19937_64 engine_;
};

}  // namespace everypath::testing
