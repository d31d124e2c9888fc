// How a built-in function is declared, and how it reads its arguments.
#pragma once

#include <string_view>

#include "language/interpreter.hpp"

namespace everypath::verify {

template <LanguageScalar S>
class Arguments;

enum class Calling : std::uint8_t {
    plain,
    /// It takes more arguments than it names.
    any_number,
    /// It evaluates its arguments itself, perhaps never or many times.
    lazy,
};

template <LanguageScalar S>
struct Builtin {
    using Function = Value<S> (*)(Arguments<S>&);

    /// `signature` reads like "clip(g, tau, norm?)": a question mark makes a parameter optional.
    Builtin(std::string_view signature, Function function, Calling how = Calling::plain)
        : name(signature.substr(0, signature.find('('))), run(function), calling(how) {
        for (std::size_t at = name.size() + 1; at + 1 < signature.size(); at = signature.find_first_of(",)", at) + 2) {
            const std::size_t end = signature.find_first_of("?,)", at);
            parameters.emplace_back(signature.substr(at, end - at));
            if (signature[end] != '?') required = parameters.size();
        }
    }

    std::string name;
    std::vector<std::string> parameters;
    std::size_t required = 0;
    Function run;
    Calling calling;
};

template <LanguageScalar S>
using Builtins = std::vector<Builtin<S>>;

template <LanguageScalar S>
struct Argument {
    const Expression* source = nullptr;
    std::optional<Value<S>> value{};

    bool is_given() const { return source != nullptr || value.has_value(); }
};

/// The arguments of one call, in the order of the parameters. Errors about one point at it.
template <LanguageScalar S>
class Arguments {
public:
    Arguments(Interpreter<S>& interpreter, const Builtin<S>& builtin, std::vector<Argument<S>> arguments,
              const Expression& call_site)
        : in(interpreter), site(call_site), builtin_(builtin), arguments_(std::move(arguments)) {}

    Interpreter<S>& in;
    const Expression& site;

    std::size_t size() const { return arguments_.size(); }
    const Argument<S>& at(std::size_t place) const { return arguments_[place]; }
    bool has(std::size_t place) const { return place < size() && arguments_[place].is_given(); }
    bool has(std::string_view name) const { return has(place_of(name)); }

    /// A lazy argument is evaluated afresh each time.
    Value<S> operator[](std::size_t place) const {
        return arguments_[place].value ? *arguments_[place].value : evaluate(in, *arguments_[place].source);
    }
    Value<S> value(std::string_view name) const { return (*this)[place_of(name)]; }

    const Span& span_of(std::string_view name) const {
        return has(name) && arguments_[place_of(name)].source != nullptr ? arguments_[place_of(name)].source->span
                                                                         : site.span;
    }

    /// Reads an argument with `reader`, whose errors then point at it.
    template <std::invocable<const Value<S>&> Reader>
    auto read(std::string_view name, const Reader& reader) const {
        return at_place(span_of(name), [&] { return reader(value(name)); });
    }

    S scalar(std::string_view name) const {
        return read(name, [](const Value<S>& given) { return given.scalar(); });
    }

    std::vector<Value<S>> list(std::string_view name) const {
        return read(name, [](const Value<S>& given) { return given.entries(); });
    }

    Value<S> function(std::string_view name) const {
        return read(name, [&](const Value<S>& given) {
            if (!given.is_function())
                throw BadArgument(std::string(name) + " must be a function, not " + given.description() +
                                  "; pass its name, or write x -> ...");
            return given;
        });
    }

    S constant(std::string_view name) const {
        return read(name,
                    [&](const Value<S>& given) { return require_constant(in, given.scalar(), std::string(name)); });
    }

    S constant_or_zero(std::string_view name) const { return has(name) ? constant(name) : S(0); }
    Vector<S> vector(std::string_view name) const { return read(name, vector_of<S>); }

    /// A constant number or list, however deep.
    Value<S> constants(std::string_view name) const {
        return read(name, [&](const Value<S>& given) {
            const auto constant = [&](const S& x) { return require_constant(in, x, std::string(name)); };
            return map_across_paths(given, constant, constant);
        });
    }

    /// `what` names it in errors.
    std::size_t count(const S& scalar, const std::string& what, long least) const {
        const auto whole = whole_constant(in, scalar, what);
        if (!whole || *whole < least)
            throw BadArgument(what + " must be a whole number, at least " + std::to_string(least));
        if (whole->bits() > 60) throw TooLarge(what + " would pass the size limit of 2^60");
        return static_cast<std::size_t>(*whole->to_long());
    }

    std::size_t count(std::string_view name, long least) const {
        return read(name, [&](const Value<S>& given) { return count(given.scalar(), std::string(name), least); });
    }

    Value<S> call(const Value<S>& function, std::vector<Value<S>> arguments) const {
        return call_function(in, function, std::move(arguments), site);
    }

private:
    std::size_t place_of(std::string_view name) const {
        const auto found = std::ranges::find(builtin_.parameters, name);
        return found == builtin_.parameters.end() ? SIZE_MAX
                                                  : static_cast<std::size_t>(found - builtin_.parameters.begin());
    }

    const Builtin<S>& builtin_;
    std::vector<Argument<S>> arguments_;
};

// One file each.
template <LanguageScalar S>
Builtins<S> scalar_builtins();
template <LanguageScalar S>
Builtins<S> list_builtins();
template <LanguageScalar S>
Builtins<S> draw_builtins();
template <LanguageScalar S>
Builtins<S> problem_builtins();
template <LanguageScalar S>
Builtins<S> solver_builtins();
template <LanguageScalar S>
Builtins<S> bound_builtins();

template <LanguageScalar S>
const Builtins<S>& builtin_table();

/// The built-in function or constant of this name.
template <LanguageScalar S>
std::optional<Value<S>> builtin_value(const std::string& name);

}  // namespace everypath::verify
