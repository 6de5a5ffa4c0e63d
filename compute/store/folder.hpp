// Where things lie in a results folder.
#pragma once

#include <string>

#include "compute/base/files.hpp"

namespace nimsweep {

struct Folder {
  Path root;

  [[nodiscard]] Path config() const { return root / "config.toml"; }
  [[nodiscard]] Path results() const { return root / "results.h5"; }
  [[nodiscard]] Path parts() const { return root / "parts"; }
  [[nodiscard]] Path stretches() const { return root / "stretches"; }
  [[nodiscard]] Path running() const { return root / "running"; }
  [[nodiscard]] Path costs() const { return root / "costs"; }
  [[nodiscard]] Path slurm() const { return root / "slurm"; }

  /// A fresh name for a part, starting with `label`.
  [[nodiscard]] Path new_part(const std::string& label) const {
    return parts() / (label + "-" + unique_name() + ".part");
  }
};

}  // namespace nimsweep
