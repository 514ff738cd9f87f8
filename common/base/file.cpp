#include "common/base/file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <utility>

#include "common/base/error.hpp"

namespace quartet {
namespace {

/// Repeats a system call that may move fewer bytes than asked. Returns false if the call fails or
/// meets the end of the file.
template <class Transfer>
bool transfer_all(std::size_t bytes, const Transfer& transfer) {
  for (std::size_t done = 0; done < bytes;) {
    errno = 0;
    const ssize_t moved = transfer(done);
    if (moved <= 0 && errno != EINTR) return false;
    if (moved > 0) done += static_cast<std::size_t>(moved);
  }
  return true;
}

struct stat status_of(int descriptor) {
  struct stat status {};
  fstat(descriptor, &status);
  return status;
}

}  // namespace

bool is_standard_output(const std::string& path) {
  const struct stat output = status_of(STDOUT_FILENO);
  struct stat named {};
  return path != "/dev/null" && stat(path.c_str(), &named) == 0 && named.st_dev == output.st_dev &&
         named.st_ino == output.st_ino;
}

void ignore_signals_of_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

void fail_to_read(const std::string& path, const std::string& reason) {
  throw bad_input("cannot read " + path + ": " + reason);
}

void fail_to_write(const std::string& path) {
  throw machine_limit("cannot write " + path + ": " + std::strerror(errno));
}

File::File(File&& other) noexcept
    : descriptor_(std::exchange(other.descriptor_, -1)), path_(std::move(other.path_)) {}

File& File::operator=(File&& other) noexcept {
  std::swap(descriptor_, other.descriptor_);
  std::swap(path_, other.path_);
  return *this;
}

File::~File() {
  if (descriptor_ >= 0) close(descriptor_);
}

File File::open_to_read(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_NONBLOCK);  // a pipe must not block
  if (descriptor < 0) fail_to_read(path, std::strerror(errno));
  File file(descriptor, path);
  if (!S_ISREG(status_of(descriptor).st_mode)) fail_to_read(path, "it is not a regular file");
  return file;
}

File File::open_to_write(const std::string& path, int flags, const std::string& shown_as) {
  const int descriptor = open(path.c_str(), flags, 0666);
  if (descriptor < 0) fail_to_write(shown_as);
  return {descriptor, shown_as};
}

File File::temporary() {
  constexpr const char* name = "a temporary file";
  std::FILE* const stream = std::tmpfile();
  if (stream == nullptr) fail_to_write(name);
  File file(dup(fileno(stream)), name);
  std::fclose(stream);
  return file;
}

Index File::size() const { return status_of(descriptor_).st_size; }

std::string File::contents() const {
  std::string text(size(), '\0');
  read_at(0, text.data(), text.size());
  return text;
}

bool File::is_still_at_its_path() const {
  struct stat named {};
  return stat(path_.c_str(), &named) == 0 && named.st_ino == status_of(descriptor_).st_ino;
}

void File::read_at(Index offset, void* data, std::size_t bytes) const {
  const bool complete = transfer_all(bytes, [&](std::size_t done) {
    return pread(descriptor_, static_cast<char*>(data) + done, bytes - done,
                 offset + static_cast<Index>(done));
  });
  if (!complete) fail_to_read(path_, errno == 0 ? "it ends early" : std::strerror(errno));
}

void File::write_at(Index offset, const void* data, std::size_t bytes) const {
  const bool complete = transfer_all(bytes, [&](std::size_t done) {
    return pwrite(descriptor_, static_cast<const char*>(data) + done, bytes - done,
                  offset + static_cast<Index>(done));
  });
  if (!complete) fail_to_write(path_);
}

void File::write(std::string_view text) const {
  const bool complete = transfer_all(text.size(), [&](std::size_t done) {
    return ::write(descriptor_, text.data() + done, text.size() - done);
  });
  if (!complete) fail_to_write(path_);
}

void File::truncate(Index size) const {
  if (S_ISREG(status_of(descriptor_).st_mode) && ftruncate(descriptor_, size) != 0) {
    fail_to_write(path_);
  }
}

void File::sync() const {
  if (fsync(descriptor_) != 0) fail_to_write(path_);
}

// Some cluster file systems have no locks. Appending still works there, so failure is no error.
void File::lock() const { flock(descriptor_, LOCK_EX); }

MappedFile::MappedFile(const File& file) : size_(file.size()) {
  if (size_ > 0) data_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, file.descriptor(), 0);
  if (data_ != MAP_FAILED) return;
  throw machine_limit("cannot map " + file.path() + " into memory: " + std::strerror(errno));
}

MappedFile::~MappedFile() {
  if (size_ > 0) munmap(data_, size_);
}

}  // namespace quartet
