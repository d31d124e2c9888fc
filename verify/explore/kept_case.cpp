#include "explore/kept_case.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "claims/checking.hpp"
#include "language/lexer.hpp"
#include "language/overrides.hpp"
#include "language/parser.hpp"
#include "language/slices.hpp"

namespace everypath::verify {

namespace {

constexpr std::string_view blanks = " \t";

/// Replacements in a module's text. One that lies within another is dropped.
class Edits {
public:
    explicit Edits(const Module& module) {
        for (const auto& [span, included] : module.includes) edits_[span.source][span.begin] = {span.end, "", included};
    }

    void replace(const Span& span, std::string text) { edits_[span.source][span.begin] = {span.end, std::move(text)}; }
    void insert_after(const Span& span, const std::string& text) {
        edits_[span.source].try_emplace(span.end, Edit{span.end}).first->second.text += text;
    }

    /// With the semicolon after it, and with its line and comment if nothing else is there.
    void remove(Span span) {
        const std::string& text = span.source->text();
        const auto skip = [&](std::string_view letters) {
            span.end = std::min(text.size(), text.find_first_not_of(letters, span.end));
        };
        skip(" \t;");
        const std::size_t line = span.source->start_of_line(span.source->line_of(span.begin));
        if (span.end < text.size() && text[span.end] == '#')
            span.end = std::min(text.size(), text.find_first_of("\r\n", span.end));
        if (text.find_first_not_of(blanks, line) == span.begin && span.end < text.size() &&
            (text[span.end] == '\n' || text[span.end] == '\r')) {
            span.begin = line;
            span.end += text.compare(span.end, 2, "\r\n") == 0 ? 2U : 1U;
        }
        replace(span, "");
    }

    std::string text_of(const Source& source) {
        std::string text;
        std::size_t done = 0;
        for (const auto& [begin, edit] : edits_[&source]) {
            if (begin < done) continue;
            text += source.text().substr(done, begin - done);
            text += edit.included != nullptr ? text_of(*edit.included) + "\n" : edit.text;
            done = edit.end;
        }
        return text + source.text().substr(done);
    }

private:
    struct Edit {
        std::size_t end;
        std::string text{};
        const Source* included = nullptr;
    };

    std::map<const Source*, std::map<std::size_t, Edit>> edits_;
};

/// With plain line ends, and without the blanks that stand for a Markdown file's prose.
std::string tidied(const std::string& text) {
    const Source lines("", text);
    std::string result;
    for (std::size_t line = 1; line <= lines.line_of(lines.text().size()); ++line) {
        std::string_view rest = std::string_view(lines.text()).substr(lines.start_of_line(line));
        rest = rest.substr(0, rest.find_first_of("\r\n"));
        rest = rest.substr(0, rest.find_last_not_of(blanks) + 1);
        if (!rest.empty() || !(result.empty() || result.ends_with("\n\n"))) result += std::string(rest) + "\n";
    }
    if (result.ends_with("\n\n")) result.pop_back();
    return result;
}

}  // namespace

std::string kept_case(const Subject& subject, const Assignments& point, std::size_t broken) {
    Module module;
    load_case(module, subject.source(), {});
    Edits edits(module);
    for (std::size_t i = 0; i < module.statements().size(); ++i) {
        const Statement& claim = module.statements()[i];
        if (claim.kind != Statement::Kind::claim || claim.claim == ClaimKind::assume) continue;

        if (i == broken) {
            const Source line("", std::string(claim.span.text()));
            edits.replace({claim.span.source, claim.span.begin, claim.span.begin + tokenise(line)[0].span.end},
                          "refute");
            continue;
        }
        std::vector<std::string> parts;
        for (const Expression* part : module.parts_that_claim(claim))
            parts.push_back("for_its_hypotheses = " + part->span.compact_text());
        if (parts.empty()) edits.remove(claim.span);
        else edits.replace(claim.span, fmt::format("{}", fmt::join(parts, "; ")));
    }
    std::map<const Statement*, const Statement*> overridden;
    for (const std::string& assignment : subject.settings_at(point, 1).assignments) {
        Statement& setting = parse_setting(module, {"--set", assignment});
        const Statement* target = module.top_level[overridden_by(module, setting)];
        overridden[&setting] = overridden.contains(target) ? overridden[target] : target;
        apply_setting(module, setting);
    }
    // What stands for each top-level statement. One that only estimates need may not be traceable, and goes.
    struct Kept {
        bool stays = false;
        std::vector<std::string> settings;
    };
    std::map<const Statement*, Kept> kept;
    const std::vector<Roles> roles = slice(module);
    for (std::size_t i = 0; i < roles.size(); ++i) {
        const Statement* statement = module.top_level[i];
        if (!overridden.contains(statement)) kept[statement].stays = roles[i].is_traced();
        else if (Kept& own = kept[overridden[statement]]; roles[i].is_traced())
            own.settings.push_back(*statement->names[0] + " = " + statement->value->span.compact_text());
    }
    for (const auto& [statement, own] : kept) {
        const std::string settings = fmt::format("{}", fmt::join(own.settings, "; "));
        if (settings.empty() && !own.stays) edits.remove(statement->with_body);
        else if (!own.stays) edits.replace(statement->span, settings);
        else if (!settings.empty()) edits.insert_after(statement->span, "; " + settings);
    }
    return fmt::format("# A counterexample that everypath search found, at {}.\n{}",
                       printable(fmt::format("{}", fmt::join(point, ", "))),
                       tidied(edits.text_of(module.sources()[0])));
}

}  // namespace everypath::verify
