// The variant to read first: Kripke's separate kernels, over a stored angular flux. One iteration
// is scattering, the fixed source, L+, the sweep and L; run_kernels() calls them in that order.
//
// Every array is a 3D View, indexed (moment or direction, group, zone). Its LayoutStride is
// chosen at run time by --layout, so each kernel has one body for all six layouts. A kernel is told
// only which dimension has stride 1, as `Inner`, and vectorises along that one.
//
// Scattering, L+ and L compute each element of their output as a sum. They do so for a *strip* of
// up to 32 adjacent elements at once, so that the sums stay in vector registers. Read
//
//   strips.for_each(task, [&](auto at) { at.for_each([&](int i) { ... }); });
//
// as "for each element (at.item(i), at.group(i), at.zone(i)) of this task's part of the output".
#include "apps/kripke_sweep/app.hpp"
#include "apps/kripke_sweep/variants/strips.hpp"
#include "apps/kripke_sweep/variants/tables.hpp"
#include "apps/kripke_sweep/variants/teams.hpp"
#include "common/harness/dispatch.hpp"

namespace quartet::kripke_sweep {
namespace {

/// Scattering: source(a, g, zone) is the sum, over the materials m and the groups `from`, of
/// share(zone, m) x transfer(m, degree of a, from, g) x flux(a, from, zone).
template <Dimension Inner, class Exec>
void scatter(const Tables<Exec>& tables, const Field<Exec>& flux, const Field<Exec>& source) {
  const Strips<Exec, Inner, by_group> strips(source);
  const Index groups = flux.extent(1);
  Kokkos::parallel_for(
      scattering_kernel, strips.tasks(), KOKKOS_LAMBDA(Index task) {
        const auto in = with_unit_stride<Inner>(flux);
        const auto out = with_unit_stride<Inner>(source);
        strips.for_each(task, [&](auto at) {
          double mixed[at.width] = {};
          for (int m = 0; m < material_count; ++m) {
            if (!tables.holds(m, at.zone(0), at.zone(at.width - 1))) continue;
            double sums[at.width] = {};
            for (Index from = 0; from < groups; ++from) {
              at.for_each([&](int i) {
                const Index a = at.item(i);
                sums[i] += tables.transfers(m, tables.degrees(a), from, at.group(i)) *
                           in(a, from, at.zone(i));
              });
            }
            at.for_each([&](int i) { mixed[i] += tables.shares(at.zone(i), m) * sums[i]; });
          }
          at.for_each([&](int i) { out(at.item(i), at.group(i), at.zone(i)) = mixed[i]; });
        });
      });
}

/// The fixed source is isotropic, so it adds to moment 0 alone.
template <class Exec>
void add_source(const Tables<Exec>& tables, const Field<Exec>& source) {
  Kokkos::parallel_for(
      source_kernel, Range<Exec>(0, source.extent(2)), KOKKOS_LAMBDA(Index zone) {
        const double share = tables.mixture(zone).source;
        for (int g = 0; share > 0 && g < source.extent_int(1); ++g) source(0, g, zone) += share;
      });
}

/// L+ or L: to(item, g, zone) is the sum over k of matrix(k, item) x from(k, g, zone).
template <Dimension Inner, class Exec>
void transform(const char* kernel, const ViewOn<double**, Exec>& matrix, const Field<Exec>& from,
               const Field<Exec>& to) {
  const Strips<Exec, Inner, by_item> strips(to);
  const Index terms = from.extent(0);
  Kokkos::parallel_for(
      kernel, strips.tasks(), KOKKOS_LAMBDA(Index task) {
        const auto in = with_unit_stride<Inner>(from);
        const auto out = with_unit_stride<Inner>(to);
        strips.for_each(task, [&](auto at) {
          double sums[at.width] = {};
          for (Index k = 0; k < terms; ++k) {
            at.for_each(
                [&](int i) { sums[i] += matrix(k, at.item(i)) * in(k, at.group(i), at.zone(i)); });
          }
          at.for_each([&](int i) { out(at.item(i), at.group(i), at.zone(i)) = sums[i]; });
        });
      });
}

/// Solves each zone after its three upwind neighbours. Directions and groups are independent: the
/// vector lanes take those along `Inner`, and each of the others is a task for one team. A
/// *unit* is a block of zones with some directions and groups, whose inflow has arrived. Its
/// for_each_zone is the loop over z, y and x, away from the upwind corner.
template <Dimension Inner, class Exec>
void sweep(const TeamPolicy<Exec>& teams, const UnitTeams<Exec>& ready, const Tables<Exec>& tables,
           const Field<Exec>& angular_source, const Field<Exec>& angular_flux) {
  Kokkos::parallel_for(
      sweep_kernel, teams, KOKKOS_LAMBDA(const TeamMember<Exec>& team) {
        const UnitView<Exec> unit = ready.units(team.league_rank() / ready.most_tasks);
        const Index task = team.league_rank() % ready.most_tasks;
        if (task >= unit.tasks) return;
        const Index d0 = unit.first_direction + (Inner == by_item ? 0 : task % unit.directions);
        const Index g0 = unit.first_group + (Inner == by_item ? task : task / unit.directions);
        const auto in = with_unit_stride<Inner>(angular_source);
        const auto out = with_unit_stride<Inner>(angular_flux);
        const Streaming<double> streaming0 = tables.streaming(d0);
        unit.for_each_zone(team, [&](Index zone, Index x, Index y, Index z) {
          const Mixture mix = tables.mixture(zone);
          for_lanes<Exec>(team, Inner == by_zone ? 1 : unit.lanes, [&](Index i) {
            const Index d = d0 + (Inner == by_item ? i : 0);
            const Index g = g0 + (Inner == by_group ? i : 0);
            const auto& streaming = Inner == by_item ? tables.streaming(d) : streaming0;
            // The x face is stored last, so that the next zone can take it from a register.
            double x_face = unit.x_face(task, z, y, i);
            out(d, g, zone) = solve_zone(in(d, g, zone), streaming, tables.total(mix, g), x_face,
                                         unit.y_face(task, z, x, i), unit.z_face(task, y, x, i));
            unit.x_face(task, z, y, i) = x_face;
          });
        });
      });
}

template <class Exec>
class Classic final : public SourceIteration {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& tuning) {
    const Partition partition = Partition::of(problem, tuning);
    const Nesting nesting = tuning.nesting.value_or(Nesting::dgz);
    Plan plan = start_plan(problem, partition);
    plan.tuning.emplace_back("layout", name_of(nesting, nesting_names));
    plan.bytes += Tables<Exec>::bytes(problem) + UnitTeams<Exec>::checked_bytes(problem, partition);
    for (const Index items : {problem.moments(), problem.direction_count()})
      plan.bytes += 2 * field_bytes(nesting, {items, problem.groups(), problem.local_zones()});
    return plan;
  }

