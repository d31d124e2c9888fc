#pragma once

#include "language/source.hpp"

namespace everypath::verify {

/// The .tex files that a LaTeX document reads with \input, \include or \subfile, as far as they are found from
/// `folder`. Any other is TeX's own.
std::vector<std::filesystem::path> latex_inputs(const Source& document, const std::filesystem::path& folder);

}  // namespace everypath::verify
