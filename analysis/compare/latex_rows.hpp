// A table from the source of a paper. It is rewritten with bars between its cells, and then read
// like any other:   $G(n)$ & 0 & \textbf{3} \\   becomes   |G(n) | 0 | 3
#pragma once

#include <string>
#include <string_view>

#include "compute/base/budget.hpp"

namespace nimsweep {

[[nodiscard]] bool is_latex_table(std::string_view text, const Budget& budget);

/// Lines without cells become empty, so every line keeps its number.
[[nodiscard]] std::string latex_rows(std::string_view text, const Budget& budget);

}  // namespace nimsweep
