#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "reports/escaping.hpp"
#include "reports/html_page.hpp"
#include "reports/sweep_report.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_figures = 36;

/// One row's numbers, for drawing only.
struct Mark {
    double x;
    std::array<std::optional<double>, 2> sides;
    const SweepRow* row;
};

std::optional<double> size_of(const std::optional<Quantity>& side) {
    if (!side || side->lower.empty() || side->upper.empty()) return std::nullopt;
    const double middle = ((read_fraction(side->lower) + read_fraction(side->upper)) / 2).to_double();
    return std::isfinite(middle) ? std::optional(middle) : std::nullopt;
}

/// Logarithmic if all its values are positive and they span a factor of ten.
struct Axis {
    explicit Axis(const std::vector<double>& values)
        : low(std::ranges::min(values)), high(std::ranges::max(values)), is_log(low > 0 && high >= 10 * low) {}

    double share(double value) const {
        if (low == high) return 0.5;
        return (is_log ? across(std::log(value), std::log(low), std::log(high)) : across(value, low, high)) /
               figure_width;
    }
    double value_at(double share) const {
        return is_log ? low * std::pow(high / low, share) : low + (high - low) * share;
    }

    double low, high;
    bool is_log;
};

std::string plot(std::vector<Mark> marks, const std::string& name, const std::string& caption) {
    std::ranges::stable_sort(marks, {}, &Mark::x);
    std::vector<double> xs;
    std::vector<double> ys;
    for (const Mark& mark : marks) {
        xs.push_back(mark.x);
        for (const auto& side : mark.sides)
            if (side) ys.push_back(*side);
    }
    if (ys.empty()) return "";
    const Axis vertical(ys);
    Axis horizontal(xs);
    // A power law is straight on two log axes; and values that crowd the low end need one anyway.
    horizontal.is_log = horizontal.is_log && (vertical.is_log || horizontal.high > 4 * xs[xs.size() / 2]);
    const auto x_at = [](double share) { return 66 + 320 * share; };
    const auto y_at = [](double share) { return 190 - 176 * share; };

    std::string shapes;
    for (const double share : {0.0, 0.5, 1.0}) {
        const double tick = std::ranges::min(xs, {}, [&](double x) { return std::abs(horizontal.share(x) - share); });
        shapes += fmt::format(
            R"(<line class="grid" x1="62" x2="390" y1="{0}" y2="{0}"/><text x="58" y="{1}" text-anchor="end">{2:.3g}</text>)"
            R"(<text x="{3:.1f}" y="210" text-anchor="middle">{4:.4g}</text>)",
            y_at(share), y_at(share) + 4, vertical.value_at(share), x_at(horizontal.share(tick)), tick);
    }
    shapes += fmt::format(R"(<text x="226" y="228" text-anchor="middle">{}{}</text>)", xml_text(name),
                          horizontal.is_log ? " (log scale)" : "");
    std::array<std::string, 2> lines;
    std::string dots;
    for (const Mark& mark : marks)
        for (std::size_t side = 0; side < 2; ++side) {
            if (!mark.sides[side]) continue;
            const double x = x_at(horizontal.share(mark.x));
            const double y = y_at(vertical.share(*mark.sides[side]));
            lines[side] += fmt::format("{:.1f},{:.1f} ", x, y);
            if (side == 0)
                dots += fmt::format(R"(<circle class="{}" cx="{:.1f}" cy="{:.1f}" r="2.5"/>)",
                                    mark.row->point->outside.empty() ? tone_of(mark.row->status) : "outside", x, y);
        }
    shapes +=
        fmt::format(R"(<polyline points="{}"/><polyline class="bound" points="{}"/>{})", lines[0], lines[1], dots);
    return figure(xml_text(caption) + (vertical.is_log ? " (log scale)" : ""), 234, shapes);
}

/// One for each claim and each combination of the other names, against the numeric name with the most values.
std::string figures(const Sweep& sweep, const std::vector<SweepRow>& rows) {
    const auto plotted_values = [](const Range& range) {
        return std::ranges::all_of(range.candidates,
                                   [](const Candidate& value) {
                                       return value.number && std::isfinite(value.number->double_bounds().second);
                                   })
                   ? range.candidates.size()
                   : 0;
    };
    const auto range = std::ranges::max_element(sweep.ranges, {}, plotted_values);
    if (plotted_values(*range) < 2) return "";
    const auto along = static_cast<std::size_t>(range - sweep.ranges.begin());

    std::map<std::tuple<std::string, std::size_t, std::size_t, std::vector<std::size_t>>, std::vector<Mark>> curves;
    for (const SweepRow& row : rows) {
        if (row.claim == nullptr) continue;
        std::vector<std::size_t> others = row.point->places;
        const double x = range->candidates[std::exchange(others[along], 0)].number->double_bounds().second;
        curves[{row.claim->place.file, row.claim->place.line, row.claim->place.column, others}].push_back(
            {x, {size_of(row.claim->left), size_of(row.claim->right)}, &row});
    }
    std::string html =
        "<p>The solid line is a claim's left side, and the dashed one its right. A red dot fails, and a hollow one is "
        "outside the theorem.</p>\n";
    std::size_t drawn = 0;
    for (const auto& [key, marks] : curves) {
        if (drawn++ == max_figures)
            return html + fmt::format("<p>The table has the numbers of the other {} figures.</p>\n",
                                      curves.size() - max_figures);
        Assignments others = sweep.assignments(*marks[0].row->point);
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(along));
        html += plot(marks, range->name,
                     fmt::format("{}{}{}", marks[0].row->claim->title(), others.empty() ? "" : ", at ",
                                 fmt::join(others, ", ")));
    }
    return html;
}

}  // namespace

std::string sweep_html(const Sweep& sweep) {
    const std::vector<SweepRow> rows = sweep_rows(sweep);
    const auto table = sweep_table(sweep, rows);
    std::string html = fmt::format("<h2>{}</h2>\n<p>{}<small>{}</small></p>\n{}<div class=\"wide\"><table>\n<tr>",
                                   xml_text(sweep.file), sweep_summary(sweep), xml_text(pinned_text(sweep.pinned)),
                                   figures(sweep, rows));
    for (const std::string& heading : table[0]) html += "<th>" + xml_text(heading) + "</th>";
    for (std::size_t i = 0; i < rows.size(); ++i) {
        html += "</tr>\n<tr>";
        for (std::size_t column = 0; column < table[0].size(); ++column)
            html +=
                fmt::format("<td{}>{}</td>",
                            column == sweep.ranges.size() ? fmt::format(" class=\"{}\"", tone_of(rows[i].status)) : "",
                            xml_text(table[i + 1][column]));
    }
    return html_page(html + "</tr>\n</table></div>\n");
}

}  // namespace everypath::verify
