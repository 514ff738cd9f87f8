#pragma once

#include <atomic>
#include <future>
#include <string>

#include "common/base/index.hpp"

namespace quartet {

/// A line that follows a long run, if there is a terminal to show it on. It is drawn by a thread
/// that sleeps in between, so the solve pays for no output.
class Progress {
 public:
  Progress(const std::string& title, bool wanted);
  ~Progress() { stop_.set_value(); }

  /// Returns where the solve is to store the fraction of it that is done.
  std::atomic<double>& start_solve();

 private:
  std::atomic<Index> solve_{0};
  std::atomic<double> fraction_done_{0};
  std::promise<void> stop_;
  std::future<void> drawing_;  ///< its destructor waits for the thread
};

}  // namespace quartet
