#pragma once

#include <optional>
#include <string>
#include <vector>

#include "common/record/json.hpp"
#include "driver/commands.hpp"
#include "driver/runs.hpp"

namespace quartet::driver {

/// The options that run and scale share.
struct ResultOptions {
  std::string folder;
  bool overwrite = false;
  bool append = false;
  double timeout_seconds = 3600;
  Index passes = 1;

  void declare(CommandLine& command_line);
};

/// A process to start, and what its record would be called if it leaves none.
struct Job {
  std::string app, variant, space;
  Index threads = 1;
  Index ranks = 1;
  Arguments command;  ///< without --json
};

/// A folder with results.jsonl, to which each record is added as soon as it is known, and
/// report.html.
class Results {
 public:
  /// Refuses a folder that has results, unless told what to do with them.
  explicit Results(const ResultOptions& options);

  /// Runs the job. A record without ceilings of its own gets those given. Returns the ceilings that
  /// its records then have, or null.
  Json add(const Job& job, const Json& ceilings = nullptr);

  /// Of this command only.
  const std::vector<Run>& runs() const { return runs_; }

  /// Prints the summary, writes the report and says where it is. Returns the exit code.
  int finish(const std::string& summary) const;

 private:
  void append(const Json& record, bool from_app);

  ResultOptions options_;
  std::string records_path_;
  std::string unwritten_;
  std::vector<Run> runs_;
  int exit_code_ = 0;
};

}  // namespace quartet::driver
