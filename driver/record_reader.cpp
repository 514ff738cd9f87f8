#include "driver/record_reader.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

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

Traits traits_of(const json& object) {
  Traits traits;
  for (const auto& item : object.items())
    traits.emplace_hint(traits.end(), item.key(), text_of(item.value()));
  return traits;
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
  run.kernels_seconds = median(run.samples);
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
  if (!record.is_object()) throw bad_input("it is cut off, or is not a JSON object");
  if (!part_of(record, "format").is_number()) throw bad_input("it has no format number");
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
  run.tuning = traits_of(part_of(record, "tuning"));
  run.grown_from = record.value("grown_from", "");
  run.baseline = record.value("baseline", "");
  run.reason = record.value("reason", "");
  run.peak_bytes = number_in(record, "peak_bytes");
  for (const json& caution : part_of(record, "cautions")) run.cautions.push_back(caution);
  run.environment = traits_of(part_of(record, "environment"));
  read_timing(record, run);
  return run;
}

/// Whether a record, as the apps order its keys, begins here.
bool starts_record(std::string_view text) {
  if (text[0] != '{') return false;
  const std::size_t key = std::min(text.find_first_not_of(" \t\r\n", 1), text.size());
  return text.substr(key, 8) == "\"format\"";
}

/// The length of the object that starts the text. If it is cut off, as far as it could reach.
std::size_t object_length(std::string_view text) {
  constexpr int deepest = 32;  // bounds the search when many lines are cut off
  int depth = 1;
  bool in_string = false;
  bool is_escaped = false;
  for (std::size_t i = 1; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '{' && (depth == deepest || starts_record(text.substr(i)))) return i;
    if (std::exchange(is_escaped, letter == '\\' && !is_escaped)) continue;
    if (letter == '"') in_string = !in_string;
    if (letter == '{' && !in_string) ++depth;
    if (letter == '}' && !in_string && --depth == 0) return i + 1;
  }
  return text.size();
}

/// The length of the rest of the line, or up to a record that was joined on to it.
std::size_t line_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r' &&
         !starts_record(text.substr(length)))
    ++length;
  return length;
}

/// Names places in a text, which must be asked for in order. Lines may end as on any system.
class Places {
 public:
  Places(std::string_view text, std::string source) : text_(text), source_(std::move(source)) {}

  std::string name(std::size_t offset) {
    for (; counted_ < offset; ++counted_) {
      if (text_[counted_] == '\n' || (text_[counted_] == '\r' && text_[counted_ + 1] != '\n'))
        ++line_;
    }
    return fmt::format("{}, line {}", source_, line_);
  }

 private:
  std::string_view text_;
  std::string source_;
  std::size_t counted_ = 0;
  Index line_ = 1;
};

[[noreturn]] void fail_to_read(const std::string& name) {
  throw bad_input("cannot read " + name + ": " + std::strerror(errno));
}

/// All that is left in a file or a pipe.
std::string rest_of(std::FILE* stream, const std::string& name) {
  struct stat status {};
  if (stream == nullptr || fstat(fileno(stream), &status) != 0) fail_to_read(name);
  if (S_ISCHR(status.st_mode))
    throw bad_input("cannot read " + name + ": it is neither a file nor a pipe");
  std::string text;
  text.reserve(status.st_size);
  std::array<char, 1 << 16> block{};
  while (const std::size_t bytes = std::fread(block.data(), 1, block.size(), stream))
    text.append(block.data(), bytes);
  if (std::ferror(stream) != 0) fail_to_read(name);
  return text;
}

std::string contents_of(const std::string& path) {
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"),
                                                             std::fclose);
  return rest_of(file.get(), path);
}

}  // namespace

std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints) {
  constexpr const char* between_records = " \t\r\n[,]\xEF\xBB\xBF";
  std::vector<Run> runs;
  Places places(text, source);
  std::size_t reported_end = 0;
  for (std::size_t at = 0; (at = text.find_first_not_of(between_records, at)) < text.size();) {
    const std::string_view rest = text.substr(at);
    std::string_view piece = rest.substr(0, rest[0] == '{' ? object_length(rest) : 1);
    const json record = json::parse(piece, nullptr, false);
    if (part_of(record, "format").is_number() && record["format"] > record_format) {
      throw bad_input(
          fmt::format("{} has format {}, but this quartet reads only up to {}; use a newer one",
                      places.name(at), record["format"].dump(), record_format));
    }
    try {
      runs.push_back(run_of(record));
    } catch (const std::exception& fault) {
      if (at >= reported_end) complaints.push_back(places.name(at) + ": " + fault.what());
      // The next line may start a sound record. An indented one's own lines need no complaint.
      const std::string_view line = rest.substr(0, line_length(rest));
      if (line == "{") reported_end = std::max(reported_end, at + piece.size());
      if (!record.is_object()) piece = line;
    }
    at += piece.size();
  }
  return runs;
}

std::string records_file(const std::string& path) {
  if (path == "-") return "/dev/stdin";
  std::error_code unreachable;  // reported when the file is opened
  return std::filesystem::is_directory(path, unreachable) ? path + "/results.jsonl" : path;
}

std::vector<Run> read_runs(const std::string& path) {
  const std::string name = path == "-" ? "standard input" : records_file(path);
  std::vector<std::string> complaints;
  const std::string text = path == "-" ? rest_of(stdin, name) : contents_of(name);
  std::vector<Run> runs = parse_runs(text, name, complaints);
  try {
    if (runs.empty()) require_text(text);
    if (runs.empty()) throw bad_input(complaints.empty() ? "it is empty" : complaints[0]);
  } catch (const Error& cause) {
    throw bad_input(fmt::format("{} holds no records; {}", name, cause.what()));
  }
  for (std::size_t i = 0; i < std::min(complaints.size(), most_complaints_shown); ++i) {
    std::fprintf(stderr, "quartet: skipped %s\n", complaints[i].c_str());
  }
  if (complaints.size() > most_complaints_shown)
    std::fprintf(stderr, "quartet: skipped %zu more\n", complaints.size() - most_complaints_shown);
  return runs;
}

}  // namespace quartet::driver
