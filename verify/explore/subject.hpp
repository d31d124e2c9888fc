// A case that is to be checked at other values than its own.
#pragma once

#include "claims/result.hpp"
#include "claims/settings.hpp"

namespace everypath::verify {

/// Each reads NAME=EXPR.
using Assignments = std::vector<std::string>;

class Subject {
public:
    enum class Purpose : std::uint8_t { sweep, search };

    /// `labels` choose the claims. Without any, all are chosen that suit the purpose. Throws InputError if none is.
    Subject(Source source, Settings settings, const std::vector<std::string>& labels, Purpose purpose);

    const Source& source() const { return source_; }
    const Settings& settings() const { return settings_; }
    /// The claims that pin a value of the case's own parameters, and were left out for that.
    const std::vector<Place>& pinned() const { return pinned_; }
    /// The places of the chosen claims among the module's statements, in order.
    const std::vector<std::size_t>& chosen() const { return chosen_; }
    /// The case's own file and those that it includes.
    const std::vector<std::string>& files() const { return files_; }

    /// For checking one point, while `together` points in all are being checked.
    Settings settings_at(const Assignments& point, std::size_t together) const;

private:
    Source source_;
    Settings settings_;
    std::vector<Place> pinned_;
    std::vector<std::size_t> chosen_;
    std::vector<std::string> files_;
};

/// The names of the hypotheses that have this verdict, each once.
std::vector<std::string> hypotheses_that_are(Verdict verdict, const CaseResult& result);

}  // namespace everypath::verify
