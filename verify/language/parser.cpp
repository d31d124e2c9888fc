#include "language/parser.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "language/assigned.hpp"
#include "language/expression_parser.hpp"
#include "language/mistakes.hpp"

namespace everypath::verify {

namespace {

namespace fs = std::filesystem;
using Kind = Statement::Kind;

constexpr std::size_t max_include_depth = 32;

std::optional<Operator> update_of(const Token& token) {
    constexpr std::array signs{"+=", "-=", "*=", "/="};
    for (std::size_t i = 0; i < signs.size(); ++i)
        if (token.is(signs[i])) return static_cast<Operator>(i);
    return std::nullopt;
}

bool assigns(const Token& token) { return token.is("=") || update_of(token); }

/// A line that starts with a sign reads as a statement of its own, though it was meant to continue the one above.
bool starts_with_sign(const Statement& statement) {
    const Source line("", std::string(statement.span.text()));
    const Token first = tokenise(line).front();
    return first.is("+") || first.is("-");
}

/// As in Julia, a function's last expression is its result.
void return_last_value(Block& block) {
    if (block.empty()) return;
    Statement& last = *block.back();
    if (last.kind == Kind::call && (block.size() == 1 || !starts_with_sign(last))) last.kind = Kind::give_back;
    if (last.kind != Kind::branch) return;
    return_last_value(last.body);
    return_last_value(last.otherwise);
}

void refuse_dropped_values(const Module& module) {
    for (const Statement& statement : module.statements()) {
        if (statement.kind != Kind::call || statement.value->kind == Expression::Kind::call) continue;
        if (starts_with_sign(statement))
            throw InputError(statement.span,
                             "this line starts a new statement; to continue the line above, move the sign to its end");
        throw InputError(statement.span, "this value is not used; put check or show before it, or assign it");
    }
}

class StatementParser {
public:
    /// `including` lists the files that are being read, this one last.
    StatementParser(Module& module, const Source& source, std::vector<fs::path> including)
        : module_(module),
          source_(source),
          tokens_(source),
          expressions_(module, tokens_),
          including_(std::move(including)) {}

    Block file() {
        Block statements = block();
        if (tokens_.peek().kind != Token::Kind::end_of_file)
            throw InputError(tokens_.peek().span,
                             fmt::format("this {} belongs to no block; remove it", tokens_.peek().text));
        return statements;
    }

private:
    bool at_block_end() const {
        const Token& token = tokens_.peek();
        return token.kind == Token::Kind::end_of_file || token.is("end") || token.is("else") || token.is("elseif");
    }
    bool at_separator() const { return tokens_.peek().kind == Token::Kind::line_break || tokens_.peek().is(";"); }

    Block block() {
        const TokenStream::Nested nested(tokens_);
        Block statements;
        while (true) {
            while (at_separator()) tokens_.take();
            if (at_block_end()) return statements;
            if (tokens_.peek().is("include") && tokens_.peek(1).kind == Token::Kind::string) include(statements);
            else statements.push_back(&statement());
            if (!at_separator() && !at_block_end()) expressions_.refuse_next("the end of the line");
        }
    }

    void close(const Token& opener) {
        if (!tokens_.take_if("end"))
            throw InputError(opener.span,
                             fmt::format("this {} has no end; close it with a line that says end", opener.text));
    }

    /// How many tokens the name here spans with the brackets that follow it.
    std::size_t target_length(bool allow_space) const {
        std::size_t length = 1;
        while ((tokens_.peek(length).is("(") || tokens_.peek(length).is("[")) &&
               (allow_space || !tokens_.peek(length).after_space))
            length += expressions_.bracket_length(length);
        return length;
    }

    Statement& statement() {
        const Token& first = tokens_.peek();
        if (first.is("for")) return loop();
        if (first.is("if")) return branch(first);
        if (first.is("function")) return long_function();
        if (first.is("return")) return give_back();
        if (first.kind != Token::Kind::name || is_keyword(first)) return bare_expression();

        // A claim's keyword is free for use as a name.
        for (int kind = 0; kind <= static_cast<int>(ClaimKind::show); ++kind)
            if (first.is(spelling(static_cast<ClaimKind>(kind))) && !assigns(tokens_.peek(target_length(false))) &&
                !tokens_.peek(1).is(","))
                return claim(static_cast<ClaimKind>(kind));
        if (tokens_.peek(1).is(",")) return unpack();
        if (assigns(tokens_.peek(target_length(true))))
            return tokens_.peek(1).is("(") ? short_function() : assignment();
        refuse_foreign_statement();
        return bare_expression();
    }

