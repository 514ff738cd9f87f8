#include "apps/kripke_sweep/units.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace quartet::kripke_sweep {
namespace {

/// Each takes memory, and its messages a tag.
double most_units() { return std::min(1'000'000, World::largest_tag()); }

double unit_count(const Index3& blocks, const Partition& partition) {
  return volume(blocks) * volume({partition.group_sets, octant_count, partition.direction_sets});
}

Index3 local_blocks(const Problem& problem, const Partition& partition) {
  Index3 blocks{};
  for (int axis = 0; axis < 3; ++axis)
    blocks[axis] = std::min(partition.blocks[axis], problem.block.extent[axis]);
  return blocks;
}

class UnitMaker {
 public:
  UnitMaker(const Problem& problem, const Partition& partition)
      : problem_(problem),
        partition_(partition),
        blocks_(local_blocks(problem, partition)),
        strides_{1, blocks_[0], blocks_[0] * blocks_[1]},
        block_count_(strides_[2] * blocks_[2]) {}

  std::vector<Unit> make() {
    for (Index group_set = 0, set = 0; group_set < partition_.group_sets; ++group_set) {
      for (Index directions = 0; directions < octant_count * partition_.direction_sets;
           ++directions, ++set) {
        Unit unit;
        unit.groups = share_of(partition_.group_items, partition_.group_sets, group_set);
        unit.octant = static_cast<int>(directions / partition_.direction_sets);
        unit.directions = share_of(partition_.direction_items, partition_.direction_sets,
                                   directions % partition_.direction_sets);
        for (; unit.block_number < block_count_; ++unit.block_number) add(unit, set);
      }
    }
    return std::move(units_);
  }

 private:
  void add(Unit unit, Index set) {
    Index3 place{};
    for (int axis = 0; axis < 3; ++axis) {
      place[axis] = unit.block_number / strides_[axis] % blocks_[axis];
      const Span zones = share_of(problem_.block.extent[axis], blocks_[axis], place[axis]);
      unit.zones.begin[axis] = zones.begin;
      unit.zones.extent[axis] = zones.count;
    }
    for (int axis = 0; axis < 3; ++axis) {
      const int first = (axis + 1) % 3;
      const int second = (axis + 2) % 3;
      const int step = runs_up(unit.octant, axis) ? 1 : -1;
      Face& face = unit.faces[axis];
      face.cells = unit.zones.extent[first] * unit.zones.extent[second];
      face.upwind = neighbour(axis, place[axis], -step);
      face.downwind = neighbour(axis, place[axis], step);
      // Ranks along the axis agree on the blocks across it, and two ranks meet on one axis only.
      face.tag =
          static_cast<int>((set * blocks_[first] + place[first]) * blocks_[second] + place[second]);
      if (place[axis] > 0 && !problem_.is_lagged()) {
        face.values = units_[units_.size() - strides_[axis]].faces[axis].values;
      } else {
        face.values = {values_used_, face.cells * unit.groups.count * unit.directions.count *
                                         partition_.values_per_item};
        values_used_ = face.values.end();
      }
      const Index part = problem_.grid.own_part(axis);
      unit.ranks_downwind += step > 0 ? problem_.grid.procs[axis] - 1 - part : part;
    }
    units_.push_back(unit);
  }

  /// Of the unit that is about to be added.
  Neighbour neighbour(int axis, Index place, int step) const {
    if (0 <= place + step && place + step < blocks_[axis]) {
      return {Neighbour::Kind::local, static_cast<Index>(units_.size()) + step * strides_[axis]};
    }
    const Decomposition& grid = problem_.grid;
    if (!grid.is_cut(axis, step > 0 ? 1 : 0)) return {};
    return {Neighbour::Kind::remote, grid.rank_at(axis, grid.own_part(axis) + step)};
  }

  const Problem& problem_;
  const Partition& partition_;
  Index3 blocks_;
  Index3 strides_;
  Index block_count_;
  Index values_used_ = 0;
  std::vector<Unit> units_;
};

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
    while (*sets > 1 && unit_count(blocks, partition) > most_units()) *sets /= 2;
  }
  return partition;
}

double Partition::face_values(const Problem& problem) const {
  const Index3 local = local_blocks(problem, *this);
  Index cells = 0;
  for (int axis = 0; axis < 3; ++axis) {
    cells += problem.local_zones() / problem.block.extent[axis] *
             (problem.is_lagged() ? local[axis] : 1);
  }
  return static_cast<double>(cells) *
         volume({group_items, octant_count * direction_items, values_per_item});
}

void Partition::require_manageable(const Problem& problem) const {
  const double units = unit_count(local_blocks(problem, *this), *this);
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
  return UnitMaker(problem, partition).make();
}

}  // namespace quartet::kripke_sweep
