#include "language/overrides.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/mistakes.hpp"

namespace everypath::verify {

using Kind = Statement::Kind;

std::size_t overridden_by(const Module& module, const Statement& setting) {
    std::vector<std::string> assigned;
    for (std::size_t at = 0; at < module.top_level.size(); ++at) {
        const Statement& statement = *module.top_level[at];
        if ((statement.kind != Kind::assign && statement.kind != Kind::unpack) || statement.update ||
            !statement.indices.empty())
            continue;
        if (std::ranges::contains(statement.names, setting.names[0])) return at;
        for (Symbol symbol : statement.names) assigned.push_back(*symbol);
    }
    const std::string& name = *setting.names[0];
    const std::string close = suggestion(name, assigned);
    throw InputError(setting.span,
                     fmt::format("{} has no top-level assignment to {}{}", module.sources()[0].name(), name,
                                 close.empty() ? "; add a line that assigns it, and use the name there" : close));
}

std::size_t apply_setting(Module& module, Statement& setting) {
    const std::size_t at = overridden_by(module, setting);
    if (module.top_level[at]->kind == Kind::assign) {
        module.top_level[at] = &setting;
        return at;
    }
    // An unpacking stays, for its other names. Its settings follow it in the order of those names.
    const std::vector<Symbol>& names = module.top_level[at]->names;
    const auto rank = [&](const Statement& statement) { return std::ranges::find(names, statement.names[0]); };
    const auto is_setting = [&](std::size_t i) {
        return i < module.top_level.size() && module.top_level[i]->span.source->name() == setting.span.source->name() &&
               rank(*module.top_level[i]) != names.end();
    };
    std::size_t place = at + 1;
    while (is_setting(place) && rank(*module.top_level[place]) < rank(setting)) ++place;
    if (is_setting(place) && rank(*module.top_level[place]) == rank(setting)) module.top_level[place] = &setting;
    else module.top_level.insert(module.top_level.begin() + static_cast<std::ptrdiff_t>(place), &setting);
    return place;
}

}  // namespace everypath::verify
