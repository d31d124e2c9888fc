#include "claims/saved_values.hpp"

#include <fmt/format.h>

#include <deque>
#include <nlohmann/json.hpp>
#include <set>

#include "claims/quantities.hpp"
#include "language/utf8.hpp"

namespace everypath::verify {

namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr const char* format_name = "everypath values";
constexpr int version = 1;
constexpr std::size_t saved_digits = 30;

std::string case_name(const std::string& file, const fs::path& record) {
    return file == "<stdin>" ? file
                             : fs::relative(fs::absolute(file), fs::absolute(record).parent_path()).generic_string();
}

/// Names stay the same when lines move. A repeated one is numbered.
class Namer {
public:
    std::string operator()(const std::string& name) {
        const std::size_t count = ++counts_[name];
        return count == 1 ? name : fmt::format("{} #{}", name, count);
    }

private:
    std::map<std::string, std::size_t> counts_;
};

Json values_json(const ClaimResult& claim) {
    Json values = Json::object();
    Namer namer;
    auto& entries = values.get_ref<Json::object_t&>();
    for (const ClaimValue& value : claim.values) {
        const Quantity quantity = describe(value.enclosure, saved_digits, false);
        const bool is_bounded = !quantity.lower.empty() && !quantity.upper.empty();
        const std::string text = quantity.exact.empty() ? quantity.lower + " to " + quantity.upper : quantity.exact;
        // Appended directly, since the names differ and a search would make long loops quadratic.
        entries.emplace_back(namer(value.name), is_bounded ? text : "unknown");
    }
    return values;
}

/// The least and the greatest that the value may be.
std::optional<std::pair<Rational, Rational>> read_range(const std::string& text) {
    if (text == "unknown") return std::nullopt;
    const std::size_t to = text.find(" to ");
    return std::pair(read_fraction(text.substr(0, to)),
                     read_fraction(to == std::string::npos ? text : text.substr(to + 4)));
}

void compare_claim(ClaimResult& claim, const std::map<std::string, std::string>& before) {
    Namer namer;
    for (const ClaimValue& value : claim.values) {
        const auto found = before.find(namer(value.name));
        const auto old = found == before.end() ? std::nullopt : read_range(found->second);
        const auto low = value.enclosure.lower();
        const auto high = value.enclosure.upper();
        if (!old || !low || !high || !(proved(*high < old->first) || proved(*low > old->second))) continue;
        claim.is_rejected = true;
        const Ball was =
            identical(old->first, old->second) ? Ball(old->first) : hull(Ball(old->first), Ball(old->second));
        claim.notes.push_back(fmt::format("{} has changed from {} to {}; if that is meant, save the values again",
                                          value.name, describe(was, 15, false).text,
                                          describe(value.enclosure, 15, false).text));
        return;
    }
}

/// The claims that have values, under their names.
template <class Result>
    requires std::same_as<std::remove_const_t<Result>, CaseResult>
auto named_claims(Result& result) {
    std::vector<std::pair<std::string, decltype(result.claims.data())>> named;
    Namer namer;  // NOLINT(misc-const-correctness): calling it counts.
    for (auto& claim : result.claims)
        if (!claim.values.empty()) named.emplace_back(namer(claim.title()), &claim);
    return named;
}

}  // namespace

std::string saved_values_text(const std::vector<CaseResult>& results, const fs::path& file) {
    Json cases = Json::object();
    for (const CaseResult& result : results) {
        Json& claims = cases[case_name(result.file, file)] = Json::object();
        for (const auto& [name, claim] : named_claims(result)) claims[name] = values_json(*claim);
    }
    return Json{{"format", format_name}, {"version", version}, {"cases", std::move(cases)}}.dump(
               2, ' ', false, Json::error_handler_t::replace) +
           "\n";
}

SavedValues::SavedValues(const Source& saved) : file_(saved.name()) {
    using Event = nlohmann::json::parse_event_t;
    const auto not_a_record = [&] {
        return InputError(
            file_,
            "this is not a whole file of saved values; name one that check --save wrote, or a new file to save to");
    };
    // The parsed objects are sorted by key, so the claims' order is noted on the way.
    std::map<std::string, std::vector<std::string>> order;
    std::string case_key;
    const auto note_key = [&](int depth, Event event, const nlohmann::json& key) {
        if (depth > 16) throw not_a_record();
        if (event == Event::key && depth == 2) case_key = key.get<std::string>();
        if (event == Event::key && depth == 3) order[case_key].push_back(key.get<std::string>());
        return true;
    };
    const auto record = nlohmann::json::parse(saved.text(), note_key, false);
    if (!record.is_object() || record.value("format", nlohmann::json()) != format_name ||
        !record.value("version", nlohmann::json()).is_number())
        throw not_a_record();
    if (record["version"] != version)
        throw InputError(file_, "a later everypath saved these values; upgrade to read them");
    try {
        for (const auto& [name, claims] : record.at("cases").get_ref<const nlohmann::json::object_t&>())
            for (const std::string& claim : order[name])
                cases_[normalised(utf8proc_NFC, name)].emplace_back(normalised(utf8proc_NFC, claim),
                                                                    claims.at(claim).get<Values>());
    } catch (const nlohmann::json::exception&) {
        throw InputError(file_, "the saved values are damaged; restore the file, or save them again");
    }
}

std::size_t SavedValues::compare(CaseResult& result) const {
    // Systems differ in how they compose the accents of a file's name.
    const auto found = cases_.find(normalised(utf8proc_NFC, case_name(result.file, file_)));
    const auto saved = found == cases_.end() ? std::span<const std::pair<std::string, Values>>() : found->second;
    std::map<std::string, const Values*> by_name;
    for (const auto& [name, values] : saved) by_name[name] = &values;
    auto now = named_claims(result);
    std::set<std::string> names;
    for (auto& claim : now) names.insert(claim.first = normalised(utf8proc_NFC, claim.first));
    // A claim whose text was edited is known by its place among those that match no name.
    std::deque<const Values*> lost;
    for (const auto& [name, values] : saved)
        if (!names.contains(name) && now.size() == saved.size()) lost.push_back(&values);

    std::size_t compared = 0;
    for (const auto& [name, claim] : now) {
        if (!by_name.contains(name) && lost.empty()) {
            claim->notes.emplace_back("it has no saved values");
            continue;
        }
        try {
            compare_claim(*claim, by_name.contains(name) ? *by_name[name] : *lost.front());
        } catch (const Error& error) {
            throw InputError(file_, std::string("a saved value is damaged: ") + error.what());
        }
        if (!by_name.contains(name)) lost.pop_front();
        ++compared;
    }
    return compared;
}

}  // namespace everypath::verify
