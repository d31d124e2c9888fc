// Boost's cpp_int shares no code with GMP or FLINT.
#include <boost/multiprecision/cpp_int.hpp>

#include "support/numbers.hpp"

namespace everypath::testing {

namespace {

using Whole = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;

Whole reference(const Integer& value) { return Whole(value.to_string()); }

bool is_fraction(const Rational& value, const Whole& numerator, const Whole& denominator) {
    const Whole top = reference(value.numerator());
    const Whole bottom = reference(value.denominator());
    return bottom > 0 && gcd(top, bottom) == 1 && top * denominator == numerator * bottom;
}

}  // namespace

TEST_CASE("Integer and Rational are exact on each side of every width" * doctest::test_suite("properties")) {
    for (const std::uint64_t seed : seeds(0, 4000)) {
        CAPTURE(seed);
        Seeded random(seed);
        const std::array values{random.edge(), random.edge(), random.edge(), random.edge()};
        const auto& [a, b, c, d] = values;
        const Whole A = reference(a);
        const Whole B = reference(b);
        const Whole C = reference(c);
        const Whole D = reference(d);
        Integer sum = c;
        sum.add_product(a, b);
        CHECK(reference(sum) == C + A * B);
        CHECK(reference(a + b) == A + B);
        CHECK(reference(a - b) == A - B);
        CHECK(reference(gcd(a, b)) == gcd(A, B));
        CHECK((a < b) == (A < B));
        CHECK((a == b) == (A == B));
        CHECK(a.bits() == (A == 0 ? 0 : msb(abs(A)) + 1));
        CHECK(a.to_long().has_value() == (A >= INT64_MIN && A <= INT64_MAX));
        if (a.bits() < 128) CHECK(Whole(a.to_int128()) == A);
        if (a.bits() < 128) CHECK(Integer(a.to_int128()) == a);
        if (b.is_zero() || d.is_zero()) continue;

        const Rational x(a, b);
        const Rational y(c, d);
        CHECK(is_fraction(x + y, A * D + C * B, B * D));
        CHECK(is_fraction(x - y, A * D - C * B, B * D));
        CHECK(is_fraction(x * y, A * C, B * D));
        if (!c.is_zero()) CHECK(is_fraction(x / y, A * D, B * C));
        CHECK(is_fraction(pow(x, Rational(3)), A * A * A, B * B * B));
        CHECK(is_fraction(sqrt(x * x), abs(A), abs(B)));
        CHECK(proved(x < y) == ((A * D - C * B) * B * D < 0));
        CHECK(proved(x == y) == (A * D == C * B));
        const Whole rest = (A - reference(floor(x).numerator()) * B) * B.sign();
        CHECK((rest >= 0 && rest < abs(B)));
    }
}

}  // namespace everypath::testing
