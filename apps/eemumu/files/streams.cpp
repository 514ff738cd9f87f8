#include "apps/eemumu/files/streams.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <cerrno>
#include <cstring>
#include <map>
#include <utility>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet::eemumu {
namespace {

constexpr unsigned block_bytes = 1 << 18;

std::string ending_of(const std::string& path) {
  return lower_case(std::filesystem::path(path).extension().string());
}

/// The command that unpacks a file of this name to standard output, or null if we need none.
const char* unpacker_of(const std::string& path) {
  const std::map<std::string, const char*> unpackers{
      {".bz2", "bzcat"},  {".xz", "xzcat"},     {".zst", "zstdcat"},  {".lz4", "lz4cat"},
      {".lzma", "lzcat"}, {".zip", "unzip -p"}, {".tar", "tar -xOf"}, {".tgz", "tar -xOf"}};
  const auto found = unpackers.find(ending_of(path));
  return found == unpackers.end() ? nullptr : found->second;
}

File open_input(const std::string& path) {
  if (const char* const unpacker = unpacker_of(path)) {
    fail_to_read(path, fmt::format("{} is not supported, only gzip; pipe '{} {}' in, and give "
                                   "- as the name",
                                   ending_of(path), unpacker, path));
  }
  // Standard input may be a socket, which cannot be opened by name.
  const int descriptor = path == "/dev/stdin" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY);
  if (descriptor >= 0) return {descriptor, path};
  std::string cause = std::strerror(errno);
  if (path.rfind("/dev/fd/", 0) == 0 || path.rfind("/proc/self/fd/", 0) == 0) {
    cause += "; a launcher does not pass <(...) on, so pipe the data in, and give - as the name";
  }
  fail_to_read(path, cause);
}

const std::string& writable_name(const std::string& path) {
  if (unpacker_of(path) == nullptr) return path;
  throw bad_input(
      fmt::format("cannot write {}: {} is not supported; end the name in .gz, or pack "
                  "a plain file afterwards",
                  path, ending_of(path)));
}

}  // namespace

// zlib's gzread would be shorter, but it drops whatever follows gzip data without a word, such as a
// plain file that was joined on.
InputStream::InputStream(const std::string& path) : file_(open_input(path)) {
  if (!fetch()) fail_to_read(path, "it is empty");
  if (stored_.rfind("\x1f\x8b", 0) != 0) return;
  gzip_.reset(new z_stream{}, [](z_stream* stream) {
    inflateEnd(stream);
    delete stream;
  });
  constexpr int gzip_header = 16;
  if (inflateInit2(gzip_.get(), MAX_WBITS + gzip_header) != Z_OK) throw std::bad_alloc();
  gzip_->next_in = reinterpret_cast<Bytef*>(stored_.data());
  gzip_->avail_in = stored_.size();
}

bool InputStream::fetch() {
  stored_.resize(block_bytes);
  std::size_t size = 0;
  for (ssize_t got = 1; got != 0 && size < block_bytes;) {  // a pipe gives a little at a time
    got = ::read(file_.descriptor(), &stored_[size], block_bytes - size);
    if (got < 0 && errno != EINTR) fail_to_read(file_.path(), std::strerror(errno));
    if (got > 0) size += got;
  }
  stored_.resize(size);
  return size > 0;
}

std::string InputStream::unpack() {
  std::string text(block_bytes, '\0');
  z_stream& stream = *gzip_;
  stream.next_out = reinterpret_cast<Bytef*>(text.data());
  stream.avail_out = block_bytes;
  while (stream.avail_out > 0) {
    if (stream.avail_in == 0) {
      if (!fetch()) {
        if (within_member_) fail_to_read(file_.path(), "its gzip data is cut off");
        break;
      }
      stream.next_in = reinterpret_cast<Bytef*>(stored_.data());
      stream.avail_in = stored_.size();
    }
    const int status = inflate(&stream, Z_NO_FLUSH);
    within_member_ = status != Z_STREAM_END;
    if (!within_member_) {
      inflateReset(&stream);
    } else if (status != Z_OK) {
      fail_to_read(file_.path(), fmt::format("its gzip data is corrupt ({})",
                                             stream.msg != nullptr ? stream.msg : zError(status)));
    }
  }
  text.resize(block_bytes - stream.avail_out);
  return text;
}

std::string InputStream::read() {
  if (gzip_) return unpack();
  if (stored_.empty()) fetch();
  return std::exchange(stored_, {});
}

void InputStream::require_intact() {
  while (gzip_ && !unpack().empty()) {
  }
}

// Higher levels take several times as long, and gain little on random digits. T means plain.
OutputStream::OutputStream(const std::string& path)
    : staged_(writable_name(path)),
      stream_(gzdopen(dup(staged_.file().descriptor()), ending_of(path) == ".gz" ? "w1" : "wT"),
              gzclose) {
  if (!stream_) fail_to_write(path);
  gzbuffer(stream_.get(), block_bytes);
}

void OutputStream::write(std::string_view text) {
  if (gzwrite(stream_.get(), text.data(), text.size()) != static_cast<int>(text.size())) {
    fail_to_write(staged_.file().path());
  }
}

void OutputStream::commit() {
  if (gzclose(stream_.release()) != Z_OK) fail_to_write(staged_.file().path());
  staged_.commit();
}

}  // namespace quartet::eemumu
