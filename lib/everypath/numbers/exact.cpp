#include "everypath/numbers/exact.hpp"

#include <array>
#include <tuple>

#include "everypath/numbers/errors.hpp"
#include "everypath/numbers/formula.hpp"
#include "everypath/numbers/symbolic.hpp"

namespace everypath {

namespace {

enum class Step : std::uint8_t { given, pi, add, multiply, divide, larger, floor, sqrt, exp, log, power };

Formula difference(const Formula& a, const Formula& b) { return a + Formula(Rational(-1)) * b; }

Formula take_step(Step step, const Formula& a, const Formula& b) {
    switch (step) {
    case Step::given: return {};
    case Step::add: return a + b;
    case Step::multiply: return a * b;
    case Step::divide: return a * b.reciprocal();
    case Step::sqrt: return a.root();
    default:
        return step == Step::larger && difference(a, b).vanishes() ? a : Formula::opaque(static_cast<int>(step), a, b);
    }
}

Symbolic take_step(Step step, const Symbolic& a, const Symbolic& b) {
    switch (step) {
    case Step::pi: return Symbolic::of(ca_pi);
    case Step::add: return Symbolic::of(ca_add, a, b);
    case Step::multiply: return Symbolic::of(ca_mul, a, b);
    case Step::divide: return Symbolic::of(ca_div, a, b);
    case Step::floor: return Symbolic::of(ca_floor, a);
    case Step::sqrt: return Symbolic::of(ca_sqrt, a);
    case Step::exp: return Symbolic::of(ca_exp, a);
    case Step::log: return Symbolic::of(ca_log, a);
    case Step::power: return Symbolic::of(ca_pow, a, b);
    case Step::larger:
        if (const auto sign = Symbolic::of(ca_sub, a, b).sign()) return *sign < 0 ? b : a;
        return {};
    default: return {};
    }
}

template <class Form>
concept ExactForm = std::same_as<Form, Formula> || std::same_as<Form, Symbolic>;

}  // namespace

/// How a number was made, with each form of it that has been needed.
class Exact::Recipe {
public:
    Recipe(Step step, const Exact& a, const Exact& b) : step_(step), operands_{a, b} {}
    Recipe(const Recipe&) = delete;
    Recipe& operator=(const Recipe&) = delete;

    /// A sum over many paths is a long chain, which must not be freed by recursion.
    ~Recipe() {
        std::vector<std::shared_ptr<Recipe>> orphans;
        give_up_operands(orphans);
        while (!orphans.empty()) {
            const std::shared_ptr<Recipe> last = std::move(orphans.back());
            orphans.pop_back();
            if (last.use_count() == 1) last->give_up_operands(orphans);
        }
    }

    static Exact make(Ball ball, Step step, const Exact& a = {}, const Exact& b = {}) {
        Exact result;
        result.ball_ = std::move(ball);
        if (result.ball_.exact() == nullptr) result.recipe_ = std::make_shared<Recipe>(step, a, b);
        return result;
    }

    static Exact given(const Symbolic& value) {
        Exact result = make(value.ball(), Step::given);
        if (result.recipe_) result.recipe_->cached<Symbolic>() = value;
        return result;
    }

    template <ExactForm Form>
    static Form as(const Exact& number) {
        std::vector<Recipe*> pending;
        const auto wait_for = [&](const Exact& operand) {
            if (operand.recipe_ && !operand.recipe_->cached<Form>()) pending.push_back(operand.recipe_.get());
        };
        const auto ready = [](const Exact& operand) {
            return operand.recipe_ ? *operand.recipe_->cached<Form>() : Form(*operand.ball_.exact());
        };
        wait_for(number);
        while (!pending.empty()) {
            Recipe& recipe = *pending.back();
            const std::size_t waiting = pending.size();
            for (const Exact& operand : recipe.operands_) wait_for(operand);
            if (pending.size() > waiting) continue;
            if (!recipe.cached<Form>())
                recipe.cached<Form>() = take_step(recipe.step_, ready(recipe.operands_[0]), ready(recipe.operands_[1]));
            pending.pop_back();
        }
        return ready(number);
    }

    /// The sign of a - b, for when their balls overlap.
    static std::optional<int> order(const Exact& a, const Exact& b) {
        // A formula takes its unknowns to be numbers, and only a finite ball shows that they are.
        const bool are_numbers = a.ball_.is_finite() && b.ball_.is_finite();
        if (are_numbers && (a.recipe_ == b.recipe_ || difference(as<Formula>(a), as<Formula>(b)).vanishes())) return 0;
        return Symbolic::of(ca_sub, as<Symbolic>(a), as<Symbolic>(b)).sign();
    }

private:
    template <ExactForm Form>
    std::optional<Form>& cached() {
        return std::get<std::optional<Form>>(forms_);
    }

    void give_up_operands(std::vector<std::shared_ptr<Recipe>>& orphans) {
        for (Exact& operand : operands_)
            if (operand.recipe_) orphans.push_back(std::move(operand.recipe_));
    }

