#include "language/syntax.hpp"

#include "everypath/numbers/hash.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace everypath::verify {

std::string_view spelling(Relation relation) {
    return std::array{"<", "<=", ">", ">=", "==", "!=", "≈"}[static_cast<std::size_t>(relation)];
}

std::string_view spelling(ClaimKind kind) {
    return std::array{"check", "refute", "assume", "estimate", "show"}[std::to_underlying(kind)];
}

bool any_part(const Expression& expression, const std::function<bool(const Expression&)>& test) {
    for (std::vector pending{&expression}; !pending.empty();) {
        const Expression& part = *pending.back();
        pending.pop_back();
        if (test(part)) return true;
        pending.insert(pending.end(), part.operands.begin(), part.operands.end());
    }
    return false;
}

namespace {

bool names_field(const Expression& expression, std::string_view field) {
    return any_part(expression, [&](const Expression& part) {
        return part.kind == Expression::Kind::field && *part.name == field;
    });
}

bool brings_claims(const Block& block) {
    return std::ranges::any_of(block, [](const Statement* statement) {
        return statement->kind == Statement::Kind::claim || names_field(*statement->value, "bound") ||
               brings_claims(statement->body) || brings_claims(statement->otherwise);
    });
}

}  // namespace

bool assigns(const Block& block, Symbol name) {
    return std::ranges::any_of(block, [&](const Statement* statement) {
        if (std::ranges::contains(statement->names, name)) return statement->kind != Statement::Kind::loop;
        return assigns(statement->body, name) || assigns(statement->otherwise, name);
    });
}

std::vector<const Expression*> bounds_named_in(const Expression& expression) {
    std::vector<const Expression*> bounds;
    for (std::vector pending{&expression}; !pending.empty();) {
        const Expression& part = *pending.back();
        pending.pop_back();
        const bool loops = part.kind == Expression::Kind::comprehension;
        if (loops ? names_field(part, "bound") : part.kind == Expression::Kind::field && *part.name == "bound")
            bounds.push_back(&part);
        else if (!loops) pending.insert(pending.end(), part.operands.begin(), part.operands.end());
    }
    return bounds;
}

bool Module::functions_bring_claims() const {
    return std::ranges::any_of(functions_, brings_claims, &FunctionSyntax::body);
}

std::vector<const Expression*> Module::parts_that_claim(const Statement& claim) const {
    using Kind = Expression::Kind;
    if (claim.claim == ClaimKind::estimate) return bounds_named_in(*claim.value);
    // It may read the bound only where there is one.
    if (names_field(*claim.value, "finished") && names_field(*claim.value, "bound")) return {claim.value};
    if (!functions_bring_claims()) return bounds_named_in(*claim.value);
    std::vector<const Expression*> parts;
    for (std::vector pending{claim.value}; !pending.empty();) {
        const Expression& part = *pending.back();
        pending.pop_back();
        // A replay's list fits only the case's own values.
        if (part.kind == Kind::call && part.operands[0]->kind == Kind::name && *part.operands[0]->name == "replay")
            continue;
        if (part.kind == Kind::call || part.kind == Kind::comprehension || part.kind == Kind::field ||
            part.kind == Kind::index)
            parts.push_back(&part);
        else pending.insert(pending.end(), part.operands.rbegin(), part.operands.rend());
    }
    return parts;
}

bool Module::is_literal(const Expression& expression) const {
    using Kind = Expression::Kind;
    constexpr std::array kinds{Kind::number,     Kind::name,  Kind::list, Kind::negate,
                               Kind::arithmetic, Kind::range, Kind::call};
    constexpr std::array names{"pi", "sqrt", "exp", "log"};
    for (std::vector pending{&expression}; !pending.empty();) {
        const Expression& part = *pending.back();
        pending.pop_back();
        const auto assigns = [&](const Statement& statement) {
            return std::ranges::contains(statement.names, part.name);
        };
        if (!std::ranges::contains(kinds, part.kind)) return false;
        if (part.kind == Kind::name &&
            (!std::ranges::contains(names, *part.name) || std::ranges::any_of(statements_, assigns)))
            return false;
        pending.insert(pending.end(), part.operands.begin(), part.operands.end());
    }
    return true;
}

Expression& Module::add_expression(Expression::Kind kind, const Span& span) {
    if (expressions_.size() == 2'000'000)
        throw InputError(span, "the case passes the size limit of two million terms; split it");
    Expression& added = expressions_.emplace_back();
    added.kind = kind;
    added.id = static_cast<std::uint32_t>(expressions_.size() - 1);
    added.span = span;
    return added;
}

Statement& Module::add_statement(Statement::Kind kind, const Span& span) {
    Statement& added = statements_.emplace_back();
    added.kind = kind;
    added.span = span;
    return added;
}

std::uint64_t Module::fingerprint() const {
    std::uint64_t hash = 0;
    for (const Source& source : sources_) hash = mix_hash(hash, std::hash<std::string>()(source.text()));
    return hash;
}

std::size_t Module::bytes() const {
    std::size_t total = 0;
    for (const Source& source : sources_) total += source.text().size() + source.name().size() + 1024;
    return total;
}

}  // namespace everypath::verify
