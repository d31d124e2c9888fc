// When two rows may become one.
//
// Rounding differs from path to path, so equal irrational states seldom have identical enclosures. Those that overlap
// merge into their hull. That is always sound, and where the states were not in fact equal, a later effort starts
// afresh.
#pragma once

#include "everypath/numbers/exact.hpp"
#include "everypath/numbers/interval.hpp"

namespace everypath {

/// The leading bits of a point in the interval. Scaled first, since simple fractions lie on the cells' edges.
inline std::uint64_t cell_of(Interval a) {
    return a.minus_low >= 0 && a.high >= 0 ? 0 : std::bit_cast<std::uint64_t>(a.high * 0.7390851332151607) >> 16U;
}

inline std::uint64_t state_hash(const Rational& a) { return hash_of(a); }
inline std::uint64_t state_hash(Interval a) { return cell_of(a); }
inline std::uint64_t state_hash(const Ball& a) {
    if (a.exact() != nullptr) return hash_of(*a.exact());
    // A radius has only 30 bits, so the balls that a doubt at a jump has widened agree in no more than a few.
    const Interval ends(a);
    return cell_of(ends) >> (ends.high + ends.minus_low > 0x1p-16 * std::abs(ends.high) ? 24U : 0U);
}
inline std::uint64_t state_hash(const Exact& a) { return cell_of(Interval(a.ball())); }

inline bool can_merge(const Rational& a, const Rational& b) { return identical(a, b); }
inline bool can_merge(const Exact& a, const Exact& b) { return proved(a == b); }

/// A number that is known exactly stays so, for it may yet settle a tie.
inline bool can_merge(const Ball& a, const Ball& b) {
    return a.exact() != nullptr || b.exact() != nullptr ? identical(a, b) : !refuted(a == b);
}

/// Nor is a narrow enclosure given up to a much wider one.
inline bool can_merge(Interval a, Interval b) {
    const double first = a.high + a.minus_low;
    const double second = b.high + b.minus_low;
    return !refuted(a == b) && first <= 1024 * second && second <= 1024 * first;
}

}  // namespace everypath
