#include "apps/stencil3d/variants/tuned/schedule.hpp"

namespace quartet::stencil3d {
namespace {

std::vector<Trapezoid> shrinking_trapezoids(const Axis& axis, Index parts, Index depth) {
  std::vector<Trapezoid> shapes;
  for (Index part = 0; part < parts; ++part)
    shapes.push_back({even_share(axis.length, parts, part), 1, -1});
  if (axis.low == Side::wall) shapes.front().begin_slope = 0;
  if (axis.high == Side::wall) shapes.back().end_slope = 0;
  if (axis.low == Side::halo) shapes.front().first.begin -= depth - 1;
  if (axis.high == Side::halo) shapes.back().first.end += depth - 1;
  return shapes;
}

std::vector<Trapezoid> growing_trapezoids(const Axis& axis, Index parts, Index depth) {
  std::vector<Trapezoid> shapes;
  if (depth == 1) return shapes;
  for (Index cut = 1; cut < parts + (axis.high == Side::wrap ? 1 : 0); ++cut) {
    const Index at = share_begin(axis.length, parts, cut);
    shapes.push_back({{at, at}, -1, 1});
  }
  return shapes;
}

}  // namespace

bool can_cut(const Axis& axis, Index parts, Index depth) {
  if (parts > axis.length) return false;
  const std::vector<Trapezoid> shapes = shrinking_trapezoids(axis, parts, depth);
  return std::all_of(shapes.begin(), shapes.end(), [&](const Trapezoid& shape) {
    return shape.at(depth - 1).begin <= shape.at(depth - 1).end;
  });
}

TimeBlock plan_time_block(const std::array<Axis, 2>& axes, const std::array<Index, 2>& parts,
                          Index depth) {
  const auto shapes = [&](int axis) {
    return std::array{shrinking_trapezoids(axes[axis], parts[axis], depth),
                      growing_trapezoids(axes[axis], parts[axis], depth)};
  };
  const auto along_y = shapes(0);
  const auto along_z = shapes(1);
  TimeBlock time_block{depth, {}};
  for (int z_grows = 0; z_grows < 2; ++z_grows) {
    for (int y_grows = 0; y_grows < 2; ++y_grows) {
      for (const Trapezoid& z : along_z[z_grows]) {
        for (const Trapezoid& y : along_y[y_grows]) {
          time_block.phases[y_grows + z_grows].push_back({y, z});
        }
      }
    }
  }
  return time_block;
}

double pencil_updates(const Task& task, Index depth) {
  Index updates = 0;
  for (Index step = 0; step < depth; ++step) {
    updates += task[0].at(step).size() * task[1].at(step).size();
  }
  return static_cast<double>(updates);
}

double pencils_fetched(const Task& task, Index depth, Index band) {
  const auto widest = [&](const Trapezoid& shape) {
    return std::max(shape.first.size(), shape.at(depth - 1).size());
  };
  // Each further band slides back over pencils that have left the cache.
  const Index width = widest(task[0]);
  const Index revisited = std::min(depth - 1, width) * (ceil_div(width, band) - 1);
  return static_cast<double>((width + revisited) * widest(task[1]));
}

}  // namespace quartet::stencil3d
