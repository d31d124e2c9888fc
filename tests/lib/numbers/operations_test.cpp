// Every operation of every rigorous scalar contains the exact result, and little else.
#include <mpfr.h>

#include <cfloat>

#include "everypath/graph/ranges.hpp"
#include "everypath/numbers/exact.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

namespace {

constexpr std::array operations{Op::square, Op::abs,         Op::floor,       Op::reciprocal, Op::sqrt,
                                Op::exp,    Op::log,         Op::negation,    Op::add,        Op::multiply,
                                Op::min,    Op::max,         Op::soft,        Op::power,      Op::less,
                                Op::equal,  Op::conjunction, Op::disjunction, Op::select};

bool is_irrational(Op op) { return op == Op::sqrt || op == Op::exp || op == Op::log || op == Op::power; }

Rational two_to(long exponent) { return pow(Rational(2), Rational(exponent)); }

/// An MPFR number, which shares no code with Arb.
class Precise {
public:
    explicit Precise(const Rational& value) {
        mpfr_init2(get(), 1600);
        mpfr_set_str(get(), value.numerator().to_string().c_str(), 10, MPFR_RNDN);
        if (!value.is_whole()) mpfr_div(get(), get(), Precise(value.denominator()).get(), MPFR_RNDN);
    }
    Precise(const Precise&) = delete;
    Precise& operator=(const Precise&) = delete;
    ~Precise() { mpfr_clear(get()); }

    mpfr_ptr get() { return &value_; }
    Rational value() {
        std::array<char, 500> digits{};
        mpfr_exp_t exponent = 0;
        mpfr_get_str(digits.data(), &exponent, 10, 450, get(), MPFR_RNDN);
        return exactly(digits.data()) * power_of_ten(exponent - 450);
    }

private:
    __mpfr_struct value_{};
};

/// The true result lies within `error` of `value`.
struct Reference {
    Rational value, error;
};

/// By the definitions in graph/operation.hpp, where what is undefined is zero. Nothing if the result would be vast.
std::optional<Reference> reference(Op op, const Rational& a, const Rational& b, const Rational& c) {
    const bool is_a_below = (a - b).sign() < 0;
    const auto exact = [](const Rational& value) { return Reference{value, 0}; };
    const auto flag = [&](bool is_true) { return exact(is_true ? 1 : 0); };
    switch (op) {
    case Op::square: return exact(a * a);
    case Op::abs: return exact(a * a.sign());
    case Op::floor: return exact(floor_divide(a.numerator(), a.denominator()));
    case Op::reciprocal: return exact(a.is_zero() ? a : 1 / a);
    case Op::negation: return flag(a.sign() <= 0);
    case Op::add: return exact(a + b);
    case Op::multiply: return exact(a * b);
    case Op::min: return exact(is_a_below ? a : b);
    case Op::max: return exact(is_a_below ? b : a);
    case Op::soft:
        if (b.sign() < 0) return std::nullopt;
        return exact((a * a.sign() - b).sign() > 0 ? a - b * a.sign() : 0);
    case Op::less: return flag(is_a_below);
    case Op::equal: return flag((a - b).is_zero());
    case Op::conjunction: return flag(a.sign() > 0 && b.sign() > 0);
    case Op::disjunction: return flag(a.sign() > 0 || b.sign() > 0);
    case Op::select: return exact(a.sign() > 0 ? b : c);
    default: break;
    }
    if ((op == Op::exp && proved(abs(a) > 2000)) || (op == Op::power && proved(abs(b) > 4))) return std::nullopt;
    Precise x(a);
    if (op == Op::power) mpfr_pow(x.get(), x.get(), Precise(b).get(), MPFR_RNDN);
    else if (op == Op::sqrt) mpfr_sqrt(x.get(), x.get(), MPFR_RNDN);
    else (op == Op::exp ? mpfr_exp : mpfr_log)(x.get(), x.get(), MPFR_RNDN);
    if (mpfr_number_p(x.get()) == 0) return exact(0);
    const Rational value = x.value();
    return Reference{value, abs(value) * power_of_ten(-420)};
}

bool reaches(const Ball& ball, const Reference& wanted) {
    const auto low = ball.lower();
    const auto high = ball.upper();
    return (!low || proved(*low <= wanted.value + wanted.error)) &&
           (!high || proved(wanted.value - wanted.error <= *high));
}

bool reaches(Interval interval, const Reference& wanted) {
    const auto is_above = [](double end, const Rational& value) {
        return std::isfinite(end) ? proved(value <= exact_fraction(end)) : end > 0;
    };
    return is_above(interval.high, wanted.value - wanted.error) &&
           is_above(interval.minus_low, -wanted.value - wanted.error);
}

}  // namespace

