#include "apps/stencil3d/host_field.hpp"

#include <algorithm>

namespace quartet::stencil3d {
namespace {

/// Calls `visit(cell, x)` for each cell of a row, in loops that vectorise where cells are adjacent.
template <class Visit>
void for_each_cell(const HostField& field, Index y, Index z, Index ghosts, const Visit& visit) {
  const Layout& layout = field.layout;
  const Layout::Spacing spacing = layout.spacing(layout.direction_of(0));
  const Index end = layout.extent[0] + ghosts;
  const bool unbroken = spacing.width * spacing.inner == spacing.outer;
  with_real(field.precision, [&](auto zero) {
    auto* cells = static_cast<decltype(zero)*>(field.data) + layout.position(-ghosts, y, z);
    Index count = unbroken ? end + ghosts : spacing.width - floor_mod(-ghosts, spacing.width);
    for (Index x = -ghosts; x < end; x += count, count = spacing.width) {
      const Index length = std::min(count, end - x);
      if (spacing.inner == 1) {
        for (Index i = 0; i < length; ++i) visit(cells[i], x + i);
      } else {
        for (Index i = 0; i < length; ++i) visit(cells[i * spacing.inner], x + i);
      }
      cells += (count - spacing.width) * spacing.inner + spacing.outer;
    }
  });
}

}  // namespace

void HostField::read_row(Index y, Index z, double* row, Index ghosts) const {
  for_each_cell(*this, y, z, ghosts, [&](auto cell, Index x) { row[ghosts + x] = cell; });
}

void HostField::write_row(Index y, Index z, const double* row) const {
  for_each_cell(*this, y, z, 0, [&](auto& cell, Index x) {
    cell = static_cast<std::remove_reference_t<decltype(cell)>>(row[x]);
  });
}

}  // namespace quartet::stencil3d
