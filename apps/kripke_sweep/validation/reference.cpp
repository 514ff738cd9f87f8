#include "apps/kripke_sweep/validation/reference.hpp"

#include <algorithm>
#include <cmath>

#include "apps/kripke_sweep/host_reduce.hpp"
#include "apps/kripke_sweep/validation/mirror.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet::kripke_sweep {
namespace {

using Values = std::vector<double>;

/// The dummy set's copies of a direction all have the same flux.
QuadratureChoice distinct_directions(const Problem& problem) {
  return problem.quadrature.is_dummy() ? QuadratureChoice{octant_count, 0} : problem.quadrature;
}

/// The axes across which the solution is symmetric. Block Jacobi keeps a symmetry only if its
/// blocks have it too.
std::vector<int> symmetric_axes(const Problem& problem, const Index3& blocks) {
  std::vector<int> axes;
  for (int axis = 0; axis < 3; ++axis) {
    const std::set<Index> cuts = block_boundaries(problem, blocks, axis);
    const auto has_image = [&](Index cut) { return cuts.count(problem.grid.size[axis] - cut) > 0; };
    if (!problem.is_lagged() || std::all_of(cuts.begin(), cuts.end(), has_image))
      axes.push_back(axis);
  }
  return axes;
}

Index face_cells(const Problem& problem, int axis) {
  return problem.local_zones() / problem.block.extent[axis];
}

/// What a sweep reads and adds to, by zone, condensed group and moment.
struct Moments {
  Index order = 0;
  Values values;
};

/// Sweeps this rank's zones in the directions of one octant. Places count from the upwind corner.
class OctantSweep {
 public:
  OctantSweep(const Problem& problem, const Medium& medium, const Index3& blocks, int octant)
      : problem_(problem),
        medium_(medium),
        octant_(octant),
        groups_(condensed_groups(problem.options)),
        directions_(distinct_directions(problem).directions / octant_count),
        walk_(walk_of(problem, octant, {{}, problem.block.extent})),
        harmonics_(problem.moments() * directions_) {
    const std::vector<Direction> all = make_directions(distinct_directions(problem));
    for (Index d = 0; d < directions_; ++d) {
      const Direction& direction = all[octant * directions_ + d];
      weights_.push_back(direction.weight / (4 * M_PI));
      for (int axis = 0; axis < 3; ++axis)
        streaming_[axis].push_back(2 * std::abs(direction.cosines[axis]) /
                                   problem.zone_width(axis));
      const Values values = harmonics(direction, problem.options.legendre);
      for (Index a = 0; a < problem.moments(); ++a) harmonics_[a * directions_ + d] = values[a];
    }
    for (int axis = 0; axis < 3; ++axis) {
      faces_[axis].resize(face_cells(problem, axis) * groups_ * directions_);
      lagged_faces_[axis].resize(problem.block.extent[axis]);
      if (!problem.is_lagged()) continue;
      for (const Index cut : block_boundaries(problem, blocks, axis)) {
        const Index above_first = cut - problem.block.begin[axis];
        const Index length = problem.block.extent[axis];
        const Index place = runs_up(octant, axis) ? above_first : length - above_first;
        if (0 <= place && place < length) lagged_faces_[axis][place] = faces_[axis];
      }
    }
  }

  void add_flux(const Moments& source, Moments& flux) {
    for (Values& face : faces_) std::fill(face.begin(), face.end(), 0.0);
    exchange_faces(Side::upwind);
    // The rows along x that lie on one diagonal of y and z are independent.
    const Index3& extent = problem_.block.extent;
    for (Index diagonal = 0; diagonal < extent[1] + extent[2] - 1; ++diagonal) {
      const Index first_y = std::max<Index>(0, diagonal - extent[2] + 1);
      const Index rows = std::min(diagonal + 1, extent[1]) - first_y;
      for_host_chunks("kripke_sweep::validation::sweep", rows, [&](Index begin, Index end) {
        Values angular(directions_);
        for (Index y = first_y + begin; y < first_y + end; ++y) {
          for (Index x = 0; x < extent[0]; ++x) {
            for (Index g = 0; g < groups_; ++g)
              solve_zone({x, y, diagonal - y}, g, source, flux, angular.data());
          }
        }
      });
    }
    exchange_faces(Side::downwind);
  }

