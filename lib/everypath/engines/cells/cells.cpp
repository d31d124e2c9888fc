#include "everypath/engines/cells/cells.hpp"

#include <algorithm>
#include <deque>

#include "everypath/engines/parallel.hpp"
#include "everypath/graph/ranges.hpp"

namespace everypath {

namespace {

/// The work is cut up by these numbers and not by the thread count, so that the results do not depend on it.
constexpr std::size_t lists = 16;
constexpr std::size_t tasks_a_wave = 16;
constexpr std::size_t intervals_a_task = 20'000;

/// Cells this much less likely than the likeliest start to widen.
constexpr double sparse_share = 1e-4;

}  // namespace

class Cells::Pass {
public:
    Pass(Cells& cells, double count, const Constants<Ball>& constants, const Budget& budget)
        : owner_(cells),
          program_(cells.program_),
          has_moments_(cells.has_moments_),
          constants_(constants),
          budget_(budget),
          grids_(cells.grids(count)),
          contributions_(program_.stages.size()),
          totals_(program_.recipes.size()),
          witnesses_(program_.recipes.size()) {
        for (std::size_t request = 0; request < program_.recipes.size(); ++request)
            for (const auto& part : program_.recipes[request].parts) {
                const auto stage =
                    std::prev(std::ranges::upper_bound(program_.stages, part.output, {}, &Stage::first_output));
                std::vector<Contribution>& here =
                    contributions_[static_cast<std::size_t>(stage - program_.stages.begin())];
                if (here.empty() || here.back().request != request) here.push_back({request, {}});
                here.back().parts.push_back(
                    {Interval(constants(part.coefficient)), stage->outputs[part.output - stage->first_output]});
            }
        cells_ = {{std::vector<Interval>(has_moments_ ? 1 : 0, 1), {{}}}};
    }

    std::vector<Answer<Ball>> run() {
        for (std::size_t index = 0; index < program_.stages.size(); ++index) step(index);
        weigh_coordinates();
        owner_.surveys_ = std::move(surveys_);
        owner_.nominal_seconds_ = nanoseconds_ * 1e-9 / 2;
        std::vector<Answer<Ball>> answers;
        for (std::size_t request = 0; request < totals_.size(); ++request) {
            const Ball offset = constants_(program_.recipes[request].offset);
            answers.push_back({offset + totals_[request].to_ball(), std::move(witnesses_[request])});
        }
        return answers;
    }

private:
    /// Some cells of one list.
    struct Task {
        const CellList* list;
        std::size_t first, end, index;
    };
    struct Errors {
        std::vector<double> blames, slopes;
        double weight = 0;
    };

    std::vector<Task> tasks_of(const Stage& stage) const {
        const std::size_t each = std::max<std::size_t>(
            intervals_a_task / (stage.outcomes * (CellLayout{stage.next_dimension(), has_moments_}.size() + 2)), 1);
        std::vector<Task> tasks;
        std::size_t index = 0;
        for (const CellList& list : cells_) {
            for (std::size_t first = 0; first < list.tags.size(); first += each)
                tasks.push_back({&list, first, std::min(first + each, list.tags.size()), index + first});
            index += list.tags.size();
        }
        return tasks;
    }

