#include "apps/disk_fv/survey.hpp"

#include <cmath>
#include <limits>
#include <mutex>
#include <numeric>

#include "common/runtime/runtime.hpp"

namespace quartet::disk_fv {
namespace {

using Values = std::vector<double>;

void raise_to(double& worst, double error) {
  worst = std::isnan(error) ? std::numeric_limits<double>::infinity() : std::max(worst, error);
}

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

/// Irregular, so that errors along a line do not cancel. They add up to 1.
Values line_weights(Index nz) {
  constexpr double golden_ratio = 1.618033988749895;
  Values weights(nz);
  for (Index i = 0; i < nz; ++i)
    weights[i] = 1 + std::fmod(static_cast<double>(i) * golden_ratio, 1);
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// Both mirrors and the transposition, compared without moving the field between ranks.
double asymmetry_of(const Values& row_means, const Values& column_means) {
  double worst = 0;
  for (std::size_t i = 0, opposite = row_means.size() - 1; i < row_means.size(); ++i, --opposite) {
    raise_to(worst, std::abs(row_means[i] - row_means[opposite]));
    raise_to(worst, std::abs(column_means[i] - column_means[opposite]));
    raise_to(worst, std::abs(row_means[i] - column_means[i]));
  }
  return worst;
}

void merge(Survey& whole, const Survey& part) {
  whole.sum += part.sum;
  whole.sum_of_squares += part.sum_of_squares;
  whole.series_squared_errors += part.series_squared_errors;
  raise_to(whole.max, part.max);
  raise_to(whole.beyond_bounds, part.beyond_bounds);
  raise_to(whole.series_error, part.series_error);
  raise_to(whole.replay_error, part.replay_error);
}

}  // namespace

Survey survey(const Problem& problem, const Interval& rows, const RowReader& read_row,
              const BesselSeries* series, const Replay* replay) {
  const Index nz = problem.disk.nz();
  const Values weights = line_weights(nz);
  std::optional<Profile> profile;
  if (series != nullptr) profile.emplace(*series, nz);
  std::vector<Survey> of_rows(rows.size());  // merged in order, so that threads change no bit
  Values row_means(nz);
  Values column_means(nz);
  std::mutex mutex;

  for_host_chunks("disk_fv::survey", rows.size(), [&](Index begin, Index end) {
    Values row(nz);
    Values columns(nz);
    for (Index y = rows.begin + begin; y < rows.begin + end; ++y) {
      read_row(y, row.data());
      Survey found;
      const Interval span = problem.disk.span(y);
      for (Index x = span.begin; x < span.end; ++x) {
        const double u = row[x];
        const double off_series = profile ? std::abs(u - profile->at(x, y)) : 0;
        const double off_replay =
            replay != nullptr ? std::abs(u - replay->at(x, y).value_or(u)) : 0;
        merge(found, {u, u * u, u, std::max(-u, u - 1), 0, off_series, off_series * off_series,
                      off_replay});
        columns[x] += weights[y] * u;
      }
      row_means[y] = std::inner_product(row.begin(), row.end(), weights.begin(), 0.0);
      of_rows[y - rows.begin] = found;
    }
    const std::lock_guard lock(mutex);
    for (Index x = 0; x < nz; ++x) column_means[x] += columns[x];
  });

  Survey all;
  for (const Survey& found : of_rows) merge(all, found);
  const World& world = problem.world;
  for (double* sum : {&all.sum, &all.sum_of_squares, &all.series_squared_errors}) {
    *sum = world.reduce(Reduction::sum, *sum);
  }
  for (double* most : {&all.max, &all.beyond_bounds, &all.series_error, &all.replay_error}) {
    *most = world.reduce(Reduction::max, *most);
  }
  world.reduce(Reduction::sum, row_means);
  world.reduce(Reduction::sum, column_means);
  all.asymmetry = asymmetry_of(row_means, column_means);
  return all;
}

}  // namespace quartet::disk_fv
