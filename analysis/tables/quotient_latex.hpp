// A quotient as Plambeck and Siegel print one: a presentation, the P-portion, and the heap map in
// rows. Q(0.77) is the quotient of all positions, and Q_n(0.07) that of the heaps up to n.
#pragma once

#include <string>

#include "analysis/tables/export.hpp"
#include "compute/misere/quotient/solution.hpp"

namespace nimsweep {

/// Unless it `may_float`, it stands where it is put.
void write_quotient_latex(Output out, const std::string& code, const Solution& solution,
                          const Caption& caption, bool may_float = true);

/// The above for each rule, if the job is in LaTeX and chooses no columns. Otherwise a table.
void write_quotients(Export& job);

}  // namespace nimsweep
