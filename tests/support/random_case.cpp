#include "support/random_case.hpp"

#include <fmt/format.h>

#include <functional>
#include <map>

#include "support/numbers.hpp"

namespace everypath::testing {

namespace {

using Value = RandomCase::Value;
constexpr std::size_t variables = 4;
constexpr std::size_t max_paths = 250;
constexpr std::size_t max_bits = 600;

struct State {
    Surd probability{1};
    std::array<Value, variables> values{};
    /// Which state it came from, of those that began the loop's pass.
    std::size_t past = 0;
};
using States = std::vector<State>;

/// The case has grown too large, or branches on what is undefined, which the language leaves open.
struct Unsuitable : std::exception {};

struct Term {
    std::string text;
    std::function<Value(const State&)> on;
};

struct Step {
    std::string text;
    std::function<States(States)> run;
};

using Law = std::vector<std::pair<Surd, Value>>;

Surd flag(bool is_true) { return {is_true ? 1 : 0}; }
Surd magnitude(const Surd& x) { return std::max(x, Surd() - x); }
std::string name_of(std::size_t variable) { return {static_cast<char>('a' + variable)}; }

/// Undefined if either operand is.
template <std::invocable<const Surd&, const Surd&> Operation>
Term strict(const char* pattern, const Term& a, const Term& b, Operation operation) {
    return {fmt::format(fmt::runtime(pattern), a.text, b.text), [=](const State& state) -> Value {
                const Value x = a.on(state);
                const Value y = b.on(state);
                if (x && x->a.bits() + x->b.bits() > max_bits) throw Unsuitable();
                return x && y ? Value(operation(*x, *y)) : std::nullopt;
            }};
}

Term choice(std::string text, const Term& condition, const Term& a, const Term& b) {
    return {std::move(text), [=](const State& state) -> Value {
                const Value test = condition.on(state);
                if (!test) return std::nullopt;
                return (test->sign() > 0 ? a : b).on(state);
            }};
}

Term fixed(std::string text, const Surd& value) {
    return {std::move(text), [=](const State& /*state*/) { return value; }};
}

/// Of `kind`: E, Var, Max or Min, over the states in the event.
Value query(std::size_t kind, const States& states, const Term& x, const Term& event) {
    Surd mass;
    Surd first;
    Surd second;
    Value extreme;
    for (const State& state : states) {
        const Value happens = event.on(state);
        if (happens && happens->sign() == 0) continue;
        const Value value = x.on(state);
        if (!happens || !value) return std::nullopt;
        mass = mass + state.probability;
        first = first + state.probability * *value;
        second = second + state.probability * *value * *value;
        extreme = kind == 2 ? std::max(extreme.value_or(*value), *value) : std::min(extreme.value_or(*value), *value);
    }
    if (!extreme || kind > 1) return extreme;
    return kind == 0 ? first / mass : second / mass - first / mass * (first / mass);
}

class Writer {
public:
    explicit Writer(Seeded& random)
        : random_(random), is_irrational_(random.below(4) == 0), may_fail_(random.below(3) == 0) {}

    RandomCase write() {
        std::vector<Step> steps;
        steps.reserve(variables);
        for (std::size_t i = 0; i < variables; ++i) steps.push_back(assignment(i, constant()));
        steps.push_back(draw());
        for (long count = random_.between(2, 6); count > 0; --count) steps.push_back(statement(Within::nothing));
        const Step whole = in_turn(steps);
        const Term x = number(1);
        const Term test = condition(1);
        RandomCase made{whole.text + "x = " + x.text + "\ncondition = " + test.text + "\n", {}};
        for (const State& state : whole.run({State()}))
            made.paths.push_back({state.probability, x.on(state), test.on(state)});
        return made;
    }

private:
    enum class Within : std::uint8_t { nothing, loop, branch };

    Term constant() {
        if (is_irrational_ && random_.below(3) == 0)
            return std::array{fixed("sqrt(2)", {0, 1}), fixed("sqrt(8)", {0, 2}),
                              fixed("sqrt(1/2)", {0, Rational(1, 2)}),
                              fixed("sqrt(3 - sqrt(8))", {-1, 1})}[random_.below(4)];
        const Surd value{random_.below(12) == 0 ? Rational(random_.edge()) : random_.fraction(3)};
        return fixed(value.text(), value);
    }

