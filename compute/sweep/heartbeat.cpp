#include "compute/sweep/heartbeat.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <sstream>

namespace nimsweep {
namespace {

constexpr Seconds kLongestPause{30};

/// Long enough for a slow file system and for clocks that differ a little.
constexpr std::chrono::minutes kSilence{3};

bool is_stale(const std::filesystem::directory_entry& entry) {
  std::error_code ignored;
  return maker_has_ended(entry.path().filename().string()) ||
         entry.last_write_time(ignored) < std::filesystem::file_time_type::clock::now() - kSilence;
}

}  // namespace

Heartbeat::Heartbeat(const Folder& folder) : path_(folder.running() / unique_name()) {
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder.running(), ignored)) {
    if (is_stale(entry)) std::filesystem::remove(entry.path(), ignored);
  }
}

Heartbeat::~Heartbeat() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

void Heartbeat::beat(const Activity& activity) {
  if (Clock::now() < next_) return;
  next_ = after(pause_);
  pause_ = std::min(pause_ * 1.2, kLongestPause);
  std::string text;
  for (const auto& [key, now] : activity) {
    text += fmt::format("{} {} {} {}\n", to_string(key.play), key.code, now.reached, now.searched);
  }
  try {
    publish_text(path_, text);
  } catch (const Error&) {
    return;  // If the disk is full, the next part will say so.
  }
}

Activity read_heartbeats(const Folder& folder) {
  Activity activity;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder.running(), ignored)) {
    if (is_stale(entry)) continue;
    std::ifstream in(entry.path());
    for (std::string line; std::getline(in, line);) {
      std::string play;
      std::string code;
      Advance now;  // Release 1.0.0 writes no `searched`.
      std::istringstream(line) >> play >> code >> now.reached >> now.searched;
      activity[{code, play == to_string(Play::kNormal) ? Play::kNormal : Play::kMisere}] = now;
    }
  }
  return activity;
}

}  // namespace nimsweep
