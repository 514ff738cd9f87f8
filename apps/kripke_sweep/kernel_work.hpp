#pragma once

#include "apps/kripke_sweep/units.hpp"
#include "common/kokkos_ext/meter.hpp"

namespace quartet::kripke_sweep {

/// The flops and bytes of Kripke's separate kernels on this rank, for the kernel table.
struct KernelWork {
  const Problem& problem;
  bool on_device;

  /// `material_zones` counts a zone once for each material that is computed in it.
  Work scattering(Index material_zones) const {
    return {2 * volume({material_zones, problem.moments(), problem.groups() * problem.groups()}),
            transform(problem.moments(), problem.moments()).bytes};
  }
  /// The flux is read, and the source is cleared and updated. The packed rows may stay in cache.
  Work scattering_by_gemm(Index material_zones) const {
    return {scattering(material_zones).flops,
            4 * sizeof(double) * volume({material_zones, problem.moments(), problem.groups()})};
  }
  Work source() const { return {0, volume({problem.local_zones(), sizeof(PerMaterial), 1})}; }
  Work to_directions() const { return transform(problem.moments(), problem.direction_count()); }
  Work to_moments() const { return transform(problem.direction_count(), problem.moments()); }
  Work sweep(const ReadyUnits& units) const {
    double values = 0;
    for (const Unit* unit : units) values += volume(unit->zones.extent) * unit->item_pairs();
    return {flops_per_zone * values, values * bytes_to_move(1, 1)};
  }
  Work population() const { return {item_values(), item_values() * bytes_to_move(1, 0)}; }

 private:
  /// The values of one direction or moment, in all groups and zones.
  double item_values() const { return volume({problem.groups(), problem.local_zones(), 1}); }
  /// A store on a CPU counts twice, since it first reads its cache line (write-allocate).
  double bytes_to_move(Index loads, Index stores) const {
    return sizeof(double) * static_cast<double>(loads + (on_device ? 1 : 2) * stores);
  }
  Work transform(Index read, Index written) const {
    return {2 * item_values() * read * written, item_values() * bytes_to_move(read, written)};
  }
};

}  // namespace quartet::kripke_sweep
