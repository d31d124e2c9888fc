#include "everypath/numbers/formula.hpp"

#include <algorithm>
#include <array>
#include <deque>

#include "everypath/numbers/hash.hpp"
#include "everypath/numbers/shared_by_thread.hpp"

namespace everypath {

namespace {

using Monomial = Formula::Monomial;
using Terms = Formula::Terms;

/// Products of terms that one operation may take.
constexpr std::size_t max_work = 400'000;
constexpr std::size_t max_terms = 20'000;
constexpr int root_kind = -1;
constexpr int reciprocal_kind = -2;
constexpr int unknown_kind = -3;

struct TooLong : std::exception {};

void add_term(Terms& terms, const Monomial& monomial, const Rational& coefficient) {
    const auto term = terms.try_emplace(monomial).first;
    term->second += coefficient;
    if (term->second.is_zero()) terms.erase(term);
}

Monomial joined(const Monomial& a, const Monomial& b) {
    Monomial result;
    std::ranges::merge(a, b, std::back_inserter(result), std::greater<>());
    return result;
}

bool same_terms(const Terms& a, const Terms& b) {
    return std::ranges::equal(
        a, b, [](const auto& x, const auto& y) { return x.first == y.first && identical(x.second, y.second); });
}

}  // namespace

/// The roots, reciprocals and unknowns met so far, and the arithmetic that follows from what they are.
class Formula::Atoms {
public:
    Terms atom(int kind, const Terms& a = {}, const Terms& b = {}) {
        std::uint64_t hash = kind == unknown_kind ? atoms_.size() : 0;
        for (const auto& [monomial, coefficient] : a)
            hash = mix_hash(hash, hash_of(coefficient) + (monomial.empty() ? 0 : monomial[0]));
        for (auto [at, end] = known_.equal_range(hash); at != end && kind != unknown_kind; ++at)
            if (const Atom& old = atoms_[at->second]; old.kind == kind && same_terms(old.a, a) && same_terms(old.b, b))
                return {{{at->second}, 1}};
        const auto index = static_cast<std::uint32_t>(atoms_.size());
        atoms_.push_back({kind, a, b});
        known_.emplace(hash, index);
        return {{{index}, 1}};
    }

    template <std::invocable Compute>
    Terms or_unknown(const Compute& compute) {
        work_ = 0;
        try {
            if (Terms result = compute(); result.size() <= max_terms) return result;
        } catch (const TooLong&) {
            // Calcium is the fallback.
        }
        return atom(unknown_kind);
    }

    Terms product(const Terms& a, const Terms& b) {
        Terms result;
        for (const auto& [first, x] : a)
            for (const auto& [second, y] : b) add_reduced(result, joined(first, second), x * y);
        return result;
    }

    /// Divides out each reciprocal whose coefficient is a multiple of its denominator.
    Terms cancelled(const Terms& terms) {
        std::map<Monomial, Terms> by_reciprocals;
        for (const auto& [monomial, coefficient] : terms) {
            std::array<Monomial, 2> parts;
            for (const std::uint32_t index : monomial)
                parts[atoms_[index].kind == reciprocal_kind ? 0 : 1].push_back(index);
            by_reciprocals[parts[0]][parts[1]] = coefficient;
        }
        Terms result;
        for (auto& [below, above] : by_reciprocals) {
            Monomial kept;
            for (const std::uint32_t index : below) {
                if (auto smaller = quotient(above, atoms_[index].a)) above = *std::move(smaller);
                else kept.push_back(index);
            }
            for (const auto& [monomial, coefficient] : above) add_term(result, joined(monomial, kept), coefficient);
        }
        return result;
    }

    /// Multiplies through by every denominator, the newest first.
    Terms numerator(Terms terms) {
        while (const auto newest = newest_of(reciprocal_kind, terms)) {
            std::vector<Terms> by_power;
            for (const auto& [monomial, coefficient] : terms) {
                Monomial rest = monomial;
                const std::size_t power = std::erase(rest, *newest);
                by_power.resize(std::max(by_power.size(), power + 1));
                by_power[power][rest] = coefficient;
            }
            terms.clear();
            for (const Terms& part : by_power) {
                terms = product(terms, atoms_[*newest].a);
                for (const auto& [monomial, coefficient] : part) add_term(terms, monomial, coefficient);
            }
        }
        return terms;
    }

private:
    struct Atom {
        int kind;
        Terms a, b;
    };

