#pragma once

#include <vector>

#include "apps/kripke_sweep/arithmetic.hpp"
#include "apps/kripke_sweep/materials.hpp"
#include "apps/kripke_sweep/options.hpp"
#include "apps/kripke_sweep/quadrature.hpp"
#include "common/grid/decomposition.hpp"
#include "common/harness/settings.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"

namespace quartet::kripke_sweep {

/// What every variant solves. It is small: the tables come later, once they are known to fit.
struct Problem {
  /// Throws if the options describe no problem. Collective.
  Problem(const Options& given, const Settings& settings, const World& ranks);

  const World& world;
  Options options;
  Decomposition grid;
  Box block;  ///< this rank's zones
  Index most_iterations;
  bool simd_width_given;
  QuadratureChoice quadrature;
  std::vector<Direction> directions;

  Index groups() const { return options.groups; }
  Index degrees() const { return options.legendre + 1; }
  Index moments() const { return moment_count(options.legendre); }
  Index direction_count() const { return quadrature.directions; }
  Index per_octant() const { return direction_count() / octant_count; }
  Index local_zones() const { return block.extent[0] * block.extent[1] * block.extent[2]; }
  double unknowns() const {
    return volume(grid.size) * static_cast<double>(groups() * direction_count());
  }
  /// Whether blocks take their inflow from the iteration before, as in block Jacobi.
  bool is_lagged() const { return options.method == ParallelMethod::block_jacobi; }

  double zone_width(int axis) const {
    return 2.0 * static_cast<double>(half_width[axis]) / static_cast<double>(grid.size[axis]);
  }
  double zone_volume() const { return zone_width(0) * zone_width(1) * zone_width(2); }
  /// The particles that a unit of moment 0 stands for, in one zone and group.
  double count_per_flux() const { return 4 * M_PI * zone_volume(); }
  Streaming<double> streaming(const Direction& direction) const;

  Properties properties() const;
};

/// The parts of a problem that grow with it, and that every variant needs.
struct Medium {
  explicit Medium(const Problem& problem)
      : shares(material_shares(problem.grid.size, problem.block)),
        cross_sections(problem.options) {}

  std::vector<Index> zones_with(int material) const;
  /// Counts each zone once for each material in it. With a `run` above 1 the zones are taken so
  /// many at a time, and each counts for every material of its run.
  Index material_zones(Index run = 1) const;

  std::vector<PerMaterial> shares;  ///< each material's share of each of this rank's zones
  CrossSections cross_sections;
};

}  // namespace quartet::kripke_sweep
