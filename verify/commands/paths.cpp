#include <fmt/format.h>
#include <fmt/ranges.h>

#include "claims/checking.hpp"
#include "claims/quantities.hpp"
#include "claims/traced_case.hpp"
#include "commands/commands.hpp"
#include "commands/output.hpp"
#include "everypath/engines/graph_paths.hpp"
#include "language/limits.hpp"
#include "language/parser.hpp"
#include "language/source_text.hpp"
#include "reports/json_report.hpp"
#include "reports/table.hpp"

namespace everypath::verify {

namespace {

constexpr std::size_t max_listed_paths = 100'000;

class Lister {
public:
    Lister(TracedCase& traced, const Value<Traced>& shown, const Settings& settings)
        : traced_(traced),
          shown_(shown),
          describer_(traced.calculator, settings.digits),
          effort_(Calculator::effort_for_digits(describer_.digits())) {}

    void list(PathListing& listing) {
        std::vector<NodeId> roots = nodes_in(shown_);
        const Draws draws = listing.columns.empty() ? visible_draws(traced_.world.script())
                                                    : draws_of_path(traced_.graph, traced_.world.script(), roots);
        std::vector<DrawId> ids;
        for (const ScriptedDraw* draw : draws) {
            ids.push_back(draw->draw);
            roots.push_back(draw->fault);
            roots.append_range(nodes_in(Value<Traced>::of(draw->options)));
        }

        const Precision precision(
            Precision::Setting{std::max<long>(256, 8 * static_cast<long>(describer_.digits())), std::size_t{1} << 16U});
        GraphWalk<Ball> walk(traced_.graph, roots, [&](NodeId id) { return describer_.enclose(id, effort_); }, ids);
        const auto too_many = [&] {
            return InputError(listing.file,
                              "there are more than 100000 paths to list; make the run smaller, perhaps with --set");
        };
        if (walk.paths() > 1e4 * max_listed_paths) throw too_many();
        for_each_path<Ball>([&](Path<Ball>& path) {
            if (listing.paths.size() == max_listed_paths) throw too_many();
            traced_.calculator.budget().check_time();
            walk.follow(path);
            PathListing::Entry entry;
            Ball probability = path.probability();
            for (const ScriptedDraw* draw : draws) {
                const std::size_t outcome = walk.outcomes().at(draw->draw);
                if (!proved(is_set(walk[draw->fault]))) {
                    const Value<Traced>& option = draw->options[outcome];
                    entry.draws.push_back(is_random_value(option) ? on_path(option, walk).text : source_text(option));
                    continue;
                }
                // Its outcomes are equally likely stand-ins, so the first speaks for all.
                if (outcome > 0) return;
                entry.draws.emplace_back("undefined");
                probability *= Ball(draw->options.size());
            }
            entry.probability = describer_(probability);
            entry.values = *on_path(shown_, walk).entries;
            listing.paths.push_back(std::move(entry));
        });
    }

private:
    Quantity on_path(const Value<Traced>& value, const GraphWalk<Ball>& walk) const {
        if (value.list() != nullptr) {
            std::vector<Quantity> entries;
            for (const Value<Traced>& entry : *value.list()) entries.push_back(on_path(entry, walk));
            return list_of(std::move(entries));
        }
        const Truth undefined = is_set(walk[value.scalar().fault]);
        if (!refuted(undefined)) return {proved(undefined) ? "undefined" : "undecided"};
        const Ball& number = walk[value.scalar().value];
        Quantity result = describer_(number);
        if (value.number()->is_condition)
            result.text = std::array{"false", "undecided", "true"}[static_cast<std::size_t>(is_set(number))];
        return result;
    }

    TracedCase& traced_;
    const Value<Traced>& shown_;
    Describer describer_;
    int effort_;
};

std::string as_table(const PathListing& listing) {
    std::vector<Row> rows{{"draws", "probability"}};
    rows[0].insert(rows[0].end(), listing.columns.begin(), listing.columns.end());
    for (const PathListing::Entry& path : listing.paths) {
        Row& row = rows.emplace_back(Row{fmt::format("[{}]", fmt::join(path.draws, ", ")), path.probability.text});
        for (const Quantity& value : path.values) row.push_back(value.text);
    }
    return fmt::format("{}\n", fmt::join(aligned(rows), "\n"));
}

}  // namespace

Status paths_command(const std::string& path, const std::vector<std::string>& expressions, const Options& options) {
    Module module;
    Source source = read_source(path);
    PathListing listing{source.name(), expressions, {}};
    load_case(module, std::move(source), options.settings);
    TracedCase traced(module, options.settings, false);
    try {
        for (Statement* statement : module.top_level) run_top_level(traced.interpreter, *statement);
        if (traced.world.skipped_draws() > 0)
            throw InputError(
                listing.file,
                "a continuous draw has too many values to list; replace it with choose, perhaps with --set");
        std::vector<Value<Traced>> shown;
        // No claim is judged here, so any statement will do as the one that reads a bound.
        traced.interpreter.statement = &module.add_statement(Statement::Kind::call, {});
        for (const std::string& text : expressions) {
            const Expression* expression = &parse_expression(module, {"--show", text});
            traced.world.begin_top_level_statement();
            const Value<Traced> value = evaluate(traced.interpreter, *expression);
            at_place(expression->span, [&] { return flatten(value); });
            Substitution trusting = traced.world.trusting();
            shown.push_back(substituted(value, trusting));
        }
        Lister(traced, Value<Traced>::of(std::move(shown)), options.settings).list(listing);
    } catch (const Stalled& stall) {
        print(InputError(stall.span, stall.what()).render(), stderr);
        return Status::undecided;
    } catch (const OutOfBudget& obstacle) {
        print(InputError(listing.file, advice_on(obstacle)).render(), stderr);
        return Status::undecided;
    }
    print(options.format == Format::json ? json_report(listing) : as_table(listing));
    return Status::passed;
}

}  // namespace everypath::verify
