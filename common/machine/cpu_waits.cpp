#include "common/machine/cpu_waits.hpp"

#include <algorithm>

#include "common/base/parse.hpp"
#include "common/base/system_files.hpp"

namespace quartet {
namespace {

/// A thread that waits for more than this share of the time spoils a timing.
constexpr double largest_trusted_share = 0.1;
/// A shorter wait is one time slice of some daemon, which the median leaves out.
constexpr double shortest_telling_seconds = 0.01;

/// How long each thread has waited for a CPU. That is the second number in its schedstat file, in
/// nanoseconds.
std::map<std::string, double> seconds_waited() {
  std::map<std::string, double> seconds;
  std::error_code absent;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent)) {
    const std::vector<std::string> words = words_in(thread.path() / "schedstat");
    if (words.size() > 1) seconds[thread.path()] = 1e-9 * to_real(words[1]).value_or(0);
  }
  return seconds;
}

}  // namespace

CpuWaits::CpuWaits()
    : start_(std::chrono::steady_clock::now()), seconds_at_start_(seconds_waited()) {}

bool CpuWaits::were_long() const {
  // The longest wait counts, since the other threads stand at a barrier meanwhile.
  double longest = 0;
  for (const auto& [thread, seconds] : seconds_waited()) {
    const auto at_start = seconds_at_start_.find(thread);
    if (at_start != seconds_at_start_.end())
      longest = std::max(longest, seconds - at_start->second);
  }
  const std::chrono::duration<double> passed = std::chrono::steady_clock::now() - start_;
  return longest > std::max(largest_trusted_share * passed.count(), shortest_telling_seconds);
}

}  // namespace quartet
