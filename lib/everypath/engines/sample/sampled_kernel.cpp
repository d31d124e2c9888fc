#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <numbers>

#include "everypath/engines/columns.hpp"
#include "everypath/engines/sample/sampled.hpp"
#include "everypath/graph/calculus.hpp"
#include "everypath/graph/ranges.hpp"

namespace everypath {

namespace {

using Lanes = Sampled::Lanes;

constexpr std::uint64_t all_paths = ~std::uint64_t{0};
constexpr double infinity = std::numeric_limits<double>::infinity();

thread_local Sampling* current_sampling = nullptr;
thread_local std::size_t live_values = 0;

/// What is left after cancelling twelve digits is taken for rounding error.
double snapped_sum(double a, double b) {
    const double sum = a + b;
    return std::abs(sum) < 0x1p-40 * std::abs(a) ? 0 : sum;
}

double snapped_floor(double a) {
    const double above = std::ceil(a);
    return snapped_sum(a, -above) == 0 && std::abs(a) < 0x1p36 ? above : std::floor(a);
}

template <class Use>
    requires std::invocable<Use, double (*)(double, double, double)>
void with_rounded_operation(Op op, Use use) {
    switch (op) {
    case Op::add: return use([](double a, double b, double) { return snapped_sum(a, b); });
    case Op::multiply: return use([](double a, double b, double) { return a * b; });
    case Op::square: return use([](double a, double, double) { return a * a; });
    case Op::abs: return use([](double a, double, double) { return std::abs(a); });
    case Op::floor: return use([](double a, double, double) { return snapped_floor(a); });
    case Op::reciprocal: return use([](double a, double, double) { return 1 / a; });
    case Op::sqrt: return use([](double a, double, double) { return std::sqrt(a); });
    case Op::exp: return use([](double a, double, double) { return a == 0 ? 1 : std::exp(a); });
    case Op::log: return use([](double a, double, double) { return std::log(a); });
    case Op::power: return use([](double a, double b, double) { return std::pow(a, b); });
    case Op::min: return use([](double a, double b, double) { return min(a, b); });
    case Op::max: return use([](double a, double b, double) { return max(a, b); });
    case Op::soft:
        return use([](double a, double b, double) { return max(snapped_sum(a, -b), min(snapped_sum(a, b), 0.0)); });
    // A comparison with NaN is NaN, so that an overflow cannot pass for a false condition.
    case Op::less:
        return use([](double a, double b, double) {
            return std::isnan(a - b) ? a - b : static_cast<double>(snapped_sum(a, -b) < 0);
        });
    case Op::equal:
        return use([](double a, double b, double) {
            return std::isnan(a - b) ? a - b : static_cast<double>(snapped_sum(a, -b) == 0);
        });
    case Op::negation: return use([](double a, double, double) { return 1 - a; });
    case Op::conjunction: return use([](double a, double b, double) { return a == 0 ? a : a * b; });
    case Op::disjunction: return use([](double a, double b, double) { return a == 1 ? a : a + b; });
    default: return use([](double a, double b, double c) { return a == 1 ? b : (a == 0 ? c : a); });
    }
}

EVERYPATH_VECTORISED void apply_to_lanes(Op op, const std::array<const double*, 3>& in, double* __restrict out) {
    with_rounded_operation(op, [&](auto operation) {
        for (std::size_t path = 0; path < sampled_paths; ++path)
            out[path] = operation(in[0][path], in[1][path], in[2][path]);
    });
}

/// By Hölder's inequality. Where nothing simple can be said it is zero.
double moments_of(Op op, const Reach& a, const Reach& b, const Reach& c) {
    switch (op) {
    case Op::multiply: return 1 / (1 / a.moments + 1 / b.moments);
    case Op::square: return a.moments / 2;
    case Op::sqrt: return a.moments * 2;
    case Op::log: return a.range.low() > 0 ? a.moments : 0;
    case Op::power: return b.range.low() > 0 && b.range.high < infinity ? a.moments / b.range.high : 0;
    case Op::reciprocal:
    case Op::exp: return 0;
    default: return std::min({a.moments, b.moments, c.moments});
    }
}

Reach reach_of(Op op, const Sampled& first, const Sampled& second, const Sampled& third) {
    const bool is_condition =
        op == Op::less || op == Op::equal || op == Op::negation || op == Op::conjunction || op == Op::disjunction;
    if (!Sampling::current().keeps_ranges && op != Op::select) return {.is_condition = is_condition};
    const std::array in{first.reach(), second.reach(), third.reach()};
    Reach result{.is_continuous = std::ranges::any_of(in, &Reach::is_continuous),
                 .is_condition = is_condition || (op == Op::select && in[1].is_condition && in[2].is_condition)};
    if (!Sampling::current().keeps_ranges) return result;
    result.range = enclose(op, in[0].range, in[1].range, in[2].range);
    const bool is_bounded = std::isfinite(result.range.high) && std::isfinite(result.range.minus_low);
    if (result.is_continuous && !is_bounded) result.moments = moments_of(op, in[0], in[1], in[2]);
    return result;
}

}  // namespace

// NOLINTNEXTLINE(bugprone-random-generator-seed): the body seeds it.
Sampling::Sampling(std::uint64_t seed, std::uint64_t stream, bool tracks_ranges)
    : keeps_ranges(tracks_ranges), previous_(std::exchange(current_sampling, this)) {
    std::seed_seq words{seed & UINT32_MAX, seed >> 32U, stream & UINT32_MAX, stream >> 32U};
    engine.seed(words);
}
Sampling::~Sampling() { current_sampling = previous_; }

Sampling& Sampling::current() {
    if (current_sampling == nullptr) throw std::logic_error("Sampled needs a Sampling scope");
    return *current_sampling;
}
std::size_t Sampling::bytes_in_use() { return live_values * (sizeof(Lanes) + 2 * sizeof(Reach) + sizeof(Sampled)); }

Sampled::Random::Random() { ++live_values; }
Sampled::Random::~Random() { --live_values; }

Sampled Sampled::of(double number) {
    Sampled result;
    result.number_ = number;
    return result;
}

Sampled Sampled::pi() { return of(std::numbers::pi); }

Sampled Sampled::random(const Lanes& lanes, const Reach& reach) {
    auto random = std::make_shared<Random>();
    random->lanes = lanes;
    random->reach = reach;
    Sampled result;
    result.random_ = std::move(random);
    return result;
}

Reach Sampled::reach() const {
    if (is_random()) return random_->reach;
    return {.range = std::isfinite(number_) ? Interval::from_ends(-number_, number_) : Interval::unknown(),
            .is_condition = number_ == 0 || number_ == 1};
}

std::uint64_t Sampled::set_paths() const {
    if (!is_random()) return number_ == 1 ? all_paths : 0;
    std::uint64_t paths = 0;
    for (std::size_t path = 0; path < sampled_paths; ++path)
        paths |= static_cast<std::uint64_t>(random_->lanes[path] == 1) << path;
    return paths;
}

void Sampled::inherit_faults(const Sampled& other, std::uint64_t paths) {
    if (undefined_ == 0) site_ = other.site_;
    undefined_ |= other.undefined_ & paths;
}

Sampled Sampled::apply(Op op, const Sampled& a, const Sampled& b, const Sampled& c) {
    Sampled result;
    if (a.is_random() || b.is_random() || c.is_random()) {
        std::array<Lanes, 3> spread;
        std::array<const double*, 3> in{};
        for (std::size_t i = 0; const Sampled* operand : {&a, &b, &c}) {
            if (!operand->is_random() && static_cast<int>(i) < arity(op)) spread[i].fill(operand->number_);
            in[i] = operand->is_random() ? operand->random_->lanes.data()
                                         : (static_cast<int>(i) < arity(op) ? spread[i].data() : in[0]);
            ++i;
        }
        auto random = std::make_shared<Random>();
        apply_to_lanes(op, in, random->lanes.data());
        random->reach = reach_of(op, a, b, c);
        result.random_ = std::move(random);
    } else {
        with_rounded_operation(op,
                               [&](auto operation) { result.number_ = operation(a.number_, b.number_, c.number_); });
    }
    if ((a.undefined_ | b.undefined_ | c.undefined_) != 0) {
        // A condition guards what comes after it.
        const std::uint64_t set = a.set_paths();
        result.inherit_faults(a, all_paths);
        result.inherit_faults(
            b, op == Op::conjunction || op == Op::select ? set : (op == Op::disjunction ? ~set : all_paths));
        result.inherit_faults(c, ~set);
    }
    if ((a.tape_ | b.tape_ | c.tape_) == 0) return result;
    std::vector<Sampling::Recorded>& tape = Sampling::current().tape;
    tape.push_back({op, {a, b, c}, result});
    result.tape_ = static_cast<std::uint32_t>(tape.size());
    return result;
}

const FaultSite* Sampled::fault() const { return undefined_ == 0 ? nullptr : &Sampling::current().sites[site_]; }

Sampled Sampled::undefined_with(const Sampled& other) const {
    Sampled result = *this;
    result.inherit_faults(other, all_paths);
    return result;
}

Sampled Sampled::undefined_if(const Sampled& condition, const char* message, const Sampled& number) const {
    Sampled result = undefined_with(condition);
    const std::uint64_t paths = condition.set_paths();
    if (paths == 0) return result;
    if (result.undefined_ == 0) {
        Sampling& sampling = Sampling::current();
        FaultSite site{message, sampling.origin};
        if (const std::size_t gap = site.message.find("{}"); gap != std::string::npos) {
            std::array<char, 32> digits{};
            const double shown = number.on_path(static_cast<std::size_t>(std::countr_zero(paths)));
            site.message.replace(
                gap, 2,
                std::string(digits.data(),
                            std::to_chars(digits.begin(), digits.end(), shown, std::chars_format::general, 10).ptr));
        }
        // A guarded fault comes back in every step, and its first number will do.
        const auto known = std::ranges::find(sampling.sites, site.origin, &FaultSite::origin);
        result.site_ = static_cast<std::uint32_t>(known - sampling.sites.begin());
        if (known == sampling.sites.end()) sampling.sites.push_back(std::move(site));
    }
    result.undefined_ |= paths;
    return result;
}

Sampled Sampled::on_tape() const {
    std::vector<Sampling::Recorded>& tape = Sampling::current().tape;
    tape.push_back({Op::variable, {}, *this});
    Sampled result = *this;
    result.tape_ = static_cast<std::uint32_t>(tape.size());
    return result;
}

Sampled Sampled::off_tape() const {
    Sampled result = *this;
    result.tape_ = 0;
    return result;
}

Sampled operator/(const Sampled& a, const Sampled& b) {
    return a * within_domain(Op::reciprocal, Sampled::apply(Op::reciprocal, b), b);
}
Sampled soft(const Sampled& z, const Sampled& threshold) {
    return within_domain(Op::soft, Sampled::apply(Op::soft, z, threshold), z, threshold);
}
Sampled sqrt(const Sampled& a) { return within_domain(Op::sqrt, Sampled::apply(Op::sqrt, a), a); }
Sampled log(const Sampled& a) { return within_domain(Op::log, Sampled::apply(Op::log, a), a); }
Sampled root_of_squares(const Sampled& squares) { return select(squares == 0, 0, sqrt(squares)); }

Sampled pow(const Sampled& base, const Sampled& exponent) {
    if (identical(exponent, 2)) return square(base);
    // A whole exponent may have been rounded on its way here.
    const Sampled order =
        exponent.is_plain() && proved(truth(floor(exponent) == exponent)) ? floor(exponent) : exponent;
    return within_domain(Op::power, Sampled::apply(Op::power, base, order), base, order);
}

Sampled pick(const Sampled& index, const std::vector<Sampled>& options) {
    Sampled result = options.at(0).undefined_with(index);
    if (!index.is_random() || index.tape() != 0 || !std::ranges::all_of(options, &Sampled::is_plain)) {
        for (std::size_t i = 1; i < options.size(); ++i) result = select(index == i, options[i], result);
        return result;
    }
    Lanes lanes;
    for (std::size_t path = 0; path < sampled_paths; ++path) {
        const double place = std::round(index.on_path(path));
        lanes[path] =
            std::isnan(place)
                ? place
                : options[place >= 0 && place < static_cast<double>(options.size()) ? static_cast<std::size_t>(place)
                                                                                    : 0]
                      .on_path(path);
    }
    Reach reach = options[0].reach();
    for (const Sampled& option : options)
        reach = {.range = hull(reach.range, option.reach().range),
                 .is_condition = reach.is_condition && option.reach().is_condition};
    return Sampled::random(lanes, reach).undefined_with(index);
}

std::optional<Rational> exact_value(const Sampled& a) {
    const double number = a.on_path(0);
    if (!a.is_plain() || !std::isfinite(number)) return std::nullopt;
    const double whole = std::round(number);
    return std::abs(whole) < 0x1p36 && snapped_sum(number, -whole) == 0 ? Rational(static_cast<long>(whole))
                                                                        : exact_fraction(number);
}

Truth truth(const Sampled& condition) {
    return condition.is_plain() ? truth(condition.on_path(0) == 1, condition.on_path(0) == 0) : Truth::unknown;
}

}  // namespace everypath
