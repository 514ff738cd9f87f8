// Kripke's separate kernels, with scattering, L+ and L as calls of Kokkos Kernels' gemm.
//
// Every array is a 3D View, indexed (moment or direction, zone, group) with LayoutRight. In
// that one layout, a subview or a reshaped View is a matrix that BLAS accepts without a copy.
#include "apps/kripke_sweep/variants/blas.hpp"

#include <KokkosBlas3_gemm.hpp>

#include "apps/kripke_sweep/app.hpp"
#include "apps/kripke_sweep/variants/teams.hpp"
#include "common/harness/dispatch.hpp"

namespace quartet::kripke_sweep {

/// One matrix product for each material and degree n. Its rows are the 2n + 1 moments of that
/// degree in the zones that hold the material, so they have to be packed first.
template <class Exec>
void BlasMoments<Exec>::scatter(const Tables<Exec>& tables) const {
  using Kokkos::ALL;
  const auto from = flux;
  const auto to = source;
  const Index groups = flux.extent(2);
  set_to_zero(source);
  for (int m = 0; m < material_count; ++m) {
    const auto zones = material_zones[m];
    const Index count = zones.size();
    for (Index n = 0; n < tables.transfers.extent_int(1) && count > 0; ++n) {
      const Interval rows{0, (2 * n + 1) * count};
      const ViewOn<double**, Exec> before = Kokkos::subview(packed, 0, rows.pair(), ALL);
      const ViewOn<double**, Exec> after = Kokkos::subview(packed, 1, rows.pair(), ALL);
      Kokkos::parallel_for(
          "scattering: pack", teams_of<Exec>(count), KOKKOS_LAMBDA(const TeamMember<Exec>& team) {
            const Index i = team.league_rank();
            Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 2 * n + 1), [&](Index k) {
              for_lanes<Exec>(team, groups, [&](Index g) {
                before(k * count + i, g) = from(n * n + k, zones(i), g);
              });
            });
          });
      Kokkos::fence();  // the library may use a stream of its own
      KokkosBlas::gemm("N", "N", 1.0, before, Kokkos::subview(tables.transfers, m, n, ALL, ALL),
                       0.0, after);
      Kokkos::fence();
      Kokkos::parallel_for(
          "scattering: unpack", teams_of<Exec>(count), KOKKOS_LAMBDA(const TeamMember<Exec>& team) {
            const Index i = team.league_rank();
            const double share = tables.shares(zones(i), m);
            Kokkos::parallel_for(Kokkos::TeamThreadRange(team, 2 * n + 1), [&](Index k) {
              for_lanes<Exec>(team, groups, [&](Index g) {
                to(n * n + k, zones(i), g) += share * after(k * count + i, g);
              });
            });
          });
    }
  }
}

/// The fixed source is isotropic, so it adds to moment 0 alone.
template <class Exec>
void BlasMoments<Exec>::add_source(const Tables<Exec>& tables) const {
  const auto isotropic = Kokkos::subview(source, 0, Kokkos::ALL, Kokkos::ALL);
  const auto zones = material_zones[source_material];
  const Index groups = source.extent(2);
  Kokkos::parallel_for(
      source_kernel, Range<Exec>(0, zones.size() * groups), KOKKOS_LAMBDA(Index i) {
        const Index zone = zones(i / groups);
        isotropic(zone, i % groups) += tables.mixture(zone).source;
      });
}

template <class Exec>
double BlasMoments<Exec>::population() const {
  const auto scalar_flux = Kokkos::subview(flux, 0, Kokkos::ALL, Kokkos::ALL);
  const auto add_zone = KOKKOS_LAMBDA(Index zone, double& sum) {
    double in_zone = 0;
    for (int g = 0; g < scalar_flux.extent_int(1); ++g) in_zone += scalar_flux(zone, g);
    sum += in_zone;
  };
  double total = 0;
  Kokkos::parallel_reduce(population_kernel, Range<Exec>(0, flux.extent(1)), add_zone, total);
  return total;
}

template struct BlasMoments<Kokkos::DefaultExecutionSpace>;  // for tuned/planes.cpp

