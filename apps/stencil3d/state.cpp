#include "apps/stencil3d/state.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>

#include "common/base/interval.hpp"
#include "common/kokkos_ext/region.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::stencil3d {
namespace {

/// Visits one thread's share of the rows, with one cursor, so that its Rows are allocated once.
template <class Visit>
void visit_share(const State& state, Index thread, const Visit& visit) {
  const Index3& extent = state.current.layout.extent;
  const Interval rows = even_share(extent[1] * extent[2], host_threads(), thread);
  RowCursor cursor(state);
  for (Index row = rows.begin; row < rows.end; ++row) {
    cursor.y = row % extent[1];
    cursor.z = row / extent[1];
    visit(cursor);
  }
}

/// An array reduction: from `value_type` and `value_count`, Kokkos knows to add up that many sums.
struct RowSums {
  using value_type = double[];
  int value_count;
  const State& state;
  const AddRow& add_row;

  KOKKOS_FUNCTION void init(double* totals) const {
    for (int i = 0; i < value_count; ++i) totals[i] = 0;
  }

  void operator()(Index thread, double* totals) const {
    // The extra digits keep round-off from growing with the number of rows.
    std::vector<long double> sums(value_count);
    visit_share(state, thread, [&](RowCursor& cursor) { add_row(cursor, sums.data()); });
    for (int i = 0; i < value_count; ++i) totals[i] += static_cast<double>(sums[i]);
  }
};

}  // namespace

Row& RowCursor::sized(Row& row) const {
  row.resize(state_.current.layout.extent[0]);
  return row;
}

Row& RowCursor::read(const HostField& field, Row& row) const {
  field.read_row(y, z, sized(row).data());
  return row;
}

Row& RowCursor::apply_stencil(const HostField& u, Row& result) {
  const Index length = u.layout.extent[0];
  const Index radius = state_.problem.coefficients.radius;
  const auto& weights = state_.problem.coefficients.weights;
  neighbour_.resize(length + 2 * radius);
  result.assign(length, 0);
  const auto add = [&](double weight, Index first) {
    for (Index x = 0; x < length; ++x) result[x] += weight * neighbour_[first + x];
  };

  u.read_row(y, z, neighbour_.data(), radius);
  add(weights[0], radius);
  for (int r = 1; r <= radius; ++r) {
    add(weights[r], radius - r);
    add(weights[r], radius + r);
  }
  for (int r = 1; r <= radius; ++r) {
    for (const auto& [dy, dz] : {std::pair{-r, 0}, {r, 0}, {0, -r}, {0, r}}) {
      u.read_row(y + dy, z + dz, neighbour_.data());
      add(weights[r], 0);
    }
  }
  return result;
}

void for_each_row(const std::string& label, const State& state,
                  const std::function<void(RowCursor&)>& visit) {
  for_host_chunks(label, host_threads(),
                  [&](Index thread, Index /*end*/) { visit_share(state, thread, visit); });
}

std::vector<double> sum_over_rows(const State& state, int count, const AddRow& add_row) {
  std::vector<double> totals(count);
  Kokkos::parallel_reduce("stencil3d::sum_over_rows", Range<HostExec>(0, host_threads()),
                          RowSums{count, state, add_row},
                          Kokkos::View<double*, Kokkos::HostSpace>(totals.data(), count));
  fence();
  state.problem.world.reduce(Reduction::sum, totals);
  return totals;
}

std::pair<double, Index> max_over_rows(const State& state,
                                       const std::function<double(RowCursor&)>& value_of) {
  using MaxLoc = Kokkos::MaxLoc<double, Index, Kokkos::HostSpace>;
  const Problem& problem = state.problem;
  const Index3 corner = problem.grid.block().begin;
  const auto search = [&](Index thread, MaxLoc::value_type& best) {
    visit_share(state, thread, [&](RowCursor& cursor) {
      const double value = value_of(cursor);
      if (value <= best.val) return;
      best.val = value;
      best.loc = corner[1] + cursor.y + problem.grid.size[1] * (corner[2] + cursor.z);
    });
  };
  MaxLoc::value_type here{};
  Kokkos::parallel_reduce("stencil3d::max_over_rows", Range<HostExec>(0, host_threads()), search,
                          MaxLoc(here));
  const double largest = problem.world.reduce(Reduction::max, here.val);
  const double row = here.val == largest ? static_cast<double>(here.loc) : HUGE_VAL;
  return {largest, static_cast<Index>(problem.world.reduce(Reduction::min, row))};
}

std::pair<double, double> range_of(const Problem& problem, const ReadRows& read,
                                   const RowAccess& inspect) {
  const Index length = problem.grid.block().extent[0];
  double least = HUGE_VAL;
  double most = -HUGE_VAL;
  // The reader owns the parallel loop, so the rows' ranges are combined by atomics.
  problem.world.together([&] {
    read([&](Index y, Index z, double* row) {
      inspect(y, z, row);
      const auto [row_least, row_most] = std::minmax_element(row, row + length);
      Kokkos::atomic_fetch_min(&least, *row_least);
      Kokkos::atomic_fetch_max(&most, *row_most);
    });
  });
  return {problem.world.reduce(Reduction::min, least), problem.world.reduce(Reduction::max, most)};
}

}  // namespace quartet::stencil3d
