#pragma once

#include <string>
#include <vector>

#include "common/base/error.hpp"
#include "common/record/json.hpp"
#include "driver/commands.hpp"

namespace quartet::driver {

/// A process to start, and what its record would be called if it leaves none.
struct Job {
  std::string app, variant, space;
  Index threads = 1;
  Index ranks = 1;
  Arguments command;  ///< without --json
};

struct JobOutput {
  /// The app's, and last an error record if it ended badly and they do not say why.
  std::vector<Json> records;
  bool has_apps_records = false;
  ExitCode exit_code = ExitCode::passed;

  /// Whether the app would not take its options.
  bool was_refused() const { return exit_code == ExitCode::bad_input && !has_apps_records; }
};

JobOutput run_job(const Job& job, double timeout_seconds);

}  // namespace quartet::driver
