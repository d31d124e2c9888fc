#include "everypath/numbers/interval.hpp"
#include "support/numbers.hpp"

namespace everypath::testing {

static_assert(!std::is_constructible_v<Rational, double> && !std::is_constructible_v<Integer, double>);
static_assert(!std::is_constructible_v<Ball, double> && !std::is_constructible_v<Interval, double>);
static_assert(!std::is_convertible_v<Truth, bool>);

TEST_CASE("a Rational is always in lowest terms with a positive denominator") {
    CHECK(Rational(1, -3).to_string() == "-1/3");
    CHECK(Rational(-2, -4).to_string() == "1/2");
    CHECK(Rational(0, -4).to_string() == "0");
    CHECK_THROWS_AS(Rational(1, 0), UndefinedValue);
    CHECK_THROWS_AS(Rational(1) / 0, UndefinedValue);
}

TEST_CASE("an Integer takes every built-in integer whole") {
    CHECK(Integer(UINT64_MAX).to_string() == "18446744073709551615");
    CHECK(Integer(INT64_MIN).to_string() == "-9223372036854775808");
    const Int128 large = -(Int128{1} << 126) + 5;
    CHECK(Integer(large).to_string() == "-85070591730234615865843651857942052859");
    CHECK((Integer(large).to_int128() == large));
}

TEST_CASE("rational powers are exact or refused") {
    CHECK(pow(Rational(8, 27), Rational(-2, 3)).to_string() == "9/4");
    CHECK(pow(Rational(-1), exactly("1e30") + 1).to_string() == "-1");
    CHECK(pow(Rational(0), Rational(0)).to_string() == "1");
    CHECK_THROWS_AS(sqrt(Rational(2)), NotRational);
    CHECK_THROWS_AS(pow(Rational(-8), Rational(1, 3)), UndefinedValue);
    CHECK_THROWS_AS(pow(Rational(10), exactly("1e10")), TooLarge);
}

TEST_CASE("Truth follows three-valued logic") {
    CHECK((Truth::unknown && Truth::no) == Truth::no);
    CHECK((Truth::unknown && Truth::yes) == Truth::unknown);
    CHECK((Truth::unknown || Truth::yes) == Truth::yes);
    CHECK((!Truth::unknown) == Truth::unknown);
}

TEST_CASE("decimals are read exactly") {
    CHECK(read_decimal("010").value().to_string() == "10");
    CHECK(read_decimal("0.1").value().to_string() == "1/10");
    CHECK(read_decimal("-2.50E2").value().to_string() == "-250");
    CHECK(read_decimal(".5e-3").value().to_string() == "1/2000");
    CHECK(read_decimal("0.120").significant_digits() == 3);
    for (const char* bad : {"", ".", "1e", "1.2.3", "0x10", "1,5"}) CHECK_THROWS_AS(read_decimal(bad), BadArgument);
    CHECK_THROWS_AS(read_decimal("1e99999999999999999999"), TooLarge);
}

TEST_CASE("a power of ten leads in its own place") {
    for (long place = -40; place <= 40; ++place) {
        CHECK(leading_place(power_of_ten(place)) == place);
        CHECK(leading_place(power_of_ten(place) - power_of_ten(-99)) == place - 1);
    }
}

TEST_CASE("decimals round in the direction asked") {
    const auto text = [](const char* value, std::size_t digits, Round mode) {
        return round_to_digits(exactly(value), digits, mode).to_string();
    };
    CHECK(text("2/3", 3, Round::nearest) == "0.667");
    CHECK(text("2/3", 3, Round::down) == "0.666");
    CHECK(text("-2/3", 3, Round::down) == "-0.667");
    CHECK(text("-2/3", 3, Round::up) == "-0.666");
    CHECK(text("-2/3", 3, Round::toward_zero) == "-0.666");
    CHECK(text("9.996", 3, Round::nearest) == "10.0");
    CHECK(text("123456", 3, Round::up) == "1.24e5");
    CHECK(text("1/3000000000", 2, Round::nearest) == "3.3e-10");
    CHECK(text("1000", 4, Round::down) == "1000");
}

}  // namespace everypath::testing
