#include "driver/results.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <filesystem>
#include <sstream>
#include <utility>

#include "common/error.hpp"
#include "common/io/staged_file.hpp"
#include "common/record/sink.hpp"
#include "driver/process.hpp"
#include "driver/report/page.hpp"

namespace quartet::driver {
namespace {

namespace fs = std::filesystem;

/// A new folder under results/, named by the time.
std::string unused_folder() {
  const std::time_t now = std::time(nullptr);
  const std::string stem = fmt::format("results/{:%Y%m%d-%H%M%S}", *std::localtime(&now));
  std::string folder = stem;
  for (int copy = 2; fs::exists(folder); ++copy) folder = fmt::format("{}-{}", stem, copy);
  return folder;
}

std::string reason_for(const Outcome& outcome) {
  if (!outcome.ending.empty()) return outcome.ending;
  const std::string mark = ": error: ";
  const std::size_t error = outcome.err.find(mark);
  const std::size_t begin =
      error != std::string::npos ? error + mark.size() : outcome.err.find_first_not_of("-\n ");
  if (begin == std::string::npos)
    return fmt::format("exit code {}, and no record", outcome.exit_code);
  // An app's message is a line, and a launcher's a paragraph.
  const std::size_t end = error != std::string::npos ? outcome.err.find('\n', begin)
                                                     : std::min(outcome.err.find("\n\n", begin),
                                                                outcome.err.find("\n--", begin));
  std::string reason = outcome.err.substr(begin, std::min<std::size_t>(end - begin, 300));
  std::replace(reason.begin(), reason.end(), '\n', ' ');
  return reason;
}

Json error_record(const Job& job, const std::string& reason) {
  Record record;
  record.app = job.app;
  record.config.variant = job.variant;
  record.config.threads = static_cast<int>(job.threads);
  record.ranks = static_cast<int>(job.ranks);
  record.reason = reason;
  Json json = as_json(record);
  json["space"] = job.space;
  return json;
}

}  // namespace

void ResultOptions::declare(CommandLine& line) {
  line.add_count("--passes", "Run everything N times, in separate processes (default 1)", passes, 1,
                 10000);
  line.add("--timeout", "SECONDS", "For each process (default 3600)",
           [this](const std::string& text) {
             timeout_seconds = parse_real(text);
             if (timeout_seconds <= 0) throw bad_input(text + " is not positive");
           });
  line.add_file("--out", "The folder for results (default: a new one under results/)", folder);
  line.add_flag("--overwrite", "Replace the results that are in it", overwrite);
  line.add_flag("--append", "Add to the results that are in it", append);
}

Results::Results(const ResultOptions& options) : options_(options) {
  if (options.overwrite && options.append)
    throw bad_input("--overwrite and --append exclude each other");
  if (options_.folder.empty()) options_.folder = unused_folder();
  records_path_ = options_.folder + "/results.jsonl";
  std::error_code error;
  if (fs::create_directories(options_.folder, error); error)
    throw machine_limit("cannot create " + options_.folder + ": " + error.message());
  if (!options.overwrite && !options.append &&
      (fs::exists(records_path_) || fs::exists(options_.folder + "/report.html"))) {
    throw bad_input(options_.folder +
                    " has results; add --append or --overwrite, or name another --out");
  }
  const StagedFile trial(records_path_);
  catch_interrupts();
}

Json Results::add(const Job& job, const Json& ceilings) {
  Arguments command = job.command;
  command.insert(command.end(), {"--json", "-"});
  std::fprintf(stderr, "%s\n", shell_text(job.command).c_str());
  const Outcome outcome = run_process(command, options_.timeout_seconds);

  Json found = ceilings;
  const std::size_t before = runs_.size();
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    Json record = Json::parse(line, nullptr, false);
    if (!record.is_object()) continue;  // a launcher may print too
    if (job.ranks > 1 && record.value("ranks", Json()) == 1) {
      append(error_record(job, "each rank ran alone: the launcher is not of the app's MPI"), false);
      break;
    }
    if (record.contains("ceilings")) found = record["ceilings"];
    if (!found.is_null()) record["ceilings"] = found;
    append(record, true);
  }
  const bool explained =
      std::any_of(runs_.begin() + static_cast<Index>(before), runs_.end(),
                  [](const Run& run) { return run.status == "failed" || run.status == "error"; });
  if (interrupt() == 0 && !explained && (outcome.exit_code != 0 || runs_.size() == before))
    append(error_record(job, reason_for(outcome)), false);
  if (outcome.exit_code == static_cast<int>(ExitCode::bad_input) && exit_code_ != 1)
    exit_code_ = outcome.exit_code;
  return found;
}

void Results::append(const Json& record, bool from_app) {
  const std::string line = as_text(record) + '\n';
  std::vector<std::string> complaints;
  for (const Run& run : parse_runs(line, "an app's output", complaints)) {
    // Old results go only once an app has given a new one, and not for a mistyped option.
    unwritten_ += line;
    if (!options_.overwrite) {
      append_line_to(records_path_, std::exchange(unwritten_, ""));
    } else if (from_app || !fs::exists(records_path_)) {
      StagedFile replacement(records_path_);
      replacement.file().write(std::exchange(unwritten_, ""));
      replacement.commit();
      options_.overwrite = false;
    }
    runs_.push_back(run);
    if (run.status == "failed") exit_code_ = static_cast<int>(ExitCode::check_failed);
    if (run.status == "error" && exit_code_ == 0)
      exit_code_ = static_cast<int>(ExitCode::machine_limit);
  }
}

int Results::finish(const std::string& summary) const {
  const auto report = [&] {
    if (runs_.empty() || !unwritten_.empty()) return;
    const std::string report_path = options_.folder + "/report.html";
    write_page(report_path, read_runs(records_path_));
    print(fmt::format("\nRecords: {}\nReport:  {}\n", records_path_, report_path));
  };
  do_both([&] { print(summary); }, report);
  return interrupt() != 0 ? 128 + interrupt() : exit_code_;
}

}  // namespace quartet::driver
