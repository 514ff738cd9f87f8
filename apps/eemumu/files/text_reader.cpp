#include "apps/eemumu/files/text_reader.hpp"

#include "common/base/parse.hpp"

namespace quartet {

std::optional<double> to_fortran_real(std::string_view text) {
  if (const auto value = to_real(text)) return value;
  std::string respelled = lower_case(text);
  std::replace(respelled.begin(), respelled.end(), 'd', 'e');
  return to_real(respelled);
}

bool TextReader::has(std::size_t bytes) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  while (block_.size() - place_ < bytes) {
    if (!source_) return false;
    const std::string more = source_();
    if (more.empty()) source_ = nullptr;
    require_text(more);
    block_.erase(0, std::exchange(place_, 0)).append(more);
    if (std::exchange(at_start_, false) && more.rfind(byte_order_mark, 0) == 0) {
      place_ = byte_order_mark.size();
    }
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

}  // namespace quartet
