#include "common/record/sink.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>

#include "common/base/destination.hpp"
#include "common/base/error.hpp"
#include "common/base/staged_file.hpp"
#include "common/record/json.hpp"

namespace quartet {
namespace {

/// Opens the file and waits for other writers, one of which may replace it meanwhile.
File open_locked(const std::string& path) {
  for (;;) {
    File file = File::open_to_write(path, O_RDWR | O_CREAT | O_APPEND, path);
    file.lock();
    if (file.is_still_at_its_path()) return file;
  }
}

void append_line(const File& file, const std::string& line) {
  const Index size = file.size();
  char last = '\n';
  if (size > 0) file.read_at(size - 1, &last, 1);
  try {
    file.write(last == '\n' ? line : '\n' + line);
  } catch (const Error&) {
    file.truncate(size);
    throw;
  }
}

CsvTable read_table(const File& file, CsvTable::Keep keep) {
  const std::string text = file.contents();
  return naming_errors("cannot append records to " + file.path(),
                       [&] { return CsvTable(text, keep); });
}

void append_row(const std::string& path, const Record& record) {
  const File file = open_locked(path);
  CsvTable table = read_table(file, CsvTable::Keep::header);
  const std::size_t columns_before = table.column_count();
  table.add(record);
  if (table.column_count() == columns_before) return append_line(file, table.last_row_text());
  if (file.size() == 0) return append_line(file, table.text());
  table = read_table(file, CsvTable::Keep::all);
  table.add(record);
  StagedFile wider(path);
  wider.file().write(table.text());
  wider.commit();
}

}  // namespace

void print(const std::string& text) {
  const bool failed = std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0;
  if (failed && errno != EPIPE) fail_to_write("standard output");
}

void print_error(const std::string& program, std::string message) {
  const auto is_control = [](unsigned char letter) { return letter < ' '; };
  std::replace_if(message.begin(), message.end(), is_control, '?');
  std::fflush(stdout);
  std::fprintf(stderr, "%s: error: %s\n", program.c_str(), message.c_str());
}

void do_both(const std::function<void()>& first, const std::function<void()>& second) {
  try {
    first();
  } catch (const Error&) {
    second();
    throw;
  }
  second();
}

void append_line_to(const std::string& path, const std::string& line) {
  append_line(open_locked(path), line);
}

File reserve_standard_output() {
  File real(dup(STDOUT_FILENO), "standard output");
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return real;
}

RecordSink::Target::Target(std::string named, std::optional<File>& standard_output)
    : path(std::move(named)) {
  std::error_code absent;
  if (path == "-") {
    stream = std::move(standard_output);
  } else if (std::filesystem::is_other(path, absent)) {
    stream = File::open_to_write(path, O_WRONLY, path);
  }
}

RecordSink::RecordSink(std::string json_path, std::string csv_path,
                       std::optional<File> standard_output)
    : json_(std::move(json_path), standard_output), csv_(std::move(csv_path), standard_output) {
  require_fitting_name(json_.path, "JSON Lines", false);
  require_fitting_name(csv_.path, "CSV", false);
  if (json_.is_file()) {
    const File locked = open_locked(json_.path);  // so that no record is half written meanwhile
    require_same_kind(json_.path, FileKind::records);
  }
  if (csv_.is_file() &&
      read_table(open_locked(csv_.path), CsvTable::Keep::header).column_count() > 0) {
    const StagedFile trial(csv_.path);  // fails now if the file could not be rewritten wider
  }
}

void RecordSink::add(const Record& record) {
  const std::string line = as_text(as_json(record)) + '\n';
  do_both(
      [&] {
        if (json_.stream) json_.stream->write(line);
        if (json_.is_file()) append_line_to(json_.path, line);
      },
      [&] {
        if (csv_.stream) unprinted_.add(record);
        if (csv_.is_file()) append_row(csv_.path, record);
      });
}

void RecordSink::finish() {
  if (unprinted_.column_count() > 0) csv_.stream->write(unprinted_.text());
}

}  // namespace quartet
