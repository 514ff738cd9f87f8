#include "apps/kripke_sweep/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quartet::kripke_sweep {
namespace {

/// The units of a rank are limited, since each takes memory and its messages need a tag.
double most_units() { return std::min(1'000'000, World::largest_tag()); }

/// The neighbour, one `step` along an axis, of a unit at this `place` among the rank's `blocks`. If
/// it is on this rank, it is the unit `number_there`.
Neighbour neighbour_of(const Decomposition& grid, int axis, Index place, Index blocks, int step,
                       Index number_there) {
  if (0 <= place + step && place + step < blocks)
    return {Neighbour::Kind::local, static_cast<int>(number_there)};
  if (!grid.is_cut(axis, step > 0 ? 1 : 0)) return {};
  return {Neighbour::Kind::remote, grid.rank_at(axis, grid.own_part(axis) + step)};
}

}  // namespace

Partition Partition::of(const Problem& problem, const Tuning& tuning, Index group_items,
                        Index direction_items) {
  Partition partition{group_items, direction_items};
  partition.group_sets = std::min(tuning.group_sets.value_or(2), group_items);
  partition.direction_sets =
      std::min(ceil_div(tuning.direction_sets.value_or(1), octant_count), direction_items);
  partition.blocks = problem.options.zone_sets.value_or(partition.blocks);
  // Sets change only round-off, so too many are merged. Every rank must merge alike.
  Index3 blocks{};
  for (int axis = 0; axis < 3; ++axis) {
    blocks[axis] = std::min(partition.blocks[axis],
                            ceil_div(problem.grid.size[axis], problem.grid.procs[axis]));
  }
  for (Index* sets : {&partition.direction_sets, &partition.group_sets}) {
    while (*sets > 1 && partition.unit_count(blocks) > most_units()) *sets /= 2;
  }
  return partition;
}

Index3 Partition::local_blocks(const Problem& problem) const {
  Index3 local{};
  for (int axis = 0; axis < 3; ++axis)
    local[axis] = std::min(blocks[axis], problem.block.extent[axis]);
  return local;
}

double Partition::face_values(const Problem& problem) const {
  const Index3 local = local_blocks(problem);
  Index cells = 0;
  for (int axis = 0; axis < 3; ++axis) {
    cells += problem.local_zones() / problem.block.extent[axis] *
             (problem.is_lagged() ? local[axis] : 1);
  }
  return static_cast<double>(cells) *
         volume({group_items, octant_count * direction_items, values_per_item});
}

void Partition::require_manageable(const Problem& problem) const {
  const double units = unit_count(local_blocks(problem));
  if (problem.world.reduce(Reduction::max, units) <= most_units()) return;
  throw bad_input(
      fmt::format("--zset makes over {} blocks on a rank", most_units() / octant_count));
}

Properties Partition::properties() const {
  return {{"zset", blocks}, {"gset", group_sets}, {"dset", octant_count * direction_sets}};
}

Walk walk_of(const Problem& problem, int octant, const Box& zones) {
  Walk walk;
  Index stride = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const bool up = runs_up(octant, axis);
    walk.first_zone += stride * (zones.begin[axis] + (up ? 0 : zones.extent[axis] - 1));
    walk.step[axis] = up ? stride : -stride;
    stride *= problem.block.extent[axis];
  }
  return walk;
}

std::set<Index> block_boundaries(const Problem& problem, const Index3& blocks, int axis) {
  const Decomposition& grid = problem.grid;
  std::set<Index> cuts{grid.size[axis]};
  for (Index part = 0; part < grid.procs[axis]; ++part) {
    const Index zones = grid.begin(axis, part + 1) - grid.begin(axis, part);
    const Index count = std::min(blocks[axis], zones);
    for (Index block = 0; block < count; ++block)
      cuts.insert(grid.begin(axis, part) + share_begin(zones, count, block));
  }
  return cuts;
}

std::vector<Unit> make_units(const Problem& problem, const Partition& partition) {
  const Decomposition& grid = problem.grid;
  const Index3 blocks = partition.local_blocks(problem);
  const Index3 strides{1, blocks[0], blocks[0] * blocks[1]};
  const Index block_count = strides[2] * blocks[2];
  const Index direction_sets = octant_count * partition.direction_sets;
  std::vector<Unit> units(partition.group_sets * direction_sets * block_count);
  Index values_used = 0;
  for (Index number = 0; number < static_cast<Index>(units.size()); ++number) {
    Unit& unit = units[number];
    const Index set = number / block_count;
    unit.groups = even_share(partition.group_items, partition.group_sets, set / direction_sets);
    unit.directions =
        even_share(octant_count * partition.direction_items, direction_sets, set % direction_sets);
    unit.octant = static_cast<int>(set % direction_sets / partition.direction_sets);
    unit.block_number = number % block_count;
    Index3 place{};
    for (int axis = 0; axis < 3; ++axis) {
      place[axis] = unit.block_number / strides[axis] % blocks[axis];
      const Interval zones = even_share(problem.block.extent[axis], blocks[axis], place[axis]);
      unit.zones.begin[axis] = zones.begin;
      unit.zones.extent[axis] = zones.size();
    }
    unit.walk = walk_of(problem, unit.octant, unit.zones);
    for (int axis = 0; axis < 3; ++axis) {
      const int first = (axis + 1) % 3;
      const int second = (axis + 2) % 3;
      const int step = runs_up(unit.octant, axis) ? 1 : -1;
      const auto neighbour = [&](int by) {
        return neighbour_of(grid, axis, place[axis], blocks[axis], by, number + by * strides[axis]);
      };
      Face& face = unit.faces[axis];
      face.upwind = neighbour(-step);
      face.downwind = neighbour(step);
      // Ranks along the axis agree on the blocks across it, and two ranks meet on one axis only.
      face.tag =
          static_cast<int>((set * blocks[first] + place[first]) * blocks[second] + place[second]);
      if (place[axis] > 0 && !problem.is_lagged()) {
        face.values = units[number - strides[axis]].faces[axis].values;
      } else {
        const Index cells = unit.zones.extent[first] * unit.zones.extent[second];
        face.values = {values_used,
                       values_used + cells * unit.item_pairs() * partition.values_per_item};
        values_used = face.values.end;
      }
      const Index part = grid.own_part(axis);
      unit.ranks_downwind += step > 0 ? grid.procs[axis] - 1 - part : part;
    }
  }
  return units;
}

Index received_values(const std::vector<Unit>& units) {
  Index count = 0;
  for (const Unit& unit : units) {
    for (const Face& face : unit.faces)
      count += face.upwind.kind == Neighbour::Kind::remote ? face.values.size() : 0;
  }
  return count;
}

}  // namespace quartet::kripke_sweep
