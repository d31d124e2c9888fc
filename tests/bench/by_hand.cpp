// What a careful user would write without the toolkit: one program per workload in cases/bench.
// Usage: by_hand average T STEP P | last-unmerged T STEP P | last T | fista STEP P B... | fista-double B...
// P is the probability that the noise is -1.
#if __has_include(<flint/arb.h>)
#include <flint/arb.h>
#else
#include <arb.h>
#endif
#include <gmpxx.h>

#include <cmath>
#include <cstdio>
#include <print>
#include <string>
#include <unordered_map>
#include <vector>

namespace {

void soft(mpq_class& x, const mpq_class& high, const mpq_class& low) {
    if (x > high) x -= high;
    else if (x < low) x -= low;
    else x = 0;
}

mpq_class power(const mpq_class& base, int exponent) {
    mpq_class result = 1;
    for (int i = 0; i < exponent; ++i) result *= base;
    return result;
}

// Gap of the mean or the last iterate: depth first, no allocation in the loop, and one weight for each count of ups.
mpq_class depth_first(int rounds, const mpq_class& step, const mpq_class& p, bool averages) {
    std::vector<mpq_class> x(rounds + 1);
    std::vector<mpq_class> sum(rounds + 1);
    std::vector<mpq_class> totals(rounds + 1);
    const mpq_class keep = 1 - step;
    const mpq_class rise = 2 * step;
    const mpq_class high = step / 2;
    const mpq_class low = -high;
    mpq_class point;
    mpq_class term;
    auto visit = [&](auto& self, int k, int ups) -> void {
        if (k == rounds) {
            if (averages) point = sum[k] / rounds;
            else point = x[k];
            term = point - 1;
            term *= term;
            term += abs(point);
            totals[ups] += term;
            return;
        }
        for (const int up : {0, 1}) {
            x[k + 1] = keep * x[k];
            if (up == 1) x[k + 1] += rise;
            soft(x[k + 1], high, low);
            if (averages) sum[k + 1] = sum[k] + x[k + 1];
            self(self, k + 1, ups + up);
        }
    };
    visit(visit, 0, 0);
    mpq_class total;
    for (int ups = 0; ups <= rounds; ++ups) total += totals[ups] * power(p, ups) * power(1 - p, rounds - ups);
    return total / 2 - mpq_class(3, 8);
}

// Step 1/2, gap of the last iterate: equal states merged.
mpq_class last(int rounds) {
    auto hash = [](const mpq_class& q) { return q.get_num().get_ui() * 0x9e3779b97f4a7c15UL ^ q.get_den().get_ui(); };
    using Counts = std::unordered_map<mpq_class, unsigned long, decltype(hash)>;
    Counts counts{{0, 1}};
    const mpq_class high(1, 4);
    const mpq_class low(-1, 4);
    mpq_class z;
    mpq_class total;
    for (int k = 0; k < rounds; ++k) {
        Counts next(2 * counts.size());
        for (const auto& [x, n] : counts)
            for (const int shift : {0, 1}) {
                z = x / 2 + shift;
                soft(z, high, low);
                next[z] += n;
            }
        counts = std::move(next);
    }
    for (const auto& [x, n] : counts) total += n * ((x - 1) * (x - 1) + abs(x));
    return total / 2 / (mpz_class(1) << rounds) - mpq_class(3, 8);
}

// Batched FISTA over binomial counts in 64-bit balls: rigorous.
void fista(const mpq_class& step, const mpq_class& p, const std::vector<int>& batches) {
    const slong bits = 64;
    const slong rounds = std::ssize(batches);
    arb_ptr beta = _arb_vec_init(rounds);
    arb_ptr x = _arb_vec_init(rounds + 1);
    arb_ptr y = _arb_vec_init(rounds + 1);
    arb_ptr value = _arb_vec_init(rounds + 1);
    arb_ptr w = _arb_vec_init(9);
    arb_ptr t = w;
    arb_ptr u = w + 1;
    arb_ptr high = w + 2;
    arb_ptr low = w + 3;
    arb_ptr zero = w + 4;
    arb_ptr half = w + 5;
    arb_ptr keep = w + 6;
    arb_ptr quarter = w + 7;
    auto set = [&](arb_ptr target, const mpq_class& q) {
        arb_set_str(target, q.get_num().get_str().c_str(), bits),
            arb_set_str(w + 8, q.get_den().get_str().c_str(), bits), arb_div(target, target, w + 8, bits);
    };
    arb_one(t), set(high, step / 2), set(low, -step / 2), set(keep, 1 - step), arb_set_d(half, 0.5),
        arb_set_d(quarter, 0.25);
    const bool halves = step == mpq_class(1, 2);
    std::vector<arb_ptr> shift;
    std::vector<arb_ptr> prob;
    for (slong k = 0; k < rounds; ++k) {
        arb_sqr(u, t, bits), arb_add(u, u, quarter, bits), arb_sqrt(u, u, bits), arb_add(u, u, half, bits);
        arb_sub_ui(beta + k, t, 1, bits), arb_div(beta + k, beta + k, u, bits), arb_set(t, u);
        const int n = batches[k];
        shift.push_back(_arb_vec_init(n + 1)), prob.push_back(_arb_vec_init(n + 1));
        for (int j = 0; j <= n; ++j) {
            set(shift[k] + j, 2 * step * j / n), set(u, power(p, j) * power(1 - p, n - j));
            arb_bin_uiui(prob[k] + j, n, j, bits), arb_mul(prob[k] + j, prob[k] + j, u, bits);
        }
    }
    auto visit = [&](auto& self, slong k) -> void {
        arb_zero(value + k);
        arb_ptr z = x + k + 1;
        for (int j = 0; j <= batches[k]; ++j) {
            if (halves) arb_mul_2exp_si(t, y + k, -1);
            else arb_mul(t, y + k, keep, bits);
            arb_add(t, t, shift[k] + j, bits);
            arb_add(z, t, low, bits), arb_max(z, z, zero, bits), arb_add(t, t, high, bits), arb_min(z, z, t, bits);
            if (k + 1 == rounds) {
                arb_sub_ui(t, z, 1, bits), arb_abs(value + k + 1, z), arb_addmul(value + k + 1, t, t, bits);
            } else {
                arb_sub(t, z, x + k, bits), arb_set(y + k + 1, z), arb_addmul(y + k + 1, beta + k, t, bits);
                self(self, k + 1);
            }
            arb_addmul(value + k, prob[k] + j, value + k + 1, bits);
        }
    };
    visit(visit, 0);
    arb_mul_2exp_si(value, value, -1), arb_set_d(t, 0.375), arb_sub(value, value, t, bits);
    arb_printn(value, 15, 0), std::puts("");
}

// The same in doubles: proves nothing, and shows what the hardware can do.
double fista_double(const std::vector<int>& batches) {
    std::vector<std::vector<double>> shift;
    std::vector<std::vector<double>> prob;
    std::vector<double> beta;
    double t = 1;
    for (const int n : batches) {
        const double next = (1 + std::sqrt(1 + 4 * t * t)) / 2;
        beta.push_back((t - 1) / next), t = next;
        shift.emplace_back(), prob.emplace_back();
        double p = std::ldexp(1, -n);
        for (int j = 0; j <= n; p = p * (n - j) / (j + 1), ++j)
            shift.back().push_back(1.0 * j / n), prob.back().push_back(p);
    }
    auto visit = [&](auto& self, size_t k, double x, double y) -> double {
        double value = 0;
        for (int j = 0; j <= batches[k]; ++j) {
            const double c = y / 2 + shift[k][j];
            const double z = std::min(std::max(c - 0.25, 0.0), c + 0.25);
            value += prob[k][j] * (k + 1 == batches.size() ? (z - 1) * (z - 1) + std::abs(z)
                                                           : self(self, k + 1, z, z + beta[k] * (z - x)));
        }
        return value;
    };
    return visit(visit, 0, 0, 0) / 2 - 0.375;
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
    if (argc < 3) return 2;
    const std::string workload = argv[1];
    const bool is_walk = workload == "average" || workload == "last-unmerged";
    if ((is_walk || workload == "fista") && argc < 5) return 2;
    std::vector<int> sizes;
    for (int i = workload == "fista" ? 4 : 2; i < (is_walk ? 3 : argc); ++i) sizes.push_back(std::stoi(argv[i]));
    if (is_walk)
        gmp_printf("%Qd\n",
                   depth_first(sizes[0], mpq_class(argv[3]), mpq_class(argv[4]), workload == "average").get_mpq_t());
    else if (workload == "last") gmp_printf("%Qd\n", last(sizes[0]).get_mpq_t());
    else if (workload == "fista") fista(mpq_class(argv[2]), mpq_class(argv[3]), sizes);
    else if (workload == "fista-double") std::println("{:.15g}", fista_double(sizes));
    else return 2;
}
