#include "apps/kripke_sweep/probe/rays.hpp"

#include <limits>
#include <set>

namespace quartet::kripke_sweep {

RayTracer::RayTracer(const PerMaterial& totals, const Index3& zones, const Box& block)
    : totals_(totals) {
  constexpr Index outside = std::numeric_limits<Index>::min() / 4;
  Index stride = 1;
  for (int axis = 0; axis < 3; ++axis) {
    std::set<double> edges = material_edges(axis);
    for (Index i = block.begin[axis]; i <= block.begin[axis] + block.extent[axis]; ++i) {
      edges.insert(static_cast<double>(half_width[axis] * (2 * i - zones[axis])) /
                   static_cast<double>(zones[axis]));
    }
    edges_[axis].assign(edges.begin(), edges.end());
    for (std::size_t i = 1; i < edges.size(); ++i) {
      const double middle = (edges_[axis][i - 1] + edges_[axis][i]) / 2;
      const Index zone = zone_holding(axis, zones[axis], middle) - block.begin[axis];
      const bool in_block = 0 <= zone && zone < block.extent[axis];
      slabs_[axis].push_back(
          {regions_at(axis, std::abs(middle)), in_block ? zone * stride : outside});
    }
    stride *= block.extent[axis];
  }
}

Index RayTracer::first_slab(int axis, double start, double cosine) const {
  const std::vector<double>& edges = edges_[axis];
  const auto above = cosine < 0 ? std::lower_bound(edges.begin(), edges.end(), start)
                                : std::upper_bound(edges.begin(), edges.end(), start);
  return above - edges.begin() - 1;
}

}  // namespace quartet::kripke_sweep
