#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "common/base/error.hpp"
#include "common/base/units.hpp"
#include "driver/commands.hpp"
#include "driver/comparison.hpp"
#include "driver/record_reader.hpp"

namespace quartet::driver {
namespace {

double parse_threshold(std::string text) {
  const bool percent = !text.empty() && text.back() == '%';
  if (percent) text.pop_back();
  const double value = parse_real(text);
  if (value <= 0) throw bad_input(text + " is not positive");
  return percent || value >= 1 ? value / 100 : value;
}

Across parse_across(const std::string& text) {
  Across across;
  const std::array flags{&across.threads, &across.space, &across.variant};
  std::istringstream names(text + ",");
  for (std::string name; std::getline(names, name, ',');)
    *flags[parse_choice(name, {"threads", "space", "variant"})] = true;
  return across;
}

/// Says how the run of NEW was set up differently from that of OLD.
std::string notes_on(const Pair& pair) {
  const auto [before, after] = pair;
  if (before == nullptr || after == nullptr || !before->ran() || !after->ran()) return "";
  const auto execution = [](const Run& run) {
    return Properties{{"simd", Index{run.config.simd_bits}},
                      {"space", run.config.space.name},
                      {"threads", Index{run.config.threads}},
                      {"variant", run.config.variant}};
  };
  Arguments notes = changes_between(execution(*before), execution(*after)) +
                    changes_between(before->tuning, after->tuning);
  if (!after->platform_label.empty()) notes.push_back("now with " + after->platform_label);
  return fmt::format("{}", fmt::join(notes, "; "));
}

std::vector<std::string> row_of(const Judgement& judgement) {
  const auto [before, after] = judgement.pair;
  const Run& run = before != nullptr ? *before : *after;
  const auto time = [](const Run* side) -> std::string {
    if (side == nullptr) return "-";
    return side->passed() ? format_seconds(side->pooled_seconds())
                          : name_of(side->status, status_names);
  };
  const bool timed = judgement.pair.both_passed();
  const Index passes = judgement.passes_to_settle;
  return {fmt::format("{} {} ({})", run.app, run.labelled_variant(), run.labelled_resources()),
          name_of(judgement.change, change_names) +
              (passes > 0 ? fmt::format(" ({} passes)", passes) : ""),
          time(before),
          time(after),
          timed ? fmt::format("{:+.1f}%",
                              100 * (after->pooled_seconds() / before->pooled_seconds() - 1))
                : "-",
          timed ? fmt::format("{} and {}", before->medians.size(), after->medians.size()) : "-",
          notes_on(judgement.pair),
          (after != nullptr && !after->reason.empty() ? *after : run).reason_and_problem()};
}

std::string format_environment_changes(const Comparison& comparison) {
  std::set<std::string> changes;
  for (const Judgement& row : comparison.rows) {
    if (row.pair.before == nullptr || row.pair.after == nullptr) continue;
    const Properties& before = row.pair.before->environment;
    const Properties& after = row.pair.after->environment;
    if (before.empty() || after.empty()) continue;
    for (const std::string& change : changes_between(before, after)) changes.insert(change);
  }
  if (changes.empty()) return "";
  return fmt::format("\nChanges in the environment:\n  {}\n", fmt::join(changes, "\n  "));
}

std::string format_conclusion(const Comparison& comparison, double threshold) {
  std::string text = fmt::format("\nThreshold: {:g}%\n", 100 * threshold);
  if (comparison.timed_rows > 0) {
    text += fmt::format("Noise between processes: {:.1f}%{}\n", 100 * comparison.noise,
                        comparison.is_noise_measured ? "" : ", assumed, as each run had only one");
  }
  if (comparison.count(Change::missing) > 0 && comparison.count(Change::added) > 0) {
    text +=
        "Some runs have no partner, or several candidates. --across pairs runs that differ in "
        "threads, space or variant.\n";
  }
  if (const Index broken = comparison.count(Change::still_broken); broken > 0)
    text += fmt::format("Failing on both sides: {}\n", broken);
  text += fmt::format("Regressions: {} of {}\n", comparison.regressions(), comparison.rows.size());
  Index passes = 0;
  for (const Judgement& row : comparison.rows) {
    if (row.change == Change::maybe_slower) passes = std::max(passes, row.passes_to_settle);
  }
  if (passes > 0) {
    text += fmt::format(
        "Past the threshold, but within the noise: {}. {} passes on each side would settle it.\n",
        comparison.count(Change::maybe_slower), passes);
  }
  return text;
}

/// Drops OLD's failed processes of runs that also have passed ones, unless they fail in NEW too.
/// Otherwise one timeout in a stored baseline would turn off the gate of its row.
std::vector<Run> without_lone_failures(std::vector<Run> records, const std::vector<Run>& after) {
  std::set<std::string> passed;
  for (const Run& run : records) {
    if (run.passed()) passed.insert(run.configuration());
  }
  for (const Run& run : after) {
    if (run.broke()) passed.erase(run.configuration());
  }
  const auto is_lone = [&](const Run& run) {
    return run.broke() && passed.count(run.configuration()) > 0;
  };
  records.erase(std::remove_if(records.begin(), records.end(), is_lone), records.end());
  return records;
}

}  // namespace

int compare_command(const Arguments& arguments) {
  double threshold = 0.05;
  Across across;
  CommandLine line("quartet compare",
                   "quartet compare OLD NEW: compares two files or folders of records. It exits 1 "
                   "on a regression, and 3 if it needs more passes to tell.");
  line.add("--threshold", "P%", "The change in time that matters (default 5%)",
           [&](const std::string& text) { threshold = parse_threshold(text); });
  line.add("--across", "threads,space,variant", "Also pair runs that differ in any of those named",
           [&](const std::string& text) { across = parse_across(text); });
  const auto paths = parse_or_help(line, arguments);
  if (!paths) return 0;
  if (paths->size() != 2) throw bad_input("compare needs two files or folders, OLD and NEW");
  refuse_standard_input_twice(*paths);
  std::vector<Run> old_records = read_runs((*paths)[0]);
  std::vector<std::string> damage;
  const std::vector<Run> after = pooled(read_runs((*paths)[1], &damage));
  const std::vector<Run> before = pooled(without_lone_failures(std::move(old_records), after));

  const Comparison comparison = compare(pair_runs(before, after, across), threshold);
  Table table{{"run", "verdict", "old", "new", "change", "processes", "notes", "problem"}};
  for (const Judgement& row : comparison.rows) table.push_back(row_of(row));
  print(format_text_table(table));
  print(format_environment_changes(comparison) + format_conclusion(comparison, threshold));
  if (comparison.timed_rows == 0 && comparison.regressions() == 0)
    throw bad_input("no run passed on both sides, so nothing was compared");
  if (damage.empty() || comparison.exit_code() != 0) return comparison.exit_code();
  print("NEW has damaged records, which may hide a failure.\n");
  return 3;
}

}  // namespace quartet::driver
