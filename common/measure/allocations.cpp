#include "common/measure/allocations.hpp"

#include <atomic>

namespace quartet::allocations {
namespace {

std::atomic<Index> allocation_count{0};
std::atomic<Index> live{0};
std::atomic<Index> live_at_restart{0};
std::atomic<Index> highest_live{0};

}  // namespace

void note_allocated(std::size_t bytes) {
  ++allocation_count;
  const Index now = live += static_cast<Index>(bytes);
  Index highest = highest_live;
  while (now > highest && !highest_live.compare_exchange_weak(highest, now)) {
  }
}

void note_freed(std::size_t bytes) { live -= static_cast<Index>(bytes); }

Index count() { return allocation_count; }

void restart_peak() { highest_live = live_at_restart = live.load(); }

Index peak_bytes() { return highest_live - live_at_restart; }

}  // namespace quartet::allocations
