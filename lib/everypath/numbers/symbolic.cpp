#include "everypath/numbers/symbolic.hpp"

#include "everypath/numbers/arb.hpp"
#include "everypath/numbers/flint_polynomial.hpp"
#include "everypath/numbers/shared_by_thread.hpp"

namespace everypath {

struct Symbolic::Context {
    Context() {
        ca_ctx_init(&state);
        // Nested roots stay a tower of simple extensions, instead of one whose degree doubles with each.
        state.options[CA_OPT_QQBAR_DEG_LIMIT] = 24;
    }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    ~Context() { ca_ctx_clear(&state); }

    ca_ctx_struct state{};
};

ca_ctx_struct* Symbolic::context() const { return &context_->state; }

Symbolic::Symbolic() : context_(shared_by_thread<Context>()) {
    ca_init(&value_, context());
    ca_unknown(&value_, context());
}

Symbolic::Symbolic(const Rational& value) : Symbolic() {
    const fmpq view{*value.numerator().raw(), *value.denominator().raw()};
    ca_set_fmpq(&value_, &view, context());
}

Symbolic Symbolic::largest_root(const std::vector<Rational>& coefficients) {
    const auto degree = static_cast<long>(coefficients.size());
    FlintPolynomial polynomial(coefficients);
    // They come with the real ones first, falling.
    qqbar_ptr roots = _qqbar_vec_init(degree);
    qqbar_roots_fmpq_poly(roots, polynomial.get(), 0);
    Symbolic result;
    if (qqbar_is_real(roots) != 0) ca_set_qqbar(&result.value_, roots, result.context());
    _qqbar_vec_clear(roots, degree);
    return result;
}

std::optional<int> Symbolic::sign() const {
    if (!is_known()) return std::nullopt;
    if (ca_check_is_zero(&value_, context()) == T_TRUE) return 0;
    const Symbolic zero{Rational()};
    if (ca_check_lt(&value_, &zero.value_, context()) == T_TRUE) return -1;
    if (ca_check_gt(&value_, &zero.value_, context()) == T_TRUE) return 1;
    return std::nullopt;
}

std::optional<Rational> Symbolic::rational() const {
    if (!is_known() || !CA_IS_QQ(&value_, context())) return std::nullopt;
    Integer numerator;
    Integer denominator;
    fmpz_set(numerator.raw(), CA_FMPQ_NUMREF(&value_));
    fmpz_set(denominator.raw(), CA_FMPQ_DENREF(&value_));
    return Rational(numerator, denominator);
}

Ball Symbolic::ball() const {
    if (const auto value = rational()) return *value;
    if (!is_known()) return Ball::unknown();
    return Ball::Arb::make([&](arb_ptr result, long bits) {
        acb_t complex;
        acb_init(complex);
        ca_get_acb(complex, &value_, bits, context());
        arb_set(result, acb_realref(complex));
        acb_clear(complex);
    });
}

}  // namespace everypath
