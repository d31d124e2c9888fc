// A record of every claim's values, to notice when a formula changes. docs/audit.md has the format.
#pragma once

#include <map>

#include "claims/result.hpp"

namespace everypath::verify {

/// Cases are named relative to the folder of `file`, so that the record moves with them.
std::string saved_values_text(const std::vector<CaseResult>& results, const std::filesystem::path& file);

class SavedValues {
public:
    /// Throws InputError unless it is such a record, of a version that this program reads.
    explicit SavedValues(const Source& saved);

    /// Rejects each claim with a value that provably differs from the record. Returns how many claims it could compare.
    std::size_t compare(CaseResult& result) const;

private:
    using Values = std::map<std::string, std::string>;

    std::string file_;
    /// Each with its claims in order.
    std::map<std::string, std::vector<std::pair<std::string, Values>>> cases_;
};

}  // namespace everypath::verify