    void refuse_foreign_statement() const {
        static const std::map<std::string, std::string> advice{
            {"while", "there is no while, since every run has a fixed length; write for k in 1:n, with an if inside"},
            {"break", "there is no break; put the rest of the pass inside an if, or return from a function"},
            {"continue", "there is no continue; put the rest of the pass inside an if"},
            {"elif", "write elseif"},
            {"def", "write function"},
            {"assert", "write check"},
            {"include", "write include \"file.case\""}};
        const Token& first = tokens_.peek();
        if (const auto found = advice.find(first.text); found != advice.end())
            throw InputError(first.span, found->second);
        const Token::Kind next = tokens_.peek(1).kind;
        if (next != Token::Kind::name && next != Token::Kind::number && next != Token::Kind::string) return;
        const std::string close = suggestion(
            first.text, {"check", "refute", "assume", "estimate", "show", "function", "return", "include", "for"});
        if (!close.empty() && !is_keyword(tokens_.peek(1)))
            throw InputError(first.span, "no statement starts with " + first.text + close);
    }

    Statement& finish(Statement& statement, const Expression* value) {
        statement.value = value;
        statement.with_body = statement.span = tokens_.since(statement.span);
        return statement;
    }

    const Expression* right_side() {
        tokens_.take();
        tokens_.skip_line_breaks();
        return expressions_.expression();
    }

    Statement& bare_expression() {
        Statement& made = module_.add_statement(Kind::call, tokens_.peek().span);
        return finish(made, expressions_.expression());
    }

    Statement& claim(ClaimKind kind) {
        Statement& made = module_.add_statement(Kind::claim, tokens_.take().span);
        made.claim = kind;
        if (tokens_.peek().kind == Token::Kind::string) made.label = tokens_.take().text;
        return finish(made, expressions_.expression());
    }

    Statement& assignment() {
        Statement& made = module_.add_statement(Kind::assign, tokens_.peek().span);
        const Expression* target = expressions_.expression();
        for (; target->kind == Expression::Kind::index; target = target->operands[0]) {
            made.indices.insert(made.indices.begin(), target->operands.begin() + 1, target->operands.end());
            made.first_in_brackets.push_back(target->operands[1]);
        }
        if (target->kind != Expression::Kind::name)
            throw InputError(tokens_.peek().span,
                             "only a name or an entry of a list can be assigned; write == to compare");
        made.names = {target->name};
        made.update = update_of(tokens_.peek());
        return finish(made, right_side());
    }

    Statement& unpack() {
        Statement& made = module_.add_statement(Kind::unpack, tokens_.peek().span);
        do made.names.push_back(expressions_.name("a name"));
        while (tokens_.take_if(","));
        if (!tokens_.peek().is("=")) expressions_.refuse_next("=");
        return finish(made, one_or_list(right_side()));
    }

    /// `a, b` stands for `[a, b]` in a return and on the right of an unpacking.
    const Expression* one_or_list(const Expression* first) {
        if (!tokens_.peek().is(",") || (first->kind == Expression::Kind::number && !tokens_.peek(1).after_space))
            return first;
        std::vector entries{first};
        while (tokens_.peek().is(",")) entries.push_back(right_side());
        Expression& list = module_.add_expression(Expression::Kind::list, tokens_.since(first->span));
        list.operands = std::move(entries);
        return &list;
    }

    FunctionSyntax& signature(Statement& definition) {
        definition.names = {expressions_.name("the function's name")};
        FunctionSyntax& function = module_.add_function();
        function.name = *definition.names[0];
        function.parameters = expressions_.parameters();
        return function;
    }

    Statement& short_function() {
        Statement& made = module_.add_statement(Kind::assign, tokens_.peek().span);
        FunctionSyntax& function = signature(made);
        if (!tokens_.peek().is("=")) expressions_.refuse_next("=");
        return finish(made, expressions_.function_value(function, made.span, right_side()));
    }

    Statement& long_function() {
        const Token& opener = tokens_.take();
        Statement& made = module_.add_statement(Kind::assign, opener.span);
        FunctionSyntax& function = signature(made);
        if (tokens_.peek().is(":")) refuse_block_colon(tokens_);
        const Assigned inside(in_function_, true);
        function.body = block();
        close(opener);
        return_last_value(function.body);
        return finish(made, expressions_.function_value(function, opener.span));
    }

    Statement& give_back() {
        Statement& made = module_.add_statement(Kind::give_back, tokens_.take().span);
        if (!in_function_) throw InputError(made.span, "return belongs inside a function; write show to print a value");
        return finish(made, one_or_list(expressions_.expression()));
    }

