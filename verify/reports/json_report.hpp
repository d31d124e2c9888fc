#pragma once

#include <string>

#include "claims/result.hpp"
#include "explore/search.hpp"
#include "explore/sweep.hpp"
#include "reports/path_listing.hpp"

namespace everypath::verify {

std::string json_report(const std::vector<CaseResult>& results);
std::string json_report(const PathListing& listing);
std::string json_report(const Sweep& sweep);
std::string json_report(const Search& search);

}  // namespace everypath::verify
