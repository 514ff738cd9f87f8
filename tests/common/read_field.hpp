#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "common/grid/files/field_file.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {

/// The whole field, x fastest. The shape's size may be left out if the file has one.
inline std::vector<double> read_all(const std::string& name, FieldShape shape = {}) {
  world();  // the reader uses Kokkos's threads
  StoredField stored = open_field(name, {{"u"}});
  if (volume(shape.size) == 0) shape.size = *stored.header.size;
  const Index3& size = shape.size;
  const FieldReader reader(std::move(stored), shape, {{}, size});
  std::vector<double> values(size[0] * size[1] * size[2], -1);
  reader.read([&](Index y, Index z, const double* row) {
    std::copy_n(row, size[0], &values[size[0] * (y + size[1] * z)]);
  });
  return values;
}

/// Values as a binary file holds them. The tests run on little-endian machines.
template <class Number>
std::string binary(const std::vector<double>& values, bool big_endian = true) {
  std::string bytes;
  for (const double value : values) {
    const auto number = static_cast<Number>(value);
    bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
    if (big_endian) std::reverse(bytes.end() - sizeof number, bytes.end());
  }
  return bytes;
}

}  // namespace quartet::testing
