#include "common/io/text_reader.hpp"

#include <utility>

#include "common/error.hpp"

namespace quartet {

TextReader::TextReader(const File& file, Index first_byte) : file_(file), offset_(first_byte) {
  accept("\xEF\xBB\xBF");
}

bool TextReader::has(std::size_t bytes) {
  constexpr Index block_bytes = 1 << 16;
  while (block_.size() - place_ < bytes) {
    const Index more = std::min(file_.size() - offset_, block_bytes);
    if (more <= 0) return false;
    const std::size_t kept = block_.erase(0, std::exchange(place_, 0)).size();
    block_.resize(kept + more);
    file_.read_at(offset_, &block_[kept], more);
    offset_ += more;
    require_text(std::string_view(block_).substr(kept));
  }
  return true;
}

bool TextReader::accept(std::string_view text) {
  if (!has(text.size()) || block_.compare(place_, text.size(), text) != 0) return false;
  place_ += text.size();
  return true;
}

bool TextReader::skip_past(std::string_view marker) {
  while (has(marker.size())) {
    const std::size_t found = block_.find(marker, place_);
    if (found != std::string::npos) {
      place_ = found + marker.size();
      return true;
    }
    place_ = block_.size() - marker.size() + 1;
  }
  place_ = block_.size();
  return false;
}

std::string TextReader::line() {
  std::string text(take_while([](char letter) { return letter != '\r' && letter != '\n'; }));
  accept("\r");
  accept("\n");
  return text;
}

void require_text(std::string_view bytes) {
  if (bytes.find('\0') == std::string_view::npos) return;
  throw bad_input("it is not plain text; unpack it, or save it as UTF-8");
}

}  // namespace quartet
