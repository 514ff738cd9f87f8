#pragma once

#include <string_view>

#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// A type of number in a file. The kinds have the letters that NumPy gives them.
struct NumberType {
  enum Kind : char { real = 'f', signed_integer = 'i', unsigned_integer = 'u' };
  Kind kind = real;
  int bytes = 8;  ///< 1, 2, 4 or 8, but never 1 for a real

  static NumberType of(Precision precision) { return {real, bytes_of(precision)}; }
  /// Takes NumPy's code for a type, which is its kind and its bytes, such as "f8".
  static NumberType of(std::string_view code) { return {Kind{code[0]}, code[1] - '0'}; }
};

inline constexpr bool host_is_big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

/// How consecutive binary values lie in a file.
struct Encoding {
  Index first_byte = 0;
  NumberType type;
  bool big_endian = false;

  Index byte_of(Index value) const { return first_byte + value * type.bytes; }
  /// Encodes the values as float or double. Integers are only ever read.
  void encode(const double* values, Index count, char* bytes) const;
  void decode(const char* bytes, Index count, double* values) const;
};

}  // namespace quartet
