#pragma once

#include <string>
#include <vector>

#include "common/base/error.hpp"
#include "common/record/json.hpp"
#include "driver/commands.hpp"

namespace quartet::driver {

/// A process to start.
struct Job {
  Record record;      ///< names the run, in case the process leaves no record of its own
  Arguments command;  ///< without --json
};

struct JobOutput {
  /// The app's records. If it ended badly and they do not say why, an error record follows them.
  /// They stay JSON, so that keys which this driver does not know reach the file too.
  std::vector<Json> records;
  bool has_apps_records = false;
  ExitCode exit_code = ExitCode::passed;

  /// Whether the app would not take its options.
  bool was_refused() const { return exit_code == ExitCode::bad_input && !has_apps_records; }
};

JobOutput run_job(const Job& job, double timeout_seconds);

}  // namespace quartet::driver
