#pragma once

#include <string>
#include <vector>

namespace quartet::driver {

struct Outcome {
  int exit_code = 0;
  std::string ending;  ///< why it did not exit by itself; empty if it did
  std::string out;
  std::string err;
};

/// Runs a program, without a shell, until it ends, its time is up, or this process is interrupted.
/// Nothing that it started is left running.
Outcome run_process(const std::vector<std::string>& command, double timeout_seconds);

/// From now on SIGINT, SIGTERM and SIGHUP stop the running child instead of this process.
void catch_interrupts();

/// Returns the signal that was caught, or 0 if none was.
int interrupt();

/// Quotes the command so that it can be pasted into a shell.
std::string shell_text(const std::vector<std::string>& command);

}  // namespace quartet::driver
