#pragma once

// Matrix products through Kokkos Kernels, on moments nested as (moment, zone, group).

#include <KokkosBlas3_gemm.hpp>
#include <limits>

#include "apps/kripke_sweep/variants/nested_solver.hpp"

namespace quartet::kripke_sweep {

/// c (rows x columns) = a b, with every matrix stored by rows. If `a_is_transposed`, a is stored by
/// columns.
template <class Exec>
void multiply(Index rows, Index inner, Index columns, const double* a, bool a_is_transposed,
              const double* b, double* c) {
  // Kokkos Kernels takes its execution space from the Views.
  using Device = Kokkos::Device<Exec, typename Exec::memory_space>;
  using In = Kokkos::View<const double**, Kokkos::LayoutRight, Device, Kokkos::MemoryUnmanaged>;
  using Out = Kokkos::View<double**, Kokkos::LayoutRight, Device, Kokkos::MemoryUnmanaged>;
  KokkosBlas::gemm(a_is_transposed ? "T" : "N", "N", 1.0,
                   a_is_transposed ? In(a, inner, rows) : In(a, rows, inner), In(b, inner, columns),
                   0.0, Out(c, rows, columns));
}

/// BLAS counts rows and columns in 32 bits. Collective.
inline void require_blas_extents(const Problem& problem) {
  const Index longest = problem.local_zones() * std::max(problem.groups(), 2 * problem.degrees());
  if (problem.world.reduce(Reduction::max, static_cast<double>(longest)) <=
      std::numeric_limits<int>::max())
    return;
  throw bad_input("--zones and --groups make a matrix too long for BLAS; use more ranks");
}

/// Copies the moments of one degree in one material's zones into the rows of a matrix, or adds
/// those rows back, times the zones' shares.
template <bool Back, bool OnHost>
struct MoveRows {
  Nested<by_group> moments;
  MediumView medium;
  double* rows;
  const Index* zones;
  Index zone_count;
  Index first_moment;
  int material;

  /// An index is a row on a CPU, and a value on a GPU.
  KOKKOS_FUNCTION void operator()(Index index) const {
    const Index row = OnHost ? index : index / medium.groups;
    const Index begin = OnHost ? 0 : index % medium.groups;
    const Index zone = zones[row % zone_count];
    const double share = medium.share(zone, material);
    double* const stored = &moments(first_moment + row / zone_count, 0, zone);
    double* const packed = rows + row * medium.groups;
    for (Index g = begin; g < (OnHost ? medium.groups : begin + 1); ++g) {
      if constexpr (Back) {
        stored[g] += share * packed[g];
      } else {
        packed[g] = stored[g];
      }
    }
  }
};

/// One product per material and degree, over the zones that hold the material.
template <class Exec>
class GemmScattering {
 public:
  GemmScattering(const Exec& exec, const Problem& problem, const Medium& medium)
      : exec_(exec),
        problem_(problem),
        packed_(allocate_array<double>("kripke_sweep::packed_moments", 2 * longest_matrix(problem),
                                       exec)) {
    for (int m = 0; m < material_count; ++m) {
      std::vector<Index> zones;
      for (Index zone = 0; zone < problem.local_zones(); ++zone) {
        if (medium.shares[zone][m] > 0) zones.push_back(zone);
      }
      zones_[m] = upload("kripke_sweep::material_zones", zones, exec);
    }
  }

  static double bytes(const Problem& problem) {
    return 2.0 * sizeof(double) * static_cast<double>(longest_matrix(problem));
  }

  /// Adds to `source`.
  void run(const Nested<by_group>& flux, const Nested<by_group>& source, const MediumView& medium,
           const double* transfers) const {
    constexpr bool on_host = runs_on_host<Exec>;
    const Index groups = problem_.groups();
    double* const before = packed_.data();
    double* const after = before + longest_matrix(problem_);
    for (int m = 0; m < material_count; ++m) {
      const auto zones = static_cast<Index>(zones_[m].size());
      for (Index n = 0; n < problem_.degrees() && zones > 0; ++n) {
        const Index rows = (2 * n + 1) * zones;
        const Range<Exec> all(exec_, 0, on_host ? rows : rows * groups);
        Kokkos::parallel_for(
            "kripke_sweep::scattering::pack", all,
            MoveRows<false, on_host>{flux, medium, before, zones_[m].data(), zones, n * n, m});
        exec_.fence();  // the library may use a stream of its own
        multiply<Exec>(rows, groups, groups, before, false,
                       transfers + (m * problem_.degrees() + n) * groups * groups, after);
        Kokkos::fence();
        Kokkos::parallel_for(
            "kripke_sweep::scattering::unpack", all,
            MoveRows<true, on_host>{source, medium, after, zones_[m].data(), zones, n * n, m});
      }
    }
  }

  Work work() const {
    const auto zones = static_cast<Index>(zones_[0].size() + zones_[1].size() + zones_[2].size());
    const double values = volume({zones, problem_.moments(), problem_.groups()});
    // The flux is read, and the source is cleared and updated; the packed rows may stay in cache.
    return {2 * values * static_cast<double>(problem_.groups()), 4 * sizeof(double) * values};
  }

 private:
  static Index longest_matrix(const Problem& problem) {
    return (2 * problem.degrees() - 1) * problem.local_zones() * problem.groups();
  }

  Exec exec_;
  const Problem& problem_;
  Array<double, Exec> packed_;
  std::array<Array<Index, Exec>, material_count> zones_;
};

}  // namespace quartet::kripke_sweep
