#include "common/kokkos_ext/allocations.hpp"

#include <atomic>
#include <forward_list>
#include <mutex>
#include <utility>

namespace quartet::allocations {
namespace {

/// Threads that allocate in a timed loop must not wait for each other's counters, so each has its
/// own, on cache lines of their own. Other threads touch them only between solves.
struct alignas(128) ThreadTally {
  Index count = 0;
  /// Bytes that this thread has freed, but has not yet subtracted from `live`. Its next small
  /// allocation takes them, and so need not touch that shared counter.
  Index spare_bytes = 0;
};
constexpr Index most_spare_bytes = 256;

std::mutex tallies_mutex;
std::forward_list<ThreadTally> tallies;  // they outlive their threads

std::atomic<Index> live{0};
std::atomic<Index> live_at_restart{0};
std::atomic<Index> highest_live{0};

/// Out of line, so that the usual path saves no registers for it.
[[gnu::noinline]] ThreadTally* add_tally() {
  const std::lock_guard lock(tallies_mutex);
  return &tallies.emplace_front();
}

ThreadTally& own_tally() {
  thread_local ThreadTally* tally = nullptr;
  if (tally == nullptr) tally = add_tally();
  return *tally;
}

}  // namespace

void note_allocated(std::size_t bytes) {
  ThreadTally& tally = own_tally();
  ++tally.count;
  tally.spare_bytes -= static_cast<Index>(bytes);
  if (tally.spare_bytes >= 0) return;
  const Index now = live -= std::exchange(tally.spare_bytes, 0);
  Index highest = highest_live;
  while (now > highest && !highest_live.compare_exchange_weak(highest, now)) {
  }
}

void note_freed(std::size_t bytes) {
  ThreadTally& tally = own_tally();
  tally.spare_bytes += static_cast<Index>(bytes);
  if (tally.spare_bytes > most_spare_bytes) live -= std::exchange(tally.spare_bytes, 0);
}

Index count() {
  const std::lock_guard lock(tallies_mutex);
  Index total = 0;
  for (const ThreadTally& tally : tallies) total += tally.count;
  return total;
}

void restart_peak() {
  const std::lock_guard lock(tallies_mutex);
  for (ThreadTally& tally : tallies) live -= std::exchange(tally.spare_bytes, 0);
  highest_live = live_at_restart = live.load();
}

Index peak_bytes() { return highest_live - live_at_restart; }

}  // namespace quartet::allocations
