#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "apps/kripke_sweep/materials.hpp"

namespace quartet::kripke_sweep {

/// A piece of a ray within one material and one zone.
struct Segment {
  int material;
  Index zone;  ///< its number in the block, or negative outside the block
  /// The integral of exp(-optical path from the ray's start) over the piece.
  double attenuated_length;
};

/// Follows rays through the exact geometry, cut further by the zones of one block. The optical path
/// needs no mesh, so each rank can integrate over its own zones without hearing from the others.
class RayTracer {
 public:
  RayTracer(const PerMaterial& totals, const Index3& zones, const Box& block);
  /// A tracer of the materials alone, with no zones.
  explicit RayTracer(const PerMaterial& totals) : RayTracer(totals, {1, 1, 1}, {}) {}

  /// Visits the segments from `start`, along a unit vector, to the side of the box.
  template <class Visit>
  void trace(const Point& start, const Point& direction, const Visit& visit) const {
    Index3 at{};
    Point exits{};
    const auto enter = [&](int axis, Index slab) {
      at[axis] = slab;
      if (slab < 0 || slab >= static_cast<Index>(slabs_[axis].size())) return false;
      const double ahead = edges_[axis][slab + (direction[axis] < 0 ? 0 : 1)] - start[axis];
      exits[axis] = std::abs(ahead / direction[axis]);
      return true;
    };
    for (int axis = 0; axis < 3; ++axis) {
      if (!enter(axis, first_slab(axis, start[axis], direction[axis]))) return;
    }
    double distance = 0;
    double transmission = 1;
    for (bool inside = true; inside && transmission > 0;) {
      const auto axis =
          static_cast<int>(std::min_element(exits.begin(), exits.end()) - exits.begin());
      const Slab& x = slabs_[0][at[0]];
      const Slab& y = slabs_[1][at[1]];
      const Slab& z = slabs_[2][at[2]];
      const int material = material_in(x.regions & y.regions & z.regions);
      const double length = exits[axis] - distance;
      const double depth = totals_[material] * length;
      const double passing = std::exp(-depth);
      const double mean_passing = depth < 1e-5 ? 1 - depth / 2 : (1 - passing) / depth;
      visit(Segment{material, x.zone_offset + y.zone_offset + z.zone_offset,
                    transmission * mean_passing * length});
      transmission *= passing;
      distance = exits[axis];
      inside = enter(axis, at[axis] + (direction[axis] < 0 ? -1 : 1));
    }
  }

 private:
  /// The space between two neighbouring edges of an axis.
  struct Slab {
    unsigned regions;
    Index zone_offset;  ///< outside the block, so negative that no sum of three is a zone
  };

  /// A start on an edge belongs to the slab that the ray moves into.
  Index first_slab(int axis, double start, double cosine) const;

  PerMaterial totals_;
  std::array<std::vector<double>, 3> edges_;
  std::array<std::vector<Slab>, 3> slabs_;
};

}  // namespace quartet::kripke_sweep
