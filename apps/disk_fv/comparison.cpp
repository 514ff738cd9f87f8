#include "apps/disk_fv/comparison.hpp"

#include <cmath>
#include <limits>

#include "apps/disk_fv/reference.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::disk_fv {
namespace {

using Values = std::vector<double>;

/// The series as a table over r^2, since a Bessel function per term and cell would take long.
class Profile {
 public:
  Profile(const BesselSeries& series, Index nz) : nz_(nz), values_(4 * nz + 258) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      values_[i] = series.at(disk_radius * std::sqrt(static_cast<double>(i) / intervals()));
    }
  }

  double at(Index x, Index y) const {
    const Index r2 = (2 * x + 1 - nz_) * (2 * x + 1 - nz_) + (2 * y + 1 - nz_) * (2 * y + 1 - nz_);
    const double place = intervals() * static_cast<double>(r2) / static_cast<double>(nz_ * nz_);
    const auto i = static_cast<Index>(place);
    return values_[i] + (place - static_cast<double>(i)) * (values_[i + 1] - values_[i]);
  }

 private:
  double intervals() const { return static_cast<double>(values_.size() - 2); }

  Index nz_;
  Values values_;
};

/// The norms of each row, added up in order so that threads change no bit.
class RowNorms {
 public:
  explicit RowNorms(const Interval& rows) : first_row_(rows.begin), of_rows_(rows.size()) {}

  /// `value(x)` gives the row's values.
  template <class Value>
  void measure(Index y, const Interval& span, const Value& value) {
    Norms norms;
    for (Index x = span.begin; x < span.end; ++x) {
      norms.sum += value(x);
      norms.max = std::max(norms.max, std::abs(value(x)));
    }
    if (std::isnan(norms.sum)) norms.max = std::numeric_limits<double>::infinity();
    const double unit = unit_for(norms.max);
    double squares = 0;
    for (Index x = span.begin; x < span.end; ++x) squares += square(value(x) * (1 / unit));
    norms.l2 = unit * std::sqrt(squares);
    of_rows_[y - first_row_] = norms;
  }

  /// Collective.
  Norms total(const World& world) const {
    Norms all;
    for (const Norms& row : of_rows_) {
      all.sum += row.sum;
      all.max = std::max(all.max, row.max);
    }
    all.sum = world.reduce(Reduction::sum, all.sum);
    all.max = world.reduce(Reduction::max, all.max);
    const double unit = unit_for(all.max);
    double squares = 0;
    for (const Norms& row : of_rows_) squares += square(row.l2 / unit);
    all.l2 = unit * std::sqrt(world.reduce(Reduction::sum, squares));
    return all;
  }

 private:
  static double square(double value) { return value * value; }
  /// Late in a run, squares underflow unless they are taken in units of the largest value.
  static double unit_for(double largest) {
    return std::max(largest, std::numeric_limits<double>::min());
  }

  Index first_row_;
  std::vector<Norms> of_rows_;
};

}  // namespace

Comparison compare(const Problem& problem, const Interval& rows, const RowReader& read_row,
                   const BesselSeries* series) {
  const Index nz = problem.disk.nz();
  const Reference reference(problem, rows);
  std::optional<Profile> profile;
  if (series != nullptr) profile.emplace(*series, nz);
  RowNorms of_field(rows);
  RowNorms of_reference(rows);
  RowNorms of_reference_error(rows);
  RowNorms of_series_error(rows);

  for_host_chunks("disk_fv::compare", rows.size(), [&](Index begin, Index end) {
    Values u(nz);
    Values right(nz);
    for (Index y = rows.begin + begin; y < rows.begin + end; ++y) {
      const Interval span = problem.disk.span(y);
      const auto error = [&](Index x) { return u[x] - right[x]; };
      read_row(y, u.data());
      of_field.measure(y, span, [&](Index x) { return u[x]; });

      for (Index x = span.begin; x < span.end; ++x) right[x] = reference.at(x, y);
      of_reference.measure(y, span, [&](Index x) { return right[x]; });
      of_reference_error.measure(y, span, error);

      if (!profile) continue;
      for (Index x = span.begin; x < span.end; ++x) right[x] = profile->at(x, y);
      of_series_error.measure(y, span, error);
    }
  });
  const World& world = problem.world;
  return {of_field.total(world), of_reference.total(world), of_reference_error.total(world),
          of_series_error.total(world)};
}

}  // namespace quartet::disk_fv
