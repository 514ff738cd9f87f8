#include "driver/runs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <unordered_map>

#include "common/error.hpp"
#include "common/io/text_reader.hpp"

namespace quartet::driver {
namespace {

using nlohmann::json;  // with sorted keys, so that their order in a file does not matter

constexpr std::size_t most_complaints_shown = 10;

std::string text_of(const json& value, int depth = 0) {
  if (depth > 8) throw bad_input("it is nested too deeply");
  if (value.is_string()) return value;
  if (value.is_number_float()) return fmt::format("{}", value.get<double>());  // 1.0 equals 1
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& item : value.items()) {
    parts.push_back((value.is_object() ? item.key() + " " : "") + text_of(item.value(), depth + 1));
  }
  return fmt::format("{}", fmt::join(parts, value.is_object() ? ", " : ","));
}

/// Zero for what is absent or null.
double number_in(const json& object, const char* key) {
  const auto found = object.find(key);
  return found == object.end() || found->is_null() ? 0 : found->get<double>();
}

Index count_in(const json& object, const char* key, Index least) {
  return static_cast<Index>(std::clamp(number_in(object, key), static_cast<double>(least), 1e9));
}

const json& part_of(const json& record, const char* key) {
  static const json nothing;
  const auto found = record.find(key);
  return found == record.end() ? nothing : *found;
}

void read_timing(const json& record, Run& run) {
  const json& seconds = part_of(record, "seconds");
  for (const json& sample : part_of(seconds, "samples")) {
    if (!(sample.get<double>() > 0)) throw bad_input("a sample is not positive");
    run.samples.push_back(sample);
  }
  if (run.samples.empty()) return;
  run.kernels_seconds = run.seconds();
  run.medians = {run.kernels_seconds};
  run.communication = number_in(seconds, "communication");
  run.items = number_in(part_of(record, "rate"), "value") * run.kernels_seconds;
  run.unit = record.at("rate").at("unit");
  for (const json& kernel : part_of(record, "kernels")) {
    const double time = number_in(kernel, "seconds");
    run.kernels.push_back({kernel.at("name"), count_in(kernel, "calls", 0), time, time,
                           number_in(kernel, "flops"), number_in(kernel, "bytes")});
  }
  const json& limits = part_of(record, "ceilings");
  const Ceilings ceilings{number_in(limits, "flops_per_second"),
                          number_in(limits, "bytes_per_second"), number_in(limits, "cache_bytes")};
  if (ceilings.flops_per_second > 0 && ceilings.bytes_per_second > 0) run.ceilings = ceilings;
}

Run run_of(const json& record) {
  Run run;
  run.app = record.at("app");
  run.variant = record.at("variant");
  run.space = record.at("space");
  run.precision = record.at("precision");
  run.status = record.at("status");
  run.simd = count_in(record, "simd", 0);
  run.threads = count_in(record, "threads", 1);
  run.ranks = count_in(record, "ranks", 1);
  run.grow = count_in(record, "grow", 0);
  run.problem = text_of(record.at("problem"));
  if (record.contains("tuning")) run.tuning = text_of(record["tuning"]);
  run.grown_from = record.value("grown_from", "");
  run.baseline = record.value("baseline", "");
  run.reason = record.value("reason", "");
  run.peak_bytes = number_in(record, "peak_bytes");
  for (const json& caution : part_of(record, "cautions")) run.cautions.push_back(caution);
  for (const auto& item : part_of(record, "environment").items())
    run.environment[item.key()] = text_of(item.value());
  read_timing(record, run);
  return run;
}

/// Returns what is wrong with the text, or nothing after adding its run.
std::string add_run(std::string_view text, const std::string& place, std::vector<Run>& runs) {
  const json record = json::parse(text, nullptr, false);
  if (!record.is_object())
    return "it is cut off, or is not a JSON object on one line, as from jq -c";
  if (!part_of(record, "format").is_number()) return "it has no format number";
  if (record["format"] > record_format) {
    throw bad_input(
        fmt::format("{} has format {}, but this quartet reads only up to {}; use a newer one",
                    place, record["format"].dump(), record_format));
  }
  try {
    runs.push_back(run_of(record));
    return "";
  } catch (const std::exception& error) {
    return error.what();
  }
}

}  // namespace

bool Run::is_oversubscribed() const {
  return std::any_of(cautions.begin(), cautions.end(), [](const std::string& caution) {
    return caution == "more threads than cores" || caution == "ranks sharing cores";
  });
}

std::optional<double> Run::share_of_ceiling() const {
  if (!ceilings || !passed()) return std::nullopt;
  double least = 0;
  for (const KernelFigures& kernel : kernels) least += ceilings->least_seconds(kernel, peak_bytes);
  return least / kernels_seconds;
}

std::string Run::job() const {
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}", app, space, precision, threads, ranks, problem);
}

std::string Run::configuration() const { return fmt::format("{}\n{}\n{}", job(), variant, simd); }

