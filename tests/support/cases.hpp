#pragma once

#include <doctest/doctest.h>

#include <filesystem>

#include "claims/checking.hpp"

namespace everypath::testing {

verify::CaseResult check_text(const std::string& text, const verify::Settings& settings = {});
/// The case's last claim. The case must be accepted.
verify::ClaimResult last_claim(const std::string& text, const verify::Settings& settings = {});
/// Empty if every claim passes on both engines, and otherwise the report.
std::string problems_with(const std::string& text);
/// "LINE:COLUMN: MESSAGE", or "accepted".
std::string refusal_of(const std::string& text);

inline bool has(const std::string& text, const std::string& part) { return text.contains(part); }

struct Outcome {
    int status = 0;
    std::string out, err;
};

/// A folder that is removed afterwards.
class Scratch {
public:
    Scratch();
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch();

    const std::filesystem::path& path() const { return path_; }
    void write(const std::string& name, const std::string& text) const;
    std::string read(const std::string& name) const;
    /// Runs the program here. The arguments go through the shell, and $ROOT is the project's folder.
    Outcome run(const std::string& arguments, const std::string& input = "") const;

private:
    std::filesystem::path path_;
};

}  // namespace everypath::testing
