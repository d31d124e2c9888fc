#include "reports/search_report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "reports/escaping.hpp"
#include "reports/sweep_report.hpp"
#include "reports/text_report.hpp"

namespace everypath::verify {

namespace {

using Standing = Reading::Standing;

std::string name_text(const Space::Summary& name) {
    constexpr std::array kinds{"continuous", "whole numbers, since it is used as a count, a length or an index",
                               "discrete"};
    return printable(
               fmt::format("{} in {}: {}{}", name.name, name.text, kinds[std::to_underlying(name.kind)],
                           name.entries == 0 ? "" : fmt::format("; each of its {} entries on its own", name.entries))) +
           "\n";
}

std::string tally_text(const Search& search) {
    const Tally& tally = search.tally;
    std::string text = fmt::format("{} {} tried: {} within the theorem", tally.total(),
                                   tally.total() == 1 ? "point" : "points", tally[Standing::inside]);
    std::vector<std::string> failures;
    failures.reserve(tally.failures.size());
    for (const auto& [name, count] : tally.failures) failures.push_back(fmt::format("{} fails at {}", name, count));
    if (!failures.empty())
        text += fmt::format(", {} outside it ({})", tally[Standing::outside], fmt::join(failures, ", "));
    if (tally[Standing::unsettled] > 0)
        text += fmt::format(", {} undecided in their share of the time", tally[Standing::unsettled]);
    if (search.undefined.empty()) return printable(text) + "\n";
    return printable(fmt::format("{}, {} undefined and skipped", text, tally[Standing::undefined])) + "\n    " +
           printable("undefined at " + search.undefined) + "\n";
}

std::string instance_text(const Search::Instance& instance, const char* heading, bool colour) {
    ClaimResult claim = instance.claim;
    if (instance.trusted != claim.rests_on)
        claim.notes.push_back(fmt::format("it takes these hypotheses on trust: {}", fmt::join(instance.trusted, ", ")));
    return fmt::format("\n{}: {}\n{}", heading, set_options(instance.settings), text_report({"", {claim}}, colour));
}

std::string conclusion(const Search& search) {
    const Tally& tally = search.tally;
    if (tally[Standing::inside] == 0)
        return tally[Standing::unsettled] > 0 ? "No point within the theorem could be judged in time, so nothing was "
                                                "tested; raise --time-limit, or narrow the ranges."
                                              : "No point tried keeps the hypotheses, so nothing was tested; change "
                                                "the ranges, or compute in the case what they must match.";
    if (search.is_complete && tally[Standing::unsettled] == 0)
        return "No counterexample was found at any point of these ranges. That is no proof of the theorem.";
    return fmt::format("No counterexample was found{}. That is no proof: other points may break it.",
                       search.was_interrupted ? " before the interruption" : "");
}

}  // namespace

std::string_view spelling(Coordinate::Kind kind) {
    return std::array{"continuous", "whole", "listed"}[std::to_underlying(kind)];
}

std::string set_options(const Assignments& assignments) {
    std::string text;
    for (const std::string& assignment : assignments)
        text += (text.empty() ? "--set " : " --set ") + shell_word(assignment);
    return text;
}

std::string search_text(const Search& search, bool colour) {
    std::string report;
    for (const Space::Summary& name : search.names) report += name_text(name);
    if (!search.pinned.empty()) report += pinned_text(search.pinned) + "\n";
    report += tally_text(search);
    if (search.counterexample) return report + instance_text(*search.counterexample, "counterexample", colour);
    for (const Search::Instance& instance : search.tightest) report += instance_text(instance, "tightest", colour);
    return report + "\n" + conclusion(search) + "\n";
}

}  // namespace everypath::verify
