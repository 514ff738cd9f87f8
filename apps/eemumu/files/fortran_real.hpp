#pragma once

#include <algorithm>
#include <optional>
#include <string>

#include "common/base/parse.hpp"

namespace quartet::eemumu {

/// As to_real, but Fortran's 9.1D+01 is a number too.
inline std::optional<double> to_fortran_real(std::string_view text) {
  if (const auto value = to_real(text)) return value;
  std::string respelled = lower_case(text);
  std::replace(respelled.begin(), respelled.end(), 'd', 'e');
  return to_real(respelled);
}

}  // namespace quartet::eemumu
