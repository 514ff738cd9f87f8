#include "apps/stencil3d/state.hpp"

#include "common/kokkos_ext/runtime.hpp"

namespace quartet::stencil3d {

RowCursor::RowCursor(const State& state, Index first_row, Index end_row)
    : state_(state), row_(first_row - 1), end_row_(end_row) {}

bool RowCursor::advance() { return ++row_ < end_row_; }

Row& RowCursor::read(const HostField& field, Row& row) const {
  row.resize(field.layout.extent[0]);
  field.read_row(y(), z(), row.data());
  return row;
}

Row& RowCursor::scratch() {
  scratch_.resize(state_.current.layout.extent[0]);
  return scratch_;
}

Row& RowCursor::apply_stencil(const HostField& u, Row& result) {
  const Index length = u.layout.extent[0];
  const Index radius = state_.coefficients.radius;
  const auto& weights = state_.coefficients.weights;
  neighbour_.resize(length + 2 * radius);
  result.assign(length, 0);
  const auto add = [&](double weight, Index first) {
    for (Index x = 0; x < length; ++x) result[x] += weight * neighbour_[first + x];
  };

  u.read_row(y(), z(), neighbour_.data(), radius);
  add(weights[0], radius);
  for (int r = 1; r <= radius; ++r) {
    add(weights[r], radius - r);
    add(weights[r], radius + r);
  }
  for (int r = 1; r <= radius; ++r) {
    for (const auto& [dy, dz] : {std::pair{-r, 0}, {r, 0}, {0, -r}, {0, r}}) {
      u.read_row(y() + dy, z() + dz, neighbour_.data());
      add(weights[r], 0);
    }
  }
  return result;
}

void with_row_cursors(const std::string& label, const State& state,
                      const std::function<void(RowCursor&)>& visit) {
  const Index3& extent = state.current.layout.extent;
  for_host_chunks(label, extent[1] * extent[2], [&](Index begin, Index end) {
    RowCursor cursor(state, begin, end);
    visit(cursor);
  });
}

}  // namespace quartet::stencil3d