TEST_SUITE_BEGIN("properties");

TEST_CASE("Ball and Interval contain the exact result for every point of their operands") {
    for (const std::uint64_t seed : seeds(0, 2500)) {
        CAPTURE(seed);
        Seeded random(seed);
        const Precision coarse(Precision::Setting{random.between(2, 70), random.below(2) * 100});
        std::array<Rational, 3> points;
        std::array<Ball, 3> balls;
        std::array<Interval, 3> intervals;
        for (std::size_t i = 0; i < 3; ++i) {
            points[i] = i > 0 && random.below(8) == 0 ? points[0] : random.awkward();
            const std::array others{points[i], points[i], random.awkward(), points[i] + random.fraction(2),
                                    Rational(0)};
            const Rational& other = others[random.below(others.size())];
            balls[i] = hull(points[i], other);
            const Precision fine(128);
            intervals[i] = hull(Interval(Ball(points[i])), Interval(Ball(other)));
            CHECK(reaches(intervals[i].to_ball(), {points[i], 0}));
        }
        for (const Op op : operations) {
            CAPTURE(op);
            const auto wanted = reference(op, points[0], points[1], points[2]);
            if (!wanted) continue;
            CHECK(reaches(apply_operation(op, balls[0], balls[1], balls[2]), *wanted));
            CHECK(reaches(enclose(op, intervals[0], intervals[1], intervals[2]), *wanted));
            if (!is_irrational(op))
                CHECK(identical(apply_operation(op, points[0], points[1], points[2]), wanted->value));
        }
    }
}

TEST_CASE("numbers that have the same enclosure, or mirrored ones, are not taken for the same number") {
    for (const std::uint64_t seed : seeds(0, 100)) {
        CAPTURE(seed);
        Seeded random(seed);
        const std::array ends{random.fraction(5), random.fraction(5)};
        const Ball ball = hull(ends[0], ends[1]);
        const Interval interval(ball);
        const Exact exact = select(Truth::unknown, Exact(ends[0]), Exact(ends[1]));
        const Exact other = select(Truth::unknown, Exact(ends[0]), Exact(ends[1]));
        for (const Op op : operations)
            for (const int sign : {1, -1}) {
                CAPTURE(op);
                const auto wanted = reference(op, ends[0], sign * ends[1], ends[0]);
                if (!wanted) continue;
                CHECK(reaches(apply_operation(op, ball, sign > 0 ? ball : -ball, ball), *wanted));
                CHECK(reaches(enclose(op, interval, Interval(sign > 0 ? ball : -ball), interval), *wanted));
                CHECK(reaches(apply_operation(op, exact, sign > 0 ? other : -other, exact).ball(), *wanted));
            }
    }
}

