#include "apps/stencil3d/rescaling.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>
#include <vector>

namespace quartet::stencil3d {
namespace {

constexpr Index samples_per_axis = 8;

/// The range of a field, and its sorted values on an even lattice.
struct Distribution {
  double least = std::numeric_limits<double>::max();
  double most = std::numeric_limits<double>::lowest();
  std::vector<double> samples;

  double farthest_from(double value) const { return std::max(most - value, value - least); }
};

Distribution distribution_of(const Problem& problem,
                             const std::function<void(const RowAccess&)>& read) {
  const Box block = problem.grid.block();
  const auto cell_of = [&](int axis, Index sample) {  // counted from the block's corner
    return (2 * sample + 1) * problem.grid.size[axis] / (2 * samples_per_axis) - block.begin[axis];
  };
  Distribution found;
  found.samples.resize(samples_per_axis * samples_per_axis * samples_per_axis);
  std::mutex mutex;
  read([&](Index y, Index z, const double* row) {
    for (Index k = 0; k < samples_per_axis; ++k) {
      if (cell_of(2, k) != z) continue;
      for (Index j = 0; j < samples_per_axis; ++j) {
        if (cell_of(1, j) != y) continue;
        for (Index i = 0; i < samples_per_axis; ++i) {
          const Index x = cell_of(0, i);
          if (x < 0 || x >= block.extent[0]) continue;
          found.samples[i + samples_per_axis * (j + samples_per_axis * k)] = row[x];
        }
      }
    }
    const auto [least, most] = std::minmax_element(row, row + block.extent[0]);
    const std::lock_guard lock(mutex);
    found.least = std::min(found.least, *least);
    found.most = std::max(found.most, *most);
  });
  found.least = problem.world.reduce(Reduction::min, found.least);
  found.most = problem.world.reduce(Reduction::max, found.most);
  problem.world.reduce(Reduction::sum, found.samples);
  std::sort(found.samples.begin(), found.samples.end());
  return found;
}

}  // namespace

Rescaling choose_rescaling(const Problem& problem,
                           const std::function<void(const RowAccess&)>& read_start) {
  const Distribution start = distribution_of(problem, read_start);
  const std::vector<double>& samples = start.samples;
  const double background = samples[samples.size() / 2];
  const bool outweighs_the_rest = std::abs(background) > start.farthest_from(background);
  const bool is_uniform = 4 * std::count(samples.begin(), samples.end(), background) >
                          static_cast<Index>(samples.size());

  Rescaling rescaling;
  // Between Dirichlet walls a constant is not a solution, and cannot be kept apart.
  if (problem.grid.boundary == Boundary::periodic && outweighs_the_rest) {
    rescaling.offset = background;
  } else if (is_uniform && background != 0) {
    rescaling.scale = std::scalbn(std::abs(background), -std::ilogb(background));
  }
  rescaling.largest = start.farthest_from(rescaling.offset) / rescaling.scale;
  return rescaling;
}

}  // namespace quartet::stencil3d
