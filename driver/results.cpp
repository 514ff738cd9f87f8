#include "driver/results.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <ctime>
#include <filesystem>
#include <utility>

#include "common/base/destination.hpp"
#include "common/base/error.hpp"
#include "common/base/staged_file.hpp"
#include "common/record/sink.hpp"
#include "driver/process.hpp"
#include "driver/record_reader.hpp"
#include "driver/report/page.hpp"

namespace quartet::driver {
namespace {

namespace fs = std::filesystem;

/// Names a new folder under results/ after the time of day.
std::string unused_folder() {
  const std::time_t now = std::time(nullptr);
  const std::string stem = fmt::format("results/{:%Y%m%d-%H%M%S}", *std::localtime(&now));
  std::string folder = stem;
  for (int copy = 2; fs::exists(folder); ++copy) folder = fmt::format("{}-{}", stem, copy);
  return folder;
}

/// Lists every word of the apps' options that could be the name of a file.
Arguments named_files(const Arguments& app_options) {
  Arguments files;
  for (const std::string& option : app_options)
    files.push_back(option.substr(option.rfind("--", 0) == 0 ? option.find('=') + 1 : 0));
  return files;
}

/// Chooses the exit code that the user should hear of first.
ExitCode graver(ExitCode a, ExitCode b) {
  for (const ExitCode code : {ExitCode::check_failed, ExitCode::internal_fault, ExitCode::bad_input,
                              ExitCode::machine_limit}) {
    if (a == code || b == code) return code;
  }
  return ExitCode::passed;
}

}  // namespace

void ResultOptions::declare(CommandLine& line) {
  line.add_count("--passes",
                 fmt::format("Run everything N times, in separate processes (default {})", passes),
                 passes, 1, 10000);
  line.add("--timeout", "SECONDS", "For each process (default 3600)",
           [this](const std::string& text) {
             timeout_seconds = parse_real(text);
             if (timeout_seconds <= 0) throw bad_input(text + " is not positive");
           });
  line.add_file("--out", "The folder for results (default: a new one under results/)", folder);
  line.add_flag("--overwrite", "Replace the results that are in it", overwrite);
  line.add_flag("--append", "Add to the results that are in it", append);
}

Results::Results(const ResultOptions& options, const Arguments& app_options) : options_(options) {
  if (options.overwrite && options.append)
    throw bad_input("--overwrite and --append exclude each other");
  if (options_.folder.empty()) options_.folder = unused_folder();
  records_path_ = options_.folder + "/results.jsonl";
  report_path_ = options_.folder + "/report.html";
  std::error_code error;
  if (fs::create_directories(options_.folder, error); error)
    throw machine_limit("cannot create " + options_.folder + ": " + error.message());
  if (!options.overwrite && !options.append &&
      (fs::exists(records_path_) || fs::exists(report_path_))) {
    throw bad_input(options_.folder +
                    " has results; add --append or --overwrite, or name another --out");
  }
  require_replaceable(records_path_, FileKind::records, named_files(app_options));
  require_replaceable(report_path_, FileKind::page, named_files(app_options));
  catch_interrupts();
}

void Results::add(const JobOutput& output) {
  exit_code_ = graver(exit_code_, output.exit_code);
  std::string lines;
  for (const Json& record : output.records) lines += as_text(record) + '\n';
  std::vector<std::string> complaints;
  for (Run& run : parse_runs(lines, records_path_, complaints)) runs_.push_back(std::move(run));
  if (lines.empty()) return;

  // --overwrite waits until an app has given a record, so a mistyped option destroys nothing.
  unwritten_ += lines;
  if (!options_.overwrite) {
    append_line_to(records_path_, std::exchange(unwritten_, ""));
  } else if (output.has_apps_records || !fs::exists(records_path_)) {
    StagedFile replacement(records_path_);
    replacement.file().write(std::exchange(unwritten_, ""));
    replacement.commit();
    options_.overwrite = false;
  }
}

int Results::finish(const std::string& summary) const {
  const auto report = [&] {
    if (runs_.empty() || !unwritten_.empty()) return;
    write_page(report_path_, read_runs(records_path_));
    print(fmt::format("\nRecords: {}\nReport:  {}\n", records_path_, report_path_));
  };
  do_both([&] { print(summary); }, report);
  return interrupt() != 0 ? 128 + interrupt() : static_cast<int>(exit_code_);
}

}  // namespace quartet::driver