 private:
  enum class Side { upwind, downwind };

  void exchange_faces(Side side) {
    const Decomposition& grid = problem_.grid;
    Messages messages;
    for (int axis = 0; axis < 3; ++axis) {
      const bool is_above = runs_up(octant_, axis) == (side == Side::downwind);
      if (!grid.is_cut(axis, is_above ? 1 : 0)) continue;
      const int rank = grid.rank_at(axis, grid.own_part(axis) + (is_above ? 1 : -1));
      const std::size_t bytes = faces_[axis].size() * sizeof(double);
      if (side == Side::upwind) {
        messages.receive(faces_[axis].data(), bytes, rank, 0);
      } else {
        messages.send(faces_[axis].data(), bytes, rank, 0);
      }
    }
    messages.wait();
  }

  /// What enters a zone. At the edge of a block of block Jacobi, that is what arrived there in the
  /// sweep before, and this sweep's values wait for the next.
  double* inflow(const Index3& place, Index group, int axis) {
    const int first = axis == 0 ? 1 : 0;
    const int second = axis == 2 ? 1 : 2;
    const Index cell = place[first] + problem_.block.extent[first] * place[second];
    const Index offset = (cell * groups_ + group) * directions_;
    double* const face = &faces_[axis][offset];
    Values& lagged = lagged_faces_[axis][place[axis]];
    if (!lagged.empty()) std::swap_ranges(face, face + directions_, &lagged[offset]);
    return face;
  }

  void solve_zone(const Index3& place, Index group, const Moments& source, Moments& flux,
                  double* angular) {
    const Index zone = walk_.zone(place[0], place[1], place[2]);
    const double* const emitted =
        &source.values[(zone * groups_ + group) * moment_count(source.order)];
    std::fill_n(angular, directions_, emitted[0]);
    for (Index a = 1; a < moment_count(source.order); ++a) {
      for (Index d = 0; d < directions_; ++d)
        angular[d] += harmonics_[a * directions_ + d] * emitted[a];
    }

    double total = 0;
    for (int m = 0; m < material_count; ++m)
      total += medium_.shares[zone][m] * problem_.options.sigt[m];
    double* const x_face = inflow(place, group, 0);
    double* const y_face = inflow(place, group, 1);
    double* const z_face = inflow(place, group, 2);
#pragma omp simd
    for (Index d = 0; d < directions_; ++d) {
      const double x = streaming_[0][d];
      const double y = streaming_[1][d];
      const double z = streaming_[2][d];
      const double centre =
          (angular[d] + x * x_face[d] + y * y_face[d] + z * z_face[d]) / (x + y + z + total);
      x_face[d] = 2 * centre - x_face[d];
      y_face[d] = 2 * centre - y_face[d];
      z_face[d] = 2 * centre - z_face[d];
      angular[d] = weights_[d] * centre;
    }

    double* const moments = &flux.values[(zone * groups_ + group) * moment_count(flux.order)];
    for (Index a = 0; a < moment_count(flux.order); ++a) {
      double sum = 0;
#pragma omp simd reduction(+ : sum)
      for (Index d = 0; d < directions_; ++d) sum += harmonics_[a * directions_ + d] * angular[d];
      moments[a] += sum;
    }
  }

