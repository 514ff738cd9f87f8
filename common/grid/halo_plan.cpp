#include "common/grid/halo_plan.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace quartet {
namespace {

using Cells = std::vector<Index>;

/// The way that some ghosts take from one part of an axis to another.
struct Route {
  Index receiver = 0;
  Index sender = 0;
  int side = 0;
  bool mirrored = false;

  bool operator<(const Route& other) const {
    return std::tie(receiver, sender, side, mirrored) <
           std::tie(other.receiver, other.sender, other.side, other.mirrored);
  }
};

/// Ghost layers of the receiver and the sender's layers that fill them, each in its own numbering.
struct Layers {
  Cells ghosts;
  Cells sources;
};

Index depth_at(const Decomposition& grid, const HaloShape& shape, int axis, Index part, int side) {
  return grid.is_cut(axis, part, side) ? shape.cut_depth : shape.depth;
}

bool is_exchanged(const Decomposition& grid, const HaloShape& shape, int axis) {
  return !shape.cut_axes_only || grid.procs[axis] > 1;
}

/// The routes that start or end at this rank.
std::map<Route, Layers> find_routes(const Decomposition& grid, const HaloShape& shape, int axis) {
  std::map<Route, Layers> routes;
  const Index own = grid.own_part(axis);
  for (Index receiver = 0; receiver < grid.procs[axis]; ++receiver) {
    const Index begin = grid.begin(axis, receiver);
    for (int side = 0; side < 2; ++side) {
      const Index depth = depth_at(grid, shape, axis, receiver, side);
      const Index first = side == 0 ? -depth : grid.begin(axis, receiver + 1) - begin;
      for (Index ghost = first; ghost < first + depth; ++ghost) {
        const Image image = image_of(begin + ghost, grid.size[axis], grid.boundary);
        const Index sender = grid.part_holding(axis, image.cell);
        if (receiver != own && sender != own) continue;
        // Both sides of a local copy share one kernel launch.
        Layers& layers = routes[{receiver, sender, sender == receiver ? 0 : side, image.mirrored}];
        layers.ghosts.push_back(ghost);
        layers.sources.push_back(image.cell - grid.begin(axis, sender));
      }
    }
  }
  return routes;
}

bool is_consecutive(const Cells& cells) {
  const auto gap = [](Index a, Index b) { return b != a + 1; };
  return std::adjacent_find(cells.begin(), cells.end(), gap) == cells.end();
}

Cells consecutive(Index first, Index count) {
  Cells cells(count);
  std::iota(cells.begin(), cells.end(), first);
  return cells;
}

/// Turns the routes along one axis into the messages and copies of its stage.
class StageBuilder {
 public:
  StageBuilder(HaloPlan& plan, const Decomposition& grid, const Layout& layout,
               const HaloShape& shape, int axis)
      : plan_(plan),
        grid_(grid),
        layout_(layout),
        axis_(axis),
        direction_(layout.direction_of(axis)) {
    for (int direction = 0; direction < 3; ++direction) {
      if (direction == direction_) continue;
      const int other = layout.axes[direction];
      // Corners travel with the later stages, from the ghosts that the earlier ones have filled.
      const auto ghosts = [&](int side) {
        const bool carried = shape.corners && direction < direction_;
        return carried ? depth_at(grid, shape, other, grid.own_part(other), side) : 0;
      };
      face_count_[direction] = ghosts(0) + layout.extent[other] + ghosts(1);
      set_cells(face_, direction, consecutive(-ghosts(0), face_count_[direction]));
    }
  }

