#pragma once

#include "explore/sweep.hpp"

namespace everypath::verify {

/// One claim at one point. Hypotheses have no rows: they show in the other rows' verdicts and notes.
struct SweepRow {
    const Sweep::Point* point;
    /// Null where the case is undefined.
    const ClaimResult* claim;
    std::string verdict, note;
    Status status;
};

std::vector<SweepRow> sweep_rows(const Sweep& sweep);
/// The heading, and then each row's cells.
std::vector<std::vector<std::string>> sweep_table(const Sweep& sweep, const std::vector<SweepRow>& rows);
/// Says which claims were left out as pinned. Empty if none was.
std::string pinned_text(const std::vector<Place>& pinned);
std::string sweep_summary(const Sweep& sweep);

std::string sweep_text(const Sweep& sweep, bool colour);
std::string sweep_csv(const Sweep& sweep);
std::string sweep_html(const Sweep& sweep);

}  // namespace everypath::verify
