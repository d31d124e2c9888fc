#include "explore/subject.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "claims/checking.hpp"
#include "language/mistakes.hpp"

namespace everypath::verify {

namespace {

bool pins_a_value(const Module& module, const Expression& claim) {
    if (claim.kind == Expression::Kind::logical_and)
        return std::ranges::any_of(claim.operands, [&](const Expression* part) { return pins_a_value(module, *part); });
    for (std::size_t i = 0; i < claim.relations.size(); ++i) {
        if (claim.relations[i] == Relation::rounds_to) return true;
        if (claim.relations[i] == Relation::equal &&
            (module.is_literal(*claim.operands[i]) || module.is_literal(*claim.operands[i + 1])))
            return true;
    }
    return false;
}

bool is_named(const Statement& claim, const std::string& label) {
    return label == claim.label || label == std::to_string(Place::of(claim.span).line);
}

}  // namespace

Subject::Subject(Source source, Settings settings, const std::vector<std::string>& labels, Purpose purpose)
    : source_(std::move(source)), settings_(std::move(settings)) {
    Module module;
    load_case(module, source_, settings_);
    files_.push_back(source_.name());
    for (const auto& included : module.includes) files_.push_back(included.second->name());

    std::vector<std::string> unmatched = labels;
    std::vector<std::string> offered;
    for (std::size_t i = 0; i < module.statements().size(); ++i) {
        const Statement& claim = module.statements()[i];
        if (claim.kind != Statement::Kind::claim || claim.claim == ClaimKind::assume) continue;
        const bool suits = purpose == Purpose::sweep || claim.claim == ClaimKind::check;
        const auto names_it = [&](const std::string& label) { return suits && is_named(claim, label); };
        const bool is_pinned =
            suits && labels.empty() && claim.claim != ClaimKind::show && pins_a_value(module, *claim.value);
        if (is_pinned) pinned_.push_back(Place::of(claim.span));
        if (suits && !claim.label.empty()) offered.push_back(claim.label);
        std::erase_if(unmatched, names_it);
        const bool is_chosen = labels.empty() ? suits && !is_pinned : std::ranges::any_of(labels, names_it);
        (is_chosen ? chosen_ : settings_.left_out).push_back(i);
    }

    const char* const kind = purpose == Purpose::sweep ? "claim" : "check";
    if (!unmatched.empty()) {
        const std::string close = suggestion(unmatched[0], offered);
        throw InputError(source_.name(),
                         fmt::format("no {} is labelled \"{}\"{}", kind, unmatched[0],
                                     close.empty() ? "; give --claim a label or a line number" : close));
    }
    if (chosen_.empty() && !pinned_.empty())
        throw InputError(source_.name(),
                         fmt::format("each {} here pins a value of the case's own parameters; add one such as check "
                                     "E[gap] <= bound, or choose one with --claim {}",
                                     kind, pinned_[0].line));
    if (chosen_.empty())
        throw InputError(source_.name(), fmt::format("there is no {} here; add one, such as check E[x] <= 1", kind));
}

Settings Subject::settings_at(const Assignments& point, std::size_t together) const {
    Settings settings = settings_;
    settings.assignments.insert(settings.assignments.end(), point.begin(), point.end());
    settings.make_watcher = nullptr;
    settings.budget.peers = nullptr;
    settings.budget.memory_bytes /= together;
    if (together > 1) settings.budget.threads = 1;
    return settings;
}

std::vector<std::string> hypotheses_that_are(Verdict verdict, const CaseResult& result) {
    std::vector<std::string> names;
    for (const ClaimResult& claim : result.claims)
        if (claim.kind == ClaimKind::assume && claim.verdict == verdict && !std::ranges::contains(names, claim.name()))
            names.push_back(claim.name());
    return names;
}

}  // namespace everypath::verify
