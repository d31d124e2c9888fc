#include "language/slices.hpp"

#include <algorithm>
#include <set>

namespace everypath::verify {

namespace {

using Names = std::set<Symbol>;

/// What a statement does, with all that is inside it.
struct Uses {
    Names reads, writes;
    /// Read inside its functions, and so whenever they are called.
    Names late_reads;
    /// Of its functions.
    bool defers_proof = false, defers_estimate = false, defers_bound = false;
    bool proves = false, estimates = false, reads_bound = false, needs_trace = false;
    /// It defines a function that needs a trace.
    bool defers_trace = false;
};

class Scanner {
public:
    explicit Scanner(bool estimates_read_only_bounds) : estimates_read_only_bounds_(estimates_read_only_bounds) {}

    Uses scan(const Statement& statement) {
        visit(statement, {}, false);
        return std::move(uses_);
    }

private:
    void visit(const Statement& statement, const Names& bound, bool in_function) {
        const bool is_claim = statement.kind == Statement::Kind::claim;
        if (is_claim && statement.claim == ClaimKind::estimate)
            (in_function ? uses_.defers_estimate : uses_.estimates) = true;
        else if (is_claim) (in_function ? uses_.defers_proof : uses_.proves) = true;
        for (const Expression* index : statement.indices) visit(*index, bound, in_function, is_claim);
        const bool is_left_to_samples =
            estimates_read_only_bounds_ && is_claim && statement.claim == ClaimKind::estimate;
        for (const Expression* part :
             is_left_to_samples ? bounds_named_in(*statement.value) : std::vector<const Expression*>{statement.value})
            visit(*part, bound, in_function, is_claim);
        Names inner = bound;
        for (Symbol name : statement.names) {
            if (statement.kind == Statement::Kind::loop) loop_variables_.insert(*inner.insert(name).first);
            else if (!in_function) uses_.writes.insert(name);
            if (statement.update || !statement.indices.empty()) read(name, bound, in_function);
        }
        visit(statement.body, inner, in_function);
        visit(statement.otherwise, inner, in_function);
    }

    void visit(const Block& block, Names bound, bool in_function) {
        for (const Statement* statement : block) {
            visit(*statement, bound, in_function);
            if (in_function && statement->kind != Statement::Kind::loop)
                bound.insert(statement->names.begin(), statement->names.end());
        }
    }

    void visit(const Expression& root, const Names& bound, bool in_function, bool in_claim) {
        for (std::vector pending{&root}; !pending.empty();) {
            const Expression& expression = *pending.back();
            pending.pop_back();
            const bool is_name = expression.kind == Expression::Kind::name;
            if (is_name) read(expression.name, bound, in_function);
            const bool is_exact_only =
                expression.kind == Expression::Kind::query ||
                (is_name && (*expression.name == "replay" || expression.name->starts_with("eigm")));
            if (is_exact_only && !in_claim) (in_function ? uses_.defers_trace : uses_.needs_trace) = true;
            if (expression.kind == Expression::Kind::field && *expression.name == "bound")
                (in_function ? uses_.defers_bound : uses_.reads_bound) = true;
            if (expression.kind == Expression::Kind::function) visit(*expression.function, bound);
            if (expression.kind != Expression::Kind::comprehension) {
                pending.insert(pending.end(), expression.operands.begin(), expression.operands.end());
                continue;
            }
            Names inner = bound;
            inner.insert(expression.name);
            for (std::size_t i = 0; i < expression.operands.size(); ++i)
                visit(*expression.operands[i], i == 1 ? bound : inner, in_function, in_claim);
        }
    }

    void visit(const FunctionSyntax& function, Names bound) {
        // A function may be called after a loop has ended, and then reads the outer variable of that name.
        for (Symbol name : loop_variables_) bound.erase(name);
        for (const auto& parameter : function.parameters) {
            if (parameter.fallback != nullptr) visit(*parameter.fallback, bound, true, false);
            bound.insert(parameter.name);
        }
        visit(function.body, std::move(bound), true);
    }

    void read(Symbol name, const Names& bound, bool in_function) {
        if (!bound.contains(name)) (in_function ? uses_.late_reads : uses_.reads).insert(name);
    }

