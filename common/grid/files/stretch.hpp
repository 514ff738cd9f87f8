#pragma once

#include <functional>
#include <vector>

#include "common/grid/files/field_file.hpp"

namespace quartet {

/// Consecutive rows of a block that are also consecutive in a file with x fastest, with room for
/// their values.
struct Stretch {
  Index first_row = 0;  ///< counted through the block, y fastest
  Index first_value = 0;
  std::vector<double> decoded;
  std::vector<char> encoded;

  Index values() const { return static_cast<Index>(decoded.size()); }

  void for_each_row(const Box& block, const RowAccess& access) {
    for (Index at = 0, row = first_row; at < values(); at += block.extent[0], ++row) {
      access(row % block.extent[1], row / block.extent[1], &decoded[at]);
    }
  }
};

/// Cuts the block into stretches, and visits them on the host's threads. `size` is the whole
/// grid's.
void for_each_stretch(const Index3& size, const Box& block, NumberType type,
                      const std::function<void(Stretch&)>& visit);

}  // namespace quartet
