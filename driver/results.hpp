#pragma once

#include <string>
#include <vector>

#include "driver/job.hpp"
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

/// A folder with results.jsonl, to which each record is added as soon as it is known, and
/// report.html.
class Results {
 public:
  /// Refuses a folder that already has results, unless --append or --overwrite was given. It also
  /// refuses to replace a file of another kind, or one that the apps' options name.
  Results(const ResultOptions& options, const Arguments& app_options);

  void add(const JobOutput& output);

  /// The runs that this command added, without any that the folder had before.
  const std::vector<Run>& runs() const { return runs_; }

  /// Prints the summary, writes the report and says where it is. Returns the exit code.
  int finish(const std::string& summary) const;

 private:
  ResultOptions options_;
  std::string records_path_;
  std::string report_path_;
  std::string unwritten_;
  std::vector<Run> runs_;
  ExitCode exit_code_ = ExitCode::passed;
};

}  // namespace quartet::driver
