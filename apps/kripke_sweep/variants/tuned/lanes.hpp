#pragma once

// How `tuned` fills SIMD vectors on a CPU. Moments are stored by chunk, zone, moment and group.

#include <type_traits>
#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// A chunk is a vector of groups. If the groups would fill only half of one, the spare lanes hold
/// other directions in L+ and the sweep, and other moments in L.
struct Lanes {
  Lanes(const Problem& problem, int simd_bits);

  int bits;
  Index width;
  Index groups;

  Index chunk_groups;     ///< a power of two; a lane past the last group stays zero
  Index slot_directions;  ///< the directions in one vector
  Index chunks;
  Index slots;        ///< the vectors that one chunk needs for the directions of an octant
  Index zone_stride;  ///< the moments of one zone and chunk, padded to whole vectors
  Index chunk_stride;

  bool has_few_groups() const { return chunk_groups < width; }
  /// Where a group's moment 0 of the first zone is stored.
  Index position_of(Index group) const {
    return group / chunk_groups * chunk_stride + group % chunk_groups;
  }
};

/// A run of slots that the kernel keeps in registers.
struct DirectionTile {
  Index first_slot;
  int slots;
  Index directions;
  Index table;  ///< where its coefficients start
};

/// A tile's table starts with five coefficients for each slot: the four of Streaming, and the
/// weight over 4 pi. The harmonics follow, indexed (moment, slot). With few groups each of these is
/// a vector, and the harmonics follow a second time, indexed (direction, moment).
inline constexpr int coefficients_per_slot = 5;

struct DirectionTables {
  DirectionTables(const Problem& problem, const Lanes& lanes);

  std::array<std::vector<DirectionTile>, octant_count> tiles;
  std::vector<double> coefficients;
};

/// AVX-512 and Arm have 32 vector registers, and the kernels' tiles are sized by that.
constexpr bool has_many_registers(int simd_bits) {
#ifdef __aarch64__
  return simd_bits >= 0;
#else
  return simd_bits == 512;
#endif
}

constexpr int most_slots_per_tile(int simd_bits, bool few_groups) {
  return has_many_registers(simd_bits) && !few_groups ? 12 : 6;
}

/// Calls `action` with Lanes::chunk_groups as a compile-time constant.
template <int Most, class Action>
auto with_chunk_groups(Index chunk_groups, const Action& action) {
  if constexpr (Most > 1) {
    if (chunk_groups < Most) return with_chunk_groups<Most / 2>(chunk_groups, action);
  }
  return action(std::integral_constant<int, Most>{});
}

}  // namespace quartet::kripke_sweep