namespace {

/// L+ or L as one product, whose columns are all the zones and groups.
template <class Exec>
void transform(const ViewOn<double**, Exec>& matrix, const GroupRows<Exec>& from,
               const GroupRows<Exec>& to) {
  const auto as_matrix = [](const GroupRows<Exec>& view) {
    return ViewOn<double**, Exec>(view.data(), view.extent(0), view.extent(1) * view.extent(2));
  };
  KokkosBlas::gemm("T", "N", 1.0, matrix, as_matrix(from), 0.0, as_matrix(to));
}

/// Solves each zone after its three upwind neighbours. A team takes one direction of one unit, and
/// its vector lanes take the groups.
template <class Exec>
void sweep(const TeamPolicy<Exec>& teams, const UnitTeams<Exec>& ready, const Tables<Exec>& tables,
           const GroupRows<Exec>& angular_source, const GroupRows<Exec>& angular_flux) {
  Kokkos::parallel_for(
      sweep_kernel, teams, KOKKOS_LAMBDA(const TeamMember<Exec>& team) {
        const UnitView<Exec> unit = ready.units(team.league_rank() / ready.most_tasks);
        const Index task = team.league_rank() % ready.most_tasks;
        if (task >= unit.tasks) return;
        const Index d = unit.first_direction + task;
        const auto in = Kokkos::subview(angular_source, d, Kokkos::ALL, Kokkos::ALL);
        const auto out = Kokkos::subview(angular_flux, d, Kokkos::ALL, Kokkos::ALL);
        const Streaming<double> streaming = tables.streaming(d);
        unit.for_each_zone(team, [&](Index zone, Index x, Index y, Index z) {
          const Mixture mix = tables.mixture(zone);
          for_lanes<Exec>(team, unit.lanes, [&](Index i) {
            const Index g = unit.first_group + i;
            out(zone, g) =
                solve_zone(in(zone, g), streaming, tables.total(mix, g), unit.x_face(task, z, y, i),
                           unit.y_face(task, z, x, i), unit.z_face(task, y, x, i));
          });
        });
      });
}

template <class Exec>
class Blas final : public SourceIteration {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& tuning) {
    const Partition partition = Partition::of(problem, tuning);
    Plan plan = start_plan(problem, partition);
    plan.tuning.emplace_back("layout", name_of(Nesting::dzg, nesting_names));
    plan.bytes += BlasMoments<Exec>::checked_bytes(problem) + Tables<Exec>::bytes(problem);
    plan.bytes += UnitTeams<Exec>::checked_bytes(problem, partition) +
                  2 * sizeof(double) *
                      volume({problem.direction_count(), problem.local_zones(), problem.groups()});
    return plan;
  }

  Blas(const Problem& problem, const Config& config, const Tuning& tuning)
      : SourceIteration(problem, config, Partition::of(problem, tuning)),
        scheduler_(problem, config, partition_, config.threads) {}

  double population() const override { return moments_.population(); }
  HostMoments download() override { return moments_.download(); }

 private:
  void clear() override {
    set_to_zero(moments_.flux);
    scheduler_.reset();
  }

  void iterate(Meter& meter) override {
    meter.time(scattering_kernel, scattering_work_, [&] { moments_.scatter(tables_); });
    meter.time(source_kernel, work_.source(), [&] { moments_.add_source(tables_); });
    meter.time(to_directions_kernel, work_.to_directions(),
               [&] { transform<Exec>(tables_.to_directions, moments_.source, angular_source_); });
    scheduler_.sweep(meter, [&](const ReadyUnits& ready) {
      meter.time(sweep_kernel, work_.sweep(ready), [&] {
        const TeamPolicy<Exec> teams = units_.prepare(ready, scheduler_, by_group);
        sweep(teams, units_, tables_, angular_source_, angular_flux_);
      });
    });
    meter.time(to_moments_kernel, work_.to_moments(),
               [&] { transform<Exec>(tables_.to_moments, angular_flux_, moments_.flux); });
  }

  Work scattering_work_ = work_.scattering_by_gemm(medium_.material_zones());
  Tables<Exec> tables_{problem_, medium_};
  BlasMoments<Exec> moments_{problem_, medium_};
  GroupRows<Exec> angular_source_ =
      allocate_rows<Exec>("kripke_sweep::angular_source", problem_.direction_count(), problem_);
  GroupRows<Exec> angular_flux_ =
      allocate_rows<Exec>("kripke_sweep::angular_flux", problem_.direction_count(), problem_);
  Scheduler<Exec> scheduler_;
  UnitTeams<Exec> units_{scheduler_};
};

}  // namespace

Variant blas_variant() {
  return Variant::of<Blas>("blas", "L, L+ and scattering through Kokkos Kernels' gemm")
      .autotuned_by(vary_group_sets);
}

}  // namespace quartet::kripke_sweep