TEST_CASE("on points, Ball, Interval and Exact are no wider than their rounding") {
    for (const std::uint64_t seed : seeds(0, 1200)) {
        CAPTURE(seed);
        Seeded random(seed);
        std::array<Rational, 3> points;
        std::array<Interval, 3> intervals;
        for (std::size_t i = 0; i < 3; ++i) {
            const Rational most = exact_fraction(DBL_MAX);
            const double near = clamp(random.awkward(), -most, most).to_double();
            points[i] = exact_fraction(near);
            intervals[i] = Interval::from_ends(-near, near);
        }
        const long bits = random.between(64, 300);
        const Precision setting(Precision::Setting{bits, random.below(2) * 4096});
        for (const Op op : operations) {
            CAPTURE(op);
            const auto wanted = reference(op, points[0], points[1], points[2]);
            if (!wanted) continue;
            const Rational size = abs(wanted->value);
            const Ball ball = apply_operation<Ball>(op, points[0], points[1], points[2]);
            CHECK(reaches(ball, *wanted));
            CHECK(reaches(apply_operation<Exact>(op, points[0], points[1], points[2]).ball(), *wanted));
            CHECK(proved(ball.upper().value() - ball.lower().value() <= size * two_to(16 - bits)));

            const Interval interval = enclose(op, intervals[0], intervals[1], intervals[2]);
            CHECK(reaches(interval, *wanted));
            if (proved(size > two_to(1023))) continue;
            const Rational width = exact_fraction(interval.high) + exact_fraction(interval.minus_low);
            CHECK(proved(width <= size * two_to(op == Op::power ? -47 : -50) + two_to(-1073)));
        }
    }
}

TEST_CASE("on ranges, an Interval reaches no further than the operation does") {
    for (const std::uint64_t seed : seeds(0, 1500)) {
        CAPTURE(seed);
        Seeded random(seed);
        std::array<std::vector<Rational>, 2> points;
        std::array<Interval, 2> intervals;
        for (std::size_t i = 0; i < 2; ++i) {
            const long low = random.between(-8, 8);
            const long high = low + random.between(0, 4);
            // Every extreme is at an end or at zero.
            points[i] = {Rational(low, 4), Rational(high, 4), Rational(std::clamp(0L, low, high), 4)};
            intervals[i] = hull(Interval(Ball(points[i][0])), Interval(Ball(points[i][1])));
        }
        for (const Op op : operations) {
            CAPTURE(op);
            const bool may_be_undefined =
                (op == Op::log || op == Op::power || op == Op::reciprocal) && intervals[0].low() <= 0;
            if (may_be_undefined || op == Op::equal || (op == Op::soft && intervals[1].low() < 0)) continue;
            double least = DBL_MAX;
            double most = -DBL_MAX;
            for (const Rational& a : points[0])
                for (const Rational& b : points[1]) {
                    const double value = reference(op, a, b, 0)->value.to_double();
                    std::tie(least, most) = std::pair(std::min(least, value), std::max(most, value));
                }
            const Interval result = enclose(op, intervals[0], intervals[1], 0);
            // A power takes its exponent as a ball, whose radius is coarse.
            const double slack = op == Op::power ? 2 * most : 1e-14;
            CHECK(result.low() >= least - slack);
            CHECK(result.high <= most + slack);
        }
    }
}

TEST_CASE("printed digits are those of the value, and printed ends enclose it") {
    for (const std::uint64_t seed : seeds(0, 2000)) {
        CAPTURE(seed);
        Seeded random(seed);
        const Rational value = random.below(2) == 0
                                   ? random.awkward()
                                   : random.between(-20000, 20000) * power_of_ten(random.between(-12, 3));
        const std::size_t digits = 1 + random.below(8);
        const auto printed = [&](Round mode) { return exactly(round_to_digits(value, digits, mode).to_string()); };
        const Rational unit = power_of_ten(leading_place(value) + 1 - static_cast<long>(digits));
        CHECK((value.is_zero() || proved(power_of_ten(leading_place(value)) <= abs(value) &&
                                         abs(value) < power_of_ten(leading_place(value) + 1))));
        CHECK(proved(printed(Round::down) <= value && value < printed(Round::down) + unit));
        CHECK(proved(printed(Round::up) - unit < value && value <= printed(Round::up)));
        CHECK(proved(abs(printed(Round::nearest) - value) <= unit / 2));
        CHECK(identical(printed(Round::toward_zero), printed(value.sign() < 0 ? Round::up : Round::down)));
        if (const auto shared = certified_to_digits(hull(value, value + unit * random.fraction(2) / 4), digits))
            CHECK(identical(shared->value(), printed(Round::nearest)));
    }
}

TEST_SUITE_END();

}  // namespace everypath::testing
