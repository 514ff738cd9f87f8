#pragma once

// These functions launch a grid of teams, of up to three dimensions, through Kokkos::TeamPolicy.
// See docs/launch.md.

#include <Kokkos_Core.hpp>
#include <string>

#include "common/base/error.hpp"
#include "common/kokkos_ext/launch/team.hpp"

namespace quartet::launch {

using Unbounded = Kokkos::LaunchBounds<>;

namespace detail {

/// The functor that Kokkos runs. In a reduction, `Value` is the type that its threads add to.
template <class Exec, class Body, class... Value>
struct TeamKernel {
  Geometry geometry;
  Body body;

  KOKKOS_FUNCTION void operator()(const typename Team<Exec>::Member& member,
                                  Value&... value) const {
    Team<Exec> team(member, geometry);
    body(team, value...);
    // In a reduction, a GPU may start another team on the same scratch.
    if constexpr (sizeof...(Value) > 0) team.barrier();
  }
};

/// Turns the body of a tile into the body of a team: it finds the team's tile, and clips it to the
/// range.
template <Mapping How, class Body>
struct OnTile {
  Long3 extent;
  Int3 size;
  Body body;

  template <class Exec, class... Value>
  QUARTET_INLINE void operator()(Team<Exec>& team, Value&... value) const {
    const Int3 number = team.number();
    const Long3 origin{Index{number.x} * size.x, Index{number.y} * size.y,
                       Index{number.z} * size.z};
    const auto clip = [](Index left, int whole) {
      return How != Mapping::unchecked && left < whole ? static_cast<int>(left) : whole;
    };
    const Int3 clipped{clip(extent.x - origin.x, size.x), clip(extent.y - origin.y, size.y),
                       clip(extent.z - origin.z, size.z)};
    body(Tile<How, Exec>{team, number, origin, clipped}, value...);
  }
};

/// On a CPU, the state of all the threads of a team lies in its scratch memory too.
template <class Exec>
Geometry geometry_of(const Teams& teams) {
  const Resources& each = teams.each;
  const int state_bytes = runs_on_host<Exec> ? each.threads.product() * each.per_thread_bytes : 0;
  return {{Divisor(static_cast<int>(teams.count.x)), Divisor(static_cast<int>(teams.count.y))},
          {Divisor(each.threads.x), Divisor(each.threads.y)},
          each.threads,
          each.scratch_bytes + state_bytes};
}

/// On a CPU, one real thread stands for all the threads of a team.
template <class Bounds, class Exec>
auto policy_of(const Exec& exec, const Teams& teams, int team_size) {
  constexpr int alignment_slack = 16;
  Kokkos::TeamPolicy<Exec, Bounds, LightWeight> policy(
      exec, static_cast<int>(teams.count.product()), runs_on_host<Exec> ? 1 : team_size);
  policy.set_scratch_size(Team<Exec>::memory_level,
                          Kokkos::PerTeam(geometry_of<Exec>(teams).memory_bytes + alignment_slack));
  return policy;
}

}  // namespace detail

/// Runs `body(team)` for each team. An empty launch does nothing.
template <class Bounds = Unbounded, class Exec, class Body>
void for_teams(const std::string& label, const Exec& exec, const Teams& teams, const Body& body) {
  require_valid(teams);
  if (teams.count.product() == 0) return;
  Kokkos::parallel_for(label, detail::policy_of<Bounds>(exec, teams, teams.each.threads.product()),
                       detail::TeamKernel<Exec, Body>{detail::geometry_of<Exec>(teams), body});
}

/// Runs `body(team, value)` for each team, and combines what its threads add to `value`.
template <class Bounds = Unbounded, class Exec, class Body, class Reducer>
void reduce_teams(const std::string& label, const Exec& exec, const Teams& teams, const Body& body,
                  const Reducer& reducer) {
  require_valid(teams);
  // On a GPU, Kokkos would combine values from the missing threads of a warp.
  if (teams.each.threads.product() < 32)
    throw bad_input("a reduction needs teams of 32 threads or more");
  if (teams.count.product() == 0) return reducer.init(reducer.reference());
  using Kernel = detail::TeamKernel<Exec, Body, typename Reducer::value_type>;
  Kokkos::parallel_reduce(label,
                          detail::policy_of<Bounds>(exec, teams, teams.each.threads.product()),
                          Kernel{detail::geometry_of<Exec>(teams), body}, reducer);
}

/// Runs `body(tile)` for each tile.
template <Mapping How, class Bounds = Unbounded, class Exec, class Body>
void for_tiles(const std::string& label, const Exec& exec, const Tiles& tiles, const Body& body) {
  require_valid(tiles, How);
  for_teams<Bounds>(label, exec, tiles.teams(),
                    detail::OnTile<How, Body>{tiles.extent, tiles.tile, body});
}

/// Runs `body(tile, value)` for each tile, and combines the values.
template <Mapping How, class Bounds = Unbounded, class Exec, class Body, class Reducer>
void reduce_tiles(const std::string& label, const Exec& exec, const Tiles& tiles, const Body& body,
                  const Reducer& reducer) {
  require_valid(tiles, How);
  reduce_teams<Bounds>(label, exec, tiles.teams(),
                       detail::OnTile<How, Body>{tiles.extent, tiles.tile, body}, reducer);
}

/// Throws bad_input, without launching, if for_tiles would fail. On a GPU that depends on the
/// registers that the compiled body needs.
template <Mapping How, class Bounds = Unbounded, class Exec, class Body>
void require_launchable(const Exec& exec, const Tiles& tiles, [[maybe_unused]] const Body& body) {
  require_valid(tiles, How);
  if constexpr (!runs_on_host<Exec>) {
    const Teams teams = tiles.teams();
    if (teams.count.product() == 0) return;
    const detail::TeamKernel<Exec, detail::OnTile<How, Body>> kernel{
        detail::geometry_of<Exec>(teams), {tiles.extent, tiles.tile, body}};
    const int most =
        detail::policy_of<Bounds>(exec, teams, 1).team_size_max(kernel, Kokkos::ParallelForTag());
    if (tiles.each.threads.product() <= most) return;
    throw bad_input("this kernel can have at most " + std::to_string(most) + " threads in a team");
  }
}

/// Calls `action` with the mapping as a compile-time constant.
template <class Action>
auto with_mapping(Mapping mapping, Action&& action) {
  using M = Mapping;
  if (mapping == M::direct) return action(std::integral_constant<M, M::direct>{});
  if (mapping == M::unchecked) return action(std::integral_constant<M, M::unchecked>{});
  if (mapping == M::strided) return action(std::integral_constant<M, M::strided>{});
  return action(std::integral_constant<M, M::flat>{});
}

}  // namespace quartet::launch