    void charge(const Rational& coefficient) {
        work_ += 1 + coefficient.bits() / 256;
        if (work_ > max_work) throw TooLong();
    }

    void add_reduced(Terms& terms, Monomial monomial, const Rational& coefficient) {
        charge(coefficient);
        const auto twice = std::ranges::adjacent_find(
            monomial, [&](std::uint32_t a, std::uint32_t b) { return a == b && atoms_[a].kind == root_kind; });
        if (twice == monomial.end()) return add_term(terms, monomial, coefficient);
        const Terms& radicand = atoms_[*twice].a;
        monomial.erase(twice, twice + 2);
        for (const auto& [inner, factor] : radicand) add_reduced(terms, joined(monomial, inner), coefficient * factor);
    }

    std::optional<std::uint32_t> newest_of(int kind, const Terms& terms) const {
        std::optional<std::uint32_t> newest;
        for (const auto& term : terms)
            for (const std::uint32_t index : term.first)
                if (atoms_[index].kind == kind) newest = std::max(newest.value_or(0), index);
        return newest;
    }

    /// Long division, as if the atoms were unrelated.
    std::optional<Terms> plain_quotient(Terms rest, const Terms& divisor) {
        if (divisor.empty()) return std::nullopt;
        const auto& [lead, scale] = *divisor.rbegin();
        Terms result;
        while (!rest.empty()) {
            if (!std::ranges::includes(rest.rbegin()->first, lead, std::greater<>())) return std::nullopt;
            Monomial factor;
            std::ranges::set_difference(rest.rbegin()->first, lead, std::back_inserter(factor), std::greater<>());
            const Rational times = result[factor] = rest.rbegin()->second / scale;
            for (const auto& [monomial, coefficient] : divisor) {
                charge(coefficient);
                add_term(rest, joined(monomial, factor), -times * coefficient);
            }
        }
        return result;
    }

    std::optional<Terms> quotient(const Terms& above, const Terms& below) {
        if (auto plain = plain_quotient(above, below)) return plain;
        // With its newest root conjugated away the divisor may go in. The last product is the proof that it did.
        const auto root = newest_of(root_kind, below);
        if (!root || below.size() > 2) return std::nullopt;
        Terms conjugate = below;
        for (auto& [monomial, coefficient] : conjugate)
            if (std::ranges::contains(monomial, *root)) coefficient = -coefficient;
        auto guess = plain_quotient(product(above, conjugate), product(below, conjugate));
        return guess && same_terms(product(*guess, below), above) ? guess : std::nullopt;
    }

    std::deque<Atom> atoms_;
    std::multimap<std::uint64_t, std::uint32_t> known_;
    std::size_t work_ = 0;
};

Formula::Formula(Terms terms) : atoms_(shared_by_thread<Atoms>()), terms_(std::move(terms)) {}
Formula::Formula() : Formula(Terms()) { terms_ = atoms_->atom(unknown_kind); }
Formula::Formula(const Rational& value) : Formula(value.is_zero() ? Terms() : Terms{{{}, value}}) {}

Formula operator+(const Formula& a, const Formula& b) {
    Terms sum = a.terms_;
    for (const auto& [monomial, coefficient] : b.terms_) add_term(sum, monomial, coefficient);
    return Formula(a.atoms_->or_unknown([&] { return a.atoms_->cancelled(sum); }));
}

Formula operator*(const Formula& a, const Formula& b) {
    return Formula(a.atoms_->or_unknown([&] { return a.atoms_->cancelled(a.atoms_->product(a.terms_, b.terms_)); }));
}

Formula Formula::root() const { return Formula(atoms_->atom(root_kind, terms_)); }

Formula Formula::reciprocal() const {
    if (const auto plain = rational()) return Formula(1 / *plain);
    // Scaled to a leading coefficient of 1, multiples of one denominator share an atom.
    const Formula scale(1 / terms_.rbegin()->second);
    return scale * Formula(atoms_->atom(reciprocal_kind, (scale * *this).terms_));
}

Formula Formula::opaque(int function, const Formula& a, const Formula& b) {
    return Formula(a.atoms_->atom(function, a.terms_, b.terms_));
}

bool Formula::vanishes() const {
    return atoms_->or_unknown([&] { return atoms_->numerator(terms_); }).empty();
}

std::optional<Rational> Formula::rational() const {
    if (terms_.empty()) return 0;
    return terms_.rbegin()->first.empty() ? std::optional(terms_.begin()->second) : std::nullopt;
}

}  // namespace everypath
