#pragma once

// `gather`, the variant to read first. The cells of the disk are stored one after another, as in an
// unstructured mesh, and a table says where the four neighbours of each one are. A step gathers
// their values through that table.
//
// It is a header because `native`, `compact` and `spmv` start from the same table.

#include <Kokkos_Core.hpp>
#include <utility>

#include "apps/disk_fv/arithmetic.hpp"
#include "apps/disk_fv/variants/field_solver.hpp"

namespace quartet::disk_fv {

enum Side { south, east, north, west };

/// `neighbours(i, side)` is the position in a field of a neighbour of the cell at position i. A
/// neighbour outside the disk is position 0, which always holds zero, so a step needs no branch.
///
/// The space chooses the layout. On a CPU the four entries of a cell are adjacent, and share a
/// cache line. On a GPU the entries of successive cells are, so that the loads of a warp coalesce.
template <class Exec>
using NeighbourTable = Kokkos::View<int* [4], Exec>;

inline constexpr double neighbour_bytes_per_cell = 4 * sizeof(int);

template <class Exec>
NeighbourTable<Exec> make_neighbour_table(const Subdomain& subdomain) {
  // This rectangle of the grid covers the rank's own rows, and a frame one cell wide around them.
  const Index nz = subdomain.disk().nz();
  const Index first_row = subdomain.own_rows().begin - 1;
  const Index width = nz + 2;
  const Index height = subdomain.own_rows().size() + 2;
  const Kokkos::View<int**, Kokkos::LayoutLeft, Exec> position("disk_fv::positions", width, height);

  // A cell's position is the number of cells up to and including it, which is a prefix sum. Kokkos
  // may call the lambda more than once for a point, and `count` is complete only in the final call.
  Kokkos::parallel_scan(
      "disk_fv::number_cells", Range<Exec>(0, width * height),
      KOKKOS_LAMBDA(Index point, int& count, bool is_final) {
        const Index x = point % width;
        const Index y = point / width;
        if (!is_in_disk(nz, x - 1, first_row + y)) return;
        ++count;
        if (is_final) position(x, y) = count;
      });

  auto neighbours =
      allocate_view<NeighbourTable<Exec>>("disk_fv::neighbours", Exec(), subdomain.size());
  using Rank2 = Kokkos::Rank<2, Kokkos::Iterate::Left, Kokkos::Iterate::Left>;
  using Rectangle = Kokkos::MDRangePolicy<Exec, Rank2, Kokkos::IndexType<Index>>;
  Kokkos::parallel_for(
      "disk_fv::find_neighbours", Rectangle({1, 1}, {width - 1, height - 1}),
      KOKKOS_LAMBDA(Index x, Index y) {
        const int i = position(x, y);
        if (i == 0) return;
        neighbours(i, south) = position(x, y - 1);
        neighbours(i, east) = position(x + 1, y);
        neighbours(i, north) = position(x, y + 1);
        neighbours(i, west) = position(x - 1, y);
      });
  return neighbours;
}

template <class Exec, class Real>
class Gather final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    return plan_with_tables(problem, config, tuning, neighbour_bytes_per_cell);
  }

  Gather(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config, packed_subdomain(problem)),
        neighbours_(make_neighbour_table<Exec>(this->subdomain_)) {
    this->allocate_fields(tuning);
  }

  /// Each step updates all the rank's cells, and then swaps the fields. On several ranks it takes
  /// the cells in parts, so that most are updated while the ghosts travel.
  void solve(Meter& meter) override {
    const Parts<Interval> parts = this->subdomain_.split_positions();
    const Work per_cell{euler_flops, neighbour_bytes_per_cell + this->field_bytes_per_cell};
    const auto advance = [&](const Interval& cells) {
      this->time_update(meter, work_of(cells, per_cell), [&] { update(cells); });
    };
    this->march(meter, [&](const TimeBlock& /*one_step*/) {
      this->update_during_halo(meter, parts, advance);
      std::swap(this->current_, this->previous_);  // a View is a handle, so no value moves
    });
  }

  void update(const Interval& cells) const {
    // A lambda would reach a member through `this`, which a GPU cannot follow. So it takes copies.
    const auto neighbours = neighbours_;
    const auto u = this->current_;
    const auto u_new = this->previous_;
    const auto c = static_cast<Real>(this->problem_.scheme.c);
    Kokkos::parallel_for(
        update_kernel, Range<Exec>(cells.begin, cells.end), KOKKOS_LAMBDA(Index i) {
          const Real change = laplacian(u(i), u(neighbours(i, south)), u(neighbours(i, east)),
                                        u(neighbours(i, north)), u(neighbours(i, west)));
          u_new(i) = diffuse(c, u(i), change);
        });
  }

 private:
  NeighbourTable<Exec> neighbours_;
};

}  // namespace quartet::disk_fv