std::string Run::resources() const {
  return space + (precision == "double" ? "" : ", " + precision) +
         (threads == 1 ? "" : fmt::format(", {} threads", threads)) +
         (ranks == 1 ? "" : fmt::format(", {} ranks", ranks));
}

std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints) {
  std::vector<Run> runs;
  for (Index number = 1; !text.empty(); ++number) {
    const auto end = static_cast<std::size_t>(
        std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }) -
        text.begin());
    std::string_view line = text.substr(0, end);
    text.remove_prefix(std::min(text.size(), end + (text.substr(end, 2) == "\r\n" ? 2 : 1)));
    const std::string place = fmt::format("{}, line {}", source, number);
    // Joining files can put several records on a line, some of them cut off.
    while (!line.empty()) {
      const std::string_view piece = line.substr(0, line.find("{\"format\"", 1));
      line.remove_prefix(piece.size());
      if (piece.find_first_not_of(" \t\xEF\xBB\xBF") == std::string_view::npos) continue;
      const std::string fault =
          add_run(piece.substr(0, piece.find_last_not_of("\xEF\xBB\xBF") + 1), place, runs);
      if (!fault.empty()) complaints.push_back(place + ": " + fault);
    }
  }
  return runs;
}

std::string records_file(const std::string& path) {
  return std::filesystem::is_directory(path) ? path + "/results.jsonl" : path;
}

std::vector<Run> read_runs(const std::string& path) {
  const File file = File::open_to_read(records_file(path));
  std::vector<std::string> complaints;
  const std::string text = file.contents();
  std::vector<Run> runs = parse_runs(text, file.path(), complaints);
  try {
    if (runs.empty()) require_text(text);
    if (runs.empty()) throw bad_input(complaints.empty() ? "it is empty" : complaints[0]);
  } catch (const Error& cause) {
    throw bad_input(fmt::format("{} holds no records; {}", file.path(), cause.what()));
  }
  for (std::size_t i = 0; i < std::min(complaints.size(), most_complaints_shown); ++i) {
    std::fprintf(stderr, "quartet: skipped %s\n", complaints[i].c_str());
  }
  if (complaints.size() > most_complaints_shown)
    std::fprintf(stderr, "quartet: skipped %zu more\n", complaints.size() - most_complaints_shown);
  return runs;
}

std::vector<Run> pooled(const std::vector<Run>& runs) {
  std::vector<Run> pools;
  std::unordered_map<std::string, std::size_t> places;
  for (const Run& run : runs) {
    const auto [place, is_new] = places.try_emplace(run.configuration(), pools.size());
    if (is_new) {
      pools.push_back(run);
      continue;
    }
    Run& pool = pools[place->second];
    if (pool.status == "skipped" || (pool.passed() && !run.passed() && run.status != "skipped")) {
      pool = run;
    } else if (pool.passed() && run.passed()) {
      pool.samples.insert(pool.samples.end(), run.samples.begin(), run.samples.end());
      pool.medians.push_back(run.medians[0]);
      if (pool.grow == 0) std::tie(pool.grow, pool.grown_from) = std::tie(run.grow, run.grown_from);
      for (const auto& [key, value] : run.environment) {
        std::string& values = pool.environment[key];
        if (key != "date" && values.find(value) == std::string::npos)
          values += (values.empty() ? "" : " and ") + value;
      }
      if (!pool.ceilings) pool.ceilings = run.ceilings;
      for (const std::string& caution : run.cautions) {
        if (std::count(pool.cautions.begin(), pool.cautions.end(), caution) == 0)
          pool.cautions.push_back(caution);
      }
    }
  }
  return pools;
}

std::vector<std::optional<double>> ratios_to_baseline(const std::vector<Run>& runs) {
  std::unordered_map<std::string, double> baselines;
  for (const Run& run : runs) {
    if (run.passed() && run.variant == run.baseline) baselines.try_emplace(run.job(), run.rate());
  }
  std::vector<std::optional<double>> ratios;
  for (const Run& run : runs) {
    const auto baseline = baselines.find(run.job());
    std::optional<double>& ratio = ratios.emplace_back();
    if (run.passed() && baseline != baselines.end()) ratio = run.rate() / baseline->second;
  }
  return ratios;
}

std::vector<std::vector<std::string>> summary_table(const std::vector<Run>& runs) {
  std::vector<std::vector<std::string>> rows{
      {"app", "variant", "on", "validation", "rate", "to baseline", "of ceiling", "cautions"}};
  const auto ratios = ratios_to_baseline(runs);
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    const auto share = run.share_of_ceiling();
    rows.push_back(
        {run.app, run.variant, run.resources(), run.status,
         run.passed() ? fmt::format("{:.2e} {}", run.rate(), run.unit) : "-",
         ratios[i] ? fmt::format("{:.2f}x", *ratios[i]) : "-",
         share ? fmt::format("{:.0f}%", 100 * *share) : "-",
         run.reason.empty() ? fmt::format("{}", fmt::join(run.cautions, "; ")) : run.reason});
  }
  return rows;
}

}  // namespace quartet::driver
