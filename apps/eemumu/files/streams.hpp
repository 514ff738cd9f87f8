#pragma once

// Files that are read or written once from start to end, either plain or through zlib.

#include <memory>
#include <string>
#include <string_view>

#include "common/base/staged_file.hpp"

struct z_stream_s;
struct gzFile_s;

namespace quartet::eemumu {

/// A file or a pipe, which is unpacked if it holds gzip data. Every failure is bad_input.
class InputStream {
 public:
  /// Waits for the writer of a FIFO.
  explicit InputStream(const std::string& path);

  /// Returns the next bytes, and none at the end of the file.
  std::string read();

  /// Unpacks what is left of gzip data, since only the checksum at its end shows most damage.
  void require_intact();

 private:
  /// Replaces `stored_` with the file's next block. False at the end.
  bool fetch();
  std::string unpack();

  File file_;
  std::string stored_;
  std::shared_ptr<z_stream_s> gzip_;  ///< null for a plain file
  bool within_member_ = true;         ///< joined gzip files are one file of several members
};

/// A file that is compressed if its name ends in .gz. Without commit() it is left untouched.
class OutputStream {
 public:
  explicit OutputStream(const std::string& path);

  void write(std::string_view text);
  void commit();

 private:
  StagedFile staged_;
  std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> stream_;
};

}  // namespace quartet::eemumu
