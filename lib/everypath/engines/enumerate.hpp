// The enumerate engine: every path, as a weighted table of states that is worked on a column at a time.
#pragma once

#include "everypath/engines/budget.hpp"
#include "everypath/engines/program.hpp"
#include "everypath/numbers/exact.hpp"

namespace everypath {

/// What the columns hold. The first two throw NotRational on a program that they cannot represent.
enum class Arithmetic : std::uint8_t { integers, rationals, intervals, balls };

struct Tuning {
    /// A smaller table would leave blocks and threads half empty.
    std::size_t min_swept_rows = 1024;
    /// A larger table is built only if sweeping would be slow.
    std::size_t max_merged_rows = std::size_t{1} << 20U;
    /// Threads cost more than they save on less work than this.
    double parallel_nanoseconds = 3e5;
};

template <class V>
struct Atom {
    V probability;
    std::vector<V> values;
};

template <class V>
using Law = std::vector<Atom<V>>;

/// One answer for each of the program's requests. Balls work at the caller's `Precision`. Throws OutOfBudget.
std::vector<Answer<Ball>> enumerate(const Program& program, Arithmetic arithmetic, const Constants<Ball>& constants,
                                    const Budget& budget, const Tuning& tuning = {});

/// The same on `Exact` columns, in this thread alone.
std::vector<Answer<Exact>> enumerate_exactly(const Program& program, const Constants<Exact>& constants, Budget budget);

/// The joint law of the program's kept nodes, unless a table on the way would pass `max_rows`.
std::optional<Law<Ball>> enumerate_law(const Program& program, Arithmetic arithmetic, const Constants<Ball>& constants,
                                       const Budget& budget, std::size_t max_rows);

}  // namespace everypath
