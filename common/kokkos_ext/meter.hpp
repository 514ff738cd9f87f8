#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "common/base/index.hpp"
#include "common/kokkos_ext/region.hpp"

namespace quartet {

/// A row of the kernel table.
struct KernelName {
  std::string name;
  bool is_communication = false;
};

/// What a call really executes, and moves to and from main memory, on this rank.
struct Work {
  double flops = 0;
  double bytes = 0;
};

/// The sum over all calls of one kernel in one solve.
struct KernelTally {
  Index calls = 0;
  double seconds = 0;
  Work work;
};

/// The seconds that an action takes, with a fence on both sides.
template <class Action>
double seconds_of(Action&& action) {
  fence();
  const auto start = std::chrono::steady_clock::now();
  action();
  fence();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Lets a test break a kernel inside a solve, to prove that a check then fails.
class KernelHook {
 public:
  virtual ~KernelHook() = default;
  /// Returning false skips this call of the kernel.
  virtual bool before(std::string_view kernel) = 0;
  virtual void after() = 0;
};

/// Times the kernels of one solve.
class Meter {
 public:
  Meter(const std::vector<KernelName>& kernels, std::atomic<double>& fraction_done,
        KernelHook* hook = nullptr)
      : kernels_(kernels), tallies_(kernels.size()), fraction_done_(fraction_done), hook_(hook) {}

  /// `kernel` is one of the names in the Plan. It names a row of the table and a profiling region.
  template <class Action>
  void time(std::string_view kernel, const Work& work, Action&& action) {
    const std::size_t row = row_of(kernel);
    KernelTally& tally = tallies_[row];
    if (hook_ != nullptr && !hook_->before(kernel)) return;
    tally.seconds += in_region(kernels_[row].name, [&] { return seconds_of(action); });
    if (hook_ != nullptr) hook_->after();
    tally.calls += 1;
    tally.work.flops += work.flops;
    tally.work.bytes += work.bytes;
  }

  /// This costs only one store, since another thread draws the progress line.
  void report_progress(Index done, Index total) {
    fraction_done_.store(static_cast<double>(done) / static_cast<double>(total),
                         std::memory_order_relaxed);
  }

  const std::vector<KernelTally>& tallies() const { return tallies_; }

 private:
  std::size_t row_of(std::string_view name) const {
    const auto found = std::find_if(kernels_.begin(), kernels_.end(),
                                    [&](const KernelName& kernel) { return kernel.name == name; });
    if (found == kernels_.end()) throw std::logic_error("undeclared kernel " + std::string(name));
    return found - kernels_.begin();
  }

  const std::vector<KernelName>& kernels_;
  std::vector<KernelTally> tallies_;
  std::atomic<double>& fraction_done_;
  KernelHook* hook_;
};

}  // namespace quartet
