#include "explore/ranges.hpp"

#include <fmt/format.h>

#include "claims/checking.hpp"
#include "claims/traced_case.hpp"
#include "language/overrides.hpp"
#include "language/parser.hpp"
#include "language/source_text.hpp"

namespace everypath::verify {

namespace {

/// The case, run as far as the assignment to a setting's name, so that the setting may use what comes before.
class Context {
public:
    Context(const Subject& subject, Source text)
        : setting_(load(module_, subject, std::move(text))),
          place_(overridden_by(module_, setting_)),
          traced_(module_, subject.settings_at({}, 1)) {}

    const Statement& setting() const { return setting_; }
    bool is_literal(const Expression& expression) const { return module_.is_literal(expression); }

    Value<Traced> value_of(const Expression& expression) {
        traced_.interpreter.statement = &setting_;
        if (!is_literal(expression))
            run_before(module_.top_level[place_]->kind == Statement::Kind::assign ? place_ : place_ + 1);
        return stopping_on_stalls([&] { return evaluate(traced_.interpreter, expression); });
    }

    Value<Traced> own_value() {
        const Statement& own = *module_.top_level[place_];
        if (own.kind == Statement::Kind::assign) return value_of(*own.value);
        run_before(place_ + 1);
        return *traced_.interpreter.globals.find(setting_.names[0]);
    }

    /// Null unless it is a defined constant number.
    std::optional<Ball> number_in(const Value<Traced>& value) {
        if (value.number() == nullptr || value.number()->is_condition || !value.scalar().is_constant() ||
            !refuted(is_set(traced_.calculator.value(value.scalar().fault))))
            return std::nullopt;
        return traced_.calculator.value(value.scalar().value);
    }

    Candidate candidate(const Value<Traced>& value) { return {source_text(value), number_in(value), value.depth()}; }

    void require_defined(const Value<Traced>& value, const Span& span) {
        stopping_on_stalls([&] {
            at_place(span, [&] {
                for (const Traced& number : flatten(value))
                    require_constant(traced_.interpreter, number, "a value here");
            });
        });
    }

private:
    static Statement& load(Module& module, const Subject& subject, Source text) {
        load_case(module, subject.source(), subject.settings());
        return parse_setting(module, std::move(text));
    }

    template <std::invocable Work>
    static auto stopping_on_stalls(const Work& work) -> decltype(work()) {
        try {
            return work();
        } catch (const Stalled& stall) {
            throw InputError(stall.span, stall.what());
        }
    }

    void run_before(std::size_t end) {
        for (; done_ < end; ++done_)
            stopping_on_stalls([&] { run_top_level(traced_.interpreter, *module_.top_level[done_]); });
    }

    Module module_;
    Statement& setting_;
    std::size_t place_;
    TracedCase traced_;
    std::size_t done_ = 0;
};

void read_interval(Context& context, const Expression& interval, Range& range) {
    std::vector<Ball> ends;
    for (const Expression* end : interval.operands) {
        const Value<Traced> value = context.value_of(*end);
        context.require_defined(value, end->span);
        const std::optional<Ball> number = context.number_in(value);
        if (!number || !number->lower() || !number->upper())
            throw InputError(end->span,
                             "each end must be one number; a list is searched entry by entry between the same ends");
        if (!proved(abs(*number) < power_of_ten(100)))
            throw InputError(end->span, "this passes the size limit of 1e100 for an end; search its logarithm instead");
        ends.push_back(*number);
    }
    range.low =
        ends[0].exact() != nullptr ? *ends[0].exact() : round_to_digits(*ends[0].upper(), 12, Round::up).value();
    range.high =
        ends[1].exact() != nullptr ? *ends[1].exact() : round_to_digits(*ends[1].lower(), 12, Round::down).value();
    if (proved(range.high < range.low)) throw InputError(interval.span, "this range is empty; put the lower end first");
}

/// What is typed stays as typed, so it may be a function, a draw, or a formula in the case's other names.
Candidate typed_candidate(Context& context, const Expression& entry) {
    const Value<Traced> value = context.value_of(entry);
    return {entry.span.compact_text(), context.is_literal(entry) ? context.number_in(value) : std::nullopt,
            value.depth()};
}

std::vector<Candidate> read_candidates(Context& context, const Expression& list) {
    std::vector<Candidate> candidates;
    if (list.kind == Expression::Kind::list) {
        for (const Expression* entry : list.operands) candidates.push_back(typed_candidate(context, *entry));
        return candidates;
    }
    const Value<Traced> value = context.value_of(list);
    if (value.list() == nullptr) return {typed_candidate(context, list)};
    if (value.list()->size() > max_points)
        throw InputError(list.span, "this passes the size limit of 100,000 values; take a larger step");
    context.require_defined(value, list.span);
    for (const Value<Traced>& entry : *value.list()) {
        candidates.push_back(context.candidate(entry));
        if (candidates.back().text.contains("..."))
            throw InputError(list.span,
                             "these values are too involved to write out; list them one by one, as in [a, b]");
    }
    return candidates;
}

void split(Context& context, const Value<Traced>& value, std::size_t depth, OwnValue& own) {
    if (value.depth() <= depth) {
        own.pattern += "_";
        own.entries.push_back(context.candidate(value));
        return;
    }
    own.pattern += "[";
    for (const Value<Traced>& entry : *value.list()) {
        if (!own.pattern.ends_with('[')) own.pattern += ", ";
        split(context, entry, depth, own);
    }
    own.pattern += "]";
}

}  // namespace

std::vector<Range> read_ranges(const Subject& subject, const std::string& option,
                               const std::vector<std::string>& texts) {
    std::vector<Range> ranges;
    for (const std::string& text : texts) {
        Context context(subject, {option, text});
        const Expression& values = *context.setting().value;
        Range range{*context.setting().names[0], values.span.compact_text()};
        if (std::ranges::contains(ranges, range.name, &Range::name))
            throw InputError(context.setting().span, "this name is given twice; put all its values in one " + option);
        if (option == "--in" && values.kind == Expression::Kind::range && values.operands.size() == 2) {
            read_interval(context, values, range);
        } else {
            range.candidates = read_candidates(context, values);
            if (range.candidates.empty())
                throw InputError(values.span,
                                 "there are no values here; write a list, or a range with the lower end first");
        }
        ranges.push_back(std::move(range));
    }
    return ranges;
}

OwnValue own_value(const Subject& subject, const Range& range) {
    Context context(subject, {"--in", range.name + "=0"});
    OwnValue own;
    split(context, context.own_value(), range.candidates.empty() ? 0 : range.candidates[0].depth, own);
    return own;
}

}  // namespace everypath::verify
