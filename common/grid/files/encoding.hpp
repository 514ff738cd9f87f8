#pragma once

#include <cstddef>

#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// A type of number in a file. Its kinds have NumPy's letters.
struct NumberType {
  enum Kind : char { real = 'f', signed_integer = 'i', unsigned_integer = 'u' };
  Kind kind = real;
  int bytes = 8;  ///< 1, 2, 4 or 8, but never 1 for a real

  static NumberType of(Precision precision) { return {real, bytes_of(precision)}; }
};

/// How consecutive binary values lie in a file.
struct Encoding {
  Index first_byte = 0;
  NumberType type;
  bool big_endian = false;

  /// Of a file that is just this machine's doubles.
  static Encoding of_host_doubles();

  Index byte_of(Index value) const { return first_byte + value * type.bytes; }
  /// Only as float or double.
  void encode(const double* values, Index count, char* bytes) const;
  void decode(const char* bytes, Index count, double* values) const;
};

}  // namespace quartet
