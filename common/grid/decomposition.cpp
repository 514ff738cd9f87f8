#include "common/grid/decomposition.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <limits>

#include "common/base/error.hpp"

namespace quartet {
namespace {

bool fits(const Index3& procs, const Index3& size) {
  return procs[0] <= size[0] && procs[1] <= size[1] && procs[2] <= size[2];
}

/// What a cell of a cut across each axis costs. A cut across x is dearest, since it shortens the
/// rows and its faces are strided. A face across z is contiguous.
constexpr std::array<double, 3> cost_of_cut{4, 1.25, 1};

/// The cost of all cuts, per cell of the grid.
double halo_cost(const Index3& procs, const Index3& size) {
  double cost = 0;
  for (int axis = 0; axis < 3; ++axis) {
    cost +=
        cost_of_cut[axis] * static_cast<double>(procs[axis] - 1) / static_cast<double>(size[axis]);
  }
  return cost;
}

Index rank_stride(const Index3& procs, int axis) {
  return (axis > 0 ? procs[0] : 1) * (axis > 1 ? procs[1] : 1);
}

}  // namespace

Index3 choose_procs(const Index3& size, int ranks, const std::optional<Index3>& requested) {
  if (requested) {
    const std::string option = fmt::format("--procs {}", fmt::join(*requested, ","));
    if (volume(*requested) != ranks) {
      throw bad_input(
          fmt::format("{} needs {} ranks, but the run has {}", option, volume(*requested), ranks));
    }
    if (fits(*requested, size)) return *requested;
    throw bad_input(
        fmt::format("{} leaves a rank none of the {} cells", option, fmt::join(size, "x")));
  }

  std::optional<Index3> best;
  for (Index x = 1; x <= ranks; ++x) {
    for (Index y = 1; x * y <= ranks; ++y) {
      const Index3 procs{x, y, ranks / (x * y)};
      if (volume(procs) != ranks || !fits(procs, size)) continue;
      if (!best || halo_cost(procs, size) < halo_cost(*best, size)) best = procs;
    }
  }
  if (best) return *best;
  throw bad_input(fmt::format("no grid of {} ranks gives each some of the {} cells", ranks,
                              fmt::join(size, "x")));
}

Index Decomposition::begin(int axis, Index part) const {
  constexpr Index fewest_grains = 16;
  if (part == procs[axis]) return size[axis];
  const Index unit = size[axis] >= fewest_grains * grain * procs[axis] ? grain : 1;
  return unit * share_begin(ceil_div(size[axis], unit), procs[axis], part);
}

Index Decomposition::part_holding(int axis, Index cell) const {
  Index part = cell * procs[axis] / size[axis];
  while (begin(axis, part) > cell) --part;
  while (begin(axis, part + 1) <= cell) ++part;
  return part;
}

Index Decomposition::own_part(int axis) const {
  return rank / rank_stride(procs, axis) % procs[axis];
}

int Decomposition::rank_at(int axis, Index part) const {
  return static_cast<int>(rank + (part - own_part(axis)) * rank_stride(procs, axis));
}

Box Decomposition::block() const {
  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.begin[axis] = begin(axis, own_part(axis));
    box.extent[axis] = begin(axis, own_part(axis) + 1) - box.begin[axis];
  }
  return box;
}

}  // namespace quartet
