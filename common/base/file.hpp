#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "common/base/index.hpp"

namespace quartet {

/// An open POSIX file. A failure to read is bad_input, and a failure to write is machine_limit.
/// Threads and ranks may read and write at different offsets at once.
class File {
 public:
  /// Takes over the descriptor. `path` is what messages call the file.
  File(int descriptor, std::string path) : descriptor_(descriptor), path_(std::move(path)) {}
  File(File&& other) noexcept;
  File& operator=(File&& other) noexcept;
  ~File();

  /// Refuses anything but a regular file, since a pipe cannot be read twice.
  static File open_to_read(const std::string& path);
  /// `flags` are those of open(2). Messages call the file `shown_as`.
  static File open_to_write(const std::string& path, int flags, const std::string& shown_as);
  /// Makes a file with no name, which vanishes when closed.
  static File temporary();

  const std::string& path() const { return path_; }
  int descriptor() const { return descriptor_; }
  Index size() const;
  std::string contents() const;
  /// Whether no other process has renamed or replaced the file since it was opened.
  bool is_still_at_its_path() const;

  void read_at(Index offset, void* data, std::size_t bytes) const;
  void write_at(Index offset, const void* data, std::size_t bytes) const;
  void write(std::string_view text) const;
  void truncate(Index size) const;
  /// Waits until the data is on the disk. Some file systems report a failed write only then.
  void sync() const;
  /// Waits until no other process holds the lock, and holds it until the file is closed.
  void lock() const;

 private:
  int descriptor_;
  std::string path_;
};

/// A whole file as read-only memory, whose pages are read when they are first used.
class MappedFile {
 public:
  explicit MappedFile(const File& file);
  ~MappedFile();
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;

  std::string_view bytes() const { return {static_cast<const char*>(data_), size_}; }

 private:
  std::size_t size_;
  void* data_ = nullptr;
};

/// Whether the path, such as /dev/stdout, leads to where standard output goes.
bool is_standard_output(const std::string& path);

/// By default, a write to a closed pipe or past the limit on file size kills the process. After
/// this call the write fails instead, so that the failure can be reported.
void ignore_signals_of_failed_writes();

/// Throws bad_input with this reason.
[[noreturn]] void fail_to_read(const std::string& path, const std::string& reason);

/// Throws machine_limit with the reason in errno.
[[noreturn]] void fail_to_write(const std::string& path);

}  // namespace quartet
