#pragma once

#include <array>
#include <vector>

#include "common/grid/decomposition.hpp"
#include "common/grid/layout.hpp"

namespace quartet {

/// Which ghosts an exchange fills.
struct HaloShape {
  Index depth = 1;      ///< the layers at a wall, or where a rank wraps around to itself
  Index cut_depth = 1;  ///< the layers where ranks meet
  /// Whether edges and corners are filled too. A kernel that takes several steps at once needs
  /// them.
  bool corners = false;
  /// Whether to skip the axes that are not cut, for a kernel that makes those ghosts itself.
  bool cut_axes_only = false;

  static HaloShape faces(Index depth) { return {depth, depth, false, false}; }
};

/// A set of cells whose positions are the sums of one offset per direction of the Layout.
struct Patch {
  Index tables[3] = {};  ///< where each direction's offsets start in HaloPlan::offsets
  bool contiguous_rows = false;
};

/// A copy between two patches, of `count` cells along each direction.
struct PatchCopy {
  Index3 count{};
  Patch from;
  Patch to;
  bool mirrored = false;  ///< whether the values are seen through a wall
};

/// A message to or from another rank. It goes in place if its cells are one stretch of the field.
struct HaloMessage {
  int peer = 0;
  int tag = 0;
  Index first = 0;  ///< in the field if it goes in place, else in the buffer
  Index length = 0;
  bool in_place = false;
  PatchCopy packing;  ///< between the field and the buffer
};

/// The exchange along one axis.
struct HaloStage {
  std::vector<HaloMessage> receives;
  std::vector<HaloMessage> sends;
  std::vector<PatchCopy> local_copies;
};

/// Every ghost takes the value of its image, from whichever rank holds that. So walls, wrapping,
/// and halos deeper than a neighbour's block are all one case.
struct HaloPlan {
  HaloPlan(const Decomposition& grid, const Layout& layout, const HaloShape& shape);

  /// The memory that a Halo will take at most, found without making its plan.
  static double most_bytes(const Decomposition& grid, const HaloShape& shape, int value_bytes);

  std::array<HaloStage, 3> stages;  ///< by direction
  std::vector<Index> offsets;
  Index buffer_length = 0;
  Index staging_length = 0;  ///< the total length of the messages of one stage
  Index ghost_count = 0;
};

}  // namespace quartet
