#include "apps/kripke_sweep/variants/tuned/lanes.hpp"

#include <algorithm>
#include <cmath>

#include "common/simd/widths.hpp"

namespace quartet::kripke_sweep {

namespace {

Index lanes_for(Index groups, Index width) {
  return width >= 2 * groups ? lanes_for(groups, width / 2) : width;
}

std::vector<double> table_of(const Problem& problem, const Lanes& lanes, int octant,
                             const DirectionTile& tile) {
  const Index repeats = lanes.has_few_groups() ? lanes.chunk_groups : 1;
  const Index entry_width = repeats * lanes.slot_directions;
  const Index by_direction = tile.slots * (coefficients_per_slot + problem.moments()) * entry_width;
  std::vector<double> table(by_direction +
                            (lanes.has_few_groups() ? tile.directions * lanes.zone_stride : 0));
  for (Index d = 0; d < tile.slots * lanes.slot_directions; ++d) {
    const Index slot = d / lanes.slot_directions;
    const auto set = [&](Index entry, double value) {
      std::fill_n(&table[entry * entry_width + d % lanes.slot_directions * repeats], repeats,
                  value);
    };
    if (d >= tile.directions) {
      set(slot * coefficients_per_slot + 3, 1);  // padding divides zero by this
      continue;
    }
    const Direction& direction = problem.directions[octant * problem.per_octant() +
                                                    tile.first_slot * lanes.slot_directions + d];
    const Streaming<double> streaming = problem.streaming(direction);
    Index entry = slot * coefficients_per_slot;
    for (const double value :
         {streaming.x, streaming.y, streaming.z, streaming.sum, direction.weight / (4 * M_PI)})
      set(entry++, value);
    const std::vector<double> values = harmonics(direction, problem.options.legendre);
    for (Index a = 0; a < problem.moments(); ++a) {
      set((coefficients_per_slot + a) * tile.slots + slot, values[a]);
      if (lanes.has_few_groups())
        std::fill_n(&table[by_direction + d * lanes.zone_stride + a * repeats], repeats, values[a]);
    }
  }
  return table;
}

}  // namespace

Lanes::Lanes(const Problem& problem, int simd_bits)
    : bits(simd_bits),
      width(simd::lanes_of(simd_bits, sizeof(double))),
      groups(problem.groups()),
      chunk_groups(lanes_for(groups, width)),
      slot_directions(width / chunk_groups),
      chunks(ceil_div(groups, chunk_groups)),
      slots(ceil_div(problem.per_octant(), slot_directions)),
      zone_stride(ceil_div(problem.moments() * chunk_groups, width) * width),
      // It is an odd number of vectors, so that the chunks of one moment do not share a cache set.
      chunk_stride((zone_stride / width * problem.local_zones() | 1) * width) {}

DirectionTables::DirectionTables(const Problem& problem, const Lanes& lanes) {
  const Index tile_count =
      ceil_div(lanes.slots, most_slots_per_tile(lanes.bits, lanes.has_few_groups()));
  for (int octant = 0; octant < octant_count; ++octant) {
    for (Index number = 0; number < tile_count; ++number) {
      const Index first = share_begin(lanes.slots, tile_count, number);
      const Index slots = share_begin(lanes.slots, tile_count, number + 1) - first;
      const Index directions = std::min(slots * lanes.slot_directions,
                                        problem.per_octant() - first * lanes.slot_directions);
      tiles[octant].push_back(
          {first, static_cast<int>(slots), directions, static_cast<Index>(coefficients.size())});
      const std::vector<double> table = table_of(problem, lanes, octant, tiles[octant].back());
      coefficients.insert(coefficients.end(), table.begin(), table.end());
    }
  }
}

}  // namespace quartet::kripke_sweep
