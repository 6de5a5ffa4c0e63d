// Tells other processes what a run is working on. `status` shows it, and a run or a merge is more
// careful beside a live process. Nothing waits for it, and no work is lost if it cannot be written.
#pragma once

#include <map>

#include "compute/store/folder.hpp"
#include "compute/store/part.hpp"

namespace nimsweep {

/// How far a running computation has got.
struct Advance {
  Heap reached = 0;
  /// 0 unless it looks ahead.
  Heap searched = 0;
};

using Activity = std::map<RecordKey, Advance>;

class Heartbeat {
 public:
  explicit Heartbeat(const Folder& folder);
  Heartbeat(const Heartbeat&) = delete;
  Heartbeat& operator=(const Heartbeat&) = delete;
  ~Heartbeat();

  /// May be called often. It writes four times a second at first, and then less often.
  void beat(const Activity& activity);

 private:
  Path path_;
  Seconds pause_{0.25};
  Clock::time_point next_;
};

/// What the live runs in `folder` are working on.
[[nodiscard]] Activity read_heartbeats(const Folder& folder);

}  // namespace nimsweep
