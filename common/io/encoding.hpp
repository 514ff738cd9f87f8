#pragma once

#include <cstddef>

#include "common/config.hpp"
#include "common/index.hpp"

namespace quartet {

/// How the values of a field lie in a file, x fastest.
struct Encoding {
  Index first_byte = 0;
  Precision precision = Precision::float64;
  bool big_endian = false;

  Index byte_of(Index value) const { return first_byte + value * bytes_of(precision); }
  void encode(const double* values, Index count, std::byte* bytes) const;
  void decode(const std::byte* bytes, Index count, double* values) const;
};

}  // namespace quartet
