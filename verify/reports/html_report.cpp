#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "reports/escaping.hpp"
#include "reports/formats.hpp"
#include "reports/html_page.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

constexpr double width = figure_width;

std::string terms_figure(const RunSummary& run) {
    std::vector<std::pair<std::string, RunSummary::Figure>> bars{{"true mean gap", run.mean}, {"bound", run.bound}};
    for (const RunSummary::Figure& term : run.terms) bars.emplace_back(fmt::format("term {}", bars.size() - 1), term);
    std::string shapes;
    for (std::size_t i = 0; i < bars.size(); ++i)
        shapes += fmt::format(R"(<text y="{}">{}: {}</text><rect y="{}" width="{:.1f}" height="9"/>)", 30 * i + 12,
                              bars[i].first, xml_text(bars[i].second.text), 30 * i + 16,
                              across(bars[i].second.size, 0, std::max(run.bound.size, run.mean.size)));
    return figure("The terms of the bound, beside the true value", 30 * bars.size(), shapes);
}

std::string law_figure(const RunSummary& run) {
    if (run.law.empty()) return "<small>The gap's distribution is not drawn: it has one value, or too many.</small>\n";
    const double low = std::min(0.0, std::ranges::min(run.law).first);
    const double high = std::max(run.bound.size, std::ranges::max(run.law).first);
    std::array<double, 80> bins{};
    for (const auto& [gap, probability] : run.law)
        bins[std::min(bins.size() - 1, static_cast<std::size_t>(across(gap, low, high) / 5))] += probability;
    std::string shapes;
    for (std::size_t i = 0; i < bins.size(); ++i)
        if (const double height = 90 * bins[i] / std::ranges::max(bins); height > 0)
            shapes +=
                fmt::format(R"(<rect x="{}" y="{:.1f}" width="4.5" height="{:.1f}"/>)", 5 * i, 120 - height, height);
    for (const auto& [name, size, y] :
         {std::tuple("mean", run.mean.size, 12), std::tuple("bound", run.bound.size, 26)}) {
        const double x = across(size, low, high);
        shapes += fmt::format(
            R"(<line class="{0}" x1="{1:.1f}" x2="{1:.1f}" y1="{2}" y2="120"/><text x="{3:.1f}" y="{4}" text-anchor="{5}">{0}</text>)",
            name, x, y - 10, x > width / 2 ? x - 4 : x + 4, y, x > width / 2 ? "end" : "start");
    }
    shapes += fmt::format(
        R"(<line x2="400" y1="120" y2="120"/><text y="135">{:.3g}</text><text x="400" y="135" text-anchor="end">{:.3g}</text>)",
        low, high);
    return figure("The distribution of the gap", 140, shapes);
}

/// Empty unless the draws are plain numbers that differ.
std::string witness_figure(const Witness& witness) {
    std::vector<double> draws;
    for (const std::string& text : witness.draws) {
        if (text.find_first_not_of("0123456789./-") != std::string::npos) return "";
        const std::size_t slash = text.find('/');
        draws.push_back(std::strtod(text.c_str(), nullptr) /
                        (slash == std::string::npos ? 1 : std::strtod(&text[slash + 1], nullptr)));
    }
    if (draws.size() < 2) return "";
    const auto [low, high] = std::ranges::minmax(draws);
    if (low == high) return "";
    std::string points;
    for (std::size_t i = 0; i < 2 * draws.size(); ++i) {
        const std::size_t edge = (i + 1) / 2;
        points += fmt::format("{:.1f},{:.1f} ", across(static_cast<double>(edge), 0, static_cast<double>(draws.size())),
                              60 - across(draws[i / 2], low, high) / 10);
    }
    return figure(fmt::format("The witness: its {} draws in order", draws.size()), 80,
                  fmt::format(R"(<text y="14">{:.4g}</text><polyline points="{}"/><text y="76">{:.4g}</text>)", high,
                              points, low));
}

std::string claim_html(const ClaimResult& claim) {
    std::string html =
        fmt::format(R"(<div class="claim"><b class="{}">{}</b><div>{}<small>line {}</small><code>{}</code>)",
                    tone_of(status_of(claim)), verdict_text(claim), xml_text(caption(claim)), claim.place.line,
                    xml_text(sides_text(claim)));
    for (const std::string& line : evidence_lines(claim)) html += "<small>" + xml_text(line) + "</small>";
    return html + (claim.witness ? witness_figure(*claim.witness) : "") + "</div></div>\n";
}

}  // namespace

std::string html_report(const Results& results) {
    Totals totals;
    std::string body;
    for (const CaseResult& result : results) {
        totals.add(result);
        body += "<h2>" + xml_text(result.file) + "</h2>\n";
        if (result.error)
            body += fmt::format("<p class=\"failed\">line {}: {}</p>\n", result.error->place.line,
                                xml_text(result.error->what()));
        for (const ClaimResult& claim : result.claims) body += claim_html(claim);
        for (const ClaimResult& claim : result.claims)
            for (const RunSummary& run : claim.runs)
                body += fmt::format("<h3>The bound read on line {}</h3>\n{}{}", claim.place.line, terms_figure(run),
                                    law_figure(run));
    }
    return html_page(fmt::format("<p>{}</p>\n{}", text_summary(totals, false), body));
}

}  // namespace everypath::verify
