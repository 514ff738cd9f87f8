#pragma once

#include <string>

#include "common/io/file.hpp"

namespace quartet::eemumu {

/// The lines of a text file, ended in any system's way, without a byte-order mark. Throws bad_input
/// if it cannot be read, or is not text.
class TextLines {
 public:
  explicit TextLines(const std::string& path) : file_(File::open_to_read(path)) {}

  /// False at the end.
  bool next(std::string& line);
  /// Of the last line, from 1.
  Index number() const { return number_; }

 private:
  bool has_more();

  File file_;
  Index offset_ = 0;  ///< of the next block in the file
  std::string block_;
  std::size_t place_ = 0;  ///< in the block
  Index number_ = 0;
};

/// Turns Fortran's 9.1D+01 into 9.1E+01.
std::string with_e_exponents(std::string text);

}  // namespace quartet::eemumu