    Statement& loop() {
        const Token& opener = tokens_.take();
        Statement& made = module_.add_statement(Kind::loop, opener.span);
        made.names = {expressions_.loop_variable()};
        finish(made, expressions_.expression());
        made.body = block();
        close(opener);
        made.with_body = tokens_.since(made.span);
        return made;
    }

    Statement& branch(const Token& opener) {
        const TokenStream::Nested nested(tokens_);
        Statement& made = module_.add_statement(Kind::branch, tokens_.take().span);
        finish(made, expressions_.expression());
        made.body = block();
        if (tokens_.peek().is("elseif")) {
            made.otherwise = {&branch(opener)};
            made.with_body = tokens_.since(made.span);
            return made;
        }
        if (tokens_.take_if("else")) {
            if (tokens_.peek().is("if")) throw InputError(tokens_.peek().span, "write elseif as one word");
            if (tokens_.peek().is(":")) refuse_block_colon(tokens_);
            made.otherwise = block();
        }
        close(opener);
        made.with_body = tokens_.since(made.span);
        return made;
    }

    void include(Block& statements) {
        const Span keyword = tokens_.take().span;
        const Token& name = tokens_.take();
        if (in_function_) throw InputError(name.span, "move this include out of the function");
        std::string written = name.text;
        std::ranges::replace(written, '\\', '/');
        const fs::path path = (fs::path(source_.name()).parent_path() / written).lexically_normal();
        std::error_code failure;
        const fs::path real = fs::canonical(path, failure);
        if (!has_extension(path, {".case"}) || (!failure && !has_extension(real, {".case"})))
            throw InputError(name.span, "only a .case file can be included");
        if (failure || !fs::is_regular_file(real))
            throw InputError(name.span,
                             fmt::format("there is no file {}; the name is relative to this file", path.string()));
        if (std::ranges::contains(including_, real))
            throw InputError(name.span,
                             "this file is already being read, so the includes form a cycle; remove one of them");
        if (including_.size() > max_include_depth || module_.bytes() > max_file_bytes)
            throw InputError(
                name.span,
                "the includes pass the size limit of 32 levels, or of 16 MiB with each counted as at least 1 KiB");
        std::vector<fs::path> including = including_;
        including.push_back(real);
        const Source& text = module_.add_source(read_source(path));
        module_.includes.emplace_back(keyword.through(name.span), &text);
        const Block included = StatementParser(module_, text, std::move(including)).file();
        statements.insert(statements.end(), included.begin(), included.end());
    }

    Module& module_;
    const Source& source_;
    TokenStream tokens_;
    ExpressionParser expressions_;
    std::vector<fs::path> including_;
    bool in_function_ = false;
};

void parse_top_level(Module& module, Source source) {
    const Source& kept = module.add_source(std::move(source));
    std::error_code not_a_file;
    const Block statements = StatementParser(module, kept, {fs::canonical(kept.name(), not_a_file)}).file();
    module.top_level.insert(module.top_level.end(), statements.begin(), statements.end());
}

const Expression& rest_as_expression(Module& module, TokenStream& tokens) {
    ExpressionParser parser(module, tokens);
    const Expression* value = parser.expression();
    tokens.skip_line_breaks();
    if (tokens.peek().kind != Token::Kind::end_of_file) parser.refuse_next("the end of the expression");
    return *value;
}

}  // namespace

void parse_case(Module& module, Source source) {
    parse_top_level(module, std::move(source));
    refuse_dropped_values(module);
}

void parse_evaluation(Module& module, Source source) {
    const std::string name = source.name();
    parse_top_level(module, std::move(source));
    if (module.top_level.empty() || module.top_level.back()->kind != Kind::call)
        throw InputError(name, "end with the expression to print, as in 'x = 2; sqrt(x)'");
    module.top_level.back()->kind = Kind::claim;
    module.top_level.back()->claim = ClaimKind::show;
    refuse_dropped_values(module);
}

const Expression& parse_expression(Module& module, Source source) {
    TokenStream tokens(module.add_source(std::move(source)));
    return rest_as_expression(module, tokens);
}

Statement& parse_setting(Module& module, Source source) {
    const std::string option = source.name();
    TokenStream tokens(module.add_source(std::move(source)));
    const Token& name = tokens.take();
    if (name.kind != Token::Kind::name || !tokens.take_if("="))
        throw InputError(name.span, fmt::format("write {0} 'NAME=EXPR', as in {0} 'T={1}10'", option,
                                                option == "--set" ? "" : "1:"));
    Statement& setting = module.add_statement(Kind::assign, name.span);
    setting.names = {module.symbol(name.text)};
    setting.value = &rest_as_expression(module, tokens);
    return setting;
}

}  // namespace everypath::verify
