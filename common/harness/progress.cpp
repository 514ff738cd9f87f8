#include "common/harness/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "common/mpi/launcher.hpp"

namespace quartet {

Progress::Progress(std::string title, bool wanted) : title_(std::move(title)) {
  // mpirun passes a terminal on only as standard output.
  std::FILE* const stream = isatty(STDERR_FILENO) != 0 ? stderr : stdout;
  if (!wanted || (stream == stdout && !standard_output_reaches_terminal())) return;
  drawer_ = std::thread([this, stream] { draw_until_stopped(stream); });
}

Progress::~Progress() {
  if (!drawer_.joinable()) return;
  {
    const std::lock_guard lock(mutex_);
    stopped_ = true;
  }
  wake_.notify_one();
  drawer_.join();
}

std::atomic<double>& Progress::start_solve() {
  fraction_done_ = 0;
  ++solve_;
  return fraction_done_;
}

void Progress::draw_until_stopped(std::FILE* terminal) {
  constexpr const char* clear_line = "\r\033[K";
  std::unique_lock lock(mutex_);
  int seconds = 0;
  while (!wake_.wait_for(lock, std::chrono::seconds(1), [this] { return stopped_; })) {
    const std::string line = fmt::format("{}{}: solve {}, {:.0f}% ({} s)", clear_line, title_,
                                         solve_.load(), 100 * fraction_done_, ++seconds);
    std::fputs(line.c_str(), terminal);
    std::fflush(terminal);
  }
  if (seconds > 0) std::fputs(clear_line, terminal);
}

}  // namespace quartet
