#include "apps/stencil3d/rescaling.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace quartet::stencil3d {
namespace {

constexpr Index samples_per_axis = 8;

/// Copies those cells of a row that lie on an even lattice over the grid to their places in
/// `samples`. `block` is this rank's.
void sample_row(const Index3& size, const Box& block, Index y, Index z, const double* row,
                std::vector<double>& samples) {
  const auto cell_of = [&](int axis, Index sample) {  // counted from the block's corner
    return (2 * sample + 1) * size[axis] / (2 * samples_per_axis) - block.begin[axis];
  };
  for (Index k = 0; k < samples_per_axis; ++k) {
    for (Index j = 0; j < samples_per_axis && cell_of(2, k) == z; ++j) {
      for (Index i = 0; i < samples_per_axis && cell_of(1, j) == y; ++i) {
        const Index x = cell_of(0, i);
        if (x < 0 || x >= block.extent[0]) continue;
        samples[i + samples_per_axis * (j + samples_per_axis * k)] = row[x];
      }
    }
  }
}

}  // namespace

Rescaling choose_rescaling(const Problem& problem, const ReadRows& read_start) {
  const Box block = problem.grid.block();
  std::vector<double> samples(samples_per_axis * samples_per_axis * samples_per_axis);
  const auto range = range_of(problem, read_start, [&](Index y, Index z, const double* row) {
    sample_row(problem.grid.size, block, y, z, row, samples);
  });
  problem.world.reduce(Reduction::sum, samples);
  std::sort(samples.begin(), samples.end());
  const auto farthest_from = [&](double u) { return std::max(range.second - u, u - range.first); };

  const double background = samples[samples.size() / 2];
  const bool outweighs_the_rest = std::abs(background) > farthest_from(background);
  const bool is_uniform = 4 * std::count(samples.begin(), samples.end(), background) >
                          static_cast<Index>(samples.size());

  Rescaling rescaling;
  // Between Dirichlet walls a constant is not a solution, and cannot be kept apart.
  if (problem.grid.boundary == Boundary::periodic && outweighs_the_rest) {
    rescaling.offset = background;
  } else if (is_uniform && background != 0) {
    rescaling.scale = std::scalbn(std::abs(background), -std::ilogb(background));
  }
  rescaling.largest = farthest_from(rescaling.offset) / rescaling.scale;
  return rescaling;
}

}  // namespace quartet::stencil3d
