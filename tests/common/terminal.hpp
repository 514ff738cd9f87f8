#pragma once

#include <string>

namespace quartet::testing {

struct Session {
  std::string screen;
  int exit_code = -1;  ///< also after a signal, or minutes of silence
  bool was_stopped = false;
};

/// Runs shell text on a terminal of its own, and stops it once the terminal shows `stop_at`.
Session run_on_terminal(const std::string& command, const std::string& stop_at = "");

}  // namespace quartet::testing
