#include "common/grid/files/stretch.hpp"

#include <algorithm>

#include "common/kokkos_ext/runtime.hpp"

namespace quartet {

void for_each_stretch(const Index3& size, const Box& block, NumberType type,
                      const std::function<void(Stretch&)>& visit) {
  constexpr Index values_per_transfer = 1 << 16;
  const Index nx = block.extent[0];
  const Index ny = block.extent[1];
  const Index all_rows = ny * block.extent[2];
  const Index rows_between_gaps = nx < size[0] ? 1 : (ny < size[1] ? ny : all_rows);
  for_host_chunks("quartet::field_file", all_rows, [&](Index begin, Index end) {
    Stretch stretch;
    for (Index row = begin, rows = 0; row < end; row += rows) {
      rows = std::min({end - row, rows_between_gaps - row % rows_between_gaps,
                       ceil_div(values_per_transfer, nx)});
      const Index y = block.begin[1] + row % ny;
      const Index z = block.begin[2] + row / ny;
      stretch.first_row = row;
      stretch.first_value = block.begin[0] + size[0] * (y + size[1] * z);
      stretch.decoded.resize(rows * nx);
      stretch.encoded.resize(rows * nx * type.bytes);
      visit(stretch);
    }
  });
}

}  // namespace quartet
