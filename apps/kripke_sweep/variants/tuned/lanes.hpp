#pragma once

// How `tuned` fills SIMD vectors on a CPU. Moments are stored by chunk, zone, moment and lane.

#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

/// A chunk is a vector of groups. If there are too few groups for one, it holds several copies of
/// them, each of which sweeps other directions; the flux is then the sum of the copies.
struct Lanes {
  Lanes(const Problem& problem, int simd_bits);

  int bits;
  Index width;
  Index groups;
  Index copy_width;  ///< the lanes of one copy
  Index copies;
  Index chunks;
  Index slots;  ///< the vectors that one chunk needs for the directions of an octant
  Index zone_stride;
  Index chunk_stride;

  /// For a lane counted through all chunks. A lane that only pads has no group, and stays zero.
  Index group_of(Index lane) const { return copies > 1 ? lane % copy_width : lane; }
  bool has_group(Index lane) const { return group_of(lane) < groups; }
  /// The lanes up to the last that has a group.
  Index used() const { return copies > 1 ? width : groups; }
};

/// A run of slots that the kernel keeps in registers.
struct DirectionTile {
  Index first_slot;
  int slots;
  Index table;  ///< where its coefficients start
};

/// For each slot of a tile, the four of Streaming and the weight over 4 pi; then the harmonics, by
/// moment and slot. With several copies each coefficient is a vector, and else a scalar.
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

constexpr int most_slots_per_tile(int simd_bits) { return has_many_registers(simd_bits) ? 12 : 6; }

}  // namespace quartet::kripke_sweep