    bool estimates_read_only_bounds_;
    Uses uses_;
    Names loop_variables_;
};

bool meets(const Names& a, const Names& b) {
    return std::ranges::any_of(a, [&](Symbol name) { return b.contains(name); });
}

/// Adds to `chosen` every statement whose result a chosen one may read.
std::vector<bool> with_inputs(const Module& module, const std::vector<Uses>& uses, std::vector<bool> chosen) {
    for (std::vector<bool> before; before != chosen;) {
        before = chosen;
        Names late;
        for (std::size_t i = 0; i < uses.size(); ++i)
            if (chosen[i]) late.insert(uses[i].late_reads.begin(), uses[i].late_reads.end());
        Names live;
        for (std::size_t i = uses.size(); i-- > 0;) {
            if (!chosen[i] && !meets(uses[i].writes, live) && !meets(uses[i].writes, late)) continue;
            chosen[i] = true;
            const Statement::Kind kind = module.top_level[i]->kind;
            if (kind == Statement::Kind::assign || kind == Statement::Kind::unpack)
                std::erase_if(live, [&](Symbol name) { return uses[i].writes.contains(name); });
            live.insert(uses[i].reads.begin(), uses[i].reads.end());
        }
    }
    return chosen;
}

/// The statements that define a function of some kind, and those that may call one: by its name, or `through_values`
/// that hold it.
std::vector<bool> callers(const std::vector<Uses>& uses, bool Uses::* has_it, bool through_values) {
    std::vector<bool> chosen(uses.size());
    Names carriers;
    for (std::size_t known = SIZE_MAX; known != carriers.size();) {
        known = carriers.size();
        for (std::size_t i = 0; i < uses.size(); ++i) {
            chosen[i] = uses[i].*has_it || meets(uses[i].reads, carriers) || meets(uses[i].late_reads, carriers);
            if (chosen[i] && (through_values || uses[i].reads.empty()))
                carriers.insert(uses[i].writes.begin(), uses[i].writes.end());
        }
    }
    return chosen;
}

}  // namespace

bool has_estimates(const Module& module) {
    return std::ranges::any_of(module.statements(), [](const Statement& statement) {
        return statement.kind == Statement::Kind::claim && statement.claim == ClaimKind::estimate;
    });
}

std::vector<Roles> slice(const Module& module) {
    std::vector<Roles> roles(module.top_level.size());
    if (!has_estimates(module)) return roles;
    std::vector<Uses> uses;
    std::vector<Uses> traced_uses;
    const bool has_inner_claims = module.functions_bring_claims();
    for (const Statement* statement : module.top_level) {
        uses.push_back(Scanner(false).scan(*statement));
        traced_uses.push_back(Scanner(!has_inner_claims).scan(*statement));
    }

    std::vector<bool> sampled = callers(uses, &Uses::defers_estimate, true);
    std::vector<bool> proofs = callers(uses, &Uses::defers_proof, true);
    for (std::size_t i = 0; i < uses.size(); ++i) {
        sampled[i] = sampled[i] || uses[i].estimates;
        proofs[i] = proofs[i] || uses[i].proves;
    }
    sampled = with_inputs(module, uses, sampled);
    const std::vector<bool> calls_trace = callers(uses, &Uses::defers_trace, false);
    const std::vector<bool> calls_bound = callers(uses, &Uses::defers_bound, true);
    std::vector<bool> constants(uses.size());
    std::vector<bool> bounds(uses.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
        constants[i] = sampled[i] && !uses[i].estimates && (uses[i].needs_trace || calls_trace[i]);
        bounds[i] = sampled[i] && (uses[i].reads_bound || calls_bound[i]);
    }

    for (std::size_t i = 0; i < uses.size(); ++i) proofs[i] = proofs[i] || constants[i];
    proofs = with_inputs(module, traced_uses, proofs);
    bounds = with_inputs(module, traced_uses, bounds);
    for (std::size_t i = 0; i < uses.size(); ++i)
        roles[i] = {proofs[i], sampled[i], constants[i], bounds[i], {uses[i].writes.begin(), uses[i].writes.end()}};
    return roles;
}

}  // namespace everypath::verify
