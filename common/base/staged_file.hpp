#pragma once

#include <filesystem>
#include <string>

#include "common/base/file.hpp"

namespace quartet {

/// A file that appears whole or not at all. It is written under a temporary name beside its
/// destination, and commit() renames it. Without commit() it is removed, and the destination is
/// untouched. If a signal that can be caught ends the process, the newest StagedFile is removed
/// too.
class StagedFile {
 public:
  explicit StagedFile(const std::string& destination);
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  const File& file() const { return file_; }
  const std::string& staging_path() const { return staging_path_; }
  void commit();

 private:
  std::filesystem::path target_;  ///< the destination, with links followed
  std::string staging_path_;
  File file_;
};

}  // namespace quartet
