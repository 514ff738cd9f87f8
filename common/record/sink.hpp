#pragma once

#include <functional>
#include <optional>
#include <string>

#include "common/base/file.hpp"
#include "common/record/csv.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// Writes to standard output. It is no error if the reader has closed the pipe, as `head` does.
void print(const std::string& text);

/// Writes one line to standard error. Control characters in the message are replaced.
void print_error(const std::string& program, std::string message);

/// Does the second even if the first throws an Error, so that one full disk does not cost the
/// other copy of a result.
void do_both(const std::function<void()>& first, const std::function<void()>& second);

/// Appends the line whole or not at all, even while other processes append to the same file.
void append_line_to(const std::string& path, const std::string& line);

/// Points standard output at standard error, so that neither the report nor a library can write
/// among the records. Returns the real standard output.
File reserve_standard_output();

/// Where --json and --csv go: each to a file, or to a stream such as a pipe. An empty path means
/// that the option was not given, and "-" means `standard_output`.
class RecordSink {
 public:
  /// Refuses at once a file that could not be appended to later, or holds something else. It
  /// waits for the reader of a named pipe.
  RecordSink(std::string json_path, std::string csv_path, std::optional<File> standard_output);

  /// Appends a whole record or nothing, even while other processes append to the same files.
  void add(const Record& record);

  /// Writes the CSV that goes to a stream. That has to wait until now, because the header needs the
  /// keys of all the records.
  void finish();

 private:
  struct Target {
    Target(std::string named, std::optional<File>& standard_output);
    bool is_file() const { return !path.empty() && !stream; }

    std::string path;
    std::optional<File> stream;  ///< kept open, since closing a pipe ends it for its reader
  };

  Target json_;
  Target csv_;
  CsvTable unprinted_;
};

}  // namespace quartet
