// One rule on many nodes: the stretches of normal play (normal/stretch.hpp) as separate processes.
//
//   run --leave-stretches    searches, and saves each rule at the point where stretches are due
//   run --stretches I/N      N of these restore that state, and each confirms its share
//   run                      takes their stretches in, confirms any that are missing, and goes on
//
// The tasks change no part. Each adds small files of finished stretches to a folder of their own,
// so they need no locks, and one that is killed loses only what it had not yet written.
#pragma once

#include <span>

#include "compute/solver/solver.hpp"
#include "compute/sweep/shards.hpp"

namespace nimsweep {

/// Confirms the shard's share of the stretches that are due for each of `jobs`. Returns how many
/// heaps it has added. At a limit it saves them, and throws Halt.
Heap confirm_stretches(std::span<const Job> jobs, const Folder& folder, const Catalog& catalog,
                       const Resources& resources, const Shard& shard);

/// Gives the job's solver the stretches that tasks have confirmed. With `leaves_more`, it will stop
/// where it would confirm others.
void take_stretches(const Job& job, const Folder& folder, bool leaves_more, Solver& solver);

/// Removes the job's files of stretches, once a saved state holds them.
void remove_stretches(const Job& job, const Folder& folder);

}  // namespace nimsweep
