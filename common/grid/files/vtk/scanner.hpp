#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "common/base/index.hpp"

namespace quartet::vtk {

/// Steps through a legacy VTK file, in which words, lines and binary values alternate. All but
/// word() and peek_line() throw bad_input at the end of the file.
class Scanner {
 public:
  explicit Scanner(std::string_view file, Index first_byte = 0) : file_(file), place_(first_byte) {}

  Index place() const { return static_cast<Index>(place_); }

  /// Returns the next word, or an empty one at the end of the file.
  std::string_view word() {
    const char* const end = file_.data() + file_.size();
    const char* const first = std::find_if_not(file_.data() + place_, end, is_space);
    const char* const last = std::find_if(first, end, is_space);
    place_ = last - file_.data();
    return {first, static_cast<std::size_t>(last - first)};
  }

  std::string_view required_word();
  /// Steps over the next word if it is this one, in any letter case.
  bool accept(std::string_view lower_case_keyword);
  /// Reads a whole number that is not negative.
  Index count();
  double real();

  /// Returns the rest of the line without its end, which may be CR, LF or both. It does not move
  /// on.
  std::string_view peek_line() const;
  std::string_view line();
  /// Steps over binary data. `count` is a double, so that an absurd one cannot overflow.
  std::string_view bytes(double count);

 private:
  static bool is_space(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

  std::string_view file_;
  std::size_t place_;
};

}  // namespace quartet::vtk