  void add(const Route& route, const Layers& layers) {
    HaloStage& stage = plan_.stages[direction_];
    Index3 count = face_count_;
    count[direction_] = static_cast<Index>(layers.ghosts.size());
    const bool receiving = route.receiver == grid_.own_part(axis_);
    if (receiving) plan_.ghost_count += count[0] * count[1] * count[2];
    if (route.sender == route.receiver) {
      stage.local_copies.push_back(
          {count, in_field(layers.sources), in_field(layers.ghosts), route.mirrored});
      return;
    }

    const Cells& own_layers = receiving ? layers.ghosts : layers.sources;
    HaloMessage& message = (receiving ? stage.receives : stage.sends).emplace_back();
    message.peer = grid_.rank_at(axis_, receiving ? route.sender : route.receiver);
    message.tag = 4 * axis_ + 2 * route.side + (route.mirrored ? 1 : 0);
    message.in_place =
        !route.mirrored && is_whole_slabs(layers.ghosts) && is_whole_slabs(layers.sources);
    if (message.in_place) {
      message.first = layout_.offset(axis_, own_layers.front());
      message.length = count[2] / layout_.rows * layout_.slab_stride;
      return;
    }
    message.first = buffer_used_;
    message.length = count[0] * count[1] * count[2];
    message.packing = {count, in_field(own_layers), in_buffer(count), false};
    if (receiving) {
      std::swap(message.packing.from, message.packing.to);
      message.packing.mirrored = route.mirrored;
    }
    buffer_used_ += message.length;
    plan_.buffer_length = std::max(plan_.buffer_length, buffer_used_);
  }

 private:
  /// Whether the layers can be sent in place. Whole slabs are one stretch of memory, laid out alike
  /// on all ranks along the axis. But slabs that are mostly padding are quicker to pack.
  bool is_whole_slabs(const Cells& layers) const {
    const bool dense =
        4 * layout_.cells_along(0) * layout_.cells_along(1) * layout_.rows >= layout_.slab_stride;
    return direction_ == 2 && dense && is_consecutive(layers) &&
           floor_mod(layers.front(), layout_.rows) == 0 &&
           floor_mod(layers.back() + 1, layout_.rows) == 0;
  }

  void set_cells(Patch& patch, int direction, Cells cells) {
    for (Index& cell : cells) cell = layout_.offset(layout_.axes[direction], cell);
    if (direction == 0) patch.contiguous_rows = is_consecutive(cells);
    patch.tables[direction] = static_cast<Index>(plan_.offsets.size());
    plan_.offsets.insert(plan_.offsets.end(), cells.begin(), cells.end());
  }

  Patch in_field(const Cells& layers) {
    Patch patch = face_;
    set_cells(patch, direction_, layers);
    return patch;
  }

  Patch in_buffer(const Index3& count) {
    Patch patch{{}, true};
    const Index3 stride{1, count[0], count[0] * count[1]};
    for (int direction = 0; direction < 3; ++direction) {
      patch.tables[direction] = static_cast<Index>(plan_.offsets.size());
      for (Index i = 0; i < count[direction]; ++i) {
        plan_.offsets.push_back(i * stride[direction] + (direction == 0 ? buffer_used_ : 0));
      }
    }
    return patch;
  }

  HaloPlan& plan_;
  const Decomposition& grid_;
  const Layout& layout_;
  int axis_;
  int direction_;
  Patch face_;
  Index3 face_count_{};
  Index buffer_used_ = 0;
};

}  // namespace

HaloPlan::HaloPlan(const Decomposition& grid, const Layout& layout, const HaloShape& shape) {
  for (int axis = 0; axis < 3; ++axis) {
    if (!is_exchanged(grid, shape, axis)) continue;
    StageBuilder builder(*this, grid, layout, shape, axis);
    for (const auto& [route, layers] : find_routes(grid, shape, axis)) builder.add(route, layers);
    Index staged = 0;
    HaloStage& stage = stages[layout.direction_of(axis)];
    for (auto* messages : {&stage.receives, &stage.sends}) {
      for (const HaloMessage& message : *messages) staged += message.length;
    }
    staging_length = std::max(staging_length, staged);
  }
}

double HaloPlan::most_bytes(const Decomposition& grid, const HaloShape& shape, int value_bytes) {
  Index3 padded = grid.block().extent;
  for (Index& cells : padded) cells += 2 * shape.cut_depth;
  double buffer_length = 0;
  double table_length = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const bool cut = grid.procs[axis] > 1;
    const auto across = static_cast<double>(padded[(axis + 1) % 3] + padded[(axis + 2) % 3]);
    const double face = volume(padded) / static_cast<double>(padded[axis]);
    // Each of the two sides sends a face and receives one.
    if (cut)
      buffer_length = std::max(buffer_length, 4 * face * static_cast<double>(shape.cut_depth));
    if (is_exchanged(grid, shape, axis)) table_length += (cut ? 5 : 1) * across;
  }
  return buffer_length * value_bytes + 2 * table_length * sizeof(Index);
}

}  // namespace quartet
