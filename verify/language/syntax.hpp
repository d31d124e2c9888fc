// The syntax tree of a case.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <unordered_set>
#include <vector>

#include "everypath/numbers/decimal.hpp"
#include "language/source.hpp"

namespace everypath::verify {

/// A name, stored once for each module, so that names compare by address.
using Symbol = const std::string*;

enum class Operator : std::uint8_t { add, subtract, multiply, divide, power };
enum class Relation : std::uint8_t { less, less_equal, greater, greater_equal, equal, unequal, rounds_to };
enum class Query : std::uint8_t { expectation, variance, probability, maximum, minimum };
enum class ClaimKind : std::uint8_t { check, refute, assume, estimate, show };

std::string_view spelling(Relation relation);
std::string_view spelling(ClaimKind kind);

/// A number as it is printed, on the right of ≈.
struct PrintedNumber {
    Decimal digits;
    bool negative = false;
    /// It ends in "...".
    bool truncated = false;
};

struct Expression;
struct Statement;
using Block = std::vector<Statement*>;

struct FunctionSyntax {
    struct Parameter {
        Symbol name;
        const Expression* fallback;
    };
    std::string name;
    std::vector<Parameter> parameters;
    Block body;
};

struct Expression {
    enum class Kind : std::uint8_t {
        number,
        boolean,
        name,
        list,
        negate,
        arithmetic,
        range,
        logical_not,
        logical_and,
        logical_or,
        function,
        /// The operands are joined by `relations`.
        comparison,
        /// The first operand is the function or the list; `labels` name the arguments.
        call,
        index,
        /// `end` and `:` as an index.
        last_index,
        all_indices,
        field,
        /// The operands are the entry, the list that `name` runs over, and perhaps a filter.
        comprehension,
        /// The operands are the value and perhaps an event.
        query,
    };

    Kind kind = Kind::number;
    /// Its index in the module.
    std::uint32_t id = 0;
    Span span;
    std::vector<const Expression*> operands;
    /// The name, field, or loop variable; for `past(k)`, k.
    Symbol name = nullptr;
    std::vector<Symbol> labels;
    std::vector<Relation> relations;
    Rational value;
    PrintedNumber printed;
    Operator arithmetic = Operator::add;
    Query query = Query::expectation;
    /// An operator with a dot, or a comprehension whose entries are lists to join.
    bool entrywise = false;
    bool given_past = false;
    const FunctionSyntax* function = nullptr;
};

struct Statement {
    enum class Kind : std::uint8_t { assign, unpack, loop, branch, give_back, claim, call };

    Kind kind = Kind::assign;
    /// `span` is only the first line of a loop or an `if`.
    Span span, with_body;
    /// The variable, the variables to unpack into, or the loop's variable.
    std::vector<Symbol> names;
    /// The indices of the entry assigned to.
    std::vector<const Expression*> indices;
    /// Those of them that follow a `[`.
    std::vector<const Expression*> first_in_brackets;
    /// The right side, the loop's list, the condition, or what is returned or claimed.
    const Expression* value = nullptr;
    std::optional<Operator> update;
    Block body;
    Block otherwise;
    ClaimKind claim = ClaimKind::check;
    std::string label;
    /// Set for a claim that is not to be judged: the parts of it that must still be evaluated.
    std::optional<std::vector<const Expression*>> left_out_but;
};

/// Functions are not entered.
bool any_part(const Expression& expression, const std::function<bool(const Expression&)>& test);

/// The expression's parts of the form `X.bound`, and the comprehensions that hold one. Functions are not entered.
std::vector<const Expression*> bounds_named_in(const Expression& expression);

/// Whether a statement in the block, however deep, assigns to the name. Functions are not entered.
bool assigns(const Block& block, Symbol name);

/// A case with the files that it includes. It owns all that the tree points to.
class Module {
public:
    Module() = default;
    Module(const Module&) = delete;
    Module& operator=(const Module&) = delete;

    const Source& add_source(Source source) { return sources_.emplace_back(std::move(source)); }
    Expression& add_expression(Expression::Kind kind, const Span& span);
    Statement& add_statement(Statement::Kind kind, const Span& span);
    FunctionSyntax& add_function() { return functions_.emplace_back(); }
    Symbol symbol(const std::string& name) { return &*symbols_.insert(name).first; }

    const Expression& expression(std::uint32_t id) const { return expressions_[id]; }
    /// In the order of reading.
    const std::deque<Statement>& statements() const { return statements_; }
    void leave_out(std::size_t claim) { statements_[claim].left_out_but = parts_that_claim(statements_[claim]); }
    const std::deque<Source>& sources() const { return sources_; }
    const std::deque<Expression>& expressions() const { return expressions_; }
    std::size_t bytes() const;
    /// Of all its text.
    std::uint64_t fingerprint() const;

    /// The parts of a claim that bring other claims with them: a bound has its hypotheses, and a function may state
    /// some.
    std::vector<const Expression*> parts_that_claim(const Statement& claim) const;
    /// Whether any states a claim or reads a bound.
    bool functions_bring_claims() const;
    /// Whether it is made of numbers, `pi`, `sqrt`, `exp` and `log` alone, and so the same whatever the case computes.
    bool is_literal(const Expression& expression) const;

    Block top_level;
    /// Each `include` with the text that it read.
    std::vector<std::pair<Span, const Source*>> includes;

private:
    std::deque<Source> sources_;
    std::deque<Expression> expressions_;
    std::deque<Statement> statements_;
    std::deque<FunctionSyntax> functions_;
    std::unordered_set<std::string> symbols_;
};

}  // namespace everypath::verify
