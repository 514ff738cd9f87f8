#include "apps/disk_fv/variants/table.hpp"

#include <Kokkos_Core.hpp>

#include "common/kokkos_ext/memory.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::disk_fv {

void for_each_cell(const Layout& layout, const Interval& cells,
                   const std::function<void(Index i, const Neighbours& around)>& visit) {
  const auto position = [&](Index x, Index y) {
    const Row& row = layout.row(y);
    return row.first <= x && x < row.end ? static_cast<int>(row.origin + x) : 0;
  };
  const Index first = layout.positions_of(cells).begin;
  for_host_chunks("disk_fv::neighbours", cells.size(), [&](Index begin, Index end) {
    for (Index i = begin, y = layout.disk().row_of(cells.begin + begin); i < end; ++y) {
      const Row& row = layout.row(y);
      for (Index x = first + i - row.origin; x < row.end && i < end; ++x, ++i) {
        visit(i, {position(x, y - 1), position(x + 1, y), position(x, y + 1), position(x - 1, y)});
      }
    }
  });
}

std::shared_ptr<const Neighbours> make_table(Space space, const Layout& layout,
                                             const Interval& cells) {
  return with_space(space, [&](auto exec) {
    const auto table = allocate_array<Neighbours>("disk_fv::neighbours", cells.size(), exec);
    const auto host = Kokkos::create_mirror_view(table);
    for_each_cell(layout, cells, [&](Index i, const Neighbours& around) { host(i) = around; });
    Kokkos::deep_copy(table, host);
    return std::shared_ptr<const Neighbours>(std::make_shared<decltype(table)>(table),
                                             table.data());
  });
}

}  // namespace quartet::disk_fv
