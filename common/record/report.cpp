#include "common/record/report.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>

#include "common/base/units.hpp"

namespace quartet {
namespace {

using Row = std::vector<std::string>;

struct PropertyText {
  std::string operator()(bool value) const { return value ? "yes" : "no"; }
  std::string operator()(Index value) const { return std::to_string(value); }
  std::string operator()(double value) const { return fmt::format("{:.12g}", value); }
  std::string operator()(const std::string& text) const { return text; }
  std::string operator()(const Index3& sizes) const {
    return fmt::format("{}", fmt::join(sizes, "x"));
  }
  std::string operator()(const std::vector<double>& values) const {
    constexpr std::size_t most_shown = 12;  // the record has them all
    if (values.size() <= most_shown) return fmt::format("{:.12g}", fmt::join(values, " "));
    return fmt::format("{:.12g} ... {:.12g}", values.front(), values.back());
  }
};

std::string line(std::string_view label, const std::string& text) {
  return text.empty() ? "" : fmt::format("  {:<9}{}\n", label, text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string describe_config(const Record& record) {
  const Config& config = record.config;
  return fmt::format("{}, {}, {}{}, {}", config.space.name,
                     name_of(config.precision, precision_names),
                     config.simd_bits == 0 ? "" : fmt::format("{}-bit SIMD, ", config.simd_bits),
                     counted(config.threads, "thread"), counted(record.ranks, "rank"));
}

std::string describe_time(const Record& record) {
  const std::vector<double>& samples = record.timing.samples;
  return fmt::format("median {} of {} ({} to {}, spread {:.1f}%)", format_seconds(record.seconds()),
                     counted(samples.size(), "sample"), format_seconds(quantile(samples, 0)),
                     format_seconds(quantile(samples, 1)), 100 * spread(samples));
}

/// Formats a ratio with two decimals, or as a dash if it has no meaning.
std::string figure(double numerator, double denominator, std::string_view suffix = "") {
  const bool has_meaning = numerator > 0 && denominator > 0;
  return has_meaning ? fmt::format("{:.2f}{}", numerator / denominator, suffix) : "-";
}

Row comparison_row(const Record& run, double reference_rate) {
  const std::string status = name_of(run.status, status_names);
  if (!run.ran()) return {run.config.variant, status};
  return {run.config.variant, status, format_seconds(run.seconds()),
          fmt::format("{:.3e}", run.rate()), figure(run.rate(), reference_rate, "x")};
}

std::string ranking(const Record& record) {
  if (record.autotune.empty()) return "";
  const auto flags_of = [](const Trial& trial) {
    return trial.flags.empty() ? "(the defaults)" : trial.flags;
  };
  Table rows{{"rank", "candidate", "status", "time", record.rate_unit, "of best"}};
  for (const Trial& trial : record.autotune) {
    rows.push_back({std::to_string(rows.size()), flags_of(trial),
                    name_of(trial.status, status_names), format_seconds(trial.seconds),
                    fmt::format("{:.3e}", record.items / trial.seconds),
                    fmt::format("{:.0f}%", 100 * record.autotune[0].seconds / trial.seconds)});
  }
  const bool trusted = record.status == Status::passed;
  return format_table(rows, 3) + "\n" + line("best", trusted ? flags_of(record.autotune[0]) : "");
}

}  // namespace

std::string describe(const Properties& properties) {
  Row parts;
  for (const auto& [name, property] : properties)
    parts.push_back(name + " " + std::visit(PropertyText{}, property));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string format_table(const Table& rows, std::size_t text_columns) {
  std::vector<std::size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t c = 0; c < row.size(); ++c) widths[c] = std::max(widths[c], row[c].size());
  }
  std::string text;
  for (const Row& row : rows) {
    for (std::size_t c = 0; c < row.size(); ++c) {
      text += c < text_columns ? fmt::format("  {:<{}}", row[c], widths[c])
                               : fmt::format("  {:>{}}", row[c], widths[c]);
    }
    text.erase(text.find_last_not_of(' ') + 1);
    text += '\n';
  }
  return text;
}

Table kernel_table(const Record& record) {
  Table rows{{"kernel", "calls", "time", "share", "GFLOP/s", "GB/s", "flop/byte", "slowest/mean"}};
  if (record.ceilings) rows[0].insert(rows[0].end(), {"of ceiling", "speed-up left"});
  for (const KernelFigures& kernel : record.timing.kernels) {
    Row& row = rows.emplace_back(
        Row{kernel.name, std::to_string(kernel.calls), format_seconds(kernel.seconds),
            fmt::format("{:.1f}%", 100 * kernel.seconds / record.seconds()),
            figure(kernel.flops / 1e9, kernel.seconds), figure(kernel.bytes / 1e9, kernel.seconds),
            figure(kernel.flops, kernel.bytes), figure(kernel.seconds, kernel.mean_seconds)});
    if (!record.ceilings) continue;
    const double share = record.share_of_ceiling(kernel);
    row.push_back(share > 0 ? fmt::format("{:.0f}%", 100 * share) : "-");
    row.push_back(figure(1, share, "x"));
  }
  return rows;
}

std::string format_heading(const Record& record) {
  const Row shown{"cpu", "gpu", "compiler", "kokkos"};
  Properties machine;
  for (const auto& property : record.environment) {
    if (std::count(shown.begin(), shown.end(), property.first) > 0) machine.push_back(property);
  }
  return fmt::format("{}: {}\n", record.app, describe(record.problem)) +
         line("on", describe(machine));
}

std::string format_run(const Record& record) {
  std::string text = fmt::format("\n{}: {}\n", record.config.variant, describe_config(record));
  if (!record.ran()) return text + line(name_of(record.status, status_names), record.reason);

  text += ranking(record);
  text += line("tuning", describe(record.tuning));
  text += line("rate", fmt::format("{:.3e} {}", record.rate(), record.rate_unit));
  text += line("time", describe_time(record));
  text += line("memory", fmt::format("{} at peak, {} while timed",
                                     format_bytes(static_cast<double>(record.peak_bytes)),
                                     counted(record.timing.allocations, "allocation")));
  text += line("result", describe(record.result));
  for (const Check& check : record.checks) {
    text += line(check.passed() ? "passed" : "FAILED",
                 fmt::format("{}: error {:.2e}, tolerance {:.2e}", check.name, check.error,
                             check.tolerance));
  }
  for (const std::string& caution : record.cautions) text += line("caution", caution);
  if (record.ceilings) {
    text += line("ceilings", fmt::format("{:.1f} GFLOP/s, {:.1f} GB/s, {} of cache per rank",
                                         record.ceilings->flops_per_second / 1e9,
                                         record.ceilings->bytes_per_second / 1e9,
                                         format_bytes(record.ceilings->cache_bytes)));
  }
  return text + "\n" + format_table(kernel_table(record));
}

std::string format_comparison(const std::vector<Record>& records) {
  const auto baseline = std::find_if(records.begin(), records.end(), std::mem_fn(&Record::ran));
  if (baseline == records.end()) return "";
  Table rows{
      {"variant", "status", "time", baseline->rate_unit, "ratio to " + baseline->config.variant}};
  for (const Record& run : records) rows.push_back(comparison_row(run, baseline->rate()));
  return "\n" + format_table(rows, 2);
}

std::string format_width_comparison(const std::vector<Record>& records) {
  Table rows{
      {"variant", "simd", "status", "time", records.front().rate_unit, "speed-up over scalar"}};
  std::map<std::string, double> scalar_rates;
  for (const Record& run : records) {
    if (run.ran() && run.config.simd_bits == 0) scalar_rates[run.config.variant] = run.rate();
  }
  for (const Record& run : records) {
    if (!run.ran()) continue;
    const int bits = run.config.simd_bits;
    Row& row = rows.emplace_back(comparison_row(run, scalar_rates[run.config.variant]));
    row.insert(row.begin() + 1, bits == 0 ? "scalar" : std::to_string(bits));
  }
  return rows.size() > 1 ? "\n" + format_table(rows, 3) : "";
}

}  // namespace quartet
