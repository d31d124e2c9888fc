#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "everypath/engines/calculator.hpp"

namespace everypath::verify {

inline constexpr std::size_t default_digits = 10;
inline constexpr std::size_t max_digits = 100'000;

/// How to check one case.
struct Settings {
    /// Each reads NAME=EXPR.
    std::vector<std::string> assignments{};
    /// Claims not to judge, by their place among the module's statements.
    std::vector<std::size_t> left_out{};
    std::optional<std::size_t> digits{};
    Engine engine = Engine::automatic;
    std::uint64_t seed = 1;
    bool gathers_values = false, gathers_runs = false;
    bool cross_checks = false;
    /// The program is taken as written: nothing is simplified, a batch makes each of its draws, and nothing is sampled.
    bool is_literal = false;
    /// Its clock is started anew for each case.
    Budget budget{};
    /// If given, it is called for each case, and what it makes lives as long as the case runs.
    std::unique_ptr<Watcher> (*make_watcher)() = nullptr;

    std::unique_ptr<Watcher> watcher() const { return make_watcher != nullptr ? make_watcher() : nullptr; }
};

}  // namespace everypath::verify