    void step(std::size_t index) {
        const Stage& stage = program_.stages[index];
        const CellLayout layout{stage.dimension(), has_moments_};
        const CellLayout next{stage.next_dimension(), has_moments_};
        const StageNumbers numbers(*program_.graph, stage, constants_);
        const std::vector<Task> tasks = tasks_of(stage);
        const auto side = static_cast<double>(std::max(stage.inputs, stage.carried.size()));
        const double nanoseconds = static_cast<double>(count_ * stage.outcomes) * side *
                                   (4 * static_cast<double>(stage.code.size()) + (has_moments_ ? 5 * side * side : 20));
        nanoseconds_ += nanoseconds + 2e4;
        const std::size_t list_count = nanoseconds > 1e6 ? lists : 1;
        const std::size_t threads = list_count > 1 ? worker_count(budget_.threads) : 1;
        const bool is_last = index + 1 == program_.stages.size();

        grids_[index].sparse_mass = sparse_share * densest_ / static_cast<double>(stage.outcomes);
        std::deque<CellStepper> steppers;
        while (steppers.size() < std::min(tasks.size(), tasks_a_wave))
            steppers.emplace_back(stage, numbers, contributions_[index], grids_[index], has_moments_);
        std::vector children(steppers.size(), std::vector<CellList>(is_last ? 0 : list_count));
        std::vector mergers(is_last ? 0 : list_count, CellMerger(next));
        std::vector readings(contributions_[index].size(), CellStepper::no_reading(has_moments_));
        Errors errors{std::vector<double>(layout.dimension), std::vector<double>(layout.dimension * next.dimension),
                      static_cast<double>(stage.outcomes * (has_moments_ ? 1 : count_))};

        for (std::size_t first = 0; first < tasks.size(); first += tasks_a_wave) {
            const std::size_t wave = std::min(tasks_a_wave, tasks.size() - first);
            check_budget(layout, next, mergers,
                         (static_cast<double>(index) + static_cast<double>(first) / static_cast<double>(tasks.size())));
            run_tasks(wave, threads, [&](std::size_t i, std::size_t /*worker*/) {
                const Rounding upward(FE_UPWARD);
                const Task& task = tasks[first + i];
                std::ranges::for_each(children[i], &CellList::clear);
                for (std::size_t k = task.first; k < task.end; ++k)
                    steppers[i].step(task.list->rows.data() + k * layout.size(), task.list->tags[k],
                                     task.index + k - task.first, children[i]);
            });
            run_tasks(mergers.size(), threads, [&](std::size_t list, std::size_t /*worker*/) {
                const Rounding upward(FE_UPWARD);
                for (std::size_t i = 0; i < wave; ++i) mergers[list].merge(children[i][list]);
            });
            const Rounding upward(FE_UPWARD);
            for (std::size_t i = 0; i < wave; ++i) steppers[i].hand_over(readings, errors.blames, errors.slopes);
        }
        record(index, readings);
        errors_.push_back(std::move(errors));
        cells_.assign(mergers.size(), {});
        run_tasks(mergers.size(), threads, [&](std::size_t list, std::size_t /*worker*/) {
            const Rounding upward(FE_UPWARD);
            cells_[list] = mergers[list].finish();
        });
        survey(next, grids_[index]);
    }

    void check_budget(CellLayout layout, CellLayout next, const std::vector<CellMerger>& mergers,
                      double stages_done) const {
        budget_.check_time();
        budget_.report(stages_done / static_cast<double>(program_.stages.size()));
        // A growing list may hold twice what it uses.
        std::size_t bytes = origin_bytes_ + count_ * (layout.size() * sizeof(Interval) + sizeof(CellList::Tag));
        for (const CellMerger& merger : mergers)
            bytes += merger.size() * (next.size() * sizeof(Interval) + sizeof(CellList::Tag) + 32) * 3 / 2;
        if (bytes > budget_.memory_bytes)
            throw OutOfBudget(OutOfBudget::Limit::memory, "a finer grid of cells would not fit in the memory allowed");
    }

    void record(std::size_t index, const std::vector<Reading>& readings) {
        for (std::size_t i = 0; i < readings.size(); ++i) {
            const std::size_t request = contributions_[index][i].request;
            totals_[request] = enclose(Op::add, totals_[request], readings[i].value, 0);
            std::uint64_t origin = readings[i].origin;
            for (std::size_t stage = index + 1;
                 !has_moments_ && std::isfinite(readings[i].value.low()) && stage-- > 0;) {
                witnesses_[request][program_.stages[stage].draw] = origin % program_.stages[stage].outcomes;
                if (stage > 0) origin = origins_[stage - 1][origin / program_.stages[stage].outcomes];
            }
        }
    }

    void survey(CellLayout layout, const Grid& grid) {
        const std::size_t d = layout.dimension;
        const auto splits =
            static_cast<double>(std::ranges::count_if(grid.steps, [](double step) { return std::isfinite(step); }));
        Survey found{{}, std::vector<double>(d), {}};
        std::vector<std::uint64_t> origins;
        count_ = 0;
        densest_ = 0;
        for (const CellList& list : cells_)
            for (std::size_t k = 0; k < list.tags.size(); ++k, ++count_) {
                const Interval* const cell = list.rows.data() + k * layout.size();
                if (count_ == 0) found.hull.assign(cell, cell + d);
                for (std::size_t i = 0; i < d; ++i) {
                    found.hull[i] = hull(found.hull[i], cell[CellLayout::box(i)]);
                    found.mean[i] = has_moments_
                                        ? found.mean[i] + middle(cell[layout.mass()]) * cell[layout.anchor(i)].high
                                        : middle(found.hull[i]);
                }
                if (has_moments_)
                    densest_ = std::max(
                        densest_, std::ldexp(cell[layout.mass()].high, -static_cast<int>(list.tags[k].rank * splits)));
                else origins.push_back(list.tags[k].origin);
            }
        for (std::size_t i = 0; i < d; ++i) found.mean[i] = std::isfinite(found.mean[i]) ? found.mean[i] : 0;
        origin_bytes_ += origins.size() * sizeof(std::uint64_t);
        origins_.push_back(std::move(origins));
        surveys_.push_back(std::move(found));
    }

