// The cells engine: encloses the answers of a program that has too many states to enumerate.
//
// After each stage the paths are regrouped on a grid. Each pass uses a finer grid than the last, and spends it on the
// coordinates that the last one found to matter.
#pragma once

#include "everypath/engines/budget.hpp"
#include "everypath/engines/cells/cell_step.hpp"

namespace everypath {

class Cells {
public:
    /// The program's requests must all be of one kind. It must outlive this.
    explicit Cells(const Program& program);

    /// Enclosures from at most about this many cells a stage. Throws OutOfBudget.
    std::vector<Answer<Ball>> pass(double cells, const Constants<Ball>& constants, const Budget& budget);

    /// What the last pass should have cost on two threads. It turns on the program alone.
    double nominal_seconds() const { return nominal_seconds_; }

private:
    /// What a pass has learnt of the states after a stage, by coordinate.
    struct Survey {
        std::vector<Interval> hull;
        std::vector<double> mean;
        /// How much error a unit of a cell's side causes, here and in later stages.
        std::vector<double> importance;
    };
    class Pass;

    std::vector<Grid> grids(double cells) const;

    const Program& program_;
    bool has_moments_ = true;
    std::vector<Survey> surveys_;
    double nominal_seconds_ = 0;
};

}  // namespace everypath