  const Problem& problem_;
  const Medium& medium_;
  int octant_;
  Index groups_;
  Index directions_;
  Walk walk_;
  Values harmonics_;  ///< by moment and direction
  Values weights_;
  std::array<Values, 3> streaming_;
  std::array<Values, 3> faces_;                      ///< by cell, group and direction
  std::array<std::vector<Values>, 3> lagged_faces_;  ///< by place; empty inside a block
};

/// Scattering and the fixed source. Both sets of moments have the same order.
void emit(const Problem& problem, const Medium& medium, const Condensation& condensation,
          const Moments& flux, Moments& source) {
  const Index groups = condensation.groups();
  const Index moments = moment_count(source.order);
  Values fixed(groups);
  for (Index g = 0; g < groups; ++g) fixed[g] = condensation.source(g);
  const auto in_zones = [&](Index begin, Index end) {
    for (Index zone = begin; zone < end; ++zone) {
      const PerMaterial& shares = medium.shares[zone];
      const double* const before = &flux.values[zone * groups * moments];
      double* const after = &source.values[zone * groups * moments];
      std::fill_n(after, groups * moments, 0.0);
      double scattering = 0;
      for (int m = 0; m < material_count; ++m) scattering += shares[m] * problem.options.sigs[m];
      for (Index n = 0; n <= source.order; ++n) {
        const double mixed = scattering * dense_legendre_moment(n);
        for (Index from = 0; from < groups; ++from) {
          for (Index to = 0; to < groups; ++to) {
            const double transfer = mixed * condensation.transfers[from * groups + to];
            for (Index a = n * n; a < moment_count(n); ++a)
              after[to * moments + a] += transfer * before[from * moments + a];
          }
        }
      }
      for (Index g = 0; g < groups; ++g) after[g * moments] += shares[0] * fixed[g];
    }
  };
  for_host_chunks("kripke_sweep::validation::emission", problem.local_zones(), in_zones);
}

}  // namespace

Reference solve_reference(const Problem& problem, const Medium& medium, const Index3& blocks,
                          Index iterations) {
  Condensation condensation = condense(problem.options, medium.cross_sections);
  const std::vector<int> mirrors = symmetric_axes(problem, blocks);
  // Only the octants that run up every symmetric axis are swept. The others are their images.
  std::vector<OctantSweep> sweeps;
  for (int octant = 0; octant < octant_count; ++octant) {
    const auto runs_up_along = [octant](int axis) { return runs_up(octant, axis); };
    if (std::all_of(mirrors.begin(), mirrors.end(), runs_up_along))
      sweeps.emplace_back(problem, medium, blocks, octant);
  }
  const Index per_moment = problem.local_zones() * condensation.groups();
  const Index order = scattering_order(problem.options);
  Moments source{order, Values(per_moment * moment_count(order))};
  Moments flux = source;
  const double count_per_flux =
      problem.count_per_flux() * static_cast<double>(problem.groups()) / condensation.source(0);
  Values counts;
  for (Index done = 1; done <= iterations; ++done) {
    emit(problem, medium, condensation, flux, source);
    // Moments that do not scatter matter only at the end.
    if (done == iterations) flux.order = problem.options.legendre;
    flux.values.assign(per_moment * moment_count(flux.order), 0.0);
    for (OctantSweep& sweep : sweeps) sweep.add_flux(source, flux);
    for (const int axis : mirrors) add_mirror_image(problem, axis, flux.order, flux.values);
    const Index zone_values = condensation.groups() * moment_count(flux.order);
    counts.push_back(count_per_flux *
                     host_sum("kripke_sweep::validation::count", problem.local_zones(),
                              [&](Index zone) { return flux.values[zone * zone_values]; }));
  }
  problem.world.reduce(Reduction::sum, counts);
  return {std::move(condensation), std::move(counts), std::move(flux.values)};
}

double reference_bytes(const Problem& problem, const Index3& blocks) {
  const Index groups = condensed_groups(problem.options);
  const Index directions =
      distinct_directions(problem).directions >> symmetric_axes(problem, blocks).size();
  double values = volume({problem.moments(), directions, 1});
  for (int axis = 0; axis < 3; ++axis) {
    const Index lagged =
        problem.is_lagged() ? std::min(blocks[axis], problem.block.extent[axis]) : 0;
    values += volume({face_cells(problem, axis) * (1 + lagged), groups, directions});
  }
  if (problem.options.scattering == Scattering::dense)
    values += volume({problem.groups(), problem.groups(), 1});  // to condense the table
  // Mirror images on other ranks pass through two buffers.
  const Index flux_copies = problem.world.size() > 1 ? 3 : 1;
  values +=
      volume({problem.local_zones(), groups,
              flux_copies * problem.moments() + moment_count(scattering_order(problem.options))});
  return sizeof(double) * values;
}

}  // namespace quartet::kripke_sweep
