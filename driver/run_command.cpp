#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "common/base/error.hpp"
#include "driver/apps.hpp"
#include "driver/launcher.hpp"
#include "driver/process.hpp"
#include "driver/results.hpp"

namespace quartet::driver {
namespace {

struct RunOptions {
  Preset preset = Preset::medium;
  std::optional<std::string> space;
  bool all_variants = false;
};

std::vector<Job> jobs_of(const AppListing& app, const RunOptions& options, Index passes,
                         const Arguments& app_options) {
  refuse_among(app_options, {"--variant", "--space", "--json"});
  const std::vector<Space> spaces =
      options.space ? std::vector{app.space_named(*options.space)} : app.spaces;
  Arguments shared{"--preset", name_of(options.preset, preset_names)};
  if (passes > 1 && !value_of(app_options, "--repeat")) shared.emplace_back("--few-samples");
  std::vector<Job> jobs;
  for (const Space& space : spaces) {
    const auto variants = app.variants_by_space.find(space.name);
    if (variants == app.variants_by_space.end()) continue;
    for (const std::string& variant : variants->second) {
      if (!options.all_variants && variant != variants->second.front() && variant != "tuned")
        continue;
      Job& job = jobs.emplace_back();
      job.record.app = app.name;
      job.record.config = {variant, space};
      job.command = (space.is_serial() ? Arguments{} : thread_binding(app)) +
                    Arguments{app.path, "--space", space.name, "--variant", variant} + shared +
                    app_options;
    }
  }
  return jobs;
}

/// Later passes run the tuning that --autotune chose, so that they pool and need not search again.
void keep_best_tuning(const Json& record, Job& job) {
  if (!record.contains("autotune")) return;
  Arguments& command = job.command;
  command.erase(std::remove(command.begin(), command.end(), "--autotune"), command.end());
  std::istringstream flags(record["autotune"].at(0).at("flags").get<std::string>());
  for (std::string word; flags >> word;) command.push_back(word);
}

/// Runs jobs, shares ceilings among them, and decides whether a job that refuses its options is
/// skipped or is an error.
class JobRunner {
 public:
  JobRunner(Results& results, double timeout_seconds, bool has_app_options)
      : results_(results), timeout_seconds_(timeout_seconds), has_app_options_(has_app_options) {}

  /// Runs each job once. Returns those that passed, since another pass would not mend the others.
  std::vector<Job> run_pass(const std::vector<Job>& jobs) {
    std::vector<Job> passed;
    for (const Job& job : jobs) {
      if (interrupt() != 0) return {};
      const JobOutput output = run_with_ceilings(job);
      store(output);
      if (output.exit_code == ExitCode::passed && !output.records.empty())
        keep_best_tuning(output.records.back(), passed.emplace_back(job));
    }
    for (const JobOutput& refusal : std::exchange(refusals_, {})) results_.add(refusal);
    return passed;
  }

 private:
  /// The first job of a space measures its ceilings.
  JobOutput run_with_ceilings(Job job) {
    Json& ceilings = ceilings_by_space_[job.record.config.space.name];
    if (ceilings.is_null()) job.command.emplace_back("--roofline");
    JobOutput output = run_job(job, timeout_seconds_);
    for (Json& record : output.records) {
      if (record.contains("ceilings")) ceilings = record["ceilings"];
      if (!ceilings.is_null() && record["status"] != "error") record["ceilings"] = ceilings;
    }
    return output;
  }

  /// Once any job has accepted the apps' options, they are known to be valid, and the jobs that
  /// refuse them are skipped. Until then a refusal is held back. If no job accepts, it is an error.
  void store(const JobOutput& output) {
    const bool may_be_skipped = has_app_options_ && output.was_refused();
    if (may_be_skipped) refusals_.push_back(output);
    if (output.has_apps_records) are_options_sound_ = true;
    if (are_options_sound_) skip_refusals();
    if (!may_be_skipped) results_.add(output);
  }

  void skip_refusals() {
    for (JobOutput& refusal : std::exchange(refusals_, {})) {
      refusal.records[0]["status"] = "skipped";
      refusal.exit_code = ExitCode::passed;
      results_.add(refusal);
    }
  }

  Results& results_;
  double timeout_seconds_;
  bool has_app_options_;
  std::map<std::string, Json> ceilings_by_space_;
  std::vector<JobOutput> refusals_;
  bool are_options_sound_ = false;
};

}  // namespace

int run_command(const Arguments& arguments) {
  RunOptions options;
  ResultOptions result_options;
  result_options.passes = 3;
  CommandLine line(
      "quartet run",
      "quartet run [APP...] [-- app options]: runs the apps, or all, on every built space.");
  line.add_choice<Preset>("--preset", "The apps' standard size (default medium)", options.preset,
                          preset_names);
  line.add("--space", "NAME", "Only this space",
           [&](const std::string& text) { options.space = text; });
  line.add_flag("--all-variants", "Every variant, not only the baseline and tuned",
                options.all_variants);
  result_options.declare(line);
  const auto [own, app_options] = split_at_dashes(arguments);
  const auto names = parse_or_help(line, own);
  if (!names) return 0;

  std::vector<Job> jobs;
  for (const std::string& name : names->empty() ? built_app_names() : *names) {
    for (const Job& job : jobs_of(list_app(name), options, result_options.passes, app_options))
      jobs.push_back(job);
  }
  Results results(result_options, app_options);
  JobRunner runner(results, result_options.timeout_seconds, !app_options.empty());
  // Passes are interleaved, so that a slow spell of the machine shows as noise and not as a change.
  for (Index pass = 0; pass < result_options.passes; ++pass) jobs = runner.run_pass(jobs);
  return results.finish("\n" + format_text_table(summary_table(pooled(results.runs()))));
}

}  // namespace quartet::driver
