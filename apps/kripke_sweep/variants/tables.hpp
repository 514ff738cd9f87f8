#pragma once

#include "apps/kripke_sweep/problem.hpp"
#include "apps/kripke_sweep/variants/views.hpp"

namespace quartet::kripke_sweep {

/// The share of each material in one zone.
struct Mixture {
  double source, duct, shield;
};

/// The problem's coefficients in the memory of a space. A kernel captures them by value.
template <class Exec>
struct Tables {
  using Matrix = ViewOn<double**, Exec>;

  ViewOn<double**, Exec, Kokkos::LayoutLeft> shares;  ///< (zone, material)
  Matrix totals;                                      ///< (material, group)
  ViewOn<double****, Exec> transfers;                 ///< (material, degree, from group, to group)
  Array<int, Exec> degrees;                           ///< (moment)
  Array<Streaming<double>, Exec> streaming;           ///< (direction)
  Matrix to_directions;                               ///< L+, as (moment, direction)
  Matrix to_moments;                                  ///< L, as (direction, moment)

  /// Each row of L+ ends in `padding` zeros.
  Tables(const Problem& problem, const Medium& medium, Index padding = 0) {
    const Index groups = problem.groups();
    const Index directions = problem.direction_count();
    std::vector<double> share_list;
    for (int m = 0; m < material_count; ++m) {
      for (const PerMaterial& zone : medium.shares) share_list.push_back(zone[m]);
    }
    std::vector<int> degree_list;
    for (int n = 0; n < problem.degrees(); ++n) degree_list.insert(degree_list.end(), 2 * n + 1, n);
    std::vector<Streaming<double>> streaming_list;
    std::vector<double> l;
    std::vector<double> l_plus(problem.moments() * (directions + padding));
    for (Index d = 0; d < directions; ++d) {
      const Direction& direction = problem.directions[d];
      streaming_list.push_back(problem.streaming(direction));
      const std::vector<double> values = harmonics(direction, problem.options.legendre);
      for (Index a = 0; a < problem.moments(); ++a) {
        l.push_back(direction.weight * values[a] / (4 * M_PI));
        l_plus[a * (directions + padding) + d] = values[a];
      }
    }
    const CrossSections& sections = medium.cross_sections;
    fill(shares, "kripke_sweep::shares", share_list.data(), problem.local_zones(), material_count);
    fill(totals, "kripke_sweep::totals", sections.totals().data(), material_count, groups);
    fill(transfers, "kripke_sweep::transfers", sections.transfers(problem.degrees()).data(),
         material_count, problem.degrees(), groups, groups);
    fill(to_directions, "kripke_sweep::L_plus", l_plus.data(), problem.moments(),
         directions + padding);
    fill(to_moments, "kripke_sweep::L", l.data(), directions, problem.moments());
    degrees = upload("kripke_sweep::degrees", degree_list, Exec());
    streaming = upload("kripke_sweep::streaming", streaming_list, Exec());
  }

  /// The most memory that they need. They are made on the host and then copied, so they count
  /// twice.
  static double bytes(const Problem& problem, Index padding = 0) {
    return 2 * sizeof(double) *
           (volume({material_count * problem.degrees(), problem.groups(), problem.groups()}) +
            volume({2, problem.moments() + 4, problem.direction_count() + padding}));
  }

  /// A kernel reads a zone's shares once, and keeps them in registers for all its groups.
  QUARTET_INLINE Mixture mixture(Index zone) const {
    return {shares(zone, 0), shares(zone, 1), shares(zone, 2)};
  }
  /// Whether any of the zones from `first` to `last` holds some of a material.
  QUARTET_INLINE bool holds(int material, Index first, Index last) const {
    int holders = 0;
    for (Index zone = first; zone <= last; ++zone) holders += shares(zone, material) > 0 ? 1 : 0;
    return holders > 0;
  }
  /// The total cross section of a mixture of the materials.
  QUARTET_INLINE double total(const Mixture& mix, Index group) const {
    return mix.source * totals(0, group) + mix.duct * totals(1, group) +
           mix.shield * totals(2, group);
  }

 private:
  /// Allocates a table, and copies into it host values that are in the order of its layout.
  template <class View, class... Extents>
  static void fill(View& table, const std::string& label, const double* values,
                   Extents... extents) {
    table = View(Kokkos::view_alloc(Kokkos::WithoutInitializing, label), extents...);
    Kokkos::deep_copy(flattened(table),
                      Kokkos::View<const double*, Kokkos::HostSpace>(values, table.size()));
  }
};

}  // namespace quartet::kripke_sweep