    /// Carries each stage's blame back along the slopes to the states before it.
    void weigh_coordinates() {
        double most = 0;
        for (std::size_t index = surveys_.size() - 1; index > 0; --index) {
            const Errors& errors = errors_[index];
            const std::vector<double>& later = surveys_[index].importance;
            std::vector<double>& importance = surveys_[index - 1].importance = errors.blames;
            for (std::size_t i = 0; i < importance.size(); ++i) {
                for (std::size_t a = 0; a < later.size(); ++a)
                    importance[i] += later[a] * errors.slopes[a * importance.size() + i];
                importance[i] = std::min(importance[i] / errors.weight, 1e100);
                most = std::max(most, importance[i]);
            }
        }
        // What mattered to the last pass keeps some weight, or a grid that has just cured an error would be dropped.
        for (std::size_t index = 0; index < surveys_.size(); ++index)
            for (std::size_t i = 0; i < surveys_[index].importance.size(); ++i) {
                double& importance = surveys_[index].importance[i];
                importance = (most > 0 ? importance / most : 0) +
                             (owner_.surveys_.empty() ? 0 : owner_.surveys_[index].importance[i] / 8);
            }
    }

    Cells& owner_;
    const Program& program_;
    bool has_moments_;
    const Constants<Ball>& constants_;
    const Budget& budget_;
    std::vector<Grid> grids_;
    std::vector<std::vector<Contribution>> contributions_;
    std::vector<Interval> totals_;
    std::vector<Outcomes> witnesses_;

    std::vector<CellList> cells_;
    std::size_t count_ = 1;
    double densest_ = 1;
    std::vector<std::vector<std::uint64_t>> origins_;
    std::size_t origin_bytes_ = 0;
    std::vector<Errors> errors_;
    std::vector<Survey> surveys_;
    double nanoseconds_ = 0;
};

Cells::Cells(const Program& program) : program_(program) {
    for (const Stage& stage : program.stages)
        if (!stage.outputs.empty()) has_moments_ = stage.outputs[0].op == Op::expectation;
}

std::vector<Answer<Ball>> Cells::pass(double cells, const Constants<Ball>& constants, const Budget& budget) {
    return Pass(*this, cells, constants, budget).run();
}

/// Sides in inverse proportion to importance, as small as keeps every stage within the count.
std::vector<Grid> Cells::grids(double cells) const {
    const auto extent = [](const Survey& survey, std::size_t i) {
        const double width = survey.hull[i].high + survey.hull[i].minus_low;
        return std::min(width, 1e6 * (1 + std::abs(survey.mean[i]))) * survey.importance[i];
    };
    const auto fits = [&](double scale) {
        return std::ranges::all_of(surveys_, [&](const Survey& survey) {
            double count = 1;
            for (std::size_t i = 0; i < survey.importance.size(); ++i)
                count *= std::max(1.0, extent(survey, i) * scale);
            return count <= cells;
        });
    };
    double log_scale = -512;
    for (int halvings = 0; halvings < 16; ++halvings)
        if (const double larger = log_scale + std::ldexp(512, -halvings); fits(std::exp2(larger))) log_scale = larger;

    std::vector<Grid> result;
    for (std::size_t index = 0; index < program_.stages.size(); ++index) {
        const std::size_t d = program_.stages[index].next_dimension();
        Grid& grid = result.emplace_back(
            Grid{std::vector(d, forever), surveys_.empty() ? std::vector<double>(d) : surveys_[index].mean});
        for (std::size_t i = 0; !surveys_.empty() && i < surveys_[index].importance.size(); ++i)
            if (extent(surveys_[index], i) * std::exp2(log_scale) > 1.2)
                grid.steps[i] = std::exp2(-log_scale) / surveys_[index].importance[i];
    }
    return result;
}

}  // namespace everypath
