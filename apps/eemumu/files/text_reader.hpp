#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>

namespace quartet {

constexpr bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

/// As to_real, but Fortran's 9.1D+01 is a number too.
std::optional<double> to_fortran_real(std::string_view text);

/// Reads a text file once, a block at a time, leaving out a byte-order mark. It throws
/// bad_input if the file is not text. A view that it returns lasts until the next call.
class TextReader {
 public:
  /// Gives the next bytes each time, and none at the end.
  using Source = std::function<std::string()>;

  explicit TextReader(Source source) : source_(std::move(source)) {}

  bool at_end() { return !has(1); }

  /// Steps over `text` if that comes next.
  bool accept(std::string_view text);
  /// Steps over the next `marker`. False if there is none.
  bool skip_past(std::string_view marker);

  template <class Test>
  void skip_while(const Test& test) {
    do {
      place_ = run_end(place_, test);
    } while (place_ == block_.size() && has(1));
  }

  template <class Test>
  std::string_view take_while(const Test& test) {
    std::size_t length = 0;
    do {
      length = run_end(place_ + length, test) - place_;
    } while (place_ + length == block_.size() && has(length + 1));
    place_ += length;
    return {block_.data() + place_ - length, length};
  }

  /// The next word, which is empty at the end of the file.
  std::string_view word() {
    skip_while([](char letter) { return is_blank(letter); });
    return take_while([](char letter) { return !is_blank(letter); });
  }

  /// The next line, without its line end. That may be any system's.
  std::string line();

 private:
  /// Reads on until so many bytes lie ahead. False if the file has fewer.
  bool has(std::size_t bytes);

  template <class Test>
  std::size_t run_end(std::size_t begin, const Test& test) const {
    return std::find_if_not(block_.data() + begin, block_.data() + block_.size(), test) -
           block_.data();
  }

  Source source_;  ///< empty once it has ended
  bool at_start_ = true;
  std::string block_;
  std::size_t place_ = 0;  ///< in the block
};

}  // namespace quartet
