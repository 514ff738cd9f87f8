#include "apps/kripke_sweep/validation.hpp"

#include <limits>
#include <mutex>
#include <string>

#include "common/runtime/runtime.hpp"

namespace quartet::kripke_sweep {
namespace {

/// Terms that must cancel, and the size that their round-off is relative to.
struct Ledger {
  long double net = 0;
  long double gross = 0;

  void add(double term) { add(term, std::abs(term)); }
  void add(double term, double size) {
    net += term;
    gross += size;
  }
};

/// Adds up over threads and ranks what `visit(index, ledgers)` enters, and gives net over gross.
template <std::size_t Count, class Visit>
std::array<double, Count> imbalances(const World& world, Index count, const Visit& visit,
                                     std::array<Ledger, Count> totals = {}) {
  std::mutex mutex;
  for_host_chunks("kripke_sweep::validation", count, [&](Index begin, Index end) {
    std::array<Ledger, Count> ledgers;
    for (Index index = begin; index < end; ++index) visit(index, ledgers);
    const std::lock_guard lock(mutex);
    for (std::size_t i = 0; i < Count; ++i) {
      totals[i].net += ledgers[i].net;
      totals[i].gross += ledgers[i].gross;
    }
  });
  std::array<double, Count> ratios{};
  for (std::size_t i = 0; i < Count; ++i) {
    std::vector<double> sums{static_cast<double>(totals[i].net),
                             static_cast<double>(totals[i].gross)};
    world.reduce(Reduction::sum, sums);
    ratios[i] = std::abs(sums[0]) / sums[1];
  }
  return ratios;
}

template <class Visit>
double imbalance(const World& world, Index count, const Visit& visit, const Ledger& total) {
  const auto enter = [&](Index index, std::array<Ledger, 1>& ledgers) { visit(index, ledgers[0]); };
  return imbalances<1>(world, count, enter, {total})[0];
}

/// The particles that cross the faces of blocks, per zone volume: inflow counts as positive.
Ledger currents(const Solution& solution) {
  const Problem& problem = solution.problem;
  Ledger ledger;
  for (const Unit& unit : solution.scheduler.units()) {
    for (int axis = 0; axis < 3; ++axis) {
      const Face& face = unit.faces[axis];
      const auto add = [&](double sign, Index offset) {
        const double* values = solution.state.faces + offset + face.values.begin;
        const DirectionPattern pattern = solution.state.pattern_of(unit, face);
        const Index period = unit.directions.count * pattern.directions_per_item;
        for (Index run = 0; run < face.values.count / pattern.run_length; ++run) {
          // Padding past the last direction is zero, and may take the cosines of any.
          const Direction& direction =
              problem.directions[(unit.directions.begin + run % period) % problem.per_octant()];
          const double factor =
              direction.weight * std::abs(direction.cosines[axis]) / problem.zone_width(axis);
          double sum = 0;
          double size = 0;
          for (const double* const end = values + pattern.run_length; values < end; ++values) {
            sum += *values;
            size += std::abs(*values);
          }
          ledger.add(sign * factor * sum, factor * size);
        }
      };
      // In a full sweep, what leaves one block enters the next, and so cancels.
      const bool escapes = face.downwind.kind == Neighbour::Kind::vacuum;
      if (escapes || problem.is_lagged()) add(-1, solution.scheduler.offset());
      if (!escapes && problem.is_lagged()) add(1, solution.scheduler.previous_offset());
    }
  }
  return ledger;
}

/// Emission + inflow = collisions + outflow.
double particle_balance(const Solution& solution) {
  const Problem& problem = solution.problem;
  // A coarse set of directions does not integrate the higher harmonics to zero.
  std::vector<double> integrals(problem.moments());
  for (const Direction& direction : problem.directions) {
    const std::vector<double> values = harmonics(direction, problem.options.legendre);
    for (std::size_t a = 0; a < values.size(); ++a) integrals[a] += direction.weight * values[a];
  }
  const auto in_zone = [&](Index zone, Ledger& ledger) {
    for (Index a = 0; a < problem.moments(); ++a) {
      double sum = 0;
      double size = 0;
      for (Index g = 0; g < problem.groups(); ++g) {
        const double source = solution.state.source(a, g, zone);
        sum += source;
        size += std::abs(source);
      }
      ledger.add(integrals[a] * sum, 4 * M_PI * size);
    }
    for (int m = 0; m < material_count; ++m) {
      const double share = solution.medium.shares[zone][m];
      for (Index g = 0; share > 0 && g < problem.groups(); ++g) {
        ledger.add(-4 * M_PI * share * solution.medium.cross_sections.total(m, g) *
                   solution.state.flux(0, g, zone));
      }
    }
  };
  return imbalance(problem.world, problem.local_zones(), in_zone, currents(solution));
}

/// The balance holds for any source. This holds only if all that was scattered is in it.
double scattering_balance(const Solution& solution) {
  const Problem& problem = solution.problem;
  Ledger scattered;
  if (problem.world.is_root() && solution.history.size() > 1) {
    for (int m = 0; m < material_count; ++m)
      scattered.add(problem.options.sigs[m] * solution.history.end()[-2][m]);
  }
  const auto in_zone = [&](Index zone, Ledger& ledger) {
    ledger.add(static_cast<double>(problem.groups()) * solution.medium.shares[zone][0]);
    for (Index g = 0; g < problem.groups(); ++g) ledger.add(-solution.state.source(0, g, zone));
  };
  return imbalance(problem.world, problem.local_zones(), in_zone, scattered);
}

double count_error(const Solution& solution) {
  const Problem& problem = solution.problem;
  Ledger reported;
  if (problem.world.is_root()) {
    for (const double population : solution.history.back()) reported.add(population);
  }
  const auto in_zone = [&](Index zone, Ledger& ledger) {
    for (Index g = 0; g < problem.groups(); ++g) ledger.add(-solution.state.flux(0, g, zone));
  };
  return imbalance(problem.world, problem.local_zones(), in_zone, reported);
}

/// Whether a harmonic changes its sign in the mirror across an axis.
bool is_odd(Index degree, Index order, int axis) {
  const bool is_sine = order < 0;
  if (axis == 1) return is_sine;
  return (axis == 0 ? order + (is_sine ? 1 : 0) : degree + order) % 2 != 0;
}

/// Irregular, so that errors in different places do not cancel.
double weight_of(Index number) { return 1 + static_cast<double>(number * 7919 % 1009) / 1009; }

/// By axis. Every moment of every group enters with a weight that its mirror image negates, so
/// ranks need not exchange their zones.
std::array<double, 3> asymmetries(const Solution& solution) {
  const Problem& problem = solution.problem;
  const Box& block = problem.block;
  std::vector<double> group_weights(problem.groups());
  for (Index g = 0; g < problem.groups(); ++g) group_weights[g] = static_cast<double>(8 + g % 7);
  const auto in_zone = [&](Index zone, std::array<Ledger, 3>& ledgers) {
    const Index3 at{block.begin[0] + zone % block.extent[0],
                    block.begin[1] + zone / block.extent[0] % block.extent[1],
                    block.begin[2] + zone / block.extent[0] / block.extent[1]};
    std::array<double, 3> odd{}, even{};
    double size = 0;
    for (Index n = 0; n < problem.degrees(); ++n) {
      for (Index m = -n; m <= n; ++m) {
        double sum = 0;
        for (Index g = 0; g < problem.groups(); ++g) {
          const double value = solution.state.flux(n * n + n + m, g, zone);
          sum += group_weights[g] * value;
          size += 8 * std::abs(value);
        }
        sum *= weight_of(n * n + n + m);
        for (int axis = 0; axis < 3; ++axis) (is_odd(n, m, axis) ? odd : even)[axis] += sum;
      }
    }
    for (int axis = 0; axis < 3; ++axis) {
      const Index mirror = problem.grid.size[axis] - 1 - at[axis];
      const double side = at[axis] == mirror ? 0 : (at[axis] < mirror ? 1 : -1);
      Index3 folded = at;
      folded[axis] = std::min(at[axis], mirror);
      ledgers[axis].add(weight_of(31 * folded[0] + 37 * folded[1] + 41 * folded[2]) *
                            (odd[axis] + side * even[axis]),
                        size);
    }
  };
  return imbalances<3>(problem.world, problem.local_zones(), in_zone);
}

}  // namespace

std::vector<Check> check_solution(const Solution& solution) {
  const Problem& problem = solution.problem;
  const Index3& zones = problem.grid.size;
  // The longest chain of roundings that leads to a value.
  const Index chain = zones[0] + zones[1] + zones[2] + problem.direction_count() +
                      problem.moments() + problem.groups();
  const double tolerance = 16 * std::numeric_limits<double>::epsilon() * static_cast<double>(chain);
  std::vector<Check> checks{{"particle balance", particle_balance(solution), tolerance},
                            {"scattering balance", scattering_balance(solution), tolerance},
                            {"count of the stored flux", count_error(solution), tolerance}};
  const std::array<double, 3> asymmetry = asymmetries(solution);
  for (int axis = 0; axis < 3; ++axis) {
    if (problem.is_lagged() && !blocks_are_symmetric(problem, solution.partition, axis)) continue;
    checks.push_back(
        {std::string("mirror symmetry in ") + "xyz"[axis], asymmetry[axis], tolerance});
  }
  return checks;
}

}  // namespace quartet::kripke_sweep
