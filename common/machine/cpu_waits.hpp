#pragma once

#include <chrono>
#include <map>
#include <string>

namespace quartet {

/// Watches how long this process's threads are ready to run, but get no CPU. Unlike the CPU time
/// that they use, that does not depend on whether idle threads spin or sleep.
class CpuWaits {
 public:
  CpuWaits();

  /// Whether, since construction, some thread has lost enough of the time to spoil a timing.
  bool were_long() const;

 private:
  std::chrono::steady_clock::time_point start_;
  std::map<std::string, double> seconds_at_start_;  ///< by thread
};

}  // namespace quartet
