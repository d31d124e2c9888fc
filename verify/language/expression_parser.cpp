#include "language/expression_parser.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "everypath/numbers/errors.hpp"
#include "language/assigned.hpp"
#include "language/mistakes.hpp"

namespace everypath::verify {

namespace {

constexpr std::array keywords{"and",  "or",  "not",      "for",    "in",   "if",    "elseif",
                              "else", "end", "function", "return", "true", "false", "rounds_to"};
constexpr std::array query_names{"E", "Var", "Pr", "Max", "Min"};

/// The relation that a token spells, and whether it has a dot.
std::optional<std::pair<Relation, bool>> relation_of(const Token& token) {
    if (token.is("rounds_to")) return {{Relation::rounds_to, false}};
    if (token.kind != Token::Kind::symbol) return std::nullopt;
    const bool dotted = token.text.starts_with('.');
    for (int i = 0; i <= static_cast<int>(Relation::rounds_to); ++i)
        if (spelling(static_cast<Relation>(i)) == std::string_view(token.text).substr(dotted ? 1 : 0))
            return {{static_cast<Relation>(i), dotted}};
    return std::nullopt;
}

}  // namespace

bool is_keyword(const Token& token) {
    return std::ranges::any_of(keywords, [&](const char* word) { return token.is(word); });
}

Expression& ExpressionParser::node(Kind kind, const Span& first, std::vector<const Expression*> operands) {
    Expression& made = module_.add_expression(kind, tokens_.since(first));
    made.operands = std::move(operands);
    return made;
}

bool ExpressionParser::take_operator(std::string_view word) {
    const bool found = tokens_.take_if(word);
    if (found) tokens_.skip_line_breaks();
    return found;
}

void ExpressionParser::expect(std::string_view word) {
    if (!tokens_.take_if(word)) refuse_next(word);
}

void ExpressionParser::refuse_next(std::string_view expected) const { throw unexpected_token(tokens_, expected); }

Symbol ExpressionParser::name(std::string_view role) {
    if (tokens_.peek().kind != Token::Kind::name || is_keyword(tokens_.peek())) refuse_next(role);
    return module_.symbol(tokens_.take().text);
}

Symbol ExpressionParser::loop_variable() {
    Symbol variable = name("the loop's variable, as in for k in 1:n");
    if (!tokens_.take_if("=")) expect("in");
    return variable;
}

std::size_t ExpressionParser::bracket_length(std::size_t ahead) const {
    std::size_t length = 0;
    std::size_t depth = 0;
    do {
        const Token& token = tokens_.peek(ahead + length++);
        if (token.is("(") || token.is("[")) ++depth;
        if (token.is(")") || token.is("]")) --depth;
    } while (depth > 0);
    return length;
}

std::vector<FunctionSyntax::Parameter> ExpressionParser::parameters() {
    std::vector<FunctionSyntax::Parameter> result;
    expect("(");
    while (!tokens_.take_if(")")) {
        Symbol parameter = name("a parameter's name");
        if (std::ranges::contains(result, parameter, &FunctionSyntax::Parameter::name))
            throw InputError(tokens_.previous().span,
                             fmt::format("there are two parameters named {}; rename one", *parameter));
        result.push_back({parameter, tokens_.take_if("=") ? expression() : nullptr});
        if (!tokens_.peek().is(")")) expect(",");
    }
    return result;
}

const Expression* ExpressionParser::function_value(FunctionSyntax& function, const Span& span,
                                                   const Expression* result) {
    if (result != nullptr) {
        function.body = {&module_.add_statement(Statement::Kind::give_back, result->span)};
        function.body[0]->value = result;
    }
    Expression& value = node(Kind::function, span);
    value.function = &function;
    return &value;
}

const Expression* ExpressionParser::expression() {
    const TokenStream::Nested nested(tokens_);
    const bool bracketed =
        tokens_.peek().is("(") && (tokens_.peek(1).is(")") || tokens_.peek(2).is(")") || tokens_.peek(2).is(","));
    const std::size_t head = bracketed ? bracket_length(0) : 1;
    return tokens_.peek(head).is("->") ? lambda() : logical(Kind::logical_or);
}

const Expression* ExpressionParser::lambda() {
    const Span first = tokens_.peek().span;
    FunctionSyntax& function = module_.add_function();
    function.name = "this function";
    if (tokens_.peek().is("(")) function.parameters = parameters();
    else function.parameters = {{name("a parameter's name"), nullptr}};
    take_operator("->");
    const Assigned outside_index(index_depth_, std::size_t{0});
    return function_value(function, first, expression());
}

const Expression* ExpressionParser::logical(Kind kind) {
    const auto operand = [&] { return kind == Kind::logical_or ? logical(Kind::logical_and) : negation(); };
    const Span first = tokens_.peek().span;
    std::vector operands{operand()};
    while (take_operator(kind == Kind::logical_or ? "or" : "and")) operands.push_back(operand());
    return operands.size() == 1 ? operands[0] : &node(kind, first, std::move(operands));
}

const Expression* ExpressionParser::negation() {
    const Span first = tokens_.peek().span;
    if (!take_operator("not")) return comparison();
    const TokenStream::Nested nested(tokens_);
    return &node(Kind::logical_not, first, {negation()});
}

const Expression* ExpressionParser::comparison() {
    const Span first = tokens_.peek().span;
    std::vector operands{range()};
    std::vector<Relation> relations;
    bool entrywise = false;
    while (const auto relation = relation_of(tokens_.peek())) {
        if (!relations.empty() && relation->second != entrywise)
            throw InputError(tokens_.peek().span, "give every comparison in a chain a dot, or none");
        tokens_.take();
        tokens_.skip_line_breaks();
        entrywise = relation->second;
        relations.push_back(relation->first);
        operands.push_back(relation->first == Relation::rounds_to ? printed_numbers() : range());
        if (relation->first == Relation::rounds_to) refuse_after_printed_number(tokens_);
    }
    if (relations.empty()) return operands[0];
    Expression& chain = node(Kind::comparison, first, std::move(operands));
    chain.relations = std::move(relations);
    chain.entrywise = entrywise;
    return &chain;
}

const Expression* ExpressionParser::printed_numbers() {
    const TokenStream::Nested nested(tokens_);
    const Span first = tokens_.peek().span;
    if (tokens_.take_if("[")) {
        std::vector<const Expression*> entries;
        while (!tokens_.take_if("]")) {
            entries.push_back(printed_numbers());
            refuse_after_printed_number(tokens_);
            if (!tokens_.peek().is("]")) expect(",");
        }
        return &node(Kind::list, first, std::move(entries));
    }
    const bool negative = tokens_.take_if("-");
    if (!negative) tokens_.take_if("+");
    if (tokens_.peek().kind != Token::Kind::number) throw not_printed_digits(tokens_.peek().span);
    Expression& literal = number();
    if (negative) {
        literal.printed.digits.digits = -literal.printed.digits.digits;
        literal.value = -literal.value;
    }
    literal.printed.negative = negative;
    literal.printed.truncated = tokens_.take_if("...");
    literal.span = tokens_.since(first);
    return &literal;
}

const Expression* ExpressionParser::range() {
    const Span first = tokens_.peek().span;
    std::vector operands{arithmetic(false)};
    while (operands.size() < 3 && tokens_.peek().is(":")) {
        refuse_block_colon(tokens_);
        tokens_.take();
        tokens_.skip_line_breaks();
        operands.push_back(arithmetic(false));
    }
    return operands.size() == 1 ? operands[0] : &node(Kind::range, first, std::move(operands));
}

const Expression* ExpressionParser::arithmetic(bool products) {
    const auto operand = [&] { return products ? signed_power() : arithmetic(true); };
    const Span first = tokens_.peek().span;
    const Expression* left = operand();
    while (true) {
        const Token& sign = tokens_.peek();
        std::optional<Operator> operation;
        if (products && (sign.is("*") || sign.is(".*"))) operation = Operator::multiply;
        if (products && (sign.is("/") || sign.is("./"))) operation = Operator::divide;
        if (!products && (sign.is("+") || sign.is("-"))) operation = sign.is("+") ? Operator::add : Operator::subtract;
        if (!operation) return left;
        if (!products && in_list_ && sign.after_space && !tokens_.peek(1).after_space)
            throw InputError(
                sign.span,
                fmt::format("this could be one entry or two; put a comma before {0}, or a space after {0}", sign.text));
        take_operator(sign.text);
        Expression& combined = node(Kind::arithmetic, first, {left, operand()});
        combined.arithmetic = *operation;
        combined.entrywise = sign.text.starts_with('.');
        left = &combined;
    }
}

const Expression* ExpressionParser::signed_power() {
    const TokenStream::Nested nested(tokens_);
    const Span first = tokens_.peek().span;
    if (take_operator("-")) return &node(Kind::negate, first, {signed_power()});
    if (take_operator("+")) return signed_power();
    const Expression* base = postfix();
    const bool entrywise = take_operator(".^");
    if (!entrywise && !take_operator("^")) return base;
    Expression& power = node(Kind::arithmetic, first, {base, signed_power()});
    power.arithmetic = Operator::power;
    power.entrywise = entrywise;
    return &power;
}

const Expression* ExpressionParser::postfix() {
    const Expression* value = primary();
    while (true) {
        if (value->kind == Kind::number || (in_list_ && tokens_.peek().after_space)) return value;
        // Julia's f.(x) means what f(x) does here.
        if (tokens_.peek().is(".") && tokens_.peek(1).is("(")) tokens_.take();
        if (tokens_.peek().is("(")) {
            value = call(value);
        } else if (tokens_.peek().is("[")) {
            value = index(value);
        } else if (tokens_.take_if(".")) {
            Symbol field = name("a field's name");
            Expression& access = node(Kind::field, value->span, {value});
            access.name = field;
            value = &access;
        } else {
            return value;
        }
    }
}

const Expression* ExpressionParser::primary() {
    const Token& token = tokens_.peek();
    if (token.kind == Token::Kind::number) return &number();
    if (token.is("[")) return list();
    if (tokens_.take_if("(")) {
        const Assigned bracketed(in_list_, false);
        const Expression* inner = expression();
        if (tokens_.peek().is("for")) inner = &comprehension(inner, false);
        expect(")");
        // The copy's span takes in the brackets, so that quoted text stays balanced.
        Expression& grouped = node(inner->kind, token.span);
        const std::uint32_t id = grouped.id;
        grouped = *inner;
        grouped.id = id;
        grouped.span = tokens_.since(token.span);
        return &grouped;
    }
    if (tokens_.take_if("true") || tokens_.take_if("false")) {
        Expression& boolean = node(Kind::boolean, token.span);
        boolean.value = token.is("true") ? 1 : 0;
        return &boolean;
    }
    if (index_depth_ > 0 && tokens_.take_if("end")) return &node(Kind::last_index, token.span);
    for (std::size_t i = 0; i < query_names.size(); ++i)
        if (token.is(query_names[i]) && tokens_.peek(1).is("[")) return query(static_cast<Query>(i));
    Symbol symbol = name("a value");
    Expression& reference = node(Kind::name, token.span);
    reference.name = symbol;
    return &reference;
}

Expression& ExpressionParser::number() {
    const Token& token = tokens_.take();
    Expression& literal = node(Kind::number, token.span);
    try {
        literal.printed.digits = read_decimal(token.text);
    } catch (const Error& error) {
        throw InputError(token.span, error.what());
    }
    literal.value = literal.printed.digits.value();
    return literal;
}

const Expression* ExpressionParser::list() {
    refuse_commas_within_numbers(tokens_);
    const Span first = tokens_.take().span;
    const Assigned listing(in_list_, true);
    std::vector<const Expression*> entries;
    while (!tokens_.take_if("]")) {
        entries.push_back(expression());
        if (entries.size() == 1 && tokens_.peek().is("for")) {
            Expression& built = comprehension(entries[0], true);
            expect("]");
            built.span = tokens_.since(first);
            return &built;
        }
        if (!tokens_.peek().is("]")) expect(",");
    }
    return &node(Kind::list, first, std::move(entries));
}

/// After a comma the next variable makes a row for each value of this one, if `rows` is set; after `for` they are
/// joined.
Expression& ExpressionParser::comprehension(const Expression* entry, bool rows) {
    const TokenStream::Nested nested(tokens_);
    tokens_.take();
    Symbol variable = loop_variable();
    std::vector operands{entry, expression()};
    if (tokens_.take_if("if")) operands.push_back(expression());
    const bool after_comma = tokens_.peek().is(",") && tokens_.peek(2).is("in");
    const bool continues = after_comma || tokens_.peek().is("for");
    if (continues) operands[0] = &comprehension(entry, rows);
    Expression& built = node(Kind::comprehension, entry->span, std::move(operands));
    built.name = variable;
    built.entrywise = continues && !(after_comma && rows);
    return built;
}

const Expression* ExpressionParser::query(Query query) {
    const Span first = tokens_.take().span;
    tokens_.take();
    const Assigned bracketed(in_list_, false);
    std::vector operands{expression()};
    bool given_past = false;
    Symbol loop = nullptr;
    if (tokens_.take_if("|")) {
        given_past = tokens_.peek().is("past") && (tokens_.peek(1).is("]") || tokens_.peek(1).is("("));
        if (!given_past) {
            operands.push_back(expression());
        } else if (tokens_.take(); tokens_.take_if("(")) {
            loop = name("a loop's variable");
            expect(")");
        }
    }
    expect("]");
    Expression& made = node(Kind::query, first, std::move(operands));
    made.query = query;
    made.given_past = given_past;
    made.name = loop;
    return &made;
}

const Expression* ExpressionParser::call(const Expression* function) {
    refuse_commas_within_numbers(tokens_);
    tokens_.take();
    const Assigned bracketed(in_list_, false);
    std::vector operands{function};
    std::vector<Symbol> labels;
    while (!tokens_.take_if(")")) {
        labels.push_back(
            tokens_.peek(1).is("=") && tokens_.peek().kind == Token::Kind::name ? name("an argument's name") : nullptr);
        if (labels.back() != nullptr) tokens_.take();
        operands.push_back(expression());
        if (tokens_.peek().is("for")) operands.back() = &comprehension(operands.back(), false);
        if (!tokens_.peek().is(")")) expect(",");
    }
    Expression& made = node(Kind::call, function->span, std::move(operands));
    made.labels = std::move(labels);
    return &made;
}

const Expression* ExpressionParser::index(const Expression* list) {
    tokens_.take();
    const Assigned bracketed(in_list_, false);
    const Assigned inside(index_depth_, index_depth_ + 1);
    std::vector operands{list};
    do {
        const Span first = tokens_.peek().span;
        const bool whole = tokens_.peek().is(":") && (tokens_.peek(1).is(",") || tokens_.peek(1).is("]"));
        if (whole) tokens_.take();
        operands.push_back(whole ? &node(Kind::all_indices, first) : expression());
    } while (tokens_.take_if(","));
    expect("]");
    return &node(Kind::index, list->span, std::move(operands));
}

}  // namespace everypath::verify