    Term number(int depth) {
        if (depth == 0 && random_.below(4) == 0) return constant();
        if (depth == 0) {
            const std::size_t variable = random_.below(2) == 0 ? latest_ : random_.below(variables);
            return {name_of(variable), [=](const State& state) { return state.values[variable]; }};
        }
        using X = const Surd&;
        const Term a = number(static_cast<int>(random_.below(static_cast<std::size_t>(depth))));
        const Term b = number(static_cast<int>(random_.below(static_cast<std::size_t>(depth))));
        const Term test = condition(depth - 1);
        Term quotient = strict("({} / {})", a, b, [](X x, X y) { return y.sign() == 0 ? Value() : x / y; });
        switch (random_.below(may_fail_ ? 21 : 16)) {
        case 0: return strict("({} + {})", a, b, std::plus<>());
        case 1: return strict("({} - {})", a, b, std::minus<>());
        case 2: return strict("({} * {})", a, b, std::multiplies<>());
        case 3: return strict("({0} - {1})^2", a, b, [](X x, X y) { return (x - y) * (x - y); });
        case 4: return strict("min({}, {})", a, b, [](X x, X y) { return std::min(x, y); });
        case 5: return strict("max({}, {}, 0)", a, b, [](X x, X y) { return std::max({x, y, Surd()}); });
        case 6: return strict("(abs({}) - {})", a, b, [](X x, X y) { return magnitude(x) - y; });
        case 7: return strict("(floor({}) + ceil({}))", a, b, [](X x, X y) { return floor(x) - floor(Surd() - y); });
        case 8: return strict("sign({} - {})", a, b, [](X x, X y) { return Surd{(x - y).sign()}; });
        case 9:
            return strict("soft({}, abs({}))", a, b,
                          [](X x, X y) { return Surd{x.sign()} * std::max(magnitude(x) - magnitude(y), Surd()); });
        case 10: return choice(fmt::format("ifelse({}, {}, {})", test.text, a.text, b.text), test, a, b);
        case 11: return strict("({} * {})", test, a, std::multiplies<>());
        case 12:
            return choice(fmt::format("ifelse({0} == 0, {1}, {2})", b.text, a.text, quotient.text),
                          strict("", b, b, [](X y, X) { return flag(y.sign() == 0); }), a, quotient);
        case 13: return strict("(({0} + {1}) * ({0} - {1}) + ({1})^2)", a, b, [](X x, X) { return x * x; });
        case 14: return strict("(sqrt(({})^2) - {})", a, b, [](X x, X y) { return magnitude(x) - y; });
        case 15: return choice(fmt::format("[{}, {}][1 + {}]", b.text, a.text, test.text), test, a, b);
        case 16: return quotient;
        case 17: return strict("(sqrt({})^2 + {})", a, b, [](X x, X y) { return x.sign() < 0 ? Value() : x + y; });
        case 18: return strict("(0 * log({}) + {})", a, b, [](X x, X y) { return x.sign() <= 0 ? Value() : y; });
        case 19:
            return strict("({0} / {0} + {1} - {1})", a, b, [](X x, X) { return x.sign() == 0 ? Value() : Surd{1}; });
        default:
            return strict("mod({}, {})", a, b, [](X x, X y) { return y.sign() == 0 ? Value() : x - y * floor(x / y); });
        }
    }

    Term condition(int depth) {
        using X = const Surd&;
        const std::size_t kind = random_.below(depth > 0 ? 9 : 6);
        const Term a = kind < 6 ? number(depth) : condition(depth - 1);
        const Term b = kind < 6 ? number(0) : condition(depth - 1);
        switch (kind) {
        case 0: return strict("({} < {})", a, b, [](X x, X y) { return flag(x < y); });
        case 1: return strict("({} <= {})", a, b, [](X x, X y) { return flag(x <= y); });
        case 2: return strict("({} > {})", a, b, [](X x, X y) { return flag(x > y); });
        case 3: return strict("({} >= {})", a, b, [](X x, X y) { return flag(x >= y); });
        case 4: return strict("({} == {})", a, b, [](X x, X y) { return flag(x == y); });
        case 5: return strict("({} != {})", a, b, [](X x, X y) { return flag(x != y); });
        case 6: return choice("(" + a.text + " and " + b.text + ")", a, b, a);
        case 7: return choice("(" + a.text + " or " + b.text + ")", a, a, b);
        default: return strict("(not {})", a, a, [](X x, X) { return flag(x.sign() == 0); });
        }
    }

    Step drawing(std::size_t variable, const std::string& text, const std::function<Law(const State&)>& law) {
        latest_ = variable;
        return {name_of(variable) + " = " + text + "\n", [=](const States& before) {
                    States after;
                    for (const State& state : before)
                        for (const auto& [chance, value] : law(state)) {
                            if (chance.sign() == 0) continue;
                            after.push_back({state.probability * chance, state.values, state.past});
                            after.back().values[variable] = value;
                        }
                    if (after.size() > max_paths) throw Unsuitable();
                    return after;
                }};
    }

    Step assignment(std::size_t variable, const Term& term) {
        return drawing(variable, term.text, [=](const State& state) { return Law{{{1}, term.on(state)}}; });
    }

