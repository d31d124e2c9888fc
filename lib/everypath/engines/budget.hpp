#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <string_view>

#include "everypath/numbers/ball.hpp"
#include "everypath/numbers/errors.hpp"

namespace everypath {

inline constexpr double forever = std::numeric_limits<double>::infinity();

/// An engine gave up.
struct OutOfBudget : Undecided {
    enum class Limit : std::uint8_t { time, memory, number_size, interruption, stagnation };
    OutOfBudget(Limit which, const std::string& message) : Undecided(message), limit(which) {}

    Limit limit;
    /// How long the work was expected to take.
    double forecast_seconds = forever;
    /// Queries that depend on no draw from this one on were within reach.
    std::uint32_t reach = 0;
};

/// Told how the work is going. `advance` may be called from any thread.
class Watcher {
public:
    virtual ~Watcher() = default;
    /// A pass starts. `so_far` encloses what it works on.
    virtual void begin(std::string_view engine, const Ball& so_far) = 0;
    /// A negative share means the same as before.
    virtual void advance(double share_done) = 0;
};

class Peers;

/// What the engines may spend. The clock starts when it is made.
struct Budget {
    double seconds = 120;
    std::size_t memory_bytes = std::size_t{2} << 30U;
    /// Zero means every core.
    std::size_t threads = 0;
    /// Exact columns give up on numbers longer than this.
    std::size_t number_bits = std::size_t{1} << 20U;
    /// The first attempt at an enumeration turns to enclosures at this length.
    std::size_t first_number_bits = std::size_t{1} << 14U;
    /// Enumeration gives up if its forecast is longer than this. That turns on the program alone, not on the clock.
    double patience = forever;
    /// Once it is set, no time is left.
    const std::atomic<bool>* interruption = nullptr;
    Watcher* watcher = nullptr;
    /// If given, long sweeps are divided among them.
    Peers* peers = nullptr;
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

    bool is_interrupted() const { return interruption != nullptr && interruption->load(std::memory_order_relaxed); }

    double seconds_left() const {
        return is_interrupted()
                   ? -1
                   : seconds - std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    OutOfBudget out_of_time() const {
        if (is_interrupted()) return {OutOfBudget::Limit::interruption, "the run was interrupted"};
        return {OutOfBudget::Limit::time, "the time ran out"};
    }

    void check_time() const {
        if (seconds_left() < 0) throw out_of_time();
    }

    /// Gives up at once on work that is forecast to take several times as long as is left.
    void check_forecast(double needed_seconds) const {
        check_time();
        if (needed_seconds <= 4 * seconds_left() && needed_seconds <= patience) return;
        OutOfBudget obstacle(OutOfBudget::Limit::time, "there are too many paths for the time allowed");
        obstacle.forecast_seconds = needed_seconds;
        throw OutOfBudget(obstacle);
    }

    void check_bits(std::size_t bits) const {
        if (bits > number_bits) throw OutOfBudget(OutOfBudget::Limit::number_size, "the exact numbers grow too long");
    }

    void report(double share_done) const {
        if (watcher != nullptr) watcher->advance(share_done);
    }
};

}  // namespace everypath
