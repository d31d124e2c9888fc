// Looks for values that keep a case's hypotheses and break one of its checks.
#pragma once

#include "explore/survey.hpp"

namespace everypath::verify {

struct Search {
    /// A check at one point.
    struct Instance {
        Assignments assignments;
        ClaimResult claim;
        std::vector<std::string> trusted{};
        /// With the user's own settings first.
        Assignments settings{};
    };

    std::string file;
    std::vector<Space::Summary> names;
    std::vector<Place> pinned;
    Tally tally{};
    /// Why the tally's undefined point is so, and where it is.
    std::string undefined{};
    /// The space is finite, and each of its points was tried.
    bool is_complete = false;
    bool was_interrupted = false;

    std::optional<Instance> counterexample{};
    /// The counterexample as a case of its own.
    std::string kept_case{};
    /// Without a counterexample: where each check is tightest.
    std::vector<Instance> tightest{};

    Status status() const;
};

/// Throws InputError if the case is undefined at every point tried.
Search search(const Subject& subject, std::vector<Range> ranges);

}  // namespace everypath::verify
