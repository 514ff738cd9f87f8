#include "common/io/staged_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>
#include <random>

#include "common/error.hpp"

namespace quartet {
namespace {

namespace fs = std::filesystem;

/// Renaming would replace a device or a read-only file as readily as any other, so refuse those.
fs::path replaceable_target(const std::string& destination) {
  if (destination == "-" || is_standard_output(destination)) {
    throw bad_input("'" + destination + "' is standard output; name a file of its own");
  }
  std::error_code error;
  fs::path target = fs::weakly_canonical(destination, error);
  if (error) throw machine_limit("cannot write " + destination + ": " + error.message());
  if (fs::is_symlink(target))
    return replaceable_target(target.parent_path() / fs::read_symlink(target));  // dangling
  if (!fs::exists(target)) return target;
  if (!fs::is_regular_file(target)) {
    throw machine_limit("cannot write " + destination + ": it is not a regular file");
  }
  if (access(target.c_str(), W_OK) != 0) fail_to_write(destination);
  return target;
}

}  // namespace

StagedFile::StagedFile(const std::string& destination)
    : target_(replaceable_target(destination)),
      staging_path_(target_.parent_path() /
                    ("quartet-" + std::to_string(std::random_device()()) + ".partial")),
      file_(File::open_to_write(staging_path_, O_WRONLY | O_CREAT | O_EXCL, destination)) {}

StagedFile::~StagedFile() {
  if (!staging_path_.empty()) std::remove(staging_path_.c_str());
}

void StagedFile::commit() {
  file_.sync();
  if (fs::exists(target_)) fs::permissions(staging_path_, fs::status(target_).permissions());
  if (std::rename(staging_path_.c_str(), target_.c_str()) != 0) fail_to_write(file_.path());
  staging_path_.clear();
}

}  // namespace quartet
