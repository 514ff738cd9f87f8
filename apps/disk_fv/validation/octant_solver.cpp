#include "apps/disk_fv/validation/octant_solver.hpp"

#include <cmath>
#include <numeric>

#include "common/kokkos_ext/runtime.hpp"

namespace quartet::disk_fv {
namespace {

/// A random walk of n steps of -1 or 1 ends further away than this with a chance below 1e-17.
Index reach_of_walk(Index n) {
  return std::min(n, static_cast<Index>(9 * std::sqrt(static_cast<double>(n))));
}

/// x^n is the sum of these weights times T_k(x), the Chebyshev polynomials. Weight k is the chance
/// that a random walk of n steps ends k away from its start. Few weights matter, so about 9 sqrt(n)
/// sweeps give the result of n Euler steps.
std::vector<double> chebyshev_weights(Index n) {
  std::vector<double> weights(reach_of_walk(n) + 1);
  double chance = 1;
  for (Index k = n % 2; k < static_cast<Index>(weights.size()); k += 2) {
    weights[k] = k == 0 ? chance / 2 : chance;
    chance *= static_cast<double>(n - k) / static_cast<double>(n + k + 2);
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// An expansion's round-off is relative to the field at its start, so a long run takes several.
/// Each covers at most this time, in which the field falls a hundredfold.
constexpr double longest_expansion = 0.2;

Index count_expansions(const Scheme& scheme) {
  return std::min(scheme.euler_steps,
                  static_cast<Index>(std::ceil(scheme.t_final / longest_expansion)));
}

Index count_sweeps(const Scheme& scheme) {
  if (!scheme.takes_euler_steps()) return scheme.sweeps();
  const Index expansions = count_expansions(scheme);
  return expansions * reach_of_walk(ceil_div(scheme.euler_steps, expansions));
}

/// The columns of a row that its own cells and those of the rows on both sides read.
Interval framed_columns(const Octant& octant, Index y) {
  const Interval readers = Interval{y - 1, y + 2}.within(octant.rows());
  Interval columns = octant.columns(readers.begin);
  for (Index reader = readers.begin + 1; reader < readers.end; ++reader) {
    const Interval more = octant.columns(reader);
    columns = {std::min(columns.begin, more.begin), std::max(columns.end, more.end)};
  }
  return columns.widened(1);
}

}  // namespace

OctantSolver::OctantSolver(const Problem& problem)
    : problem_(problem),
      octant_(problem.disk, count_sweeps(problem.scheme)),
      all_cells_(octant_.rows(), [&](Index y) { return octant_.columns(y); }),
      rows_(rows_of(problem.world.rank())),
      storage_(rows_.empty() ? rows_ : rows_.widened(1),
               [&](Index y) { return framed_columns(octant_, y); }) {}

Interval OctantSolver::rows_of(int rank) const {
  // No share is shorter than the longest row, so that neighbouring rows are on neighbouring ranks.
  const Index cells = all_cells_.size();
  const Index longest_row = all_cells_.columns(octant_.rows().end - 1).size();
  const Index shares = std::min<Index>(problem_.world.size(), cells / longest_row);
  if (rank >= shares) return {octant_.rows().end, octant_.rows().end};
  return all_cells_.rows_starting_in(
      {share_begin(cells, shares, rank), share_begin(cells, shares, rank + 1)});
}

std::vector<double> OctantSolver::solve() const {
  Values u;
  Values older;
  Values third;
  problem_.world.together([&] { third = older = u = initial_field(); });
  if (rows_.empty()) return u;
  if (problem_.scheme.takes_euler_steps()) {
    take_euler_steps(u, older, third);
  } else {
    take_super_steps(u, older, third);
  }
  return u;
}

OctantSolver::Values OctantSolver::initial_field() const {
  Values u(storage_.size());
  for (Index y = storage_.rows().begin; y < storage_.rows().end; ++y) {
    const Interval inside = storage_.columns(y).within(problem_.disk.span(y));
    for (Index x = inside.begin; x < inside.end; ++x) u[storage_.position({x, y})] = 1;
  }
  return u;
}

/// Calls `visit(y, columns)` from the host's threads.
template <class Visit>
void OctantSolver::for_each_row(const Visit& visit) const {
  const Interval cells = all_cells_.positions_of(rows_);
  for_host_chunks("disk_fv::reference", cells.size(), [&](Index begin, Index end) {
    const Interval rows = all_cells_.rows_starting_in({cells.begin + begin, cells.begin + end});
    for (Index y = rows.begin; y < rows.end; ++y) visit(y, all_cells_.columns(y));
  });
}

void OctantSolver::take_euler_steps(Values& u, Values& older, Values& sum) const {
  const Index steps = problem_.scheme.euler_steps;
  const Index expansions = count_expansions(problem_.scheme);
  for (Index expansion = 0; expansion < expansions; ++expansion) {
    const Values weights = chebyshev_weights(share_begin(steps, expansions, expansion + 1) -
                                             share_begin(steps, expansions, expansion));
    combine(0, sum, weights[0], u);
    for (std::size_t k = 1; k < weights.size(); ++k) {
      recur(k == 1 ? 1 : 2, u, older);
      if (weights[k] > 0) combine(1, sum, weights[k], u);
    }
    u.swap(sum);
  }
}

void OctantSolver::take_super_steps(Values& u, Values& older, Values& start) const {
  const Scheme& scheme = problem_.scheme;
  for (Index super_step = 0; super_step < scheme.super_steps; ++super_step) {
    start = u;
    for (Index j = 1; j <= scheme.stages; ++j) {
      recur(static_cast<double>(2 * j - 1) / static_cast<double>(j), u, older);
    }
    combine(scheme.b, u, 1 - scheme.b, start);
  }
}

/// The next term of a three-term recurrence: gain X(u) + (1 - gain) older, for an Euler step X.
void OctantSolver::recur(double gain, Values& u, Values& older) const {
  exchange_ghosts(u);
  const auto next = [side = gain * problem_.scheme.c, gain](double centre, double around,
                                                            double before) {
    return centre + (side * (around - 4 * centre) + (gain - 1) * (centre - before));
  };
  const auto at = [&](Index x, Index y) { return u[storage_.position(octant_.image_of({x, y}))]; };
  for_each_row([&, next](Index y, const Interval& columns) {
    const double* const south = &u[storage_.position({columns.begin, y - 1})];
    const double* const row = &u[storage_.position({columns.begin, y})];
    const double* const north = &u[storage_.position({columns.begin, octant_.folded(y + 1)})];
    double* const to = &older[storage_.position({columns.begin, y})];
    const Index off_diagonal = std::min(columns.end, y) - columns.begin;
#pragma omp simd
    for (Index i = 0; i < off_diagonal; ++i) {
      to[i] = next(row[i], (row[i - 1] + row[i + 1]) + (south[i] + north[i]), to[i]);
    }
    if (!columns.contains(y)) return;
    // On the diagonal, south mirrors west and east mirrors north.
    to[off_diagonal] = next(at(y, y), 2 * (at(y - 1, y) + at(y, y + 1)), to[off_diagonal]);
  });
  u.swap(older);
}

void OctantSolver::exchange_ghosts(Values& u) const {
  Messages messages;
  const auto trade = [&](int peer, Index own, Index ghost) {
    const auto bytes_in = [&](Index y) { return storage_.columns(y).size() * sizeof(double); };
    messages.receive(&u[storage_.start_of(ghost)], bytes_in(ghost), peer, 0);
    messages.send(&u[storage_.start_of(own)], bytes_in(own), peer, 0);
  };
  const int rank = problem_.world.rank();
  if (rows_.begin > octant_.rows().begin) trade(rank - 1, rows_.begin, rows_.begin - 1);
  if (rows_.end < octant_.rows().end) trade(rank + 1, rows_.end - 1, rows_.end);
  messages.wait();
}

void OctantSolver::combine(double keep, Values& to, double add, const Values& from) const {
  for_each_row([&, keep, add](Index y, const Interval& columns) {
    const Index first = storage_.position({columns.begin, y});
    for (Index i = first; i < first + columns.size(); ++i) to[i] = keep * to[i] + add * from[i];
  });
}

}  // namespace quartet::disk_fv
