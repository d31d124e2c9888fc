#include "reports/json_report.hpp"

#include <nlohmann/json.hpp>

#include "reports/search_report.hpp"

namespace everypath::verify {

namespace {

using Json = nlohmann::ordered_json;

constexpr int schema = 1;

void set_unless_empty(Json& object, const char* key, const std::string& text) {
    if (!text.empty()) object[key] = text;
}

Json to_json(const Quantity& quantity) {
    Json object = Json::object();
    set_unless_empty(object, "name", quantity.name);
    set_unless_empty(object, "exact", quantity.exact);
    if (!quantity.entries) {
        object["lower"] = quantity.lower.empty() ? "-inf" : quantity.lower;
        object["upper"] = quantity.upper.empty() ? "inf" : quantity.upper;
    }
    object["text"] = quantity.text;
    if (!quantity.entries) return object;
    object["entries"] = Json::array();
    for (const Quantity& entry : *quantity.entries) object["entries"].push_back(to_json(entry));
    return object;
}

Json to_json(const ClaimResult& claim, const std::string& file) {
    Json object{{"line", claim.place.line}, {"column", claim.place.column}, {"kind", spelling(claim.kind)},
                {"label", claim.label},     {"text", claim.text},           {"verdict", spelling(claim.verdict)},
                {"passed", claim.passed()}};
    if (claim.place.file != file) object["file"] = claim.place.file;
    if (claim.left) object["left"] = to_json(*claim.left);
    set_unless_empty(object, "relation", claim.relation);
    if (claim.right) object["right"] = to_json(*claim.right);
    set_unless_empty(object, "ratio", claim.ratio);
    set_unless_empty(object, "where", claim.where);
    if (claim.is_rejected && !claim.is_about_a_document()) object["changed"] = true;
    if (claim.tight) object["tight"] = true;
    if (claim.outside_theorem) object["outside_theorem"] = true;
    if (!claim.rests_on.empty()) object["rests_on"] = claim.rests_on;
    object["paths"] = claim.paths;
    object["engine"] = claim.engine;
    if (claim.repeated_by) object["cross_checked_by"] = claim.repeated_by->empty() ? Json() : Json(*claim.repeated_by);
    if (claim.kind == ClaimKind::estimate) object["statistical"] = true;
    if (!claim.notes.empty()) object["notes"] = claim.notes;
    if (claim.witness) {
        object["witness"] = {{"draws", claim.witness->draws}};
        set_unless_empty(object["witness"], "replay", claim.witness->replay);
        if (claim.witness->probability) object["witness"]["probability"] = to_json(*claim.witness->probability);
    }
    for (const Chance& chance : claim.distribution)
        object["distribution"].push_back(
            {{"value", to_json(chance.value)}, {"probability", to_json(chance.probability)}});
    return object;
}

Json to_json(const CaseResult& result) {
    Json entry{{"file", result.file}, {"claims", Json::array()}};
    for (const ClaimResult& claim : result.claims) entry["claims"].push_back(to_json(claim, result.file));
    if (const auto& error = result.error)
        entry["error"] = {{"file", error->place.file},
                          {"line", error->place.line},
                          {"column", error->place.column},
                          {"message", error->what()}};
    return entry;
}

Json to_json(const Assignments& assignments) {
    Json values = Json::object();
    for (const std::string& text : assignments)
        values[text.substr(0, text.find('='))] = text.substr(text.find('=') + 1);
    return values;
}

Json to_json(const std::vector<Place>& places) {
    Json list = Json::array();
    for (const Place& place : places) list.push_back({{"file", place.file}, {"line", place.line}});
    return list;
}

Json to_json(const Search::Instance& instance, const std::string& file) {
    return {{"set", to_json(instance.assignments)},
            {"options", set_options(instance.settings)},
            {"trusted", instance.trusted},
            {"claim", to_json(instance.claim, file)}};
}

std::string text_of(const Json& document) {
    return document.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace

std::string json_report(const std::vector<CaseResult>& results) {
    Json cases = Json::array();
    for (const CaseResult& result : results) cases.push_back(to_json(result));
    return text_of({{"schema", schema}, {"cases", std::move(cases)}});
}

std::string json_report(const Sweep& sweep) {
    constexpr std::array outcomes{"passed", "failed", "undefined", "undecided"};
    Json points = Json::array();
    for (const Sweep::Point& point : sweep.points) {
        Json entry{{"set", to_json(sweep.assignments(point))},
                   {"outcome",
                    point.outside.empty() ? outcomes[static_cast<std::size_t>(Sweep::status_of(point))] : "outside"}};
        entry.update(to_json(point.result));
        entry.erase("file");
        points.push_back(std::move(entry));
    }
    return text_of(
        {{"schema", schema}, {"file", sweep.file}, {"left_out", to_json(sweep.pinned)}, {"points", std::move(points)}});
}

std::string json_report(const Search& search) {
    Json ranges = Json::array();
    for (const Space::Summary& name : search.names) {
        ranges.push_back({{"name", name.name}, {"range", name.text}, {"kind", spelling(name.kind)}});
        if (name.entries > 0) ranges.back()["entries"] = name.entries;
    }
    const auto [inside, outside, undefined, undecided] = search.tally.points;
    Json tightest = Json::array();
    for (const Search::Instance& instance : search.tightest) tightest.push_back(to_json(instance, search.file));
    return text_of(
        {{"schema", schema},
         {"file", search.file},
         {"ranges", std::move(ranges)},
         {"left_out", to_json(search.pinned)},
         {"points", {{"inside", inside}, {"outside", outside}, {"undefined", undefined}, {"undecided", undecided}}},
         {"counterexample", search.counterexample ? to_json(*search.counterexample, search.file) : Json()},
         {"tightest", std::move(tightest)}});
}

std::string json_report(const PathListing& listing) {
    Json paths = Json::array();
    for (const PathListing::Entry& path : listing.paths) {
        Json values = Json::array();
        for (const Quantity& value : path.values) values.push_back(to_json(value));
        paths.push_back(
            {{"draws", path.draws}, {"probability", to_json(path.probability)}, {"values", std::move(values)}});
    }
    return text_of(
        {{"schema", schema}, {"file", listing.file}, {"show", listing.columns}, {"paths", std::move(paths)}});
}

}  // namespace everypath::verify
