#include "reports/sweep_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reports/escaping.hpp"
#include "reports/table.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

std::string note_on(const Sweep::Point& point, const ClaimResult& claim) {
    if (!point.outside.empty())
        return fmt::format("outside the theorem, since a hypothesis fails: {}", fmt::join(point.outside, ", "));
    std::vector<std::string> notes;
    if (!claim.where.empty()) notes.push_back(claim.where);
    if (claim.tight) notes.emplace_back("tight");
    if (claim.kind == ClaimKind::refute && claim.verdict != Verdict::undecided)
        notes.emplace_back(claim.passed() ? "refuted, as claimed" : "FAILED: it was to be refuted");
    if (claim.kind == ClaimKind::estimate) notes.emplace_back("statistical");
    if (claim.verdict == Verdict::undecided && !claim.notes.empty()) notes.push_back(claim.notes.back());
    for (const Verdict verdict : {Verdict::trusted, Verdict::undecided})
        if (const auto names = hypotheses_that_are(verdict, point.result); !names.empty())
            notes.push_back(fmt::format("{}: {}", spelling(verdict), fmt::join(names, ", ")));
    return fmt::format("{}", fmt::join(notes, "; "));
}

/// A spreadsheet would read 1/8 as a date.
std::string decimal_text(const Ball& value, std::size_t digits) {
    const auto decimal = certified_to_digits(value, digits);
    return decimal ? decimal->without_trailing_zeros().to_string() : "";
}

std::string number_cell(const std::string& text) {
    const bool is_plain = text.find_first_of("0123456789") != std::string::npos &&
                          text.find_first_not_of("0123456789.-e") == std::string::npos;
    return is_plain ? text : csv_text(text);
}

std::string number_cell(const std::optional<Quantity>& side) {
    if (!side) return "";
    const bool is_fraction = side->text == side->exact && side->exact.contains('/');
    return is_fraction ? decimal_text(read_fraction(side->exact), 15) : number_cell(side->text);
}

}  // namespace

std::vector<SweepRow> sweep_rows(const Sweep& sweep) {
    std::vector<SweepRow> rows;
    for (const Sweep::Point& point : sweep.points) {
        if (point.result.error)
            rows.push_back({&point, nullptr, "undefined", point.result.error->what(), Status::bad_input});
        for (const ClaimResult& claim : point.result.claims) {
            if (claim.kind == ClaimKind::assume) continue;
            const bool is_outside = !point.outside.empty();
            rows.push_back({&point, &claim, std::string(is_outside ? "outside" : verdict_text(claim)),
                            note_on(point, claim), is_outside ? Status::undecided : status_of(claim)});
        }
    }
    return rows;
}

std::vector<Row> sweep_table(const Sweep& sweep, const std::vector<SweepRow>& rows) {
    std::vector<Row> table(1);
    for (const Range& range : sweep.ranges) table[0].push_back(range.name);
    table[0].insert(table[0].end(), {"verdict", "left", "", "right", "ratio", "claim", ""});
    const ClaimResult none;
    for (const SweepRow& row : rows) {
        Row& cells = table.emplace_back();
        for (const Range& range : sweep.ranges) cells.push_back(range.candidates[row.point->places[cells.size()]].text);
        const ClaimResult& claim = row.claim != nullptr ? *row.claim : none;
        cells.insert(cells.end(), {row.verdict, claim.left ? claim.left->text : "", claim.relation,
                                   claim.right ? claim.right->text : "", claim.ratio, claim.title(),
                                   row.note.empty() ? "" : "(" + row.note + ")"});
    }
    return table;
}

std::string pinned_text(const std::vector<Place>& pinned) {
    if (pinned.empty()) return "";
    std::vector<std::string> places;
    places.reserve(pinned.size());
    for (const Place& place : pinned)
        places.push_back(!places.empty() && (&place - 1)->file == place.file
                             ? std::to_string(place.line)
                             : fmt::format("{}:{}", place.file, place.line));
    return printable(fmt::format("left out, as pinned to the case's own parameters: {}", fmt::join(places, ", ")));
}

std::string sweep_summary(const Sweep& sweep) {
    std::array<std::size_t, 5> counts{};
    for (const Sweep::Point& point : sweep.points)
        ++counts[point.outside.empty() ? static_cast<std::size_t>(Sweep::status_of(point)) : 4];
    constexpr std::array words{"passed", "failed", "undefined", "undecided", "outside the theorem"};
    std::string summary =
        fmt::format("{} {}: {} passed", sweep.points.size(), sweep.points.size() == 1 ? "point" : "points", counts[0]);
    for (std::size_t i = 1; i < counts.size(); ++i)
        if (counts[i] > 0) summary += fmt::format(", {} {}", counts[i], words[i]);
    return summary + "\n";
}

std::string sweep_text(const Sweep& sweep, bool colour) {
    const std::vector<SweepRow> rows = sweep_rows(sweep);
    const std::vector<std::string> lines = aligned(sweep_table(sweep, rows));
    std::string report = lines[0] + "\n";
    for (std::size_t i = 0; i < rows.size(); ++i)
        report += painted(lines[i + 1], rows[i].status, colour && rows[i].status != Status::passed) + "\n";
    return report + (sweep.pinned.empty() ? "" : pinned_text(sweep.pinned) + "\n") + sweep_summary(sweep);
}

std::string sweep_csv(const Sweep& sweep) {
    std::string report;
    for (const Range& range : sweep.ranges) report += csv_text(range.name) + ",";
    report += "claim,verdict,left,relation,right,ratio,note,point\n";
    const ClaimResult none;
    for (const SweepRow& row : sweep_rows(sweep)) {
        Row cells;
        for (const Range& range : sweep.ranges) {
            const Candidate& value = range.candidates[row.point->places[cells.size()]];
            const std::string decimal = value.number ? decimal_text(*value.number, 15) : "";
            cells.push_back(decimal.empty() ? csv_text(value.text) : decimal);
        }
        const ClaimResult& claim = row.claim != nullptr ? *row.claim : none;
        cells.insert(cells.end(),
                     {csv_text(claim.title()), row.verdict, number_cell(claim.left), csv_text(claim.relation),
                      number_cell(claim.right), number_cell(claim.ratio), csv_text(row.note),
                      csv_text(fmt::format("{}", fmt::join(sweep.assignments(*row.point), " ")))});
        report += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return report;
}

}  // namespace everypath::verify