    Step draw() {
        const std::size_t variable = random_.below(variables);
        const Term a = number(random_.below(2) == 0 ? 1 : 0);
        const Term b = number(0);
        const auto shifted = [=](const std::vector<std::pair<Rational, Rational>>& noise) {
            return [=](const State& state) {
                Law law;
                const Value centre = a.on(state);
                for (const auto& [chance, offset] : noise)
                    law.emplace_back(Surd{chance}, centre ? Value(*centre + Surd{offset}) : centre);
                return law;
            };
        };
        const Rational third(1, 3);
        switch (random_.below(6)) {
        case 0: return drawing(variable, a.text + " + subset(3, 2)[2]", shifted({{third, 2}, {2 * third, 3}}));
        case 1:
            return drawing(variable, a.text + " + permutation(3)[2]", shifted({{third, 1}, {third, 2}, {third, 3}}));
        case 2: {
            const Term low = strict("", a, b, [](const Surd&, const Surd& y) { return std::max(Surd(), y); });
            const Term high = strict("", a, b, [](const Surd& x, const Surd& y) { return std::max(x, y); });
            const Term middle = strict("", low, high, [](const Surd& x, const Surd& y) { return (x + y) / Surd{2}; });
            return drawing(variable, fmt::format("batch(2, max({} * bernoulli(1/3), {}))", a.text, b.text),
                           [=](const State& state) {
                               return Law{{{Rational(4, 9)}, low.on(state)},
                                          {{Rational(4, 9)}, middle.on(state)},
                                          {{Rational(1, 9)}, high.on(state)}};
                           });
        }
        case 3:
        case 4: {
            const Term raw = number(0);
            const Term p = may_fail_ && random_.below(4) == 0
                               ? raw
                               : strict("clamp({}, 0, 1)", raw, raw,
                                        [](const Surd& x, const Surd&) { return std::clamp(x, Surd(), Surd{1}); });
            return drawing(variable, fmt::format("choose([{0}, {1}], [{2}, 1 - {2}])", a.text, b.text, p.text),
                           [=](const State& state) {
                               const Value chance = p.on(state);
                               if (!chance || *chance < Surd() || *chance > Surd{1}) return Law{{{1}, std::nullopt}};
                               return Law{{*chance, a.on(state)}, {Surd{1} - *chance, b.on(state)}};
                           });
        }
        default:
            return drawing(variable, a.text + " + rademacher()", shifted({{Rational(1, 2), -1}, {Rational(1, 2), 1}}));
        }
    }

    Step asking(Within within) {
        const std::size_t kind = random_.below(4);
        const bool is_given_past = within == Within::loop && random_.below(3) > 0;
        const bool has_event = !is_given_past && random_.below(3) == 0;
        const Term x = number(1);
        const Term event = has_event ? condition(0) : fixed("past", {1});
        const std::size_t variable = latest_ = random_.below(variables);
        return {fmt::format("{} = {}[{}{}]\n", name_of(variable), std::array{"E", "Var", "Max", "Min"}[kind], x.text,
                            has_event || is_given_past ? " | " + event.text : ""),
                [=](States states) {
                    std::map<std::size_t, States> groups;
                    for (const State& state : states) groups[is_given_past ? state.past : 0].push_back(state);
                    std::map<std::size_t, Value> answers;
                    for (const auto& [past, group] : groups) answers[past] = query(kind, group, x, event);
                    for (State& state : states) state.values[variable] = answers[is_given_past ? state.past : 0];
                    return states;
                }};
    }

    static Step in_turn(const std::vector<Step>& steps) {
        std::string text;
        for (const Step& step : steps) text += step.text;
        return {text, [=](States states) {
                    for (const Step& step : steps) states = step.run(std::move(states));
                    return states;
                }};
    }

    Step block(Within within) {
        std::vector<Step> steps;
        for (long count = random_.between(1, 3); count > 0; --count) steps.push_back(statement(within));
        return in_turn(steps);
    }

    Step branching() {
        const Term test = condition(1);
        const std::array sides{block(Within::branch), block(Within::branch)};
        return {fmt::format("if {}\n{}else\n{}end\n", test.text, sides[0].text, sides[1].text),
                [=](const States& before) {
                    std::array<States, 2> parts;
                    for (const State& state : before) {
                        const Value taken = test.on(state);
                        if (!taken) throw Unsuitable();
                        parts[taken->sign() > 0 ? 0 : 1].push_back(state);
                    }
                    States after = sides[0].run(parts[0]);
                    std::ranges::move(sides[1].run(parts[1]), std::back_inserter(after));
                    return after;
                }};
    }

    Step looping() {
        const long passes = random_.between(1, 3);
        const Step body = in_turn({draw(), block(Within::loop)});
        return {fmt::format("for k in 1:{}\n{}end\n", passes, body.text), [=](States states) {
                    for (long pass = 0; pass < passes; ++pass) {
                        for (std::size_t i = 0; i < states.size(); ++i) states[i].past = i;
                        states = body.run(std::move(states));
                    }
                    return states;
                }};
    }

    Step statement(Within within) {
        const std::size_t kind = random_.below(std::array<std::size_t, 3>{8, 7, 4}[static_cast<std::size_t>(within)]);
        if (kind == 0) return draw();
        if (kind == 4) return branching();
        if (kind > 4) return kind == 7 ? looping() : asking(within);
        const Term value = number(2);
        return assignment(random_.below(variables), value);
    }

    Seeded& random_;
    bool is_irrational_, may_fail_;
    /// The variable last assigned, which is read most.
    std::size_t latest_ = 0;
};

}  // namespace

RandomCase random_case(std::uint64_t seed) {
    for (Seeded random(seed);;) {
        try {
            return Writer(random).write();
        } catch (const Unsuitable&) {
            continue;
        }
    }
}

}  // namespace everypath::testing