    Step step_;
    std::array<Exact, 2> operands_;
    std::tuple<std::optional<Formula>, std::optional<Symbolic>> forms_;
};

namespace {

using Recipe = Exact::Recipe;

Exact only_enclosed(const Ball& ball) { return Recipe::make(ball, Step::given); }

/// The same number with a ball that leaves out zero, or zero itself. Nothing if its sign cannot be told.
std::optional<Exact> signed_form(const Exact& a) {
    if (a.ball().exact() != nullptr || proved(a.ball() != 0)) return a;
    if (Recipe::order(a, Exact()) == 0) return Exact();
    Exact sharper = Recipe::given(Recipe::as<Symbolic>(a));
    return proved(sharper.ball() != 0) ? std::optional(std::move(sharper)) : std::nullopt;
}

bool is_exactly(const Exact& a, int value) { return a.ball().exact() != nullptr && proved(*a.ball().exact() == value); }

}  // namespace

Exact Exact::pi() { return Recipe::make(Ball::pi(), Step::pi); }

Exact operator-(const Exact& a) { return Recipe::make(-a.ball_, Step::multiply, a, -1); }

Exact operator+(const Exact& a, const Exact& b) {
    if (is_exactly(a, 0)) return b;
    return is_exactly(b, 0) ? a : Recipe::make(a.ball_ + b.ball_, Step::add, a, b);
}

Exact operator-(const Exact& a, const Exact& b) { return a + -b; }

Exact operator*(const Exact& a, const Exact& b) {
    if (is_exactly(a, 1)) return b;
    return is_exactly(b, 1) ? a : Recipe::make(a.ball_ * b.ball_, Step::multiply, a, b);
}

Exact operator/(const Exact& a, const Exact& b) {
    const auto divisor = signed_form(b);
    return divisor ? Recipe::make(a.ball_ / divisor->ball_, Step::divide, a, *divisor) : only_enclosed(Ball::unknown());
}

Truth operator<(const Exact& a, const Exact& b) {
    if (const Truth rough = a.ball_ < b.ball_; rough != Truth::unknown) return rough;
    const auto order = Recipe::order(a, b);
    return order ? truth(*order < 0) : Truth::unknown;
}

Truth operator==(const Exact& a, const Exact& b) {
    if (const Truth rough = a.ball_ == b.ball_; rough != Truth::unknown) return rough;
    const auto order = Recipe::order(a, b);
    return order ? truth(*order == 0) : Truth::unknown;
}

Exact max(const Exact& a, const Exact& b) {
    if (proved(b.ball() <= a.ball())) return a;
    if (proved(a.ball() <= b.ball())) return b;
    // A kink is continuous, so which side it is on can wait until the value itself is in doubt.
    return Recipe::make(max(a.ball(), b.ball()), Step::larger, a, b);
}

Exact min(const Exact& a, const Exact& b) {
    if (proved(a.ball() <= b.ball())) return a;
    return proved(b.ball() <= a.ball()) ? b : -max(-a, -b);
}

Exact abs(const Exact& a) {
    return (a.ball() < 0) == Truth::unknown ? Recipe::make(abs(a.ball()), Step::larger, a, -a) : max(a, -a);
}

Exact square(const Exact& a) { return Recipe::make(square(a.ball()), Step::multiply, a, a); }
Exact exp(const Exact& a) { return Recipe::make(exp(a.ball()), Step::exp, a); }

Exact floor(const Exact& a) {
    const Ball rough = floor(a.ball());
    if (rough.exact() != nullptr) return *rough.exact();
    // The ball holds one whole number, and the only question is the side of it.
    const auto top = a.ball().upper();
    if (!top || !proved(a.ball() > Ball(floor(*top) - 1))) return Recipe::make(rough, Step::floor, a);
    return select(a < Exact(floor(*top)), Exact(floor(*top) - 1), Exact(floor(*top)));
}

Exact sqrt(const Exact& a) {
    const auto radicand = signed_form(a);
    if (!radicand) return only_enclosed(sqrt(a.ball()));
    return Recipe::make(sqrt(radicand->ball()), Step::sqrt, *radicand);
}

Exact log(const Exact& a) {
    const auto operand = signed_form(a);
    return operand ? Recipe::make(log(operand->ball()), Step::log, *operand) : only_enclosed(Ball::unknown());
}

Exact pow(const Exact& base, const Exact& exponent) {
    const auto bottom = signed_form(base);
    if (!bottom) return only_enclosed(pow(base.ball(), exponent.ball()));
    if (proved(bottom->ball() > 0))
        return Recipe::make(pow(bottom->ball(), exponent.ball()), Step::power, *bottom, exponent);
    // Whether the power exists then turns on the exponent's exact value.
    const auto plain = exact_value(exponent);
    if (!plain) return only_enclosed(pow(bottom->ball(), exponent.ball()));
    return Recipe::make(pow(bottom->ball(), Ball(*plain)), Step::power, *bottom, *plain);
}

Exact select(Truth condition, const Exact& a, const Exact& b) {
    if (condition == Truth::unknown) return only_enclosed(hull(a.ball(), b.ball()));
    return proved(condition) ? a : b;
}

Exact largest_root(const std::vector<Exact>& coefficients) {
    std::vector<Rational> plain;
    std::vector<Ball> balls;
    for (const Exact& coefficient : coefficients) {
        if (const auto value = exact_value(coefficient)) plain.push_back(*value);
        balls.push_back(coefficient.ball());
    }
    if (plain.size() < coefficients.size()) return only_enclosed(largest_root(balls));
    return Recipe::given(Symbolic::largest_root(plain));
}

std::optional<Rational> exact_value(const Exact& a) {
    if (a.ball().exact() != nullptr) return *a.ball().exact();
    // Either form may hold a rational in disguise, and yet prove it equal to the right guess.
    if (auto guess = likely_fraction(a.ball()); guess && proved(a == Exact(*guess))) return guess;
    if (auto plain = Recipe::as<Formula>(a).rational(); plain && a.ball().is_finite()) return plain;
    return Recipe::as<Symbolic>(a).rational();
}

}  // namespace everypath
