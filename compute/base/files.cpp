#include "compute/base/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <csignal>
#include <fstream>
#include <random>
#include <utility>
#include <vector>

#include "compute/base/quantity.hpp"
#include "compute/base/text.hpp"

namespace nimsweep {
namespace {

constexpr std::string_view kDraftPrefix = ".draft-";

std::string system_reason() { return std::generic_category().message(errno); }

[[noreturn]] void fail(const Path& path, std::string_view action) {
  const std::string reason = system_reason();
  throw Error(about(path, fmt::format("cannot {}: {}", action, reason)));
}

/// Names the processes that this one can see. A host name alone does not: each container, and each
/// job of a recent Slurm, numbers its processes afresh, and two machines may share a name.
std::string host_mark() {
  static const std::uint32_t kSpace = [] {
    std::string boot;
    std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
    std::error_code unknown;
    const std::string space =
        boot + std::filesystem::read_symlink("/proc/self/ns/pid", unknown).string();
    return unknown ? std::random_device()() : checksum(std::as_bytes(std::span(space)));
  }();
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return fmt::format("@{:.64}+{:08x}.", name.data(), kSpace);
}

/// Repeats `transfer(done)`, a read or a write, until `size` bytes are done.
template <class Transfer>
void transfer_all(const Path& path, std::string_view action, std::size_t size,
                  const Transfer& transfer) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = transfer(done);
    if (count == 0) throw Error(about(path, "it ends too early"));
    if (count < 0 && errno != EINTR) fail(path, action);
    done += std::max<ssize_t>(count, 0);
  }
}

}  // namespace

std::string about(const Path& path, std::string_view what) {
  return fmt::format("{}: {}", printable(path.string()), what);
}

std::uint32_t checksum(std::span<const std::byte> bytes, std::uint32_t so_far) {
  if (bytes.empty()) return so_far;  // zlib takes a null pointer as a request to start afresh.
  return static_cast<std::uint32_t>(
      crc32_z(so_far, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

File::File(const Path& path, int flags, Path name)
    : name_(std::move(name)), descriptor_(open(path.c_str(), flags | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(name_, (flags & O_CREAT) != 0 ? "write" : "open");
}

File File::open_to_read(const Path& path) { return {path, O_RDONLY, path}; }

File::File(File&& other) noexcept
    : name_(std::move(other.name_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status {};
  if (fstat(descriptor_, &status) != 0) fail(name_, "read");
  return status.st_size;
}

void File::read(std::uint64_t offset, std::span<std::byte> bytes) const {
  transfer_all(name_, "read", bytes.size(), [&](std::size_t done) {
    return pread(descriptor_, &bytes[done], bytes.size() - done, static_cast<off_t>(offset + done));
  });
}

void File::write(std::uint64_t offset, std::span<const std::byte> bytes) const {
  transfer_all(name_, "write", bytes.size(), [&](std::size_t done) {
    return pwrite(descriptor_, &bytes[done], bytes.size() - done,
                  static_cast<off_t>(offset + done));
  });
}

std::uint32_t File::checksum(std::uint64_t offset, std::uint64_t size, const Budget& budget) const {
  constexpr std::uint64_t kCheckInterval = 1 << 24;
  std::vector<std::byte> buffer(std::min<std::uint64_t>(size, 1 << 18));
  std::uint32_t sum = 0;
  for (std::uint64_t done = 0; done < size; done += buffer.size()) {
    if (done > 0 && done % kCheckInterval == 0) budget.check();
    buffer.resize(std::min<std::uint64_t>(buffer.size(), size - done));
    read(offset + done, buffer);
    sum = nimsweep::checksum(buffer, sum);
  }
  return sum;
}

void File::sync() const {
  // Some file systems cannot sync a folder, and say EINVAL.
  if (fsync(descriptor_) != 0 && errno != EINVAL) fail(name_, "write");
}

Draft::Draft(Path target)
    : target_(std::move(target)),
      hidden_(target_.parent_path() / (std::string(kDraftPrefix) + unique_name())),
      file_(hidden_, O_RDWR | O_CREAT | O_EXCL, target_) {}

Draft::~Draft() { unlink(hidden_.c_str()); }

void Draft::publish() const {
  file_.sync();
  if (rename(hidden_.c_str(), target_.c_str()) != 0) fail(target_, "write");
  File::open_to_read(std::filesystem::absolute(target_).parent_path()).sync();
}

DraftFolder::DraftFolder(const Path& parent)
    : path_(parent / (std::string(kDraftPrefix) + unique_name())) {
  prepare_folder(path_);
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

void publish_text(const Path& path, std::string_view text) {
  const Draft draft(path);
  draft.file().write(0, std::as_bytes(std::span(text)));
  draft.publish();
}

std::string read_input(const Path& path, std::size_t max_size) {
  const auto refuse = [&](const std::string& why) { throw InputError(about(path, why)); };
  std::ifstream in(path, std::ios::binary);
  if (!in) refuse("cannot open: " + system_reason());
  std::string bytes;
  for (std::array<char, 1 << 14> block{}; in && bytes.size() <= max_size;) {
    in.read(block.data(), block.size());
    bytes.append(block.data(), in.gcount());
  }
  if (in.bad()) refuse("cannot read: " + system_reason());
  if (bytes.size() > max_size) {
    refuse("it is larger than the limit of " + format_bytes(static_cast<std::int64_t>(max_size)));
  }
  return bytes;
}

void prepare_folder(const Path& folder) {
  std::error_code failure;
  std::filesystem::create_directories(folder, failure);
  if (!failure && access(folder.c_str(), W_OK | X_OK) != 0) {
    failure.assign(errno, std::generic_category());
  }
  if (failure) {
    throw InputError(about(folder, "cannot write in this folder: " + failure.message()));
  }
}

Path prepare_output(const Path& path) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  std::error_code failure;
  Path target = fs::weakly_canonical(fs::absolute(path, ignored), failure);
  if (failure) throw InputError(about(path, failure.message()));
  if (!target.has_filename() || (fs::exists(path, ignored) && !fs::is_regular_file(path, ignored)))
    throw InputError(quote(path.string()) + " is not the name of a plain file");
  if (fs::is_symlink(target, ignored))
    throw InputError(about(path, "it is a link to no file; name the file that it should make"));
  prepare_folder(target.parent_path());
  return target;
}

std::string unique_name() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}{}{}", random(), random(), host_mark(), getpid());
}

bool maker_has_ended(std::string_view name) {
  const std::string mark = host_mark();
  const std::size_t at = name.rfind(mark);
  if (at == std::string_view::npos) return false;
  pid_t process = 0;
  std::from_chars(name.data() + at + mark.size(), name.data() + name.size(), process);
  return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

void remove_abandoned_drafts(const Path& folder) {
  // Another machine's processes cannot be seen, but a draft in use is written to now and then.
  const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::days(7);
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename();
    if (name.starts_with(kDraftPrefix) &&
        (maker_has_ended(name) || entry.last_write_time(ignored) < long_ago)) {
      std::filesystem::remove_all(entry.path(), ignored);
    }
  }
}

}  // namespace nimsweep
