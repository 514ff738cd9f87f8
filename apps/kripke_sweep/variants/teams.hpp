#pragma once

// Teams, and the units of the sweep as their kernels see them.

#include <algorithm>
#include <limits>

#include "apps/kripke_sweep/variants/scheduler.hpp"
#include "apps/kripke_sweep/variants/views.hpp"

namespace quartet::kripke_sweep {

template <class Exec>
using TeamPolicy = Kokkos::TeamPolicy<Exec, LightWeight>;
template <class Exec>
using TeamMember = typename TeamPolicy<Exec>::member_type;

/// Teams of one thread on a CPU. On a GPU they have 16 threads of 16 vector lanes, or 32 threads
/// if the kernel has no use for lanes.
template <class Exec>
TeamPolicy<Exec> teams_of(Index count, bool with_lanes = true) {
  if (runs_on_host<Exec>) return TeamPolicy<Exec>(count, 1);
  return with_lanes ? TeamPolicy<Exec>(count, 16, 16) : TeamPolicy<Exec>(count, 32);
}

/// A loop over Kokkos::ThreadVectorRange. On a CPU, g++ does not vectorise that range, because it
/// cannot prove that the Views do not overlap. So there it is a plain loop that promises as much.
template <class Exec, class Body>
QUARTET_INLINE void for_lanes([[maybe_unused]] const TeamMember<Exec>& team, Index count,
                              const Body& body) {
  if constexpr (runs_on_host<Exec>) {
#pragma omp simd
    for (Index lane = 0; lane < count; ++lane) body(lane);
  } else {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(team, count), body);
  }
}

/// A unit within a kernel. Its pairs of a direction and a group are independent of each other, and
/// are arranged as tasks of vector lanes. The positions x, y and z count from the upwind corner.
template <class Exec>
struct UnitView {
  Index first_direction, directions, first_group, nx, ny, nz, lanes, tasks;
  Walk walk;
  /// They are indexed (task, z, y, lane), (task, z, x, lane) and (task, y, x, lane).
  Kokkos::View<double****, Kokkos::LayoutRight, typename Exec::memory_space,
               Kokkos::MemoryUnmanaged>
      x_face, y_face, z_face;

  UnitView() = default;
  /// The lanes take the directions or the groups. If `inner` is by_zone there is only one lane.
  UnitView(const Unit& unit, const Scheduler<Exec>& scheduler, Dimension inner)
      : first_direction(unit.directions.begin),
        directions(unit.directions.size()),
        first_group(unit.groups.begin),
        nx(unit.zones.extent[0]),
        ny(unit.zones.extent[1]),
        nz(unit.zones.extent[2]),
        lanes(Index3{directions, unit.groups.size(), 1}[inner]),
        tasks(unit.item_pairs() / lanes),
        walk(unit.walk),
        x_face(scheduler.values_of(unit.faces[0]).data(), tasks, nz, ny, lanes),
        y_face(scheduler.values_of(unit.faces[1]).data(), tasks, nz, nx, lanes),
        z_face(scheduler.values_of(unit.faces[2]).data(), tasks, ny, nx, lanes) {}

  /// Calls `visit(zone, x, y, z)` for each zone after its three upwind neighbours. The team's
  /// threads take bands of y, and each band stays one step of z behind the band before it. On a GPU
  /// a band is one y. On a CPU a team is one thread, and its one band follows the order of memory.
  template <class Visit>
  QUARTET_INLINE void for_each_zone(const TeamMember<Exec>& team, const Visit& visit) const {
    const Index bands = runs_on_host<Exec> ? 1 : ny;
    const Index rows = runs_on_host<Exec> ? ny : 1;
    for (Index step = 0; step < nz + bands - 1; ++step) {
      Kokkos::parallel_for(Kokkos::TeamThreadRange(team, bands), [&](Index band) {
        const Index z = step - band;
        if (z < 0 || z >= nz) return;
        for (Index y = band * rows; y < (band + 1) * rows; ++y) {
          for (Index x = 0; x < nx; ++x) visit(walk.zone(x, y, z), x, y, z);
        }
      });
      team.team_barrier();
    }
  }
};

/// The units of one launch, with a team for each task of each unit.
template <class Exec>
struct UnitTeams {
  /// The host writes them to pinned memory, which a GPU can read too.
  Kokkos::View<UnitView<Exec>*, PinnedSpace> units;
  Index most_tasks = 0;  ///< in one unit; the teams past the tasks of a smaller one have no work

  explicit UnitTeams(const Scheduler<Exec>& scheduler)
      : units("kripke_sweep::units", scheduler.unit_count()) {}

  /// Checks that Kokkos can count the teams in its 32 bits, and returns the memory for the units.
  /// Collective.
  static double checked_bytes(const Problem& problem, const Partition& partition) {
    const Index3 blocks = partition.local_blocks(problem);
    // Every unit gets as many teams as the largest. That has at most twice the mean number of
    // directions and twice the mean number of groups, hence the 4.
    const double teams = volume(blocks) * volume({4, problem.groups(), problem.direction_count()});
    if (problem.world.reduce(Reduction::max, teams) > std::numeric_limits<int>::max())
      throw machine_limit("so many groups, directions and blocks do not fit in one launch");
    return partition.unit_count(blocks) * sizeof(UnitView<Exec>);
  }

  /// Lists these units, clears their inflow from the vacuum, and returns the policy for their
  /// sweep.
  TeamPolicy<Exec> prepare(const ReadyUnits& ready, const Scheduler<Exec>& scheduler,
                           Dimension inner) {
    most_tasks = 0;
    for (std::size_t i = 0; i < ready.size(); ++i) {
      scheduler.clear_inflow(*ready[i]);
      units(i) = UnitView<Exec>(*ready[i], scheduler, inner);
      most_tasks = std::max(most_tasks, units(i).tasks);
    }
    return teams_of<Exec>(ready.size() * most_tasks, inner != by_zone);
  }
};

}  // namespace quartet::kripke_sweep
