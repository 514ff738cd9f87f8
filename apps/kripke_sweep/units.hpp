#pragma once

// A sweep's work on this rank, cut into units: a set of groups, a set of directions of one octant,
// and a block of zones. A unit turns the values on its three upwind faces into its downwind ones,
// in place, so the blocks along an axis share one face. Under block Jacobi each has its own.

#include <array>
#include <set>
#include <vector>

#include "apps/kripke_sweep/problem.hpp"

namespace quartet::kripke_sweep {

struct Span {
  Index begin = 0;
  Index count = 0;

  Index end() const { return begin + count; }
};

inline Span share_of(Index count, Index parts, Index part) {
  const Index begin = share_begin(count, parts, part);
  return {begin, share_begin(count, parts, part + 1) - begin};
}

/// A variant may pack several groups or directions into each item that it counts here.
struct Partition {
  Index group_items = 1;
  Index direction_items = 1;  ///< per octant
  Index values_per_item = 1;
  Index group_sets = 1;
  Index direction_sets = 1;  ///< per octant
  Index3 blocks{1, 1, 1};    ///< as asked for; a rank has no more than it has zones

  /// Kripke's flags, made to fit.
  static Partition of(const Problem& problem, const Tuning& tuning, Index group_items,
                      Index direction_items);

  /// In all the faces of this rank.
  double face_values(const Problem& problem) const;
  /// Refuses more units or messages than can be kept track of. Collective.
  void require_manageable(const Problem& problem) const;
  Properties properties() const;
};

struct Neighbour {
  enum class Kind { vacuum, local, remote };
  Kind kind = Kind::vacuum;
  Index number = 0;  ///< of the unit or rank
};

struct Face {
  Span values;  ///< in the array of all faces
  Index cells = 0;
  Neighbour upwind;
  Neighbour downwind;
  int tag = 0;
};

struct Unit {
  Span groups;
  int octant = 0;
  Span directions;  ///< within the octant
  Box zones;        ///< within this rank's
  Index block_number = 0;
  Index ranks_downwind = 0;
  std::array<Face, 3> faces;
};

/// How a unit moves through this rank's zones, which are numbered x fastest.
struct Walk {
  Index first_zone = 0;  ///< the upwind corner
  Index3 step{};
};

Walk walk_of(const Problem& problem, int octant, const Box& zones);

/// The first zone of each block of all ranks along an axis, and the end of the last. `blocks` are
/// those of each rank.
std::set<Index> block_boundaries(const Problem& problem, const Index3& blocks, int axis);

std::vector<Unit> make_units(const Problem& problem, const Partition& partition);

}  // namespace quartet::kripke_sweep
