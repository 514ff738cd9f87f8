#include "apps/eemumu/files/text_lines.hpp"

#include <algorithm>
#include <cctype>

#include "common/error.hpp"

namespace quartet::eemumu {

bool TextLines::has_more() {
  if (place_ < block_.size()) return true;
  constexpr Index block_bytes = 1 << 16;
  block_.resize(std::clamp<Index>(file_.size() - offset_, 0, block_bytes));
  file_.read_at(offset_, block_.data(), block_.size());
  if (block_.find('\0') != std::string::npos) {
    throw bad_input(file_.path() + " is not plain text; unpack it, or save it as UTF-8");
  }
  place_ = offset_ == 0 && block_.rfind("\xEF\xBB\xBF", 0) == 0 ? 3 : 0;
  offset_ += static_cast<Index>(block_.size());
  return place_ < block_.size();
}

bool TextLines::next(std::string& line) {
  line.clear();
  if (!has_more()) return false;
  ++number_;
  while (has_more()) {
    const char letter = block_[place_++];
    if (letter == '\r' && has_more() && block_[place_] == '\n') ++place_;
    if (letter == '\r' || letter == '\n') break;
    line += letter;
  }
  return true;
}

std::string with_e_exponents(std::string text) {
  for (std::size_t i = 1; i < text.size(); ++i) {
    const auto before = static_cast<unsigned char>(text[i - 1]);
    const bool follows_digits = std::isdigit(before) != 0 || before == '.';
    if ((text[i] == 'D' || text[i] == 'd') && follows_digits) text[i] = 'E';
  }
  return text;
}

}  // namespace quartet::eemumu
