#include "common/harness/progress.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>

#include "common/mpi/launcher.hpp"

namespace quartet {

Progress::Progress(const std::string& title, bool wanted) {
  // mpirun passes a terminal on only as standard output.
  std::FILE* const terminal = isatty(STDERR_FILENO) != 0 ? stderr : stdout;
  if (!wanted || (terminal == stdout && !standard_output_reaches_terminal())) return;
  drawing_ = std::async(std::launch::async, [this, title, terminal, stop = stop_.get_future()] {
    constexpr const char* clear_line = "\r\033[K";
    int seconds = 0;
    while (stop.wait_for(std::chrono::seconds(1)) == std::future_status::timeout) {
      const std::string line = fmt::format("{}{}: solve {}, {:.0f}% ({} s)", clear_line, title,
                                           solve_.load(), 100 * fraction_done_, ++seconds);
      std::fputs(line.c_str(), terminal);
      std::fflush(terminal);
    }
    if (seconds > 0) std::fputs(clear_line, terminal);
  });
}

std::atomic<double>& Progress::start_solve() {
  fraction_done_ = 0;
  ++solve_;
  return fraction_done_;
}

}  // namespace quartet
