#include "apps/stencil3d/variants/tuned/schedule.hpp"

namespace quartet::stencil3d {
namespace {

std::vector<Trapezoid> cores_of(const Axis& axis, Index count, Index depth) {
  std::vector<Trapezoid> cores;
  for (Index core = 0; core < count; ++core) {
    cores.push_back(
        {{share_begin(axis.length, count, core), share_begin(axis.length, count, core + 1)},
         1,
         -1});
  }
  if (axis.low == Side::wall) cores.front().begin_slope = 0;
  if (axis.high == Side::wall) cores.back().end_slope = 0;
  if (axis.low == Side::halo) cores.front().first.begin -= depth - 1;
  if (axis.high == Side::halo) cores.back().first.end += depth - 1;
  return cores;
}

std::vector<Trapezoid> seams_of(const Axis& axis, Index cores, Index depth) {
  std::vector<Trapezoid> seams;
  if (depth == 1) return seams;
  for (Index seam = 1; seam < cores + (axis.high == Side::wrap ? 1 : 0); ++seam) {
    const Index at = share_begin(axis.length, cores, seam);
    seams.push_back({{at, at}, -1, 1});
  }
  return seams;
}

}  // namespace

bool can_cut(const Axis& axis, Index cores, Index depth) {
  if (cores > axis.length) return false;
  const std::vector<Trapezoid> shapes = cores_of(axis, cores, depth);
  return std::all_of(shapes.begin(), shapes.end(),
                     [&](const Trapezoid& core) { return core.at(depth - 1).length() >= 0; });
}

Pass plan_pass(const std::array<Axis, 2>& axes, const std::array<Index, 2>& cores, Index depth) {
  const auto shapes = [&](int axis) {
    return std::array{cores_of(axes[axis], cores[axis], depth),
                      seams_of(axes[axis], cores[axis], depth)};
  };
  const auto along_y = shapes(0);
  const auto along_z = shapes(1);
  Pass pass{depth, {}};
  for (int z_is_seam = 0; z_is_seam < 2; ++z_is_seam) {
    for (int y_is_seam = 0; y_is_seam < 2; ++y_is_seam) {
      for (const Trapezoid& z : along_z[z_is_seam]) {
        for (const Trapezoid& y : along_y[y_is_seam]) {
          pass.phases[y_is_seam + z_is_seam].push_back({y, z});
        }
      }
    }
  }
  return pass;
}

double pencil_updates(const Zone& zone, Index depth) {
  Index updates = 0;
  for (Index step = 0; step < depth; ++step) {
    updates += zone[0].at(step).length() * zone[1].at(step).length();
  }
  return static_cast<double>(updates);
}

double pencils_fetched(const Zone& zone, Index depth, Index band) {
  const auto widest = [&](const Trapezoid& shape) {
    return std::max(shape.first.length(), shape.at(depth - 1).length());
  };
  // Each further band slides back over ground that has left the cache.
  const Index width = widest(zone[0]);
  const Index revisited = std::min(depth - 1, width) * (ceil_div(width, band) - 1);
  return static_cast<double>((width + revisited) * widest(zone[1]));
}

}  // namespace quartet::stencil3d
