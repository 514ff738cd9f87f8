#include "apps/disk_fv/replay.hpp"

#include <cmath>
#include <numeric>

#include "common/runtime/runtime.hpp"

namespace quartet::disk_fv {
namespace {

using Values = std::vector<double>;

/// A walk of n steps of -1 or 1 ends further away than this with a chance below 1e-17.
Index reach_of_walk(double n) { return static_cast<Index>(std::min(n, 9 * std::sqrt(n))); }

/// x^n is the sum of these weights times T_k(x), the Chebyshev polynomials. They are the chances
/// that a walk ends k away, so the root of n terms stand in for n steps.
Values chebyshev_weights(Index n) {
  Values weights(reach_of_walk(static_cast<double>(n)) + 1);
  double chance = 1;
  for (Index k = n % 2; k < static_cast<Index>(weights.size()); k += 2) {
    weights[k] = k == 0 ? chance / 2 : chance;
    chance *= static_cast<double>(n - k) / static_cast<double>(n + k + 2);
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// One rank's rows of a rectangle in the first quadrant, inside a frame of ghosts.
class Patch {
 public:
  Patch(const Problem& problem, const Interval& columns, const Interval& all_rows)
      : problem_(problem), columns_(columns), all_rows_(all_rows), stride_(columns.size() + 2) {
    const Index parts = std::min<Index>(problem.world.size(), all_rows.size());
    const Index rank = problem.world.rank();
    if (rank >= parts) return;
    rows_ = {all_rows.begin + share_begin(all_rows.size(), parts, rank),
             all_rows.begin + share_begin(all_rows.size(), parts, rank + 1)};
  }

  const Interval& rows() const { return rows_; }
  Index index(Index x, Index y) const {
    return (y - rows_.begin + 1) * stride_ + x - columns_.begin + 1;
  }
  Values zeros() const { return Values((rows_.size() + 2) * stride_); }

  /// Calls `visit(index)` for each cell.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for_host_chunks("disk_fv::replay", rows_.size(), [&](Index begin, Index end) {
      for (Index y = rows_.begin + begin; y < rows_.begin + end; ++y) {
        const Interval span = problem_.disk.span(y).within(columns_);
        const Index last = index(span.end, y);
        for (Index i = index(span.begin, y); i < last; ++i) visit(i);
      }
    });
  }

  /// The next term of a three-term recurrence: gain X(u) + (1 - gain) older.
  void recur(double gain, Values& u, Values& older) const {
    fill_ghosts(u);
    const double side = gain * problem_.scheme.c;
    const double centre = gain - 4 * side;
    for_each([=, from = u.data(), to = older.data(), stride = stride_](Index i) {
      const double around = (from[i - 1] + from[i + 1]) + (from[i - stride] + from[i + stride]);
      to[i] = centre * from[i] + side * around + (1 - gain) * to[i];
    });
    u.swap(older);
  }

 private:
  void fill_ghosts(Values& u) const {
    if (rows_.empty()) return;
    const auto row = [&](Index y) { return &u[index(columns_.begin - 1, y)]; };
    Messages messages;
    const auto trade = [&](int peer, Index own, Index ghost) {
      messages.receive(row(ghost), stride_ * sizeof(double), peer, 0);
      messages.send(row(own), stride_ * sizeof(double), peer, 0);
    };
    const int rank = problem_.world.rank();
    if (rows_.begin > all_rows_.begin) trade(rank - 1, rows_.begin, rows_.begin - 1);
    if (rows_.end < all_rows_.end) trade(rank + 1, rows_.end - 1, rows_.end);
    messages.wait();

    const Index half = ceil_div(problem_.disk.nz(), 2);
    const Index mirror = problem_.disk.nz() - 1 - half;
    if (rows_.end == half) std::copy_n(row(mirror), stride_, row(half));
    for (Index y = rows_.begin; y < rows_.end && columns_.end == half; ++y) {
      u[index(half, y)] = u[index(mirror, y)];
    }
  }

  const Problem& problem_;
  Interval columns_;
  Interval all_rows_;
  Interval rows_;
  Index stride_;
};

void take_euler_steps(const Scheme& scheme, const Patch& patch, Values& u, Values& older,
                      Values& sum) {
  const Values weights = chebyshev_weights(scheme.stages);
  for (std::size_t k = 0; k < weights.size(); ++k) {
    if (k > 0) patch.recur(k == 1 ? 1 : 2, u, older);
    const double weight = weights[k];
    if (weight > 0) patch.for_each([&, weight](Index i) { sum[i] += weight * u[i]; });
  }
  u.swap(sum);
}

void take_super_steps(const Scheme& scheme, const Patch& patch, Values& u, Values& older,
                      Values& start) {
  for (Index super_step = 0; super_step < scheme.super_steps; ++super_step) {
    start = u;
    for (Index j = 1; j <= scheme.stages; ++j) {
      patch.recur(static_cast<double>(2 * j - 1) / static_cast<double>(j), u, older);
    }
    patch.for_each([&](Index i) { u[i] = (1 - scheme.b) * start[i] + scheme.b * u[i]; });
  }
}

Index count_sweeps(const Scheme& scheme) {
  return scheme.is_rkl2() ? scheme.sweeps() : reach_of_walk(static_cast<double>(scheme.stages));
}

}  // namespace

Replay::Replay(const Problem& problem) : problem_(problem) {
  constexpr Index half_width = 128;
  const Interval quadrant{0, ceil_div(problem.disk.nz(), 2)};
  const Index y = problem.disk.nz() / 4;
  const Index x = problem.disk.span(y).begin;
  columns_ = Interval{x, x + 1}.widened(half_width).within(quadrant);
  rows_ = Interval{y, y + 1}.widened(half_width).within(quadrant);
  patch_columns_ = columns_.widened(count_sweeps(problem.scheme)).within(quadrant);
  patch_rows_ = rows_.widened(count_sweeps(problem.scheme)).within(quadrant);
}

double Replay::updates() const {
  return volume({patch_columns_.size(), patch_rows_.size(), count_sweeps(problem_.scheme)});
}

double Replay::bytes() const {
  const Index rows = ceil_div(patch_rows_.size(), problem_.world.size());
  return sizeof(double) * (volume({patch_columns_.size() + 2, rows + 2, 3}) +
                           volume({columns_.size(), rows_.size(), 1}));
}

void Replay::run() {
  const Patch patch(problem_, patch_columns_, patch_rows_);
  Values u;
  Values older;
  Values third;
  problem_.world.together([&] { u = older = third = patch.zeros(); });
  patch.for_each([&](Index i) { u[i] = 1; });
  (problem_.scheme.is_rkl2() ? take_super_steps : take_euler_steps)(problem_.scheme, patch, u,
                                                                    older, third);

  values_.assign(columns_.size() * rows_.size(), 0);
  const Interval mine = rows_.within(patch.rows());
  for (Index y = mine.begin; y < mine.end; ++y) {
    std::copy_n(&u[patch.index(columns_.begin, y)], columns_.size(),
                &values_[(y - rows_.begin) * columns_.size()]);
  }
  problem_.world.reduce(Reduction::sum, values_);
}

}  // namespace quartet::disk_fv