  Classic(const Problem& problem, const Config& config, const Tuning& tuning)
      : SourceIteration(problem, config, Partition::of(problem, tuning)),
        nesting_(tuning.nesting.value_or(Nesting::dgz)),
        scheduler_(problem, config, partition_, config.threads) {}

  double population() const override {
    const auto flux = flux_;  // a kernel must not capture `this`, which is on the host
    const auto add_zone = KOKKOS_LAMBDA(Index zone, double& sum) {
      double in_zone = 0;
      for (int g = 0; g < flux.extent_int(1); ++g) in_zone += flux(0, g, zone);
      sum += in_zone;
    };
    double total = 0;
    Kokkos::parallel_reduce(population_kernel, Range<Exec>(0, flux.extent(2)), add_zone, total);
    return total;
  }

  HostMoments download() override { return host_moments(flux_, by_group, mirror_); }

 private:
  void clear() override {
    set_to_zero(flux_);
    scheduler_.reset();
  }

  void iterate(Meter& meter) override {
    if (inner_ == by_item) run_kernels<by_item>(meter);
    if (inner_ == by_group) run_kernels<by_group>(meter);
    if (inner_ == by_zone) run_kernels<by_zone>(meter);
  }

  template <Dimension Inner>
  void run_kernels(Meter& meter) {
    meter.time(scattering_kernel, work_.scattering(scattered_zones_),
               [&] { scatter<Inner>(tables_, flux_, source_); });
    meter.time(source_kernel, work_.source(), [&] { add_source(tables_, source_); });
    meter.time(to_directions_kernel, work_.to_directions(), [&] {
      transform<Inner, Exec>(to_directions_kernel, tables_.to_directions, source_, angular_source_);
    });
    scheduler_.sweep(meter, [&](const ReadyUnits& ready) {
      meter.time(sweep_kernel, work_.sweep(ready), [&] {
        const TeamPolicy<Exec> teams = units_.prepare(ready, scheduler_, Inner);
        sweep<Inner>(teams, units_, tables_, angular_source_, angular_flux_);
      });
    });
    meter.time(to_moments_kernel, work_.to_moments(), [&] {
      transform<Inner, Exec>(to_moments_kernel, tables_.to_moments, angular_flux_, flux_);
    });
  }

  Field<Exec> field(const std::string& label, Index items) const {
    return allocate_view<Field<Exec>>(
        label, Exec(), layout_of(nesting_, {items, problem_.groups(), problem_.local_zones()}));
  }

  Nesting nesting_;
  Dimension inner_ = dimension_at(nesting_, 2);
  /// A strip along the zones computes every material that any of its zones has.
  Index scattered_zones_ = medium_.material_zones(inner_ == by_zone ? widest_strip<Exec> : 1);
  Tables<Exec> tables_{problem_, medium_};
  Field<Exec> flux_ = field("kripke_sweep::flux_moments", problem_.moments());
  Field<Exec> source_ = field("kripke_sweep::source_moments", problem_.moments());
  Field<Exec> angular_source_ = field("kripke_sweep::angular_source", problem_.direction_count());
  Field<Exec> angular_flux_ = field("kripke_sweep::angular_flux", problem_.direction_count());
  Scheduler<Exec> scheduler_;
  UnitTeams<Exec> units_{scheduler_};
  HostValues mirror_;
};

void vary_layout(const Problem& problem, const Config& config, TuningGrid<Tuning>& grid) {
  if (problem.options.tuning.nesting) return vary_group_sets(problem, config, grid);
  grid.vary(&Tuning::nesting,
            {Nesting::dgz, Nesting::dzg, Nesting::gdz, Nesting::gzd, Nesting::zdg, Nesting::zgd},
            [](auto nesting) { return "--layout " + name_of(*nesting, nesting_names); });
}

}  // namespace

Variant classic_variant() {
  return Variant::of<Classic>("classic", "Kripke's separate kernels over a stored angular flux")
      .autotuned_by(vary_layout);
}

}  // namespace quartet::kripke_sweep
