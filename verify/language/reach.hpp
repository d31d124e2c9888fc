// Finds out, without calling them, what the functions behind a value or an expression may do.
#pragma once

#include <set>

#include "language/interpreter.hpp"

namespace everypath::verify {

/// It errs on the side of yes: a name counts with what it means outside, even where a parameter hides that.
template <LanguageScalar S>
class Reach {
public:
    /// One of the functions states a claim other than an estimate.
    bool claims = false;
    bool reads_a_bound = false;

    Reach& add(const Value<S>& value) {
        waiting_.push_back(&value);
        return explore();
    }

    Reach& add(const Expression& expression, Frame<S>* frame) {
        note(expression, frame, false);
        return explore();
    }

private:
    Reach& explore() {
        while (!waiting_.empty()) {
            const Value<S>& value = *waiting_.back();
            waiting_.pop_back();
            const auto* mixture = value.template shared<const Mixture<S>>();
            if (const auto* parts = mixture != nullptr ? &mixture->functions : value.list();
                parts != nullptr && seen_lists_.insert(parts).second)
                for (const Value<S>& part : *parts)
                    if (part.number() == nullptr) waiting_.push_back(&part);
            if (const auto* problem = value.template shared<const Composite<S>>()) waiting_.push_back(&problem->loss);
            if (const auto* closure = std::get_if<Closure<S>>(&value.data)) note(*closure->syntax, closure->outer);
        }
        return *this;
    }

    void note(const FunctionSyntax& function, Frame<S>* frame) {
        if (!seen_functions_.emplace(&function, frame).second) return;
        for (const auto& parameter : function.parameters)
            if (parameter.fallback != nullptr) note(*parameter.fallback, frame, true);
        note(function.body, frame);
    }

    void note(const Block& block, Frame<S>* frame) {
        for (const Statement* statement : block) {
            claims = claims || (statement->kind == Statement::Kind::claim && statement->claim != ClaimKind::estimate);
            note(*statement->value, frame, true);
            for (const Expression* index : statement->indices) note(*index, frame, true);
            note(statement->body, frame);
            note(statement->otherwise, frame);
        }
    }

    void note(const Expression& expression, Frame<S>* frame, bool in_function) {
        any_part(expression, [&](const Expression& part) {
            reads_a_bound =
                reads_a_bound || (in_function && part.kind == Expression::Kind::field && *part.name == "bound");
            if (part.kind == Expression::Kind::function) note(*part.function, frame);
            for (Frame<S>* each = frame; part.kind == Expression::Kind::name && each != nullptr; each = each->outer)
                if (const Value<S>* value = each->local(part.name)) waiting_.push_back(value);
            return false;
        });
    }

    std::vector<const Value<S>*> waiting_;
    std::set<const std::vector<Value<S>>*> seen_lists_;
    std::set<std::pair<const FunctionSyntax*, Frame<S>*>> seen_functions_;
};

}  // namespace everypath::verify
