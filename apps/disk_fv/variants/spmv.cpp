// `spmv` writes a step as the product of the sparse matrix I + c L and the field, where L is the
// Laplacian. It assembles the matrix in compressed rows, and Kokkos Kernels multiplies by it.
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Kokkos_Core.hpp>
#include <utility>

#include "apps/disk_fv/variants/gather.hpp"

namespace quartet::disk_fv {
namespace {

using Offset = std::size_t;

template <class Exec, class Real>
using Matrix = KokkosSparse::CrsMatrix<Real, int, typename Exec::device_type, void, Offset>;

/// A row has an entry for its cell and for each neighbour in the disk, so only the rim has fewer.
constexpr int entries_per_row = 5;

/// The matrix has a row for each of the cells, and a column for each position in a field.
template <class Exec, class Real>
Matrix<Exec, Real> assemble(const NeighbourTable<Exec>& neighbours, const Interval& cells, Real c) {
  const Index first = cells.begin;
  const Range<Exec> rows(0, cells.size());

  // Each row starts where the one before it ends, so the starts are a prefix sum of the lengths.
  const auto starts = allocate_array<Offset, Exec>("disk_fv::spmv::starts", cells.size() + 1);
  Offset entries = 0;
  Kokkos::parallel_scan(
      "disk_fv::spmv::count_entries", rows,
      KOKKOS_LAMBDA(Index row, Offset & count, bool is_final) {
        ++count;
        for (int side = 0; side < 4; ++side) count += neighbours(first + row, side) != 0 ? 1 : 0;
        if (is_final) starts(row + 1) = count;
      },
      entries);

  const auto columns = allocate_array<int, Exec>("disk_fv::spmv::columns", entries);
  const auto values = allocate_array<Real, Exec>("disk_fv::spmv::values", entries);
  Kokkos::parallel_for(
      "disk_fv::spmv::fill_entries", rows, KOKKOS_LAMBDA(Index row) {
        const auto i = static_cast<int>(first + row);
        const int ascending[] = {neighbours(i, south), neighbours(i, west), i, neighbours(i, east),
                                 neighbours(i, north)};
        Offset entry = starts(row);
        for (const int column : ascending) {
          if (column == 0) continue;
          columns(entry) = column;
          values(entry++) = column == i ? 1 - 4 * c : c;
        }
      });
  using Graph = typename Matrix<Exec, Real>::StaticCrsGraphType;
  return {"disk_fv::spmv::matrix", neighbours.extent_int(0), values, Graph(columns, starts)};
}

template <class Exec, class Real>
class Spmv final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    return plan_with_tables(problem, config, tuning, bytes_per_row + neighbour_bytes_per_cell);
  }

  Spmv(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config, packed_subdomain(problem)),
        parts_(assemble_parts()) {
    this->allocate_fields(tuning);
  }

  void solve(Meter& meter) override {
    const Work per_row{2 * entries_per_row, bytes_per_row + this->field_bytes_per_cell};
    const auto multiply = [&](const Part& part) {
      this->time_update(meter, work_of(part.cells, per_row), [&] {
        const auto u_new = Kokkos::subview(this->previous_, part.cells.pair());
        KokkosSparse::spmv("N", Real(1), part.matrix, this->current_, Real(0), u_new);
      });
    };
    this->march(meter, [&](const TimeBlock& /*one_step*/) {
      this->update_during_halo(meter, parts_, multiply);
      std::swap(this->current_, this->previous_);
    });
  }

 private:
  static constexpr double bytes_per_row =
      entries_per_row * (sizeof(int) + sizeof(Real)) + sizeof(Offset);

  /// The rows of the matrix for some consecutive cells.
  struct Part {
    Interval cells;
    Matrix<Exec, Real> matrix;
  };

  Parts<Part> assemble_parts() const {
    const auto neighbours = make_neighbour_table<Exec>(this->subdomain_);
    const auto c = static_cast<Real>(this->problem_.scheme.c);
    const auto part = [&](const Interval& cells) {
      return Part{cells, assemble<Exec>(neighbours, cells, c)};
    };
    const Parts<Interval> cells = this->subdomain_.split_positions();
    return {part(cells.below), part(cells.inner), part(cells.above)};
  }

  Parts<Part> parts_;
};

}  // namespace

Variant spmv_variant() {
  return Variant::of<Spmv>("spmv", "the step as a sparse matrix, through Kokkos Kernels");
}

}  // namespace quartet::disk_fv
