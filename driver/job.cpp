#include "driver/job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>
#include <sstream>

#include "driver/process.hpp"
#include "driver/record_reader.hpp"

namespace quartet::driver {
namespace {

std::string reason_for(const Outcome& outcome) {
  if (!outcome.ending.empty()) return outcome.ending;
  const std::string mark = ": error: ";
  const std::size_t error = outcome.err.find(mark);
  const std::size_t begin =
      error != std::string::npos ? error + mark.size() : outcome.err.find_first_not_of("-\n ");
  if (begin == std::string::npos)
    return fmt::format("exit code {}, and no record", outcome.exit_code);
  // An app's message takes one line, and a launcher's takes a paragraph.
  const std::size_t end = error != std::string::npos ? outcome.err.find('\n', begin)
                                                     : std::min(outcome.err.find("\n\n", begin),
                                                                outcome.err.find("\n--", begin));
  std::string reason = outcome.err.substr(begin, std::min<std::size_t>(end - begin, 300));
  std::replace(reason.begin(), reason.end(), '\n', ' ');
  return reason;
}

Json error_record(const Job& job, const std::string& reason) {
  Record record = job.record;
  record.reason = reason;
  return as_json(record);
}

/// Leaves out the lines that are not records, which a launcher may print.
std::vector<Json> records_in(const std::string& output) {
  std::vector<Json> records;
  std::istringstream lines(output);
  for (std::string line; std::getline(lines, line);) {
    std::vector<std::string> complaints;
    Json record = Json::parse(line, nullptr, false);
    if (record.is_object() && parse_runs(line, "an app's output", complaints).size() == 1)
      records.push_back(std::move(record));
  }
  return records;
}

/// An exit code that apps do not give, such as a launcher's, is put down to the machine.
ExitCode cause_of_error(const Outcome& outcome) {
  const auto code = static_cast<ExitCode>(outcome.exit_code);
  return code == ExitCode::bad_input || code == ExitCode::internal_fault ? code
                                                                         : ExitCode::machine_limit;
}

}  // namespace

JobOutput run_job(const Job& job, double timeout_seconds) {
  std::fprintf(stderr, "%s\n", shell_text(job.command).c_str());
  const Outcome outcome = run_process(job.command + Arguments{"--json", "-"}, timeout_seconds);

  std::vector<Json> records = records_in(outcome.out);
  const auto any_has = [&](const char* key, const Json& value) {
    return std::any_of(records.begin(), records.end(),
                       [&](const Json& record) { return record.value(key, Json()) == value; });
  };
  if (job.record.ranks > 1 && any_has("ranks", 1)) {
    const std::string reason = "each rank ran alone: the launcher is not of the app's MPI";
    return {std::vector<Json>(1, error_record(job, reason)), false, ExitCode::machine_limit};
  }
  JobOutput output{records, !records.empty(), ExitCode::passed};
  if (any_has("status", "failed")) {
    output.exit_code = ExitCode::check_failed;
  } else if (any_has("status", "error")) {
    output.exit_code = cause_of_error(outcome);
  } else if (interrupt() == 0 && (outcome.exit_code != 0 || records.empty())) {
    output.records.push_back(error_record(job, reason_for(outcome)));
    output.exit_code = cause_of_error(outcome);
  }
  return output;
}

}  // namespace quartet::driver
