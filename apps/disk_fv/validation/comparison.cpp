#include "apps/disk_fv/validation/comparison.hpp"

#include <Kokkos_Core.hpp>
#include <cmath>
#include <limits>

#include "apps/disk_fv/validation/reference.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::disk_fv {
namespace {

/// Kokkos::Max would drop a NaN, so it counts as infinite.
double magnitude(double value) {
  return std::isnan(value) ? std::numeric_limits<double>::infinity() : std::abs(value);
}

double square(double value) { return value * value; }

}  // namespace

Comparison compare(const Problem& problem, const Interval& rows, const RowReader& read_row,
                   const BesselSeries* series) {
  using Sum = Kokkos::Sum<double>;
  using Max = Kokkos::Max<double>;
  const World& world = problem.world;
  const Range<HostExec> each_row(rows.begin, rows.end);
  const Reference reference(problem, rows);
  std::optional<BesselTable> exact;
  if (series != nullptr) exact.emplace(*series, problem.disk.nz());

  // Calls `visit(x, u, series_error)` for each cell of a row.
  const auto for_each_cell = [&](Index y, const auto& visit) {
    std::vector<double> u(problem.disk.nz());
    read_row(y, u.data());
    const Interval span = problem.disk.span(y);
    for (Index x = span.begin; x < span.end; ++x)
      visit(x, u[x], exact ? u[x] - exact->at(x, y) : 0);
  };

  Comparison found;
  Kokkos::parallel_reduce(
      "disk_fv::compare", each_row,
      [&](Index y, double& sum, double& peak, double& reference_peak, double& reference_error,
          double& series_error) {
        double row_sum = 0;
        for_each_cell(y, [&](Index x, double u, double error) {
          const double right = reference.at(x, y);
          row_sum += u;
          peak = std::max(peak, magnitude(u));
          reference_peak = std::max(reference_peak, magnitude(right));
          reference_error = std::max(reference_error, magnitude(u - right));
          series_error = std::max(series_error, magnitude(error));
        });
        sum += row_sum;
      },
      Sum(found.sum), Max(found.peak), Max(found.reference_peak), Max(found.reference_error),
      Max(found.series_error));
  found.sum = world.reduce(Reduction::sum, found.sum);
  for (double* const largest :
       {&found.peak, &found.reference_peak, &found.reference_error, &found.series_error}) {
    *largest = world.reduce(Reduction::max, *largest);
  }

  // Late in a run, squares would underflow unless they were taken in units of the largest value.
  const double unit = std::max(found.peak, std::numeric_limits<double>::min());
  const double error_unit = std::max(found.series_error, std::numeric_limits<double>::min());
  double squares = 0;
  double error_squares = 0;
  Kokkos::parallel_reduce(
      "disk_fv::norms", each_row,
      [&](Index y, double& of_field, double& of_error) {
        double in_row[2] = {};
        for_each_cell(y, [&](Index /*x*/, double u, double error) {
          in_row[0] += square(u * (1 / unit));
          in_row[1] += square(error * (1 / error_unit));
        });
        of_field += in_row[0];
        of_error += in_row[1];
      },
      Sum(squares), Sum(error_squares));
  found.l2 = unit * std::sqrt(world.reduce(Reduction::sum, squares));
  found.series_l2 = error_unit * std::sqrt(world.reduce(Reduction::sum, error_squares));
  return found;
}

}  // namespace quartet::disk_fv
