#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <unordered_map>

#include "common/error.hpp"
#include "common/record/report.hpp"
#include "common/record/units.hpp"
#include "driver/commands.hpp"
#include "driver/comparison.hpp"

namespace quartet::driver {
namespace {

double parse_threshold(std::string text) {
  const bool percent = !text.empty() && text.back() == '%';
  if (percent) text.pop_back();
  const double value = parse_real(text);
  if (value <= 0) throw bad_input(text + " is not positive");
  return percent || value >= 1 ? value / 100 : value;
}

std::string name_of_run(const Run& run) {
  return fmt::format("{} {} ({})", run.app, run.variant, run.resources());
}

void note_environment(const Run& before, const Run& after, std::set<std::string>& changes) {
  if (before.environment.empty() || after.environment.empty()) return;
  const auto value = [](const Run& run, const std::string& key) {
    return run.environment.count(key) > 0 ? run.environment.at(key) : "(none)";
  };
  for (const Run* run : {&before, &after}) {
    for (const auto& [key, text] : run->environment) {
      if (key != "date" && value(before, key) != value(after, key))
        changes.insert(fmt::format("{}: {} -> {}", key, value(before, key), value(after, key)));
    }
  }
}

template <class Lines>
void print_list(const std::string& heading, const Lines& lines) {
  if (!lines.empty()) print(fmt::format("\n{}:\n  {}\n", heading, fmt::join(lines, "\n  ")));
}

}  // namespace

int compare_command(const Arguments& arguments) {
  double threshold = 0.05;
  CommandLine line("quartet compare",
                   "quartet compare OLD NEW: compares two files or folders of records, and exits 1 "
                   "on a regression.");
  line.start_group("Options");
  line.add("--threshold", "P%", "The change in time that matters (default 5%)",
           [&](const std::string& text) { threshold = parse_threshold(text); });
  const auto paths = parse_or_help(line, arguments);
  if (!paths) return 0;
  if (paths->size() != 2) throw bad_input("compare needs two files or folders, OLD and NEW");
  const std::vector<Run> before = pooled(read_runs((*paths)[0]));
  const std::vector<Run> after = pooled(read_runs((*paths)[1]));

  std::unordered_map<std::string, const Run*> unpaired;
  for (const Run& run : after) unpaired[run.configuration()] = &run;
  // A process that died knew neither its problem nor its width.
  std::unordered_map<std::string, const Run*> died;
  const auto process_of = [](const Run& run) {
    return fmt::format("{}\n{}\n{}\n{}", run.app, run.variant, run.space, run.ranks);
  };
  for (const Run& run : after) {
    if (run.status == "error" && run.problem.empty()) died[process_of(run)] = &run;
  }

  std::vector<std::vector<std::string>> rows{{"run", "verdict", "old", "new", "change", "samples"}};
  std::set<std::string> environment;
  std::vector<std::string> only_old;
  int regressions = 0;
  for (const Run& old : before) {
    const auto partner = unpaired.extract(old.configuration());
    const Run* const now = partner ? partner.mapped() : died[process_of(old)];
    if (now == nullptr) {
      only_old.push_back(name_of_run(old) + ": " + old.problem);
      continue;
    }
    unpaired.erase(now->configuration());
    const Change change = judge_change(old, *now, threshold);
    regressions += change == Change::slower || change == Change::broken ? 1 : 0;
    const auto time = [](const Run& run) {
      return run.passed() ? format_seconds(run.seconds()) : run.status;
    };
    rows.push_back({name_of_run(old), name_of(change, change_names), time(old), time(*now),
                    old.passed() && now->passed()
                        ? fmt::format("{:+.1f}%", 100 * (now->seconds() / old.seconds() - 1))
                        : "-",
                    fmt::format("{} and {}", old.samples.size(), now->samples.size())});
    note_environment(old, *now, environment);
  }
  std::vector<std::string> only_new;
  for (const Run& run : after) {
    if (unpaired.count(run.configuration()) > 0)
      only_new.push_back(name_of_run(run) + ": " + run.problem);
  }

  if (rows.size() > 1) print(format_table(rows, 2));
  print_list("Changes in the environment", environment);
  print_list("Only in " + (*paths)[0], only_old);
  print_list("Only in " + (*paths)[1], only_new);
  if (rows.size() == 1) throw bad_input("no run has a partner of the same configuration");
  print(fmt::format("\nRegressions: {} of {}\n", regressions, rows.size() - 1));
  return regressions > 0 ? 1 : 0;
}

}  // namespace quartet::driver
