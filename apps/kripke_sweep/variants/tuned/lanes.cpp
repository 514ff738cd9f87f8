#include "apps/kripke_sweep/variants/tuned/lanes.hpp"

#include <cmath>

#include "common/simd/widths.hpp"

namespace quartet::kripke_sweep {

Lanes::Lanes(const Problem& problem, int simd_bits)
    : bits(simd_bits),
      width(simd::lanes_of(simd_bits, sizeof(double))),
      groups(problem.groups()),
      copy_width(width) {
  while (copy_width >= 2 * groups) copy_width /= 2;
  copies = width / copy_width;
  chunks = ceil_div(groups, width);
  slots = ceil_div(problem.per_octant(), copies);
  zone_stride = problem.moments() * width;
  // Odd, so that the chunks of one moment do not share a cache set.
  chunk_stride = (problem.moments() * problem.local_zones() | 1) * width;
}

DirectionTables::DirectionTables(const Problem& problem, const Lanes& lanes) {
  const Index tile_count = ceil_div(lanes.slots, most_slots_per_tile(lanes.bits));
  const Index entry_width = lanes.copies > 1 ? lanes.width : 1;
  for (int octant = 0; octant < octant_count; ++octant) {
    for (Index number = 0; number < tile_count; ++number) {
      const Index first = share_begin(lanes.slots, tile_count, number);
      const Index slots = share_begin(lanes.slots, tile_count, number + 1) - first;
      const auto table = static_cast<Index>(coefficients.size());
      tiles[octant].push_back({first, static_cast<int>(slots), table});
      coefficients.resize(table +
                          slots * (coefficients_per_slot + problem.moments()) * entry_width);

      for (Index i = 0; i < slots * entry_width; ++i) {
        const Index slot = i / entry_width;
        const Index lane = i % entry_width;
        const auto set = [&](Index entry, double value) {
          coefficients[table + entry * entry_width + lane] = value;
        };
        const Index d = (first + slot) * lanes.copies + lane / lanes.copy_width;
        if (d >= problem.per_octant()) {
          set(slot * coefficients_per_slot + 3, 1);  // padding divides zero by this
          continue;
        }
        const Direction& direction = problem.directions[octant * problem.per_octant() + d];
        const Streaming<double> streaming = problem.streaming(direction);
        Index entry = slot * coefficients_per_slot;
        for (const double value :
             {streaming.x, streaming.y, streaming.z, streaming.sum, direction.weight / (4 * M_PI)})
          set(entry++, value);
        const std::vector<double> values = harmonics(direction, problem.options.legendre);
        for (Index a = 0; a < problem.moments(); ++a)
          set((coefficients_per_slot + a) * slots + slot, values[a]);
      }
    }
  }
}

}  // namespace quartet::kripke_sweep
