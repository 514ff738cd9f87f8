#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <string>
#include <thread>

#include "common/base/index.hpp"

namespace quartet {

/// A line that follows a long run, if there is a terminal to show it on. It is drawn by a thread
/// that sleeps in between, so the solve pays for no output.
class Progress {
 public:
  Progress(std::string title, bool wanted);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  /// Returns where the solve is to store the fraction of it that is done.
  std::atomic<double>& start_solve();

 private:
  void draw_until_stopped(std::FILE* terminal);

  std::string title_;
  std::atomic<Index> solve_{0};
  std::atomic<double> fraction_done_{0};
  std::mutex mutex_;
  std::condition_variable wake_;
  bool stopped_ = false;
  std::thread drawer_;
};

}  // namespace quartet
