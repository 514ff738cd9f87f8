#include "common/grid/host_field.hpp"

#include <algorithm>

namespace quartet {
namespace {

/// Calls `visit(cells, x, count)` for each stretch of a row that is contiguous in memory.
template <class Visit>
void for_each_stretch(const HostField& field, Index y, Index z, Index ghosts, const Visit& visit) {
  const Layout& layout = field.layout;
  const Index end = layout.extent[0] + ghosts;
  with_real(field.precision, [&](auto zero) {
    auto* cells = static_cast<decltype(zero)*>(field.data) + layout.position(-ghosts, y, z);
    if (layout.rows == 1) return visit(cells, -ghosts, end + ghosts);
    Index count = layout.lanes - floor_mod(-ghosts, layout.lanes);
    for (Index x = -ghosts; x < end; x += count, count = layout.lanes) {
      visit(cells, x, std::min(count, end - x));
      cells += count - layout.lanes + layout.brick_size();
    }
  });
}

}  // namespace

void HostField::read_row(Index y, Index z, double* row, Index ghosts) const {
  for_each_stretch(*this, y, z, ghosts, [&](const auto* cells, Index x, Index count) {
    for (Index i = 0; i < count; ++i) row[ghosts + x + i] = cells[i];
  });
}

void HostField::write_row(Index y, Index z, const double* row) const {
  for_each_stretch(*this, y, z, 0, [&](auto* cells, Index x, Index count) {
    using Real = std::remove_reference_t<decltype(*cells)>;
    for (Index i = 0; i < count; ++i) cells[i] = static_cast<Real>(row[x + i]);
  });
}

}  // namespace quartet
