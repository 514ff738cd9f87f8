#pragma once

// A sweep's work on this rank, cut into units: a set of groups, a set of directions of one octant,
// and a block of zones. A unit turns the values on its three upwind faces into its downwind ones,
// in place, so the blocks along an axis share one face. Under block Jacobi each has its own.

#include <array>
#include <set>
#include <vector>

#include "apps/kripke_sweep/problem.hpp"
#include "common/base/interval.hpp"

namespace quartet::kripke_sweep {

/// How the work is cut into units. It counts items, into each of which a variant may pack several
/// groups or directions.
struct Partition {
  Index group_items = 1;
  Index direction_items = 1;  ///< per octant
  Index values_per_item = 1;
  Index group_sets = 1;
  Index direction_sets = 1;  ///< per octant
  Index3 blocks{1, 1, 1};    ///< as asked for; a rank has no more than it has zones

  /// The partition that Kripke's flags ask for, or the nearest that fits the problem.
  static Partition of(const Problem& problem, const Tuning& tuning, Index group_items,
                      Index direction_items);
  /// The same, for items of one group and one direction.
  static Partition of(const Problem& problem, const Tuning& tuning) {
    return of(problem, tuning, problem.groups(), problem.per_octant());
  }

  /// The blocks that this rank has along each axis.
  Index3 local_blocks(const Problem& problem) const;
  double unit_count(const Index3& rank_blocks) const {
    return volume(rank_blocks) * volume({group_sets, octant_count, direction_sets});
  }
  /// The number of values in all the faces of this rank.
  double face_values(const Problem& problem) const;
  /// Refuses more units or messages than can be kept track of. Collective.
  void require_manageable(const Problem& problem) const;
  Properties properties() const;
};

struct Neighbour {
  enum class Kind { vacuum, local, remote };
  Kind kind = Kind::vacuum;
  int number = 0;  ///< a local neighbour's unit, or a remote one's rank
};

struct Face {
  Interval values;  ///< its place in the array of all faces
  Neighbour upwind;
  Neighbour downwind;
  int tag = 0;
};

/// How a sweep moves through a box of this rank's zones, which are numbered x fastest.
struct Walk {
  Index first_zone = 0;  ///< the upwind corner, from which x, y and z count
  Index step[3] = {};

  QUARTET_INLINE Index zone(Index x, Index y, Index z) const {
    return first_zone + x * step[0] + y * step[1] + z * step[2];
  }
};

Walk walk_of(const Problem& problem, int octant, const Box& zones);

struct Unit {
  Interval groups;
  int octant = 0;
  Interval directions;  ///< among those of all octants
  Box zones;            ///< within this rank's zones
  Walk walk;
  Index block_number = 0;
  Index ranks_downwind = 0;
  std::array<Face, 3> faces;

  Index item_pairs() const { return groups.size() * directions.size(); }
};

/// Units whose upwind faces have all arrived, and which can thus be swept at the same time.
using ReadyUnits = std::vector<const Unit*>;

/// The first zone of each block of all ranks along an axis, and the end of the last. Each rank is
/// cut into `blocks`.
std::set<Index> block_boundaries(const Problem& problem, const Index3& blocks, int axis);

std::vector<Unit> make_units(const Problem& problem, const Partition& partition);

/// The values that these units receive from other ranks in one sweep.
Index received_values(const std::vector<Unit>& units);

}  // namespace quartet::kripke_sweep
