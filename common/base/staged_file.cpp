#include "common/base/staged_file.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <climits>
#include <csignal>
#include <cstdio>
#include <random>

#include "common/base/error.hpp"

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
    return replaceable_target(target.parent_path() /
                              fs::read_symlink(target));  // a link to nothing yet
  if (!fs::exists(target)) return target;
  if (!fs::is_regular_file(target)) {
    throw machine_limit("cannot write " + destination + ": it is not a regular file");
  }
  if (access(target.c_str(), W_OK) != 0) fail_to_write(destination);
  return target;
}

/// These are globals, since a signal may reach another thread while a StagedFile is being
/// destroyed.
std::array<char, PATH_MAX> latest_staging_path;
std::atomic<bool> has_staging_path{false};

void remove_staged_file_and_end(int signal) {
  if (has_staging_path) unlink(latest_staging_path.data());
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

/// A signal that the program ignores or handles itself does not end it, and is left alone.
void remove_on_signals(const std::string& path) {
  has_staging_path = false;
  latest_staging_path[path.copy(latest_staging_path.data(), PATH_MAX - 1)] = '\0';
  has_staging_path = true;
  for (const int signal : {SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU}) {
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_DFL) std::signal(signal, remove_staged_file_and_end);
  }
}

std::string new_staging_path(const fs::path& target) {
  std::string path =
      target.parent_path() / ("quartet-" + std::to_string(std::random_device()()) + ".partial");
  remove_on_signals(path);
  return path;
}

}  // namespace

StagedFile::StagedFile(const std::string& destination)
    : target_(replaceable_target(destination)),
      staging_path_(new_staging_path(target_)),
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
