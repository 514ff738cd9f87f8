// The step as the matrix I + c L, in compressed rows.
#include <KokkosSparse_CrsMatrix.hpp>
#include <KokkosSparse_spmv.hpp>
#include <Kokkos_Core.hpp>
#include <numeric>

#include "apps/disk_fv/variants/table.hpp"
#include "apps/disk_fv/variants/variants.hpp"
#include "common/kokkos_ext/memory.hpp"

namespace quartet::disk_fv {
namespace {

using Offset = std::size_t;
constexpr int entries_per_row = 5;

template <class Exec>
using Device = Kokkos::Device<Exec, typename Exec::memory_space>;
template <class Real, class Exec>
using Matrix = KokkosSparse::CrsMatrix<Real, int, Device<Exec>, void, Offset>;

/// A row for each of the cells, and a column for each position of the layout.
template <class Real, class Exec>
Matrix<Real, Exec> assemble(const Exec& exec, const Layout& layout, const Interval& cells, Real c) {
  const auto starts = allocate_array<Offset>("disk_fv::spmv::starts", cells.size() + 1, exec);
  const auto host_starts = Kokkos::create_mirror_view(starts);
  for_each_cell(layout, cells, [&](Index i, const Neighbours& at) {
    host_starts(i + 1) = 1 + (at.south > 0) + (at.west > 0) + (at.east > 0) + (at.north > 0);
  });
  std::partial_sum(host_starts.data(), host_starts.data() + starts.size(), host_starts.data());

  const Offset entries = host_starts(cells.size());
  const auto columns = allocate_array<int>("disk_fv::spmv::columns", entries, exec);
  const auto values = allocate_array<Real>("disk_fv::spmv::values", entries, exec);
  const auto host_columns = Kokkos::create_mirror_view(columns);
  const auto host_values = Kokkos::create_mirror_view(values);
  const Index first = layout.positions_of(cells).begin;
  for_each_cell(layout, cells, [&](Index i, const Neighbours& at) {
    const auto diagonal = static_cast<int>(first + i);
    Offset entry = host_starts(i);
    for (const int column : {at.south, at.west, diagonal, at.east, at.north}) {
      if (column == 0) continue;
      host_columns(entry) = column;
      host_values(entry++) = column == diagonal ? 1 - 4 * c : c;
    }
  });
  Kokkos::deep_copy(starts, host_starts);
  Kokkos::deep_copy(columns, host_columns);
  Kokkos::deep_copy(values, host_values);
  using Graph = typename Matrix<Real, Exec>::StaticCrsGraphType;
  return {"disk_fv::spmv::matrix", static_cast<int>(layout.size()), values, Graph(columns, starts)};
}

template <class Real, class Exec>
Stepwise<Real> through_matrix(const Exec& exec, Real c) {
  const auto make_sweep = [=](const Layout& layout, const Interval& cells) -> Sweep<Real> {
    return [matrix = assemble(exec, layout, cells, c), first = layout.positions_of(cells).begin](
               const Real* from, Real* to) {
      const Kokkos::View<const Real*, Device<Exec>> x(from, matrix.numCols());
      const Kokkos::View<Real*, Device<Exec>> y(to + first, matrix.numRows());
      KokkosSparse::spmv("N", Real(1), matrix, x, Real(0), y);
    };
  };
  return {make_sweep, entries_per_row * (sizeof(int) + sizeof(Real)) + sizeof(Offset),
          2 * entries_per_row};
}

}  // namespace

Plan plan_spmv(const Problem& problem, const Config& config, const Tuning& tuning) {
  return with_real(problem.precision, [&](auto zero) {
    const auto c = static_cast<decltype(zero)>(problem.scheme.c);
    return with_space(config.space, [&](auto exec) {
      return plan_stepwise(problem, config, tuning, through_matrix(exec, c));
    });
  });
}

}  // namespace quartet::disk_fv
