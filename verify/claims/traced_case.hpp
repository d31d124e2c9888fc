#pragma once

#include "claims/estimating.hpp"
#include "claims/settings.hpp"
#include "everypath/engines/peers.hpp"
#include "language/interpreter.hpp"
#include "language/traced_world.hpp"

namespace everypath::verify {

/// A module with all that running it on a graph needs. While it lives, it is this thread's graph.
struct TracedCase {
    TracedCase(Module& module, const Settings& settings, bool count_batches = true)
        : watcher(settings.watcher()),
          calculator(graph, started(settings.budget), settings.engine),
          world(module, calculator, count_batches && !settings.is_literal),
          interpreter(module, world) {
        graph.simplifies = !settings.is_literal;
        if (settings.budget.peers != nullptr) settings.budget.peers->subject = module.fingerprint();
    }

    struct Outcome {
        std::vector<Roles> roles;
        /// What the estimates take from the trace.
        TracedResults constants{};
        /// Why it stopped before the end, if it did.
        std::optional<Stalled> stall{};
    };
    /// Runs the statements that the proofs need. Call it once.
    Outcome run();

    std::unique_ptr<Watcher> watcher;
    Graph graph;
    Tracing tracing{graph};
    Calculator calculator;
    TracedWorld world;
    Interpreter<Traced> interpreter;

private:
    Budget started(Budget budget) const {
        budget.watcher = watcher.get();
        budget.start = std::chrono::steady_clock::now();
        return budget;
    }
};

}  // namespace everypath::verify
