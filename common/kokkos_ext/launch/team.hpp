#pragma once

// These are the types that the body of a launch works with.
//
// On a GPU every thread of a team runs the body. On a CPU one
// thread runs it, and each for_each is a loop over the team's threads. So a body does its work
// inside for_each, and what a thread carries from one for_each to the next lives in a PerThread.

#include <Kokkos_Core.hpp>
#include <type_traits>

#include "common/kokkos_ext/launch/shape.hpp"
#include "common/kokkos_ext/spaces.hpp"

namespace quartet::launch {

/// One thread of a team.
struct Thread {
  int rank = 0;  ///< its number in the team, counted with x fastest
  Int3 at;       ///< its position in the team
};

/// Holds one T for each thread, which starts as T{}. It lives in registers on a GPU, and in an
/// array on a CPU.
template <class T, bool OnHost>
struct PerThread {
  std::conditional_t<OnHost, T*, T> storage{};

  QUARTET_INLINE T& operator[]([[maybe_unused]] const Thread& thread) {
    if constexpr (OnHost) {
      return storage[thread.rank];
    } else {
      return storage;
    }
  }
};

/// What each team needs to know about the launch.
struct Geometry {
  Unflatten team_position;
  Unflatten thread_position;
  Int3 threads;
  int memory_bytes;  ///< the size of each team's scratch
};

/// One team of a launch, with its threads and its scratch memory.
template <class Exec>
class Team {
 public:
  using Member = typename Kokkos::TeamPolicy<Exec>::member_type;
  static constexpr bool on_host = runs_on_host<Exec>;
  /// Level 0 is a GPU's shared memory. On a CPU both levels are ordinary memory, but Kokkos allows
  /// less of level 0.
  static constexpr int memory_level = on_host ? 1 : 0;

  QUARTET_INLINE Team(const Member& member, const Geometry& geometry)
      : member_(member),
        geometry_(geometry),
        free_memory_(static_cast<char*>(
            member.team_scratch(int{memory_level}).get_shmem_aligned(geometry.memory_bytes, 16))) {}

  QUARTET_INLINE Int3 number() const { return geometry_.team_position(member_.league_rank()); }
  QUARTET_INLINE const Int3& threads() const { return geometry_.threads; }

  /// Calls `body(thread)` for each thread.
  template <class Body>
  QUARTET_INLINE void for_each_thread(const Body& body) const {
    if constexpr (on_host) {
      int rank = 0;
      for_each_from({0, 0, 0}, threads(), {}, [&](const Int3& at) { body(Thread{rank++, at}); });
    } else {
      body(Thread{member_.team_rank(), geometry_.thread_position(member_.team_rank())});
    }
  }

  /// Calls `body(index, thread)` for each index below `extent`.
  template <Mapping How, class Body>
  QUARTET_INLINE void for_each(const Int3& extent, const Body& body) const {
    for_each_thread([&](const Thread& thread) {
      const Int3& at = thread.at;
      if constexpr (How == Mapping::unchecked) {
        body(at, thread);
      } else if constexpr (How == Mapping::direct) {
        if (at.x < extent.x && at.y < extent.y && at.z < extent.z) body(at, thread);
      } else if constexpr (How == Mapping::strided) {
        for_each_from(at, extent, threads(), [&](const Int3& index) { body(index, thread); });
      } else {
        for (int i = thread.rank; i < extent.product(); i += threads().product()) {
          const int row = i / extent.x;
          body(Int3{i % extent.x, row % extent.y, row / extent.y}, thread);
        }
      }
    });
  }

  /// Waits for the whole team. It must stand between a for_each that writes scratch and one in
  /// which other threads use it.
  QUARTET_INLINE void barrier() const { member_.team_barrier(); }

  /// Takes an uninitialised array from the team's scratch memory.
  template <class T>
  QUARTET_INLINE T* scratch(int count) {
    T* const data = reinterpret_cast<T*>(free_memory_);
    free_memory_ += bytes_for<T>(count);
    return data;
  }

  /// Makes state that each thread keeps from one for_each to the next.
  template <class T>
  QUARTET_INLINE PerThread<T, on_host> per_thread() {
    PerThread<T, on_host> values;
    if constexpr (on_host) {
      values.storage = scratch<T>(threads().product());
      for_each_thread([&](const Thread& thread) { values[thread] = T{}; });
    }
    return values;
  }

  /// Combines what `body(thread, value)` adds in each thread, and gives every thread the result.
  /// `Reducer` is a Kokkos reducer, such as Kokkos::Sum<double>.
  template <class Reducer, class Body>
  QUARTET_INLINE auto reduce(const Body& body) const {
    typename Reducer::value_type value;
    const Reducer reducer(value);
    reducer.init(value);
    for_each_thread([&](const Thread& thread) { body(thread, value); });
    if constexpr (!on_host) member_.team_reduce(reducer);
    barrier();  // the next reduction uses the same shared memory
    return value;
  }

 private:
  template <class Body>
  static QUARTET_INLINE void for_each_from(const Int3& first, const Int3& end, const Int3& stride,
                                           const Body& body) {
    for (int z = first.z; z < end.z; z += stride.z) {
      for (int y = first.y; y < end.y; y += stride.y) {
        for (int x = first.x; x < end.x; x += stride.x) body(Int3{x, y, z});
      }
    }
  }

  const Member& member_;
  const Geometry& geometry_;
  char* free_memory_;
};

/// An index of a tiled range.
struct Cell {
  Long3 global;  ///< the index in the whole range
  Int3 local;    ///< the index inside the tile
  Thread thread;
};

/// One team's part of a tiled range.
template <Mapping How, class Exec>
struct Tile {
  Team<Exec>& team;
  Int3 number;
  Long3 origin;
  Int3 extent;  ///< it is smaller than a whole tile where the range ends

  /// Calls `body(cell)` for each index of the tile.
  template <class Body>
  QUARTET_INLINE void for_each(const Body& body) const {
    team.template for_each<How>(extent, [&](const Int3& local, const Thread& thread) {
      body(Cell{{origin.x + local.x, origin.y + local.y, origin.z + local.z}, local, thread});
    });
  }
};

}  // namespace quartet::launch
