#include "driver/record_reader.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/file.hpp"
#include "common/base/parse.hpp"
#include "common/record/json.hpp"

namespace quartet::driver {
namespace {

constexpr std::size_t most_complaints_shown = 10;

/// Whether the text starts as the apps start a record, with the key "format".
bool starts_record(std::string_view text) {
  if (text[0] != '{') return false;
  const std::size_t key = std::min(text.find_first_not_of(" \t\r\n", 1), text.size());
  return text.substr(key, 8) == "\"format\"";
}

/// Measures the object that starts the text. One that is cut off ends where the next record starts.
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

/// Measures the rest of the line, but stops at a record that was joined on to it.
std::size_t line_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && text[length] != '\n' && text[length] != '\r' &&
         !starts_record(text.substr(length)))
    ++length;
  return length;
}

/// Turns offsets in a text into "FILE, line N". The offsets must not decrease from call to call.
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

/// Reads all that is left in a file or a pipe.
std::string contents_of(const std::string& path, const std::string& name) {
  const File file(path == "-" ? dup(STDIN_FILENO) : open(name.c_str(), O_RDONLY), name);
  struct stat status {};
  if (file.descriptor() < 0 || fstat(file.descriptor(), &status) != 0)
    fail_to_read(name, std::strerror(errno));
  if (S_ISCHR(status.st_mode)) fail_to_read(name, "it is neither a file nor a pipe");
  std::string text;
  text.reserve(status.st_size);
  std::array<char, 1 << 16> block{};
  while (const ssize_t bytes = read(file.descriptor(), block.data(), block.size())) {
    if (bytes < 0) fail_to_read(name, std::strerror(errno));
    text.append(block.data(), bytes);
  }
  return text;
}

}  // namespace

std::vector<Run> parse_runs(std::string_view text, const std::string& source,
                            std::vector<std::string>& complaints) {
  constexpr const char* between_records = " \t\r\n[,]\xEF\xBB\xBF";
  std::vector<Run> runs;
  // Room for typical records, which are longer than this, so that the vector need not grow.
  constexpr std::size_t short_record_bytes = 1000;
  runs.reserve(text.size() / short_record_bytes);
  Places places(text, source);
  std::size_t reported_end = 0;
  for (std::size_t at = 0; (at = text.find_first_not_of(between_records, at)) < text.size();) {
    const std::string_view rest = text.substr(at);
    std::string_view piece = rest.substr(0, rest[0] == '{' ? object_length(rest) : 1);
    const auto record = nlohmann::json::parse(piece, nullptr, false);
    if (record.contains("format") && record["format"].is_number() &&
        record["format"] > record_format) {
      throw bad_input(
          fmt::format("{} has format {}, but this quartet reads only up to {}; use a newer one",
                      places.name(at), record["format"].dump(), record_format));
    }
    try {
      if (!record.is_object()) throw bad_input("it is cut off, or is not a JSON object");
      runs.emplace_back(record_from(record));
    } catch (const std::exception& fault) {
      if (at >= reported_end) complaints.push_back(places.name(at) + ": " + fault.what());
      // The next line may start a sound record, so go on from there. If this record is indented,
      // its other lines get no complaints of their own.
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

std::vector<Run> read_runs(const std::string& path, std::vector<std::string>* skipped) {
  const std::string name = path == "-" ? "standard input" : records_file(path);
  std::vector<std::string> complaints;
  const std::string text = contents_of(path, name);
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
  if (skipped != nullptr) *skipped = complaints;
  return runs;
}

}  // namespace quartet::driver
