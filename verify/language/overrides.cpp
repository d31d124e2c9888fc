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
        if (std::ranges::count(statement.names, setting.names[0]) > 0) return at;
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
    // An unpacking stays, for its other names.
    std::erase_if(module.top_level, [&](const Statement* earlier) {
        return earlier->names == setting.names && earlier->span.source->name() == setting.span.source->name();
    });
    module.top_level.insert(module.top_level.begin() + static_cast<std::ptrdiff_t>(at) + 1, &setting);
    return at + 1;
}

}  // namespace everypath::verify
