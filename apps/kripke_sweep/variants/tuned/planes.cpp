// `tuned` on a GPU. The zones of a diagonal plane are independent, so each plane is one launch,
// with a thread per zone and group. The thread keeps a tile of directions in registers from L+,
// through the zone's solution, to L. The moments and their scattering are those of `blas`.
#include "apps/kripke_sweep/variants/blas.hpp"
#include "apps/kripke_sweep/variants/teams.hpp"
#include "apps/kripke_sweep/variants/tuned/tuned.hpp"
#include "common/harness/dispatch.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::kripke_sweep {
namespace {

constexpr int direction_tile = 16;
constexpr int team_threads = 128;
constexpr int most_threads_along_groups = 32;  // a warp, whose loads are then contiguous

template <class Exec>
struct FusedPlane {
  GroupRows<Exec> source;
  GroupRows<Exec> flux;
  Tables<Exec> tables;  ///< each row of L+ ends in a tile of zeros
  UnitView<Exec> unit;
  Index plane = 0;  ///< x + y + z
  Index first_y = 0;
  Index first_z = 0;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    tile.for_each([&](const launch::Cell& cell) {
      const Index y = first_y + cell.global.y;
      const Index z = first_z + cell.global.z;
      const Index x = plane - y - z;
      if (x < 0 || x >= unit.nx) return;
      for (Index d = 0; d < unit.directions; d += direction_tile) solve(d, cell.global.x, x, y, z);
    });
  }

  /// `first_d` and `g` count within the unit.
  QUARTET_INLINE void solve(Index first_d, Index g, Index x, Index y, Index z) const {
    const Index group = unit.first_group + g;
    const Index zone = unit.walk.zone(x, y, z);
    const Index first = unit.first_direction + first_d;
    const Index moments = source.extent(0);
    const auto& harmonics = tables.to_directions;
    double values[direction_tile] = {};
    for (Index a = 0; a < moments; ++a) {
      const double moment = source(a, zone, group);
      QUARTET_UNROLL
      for (int i = 0; i < direction_tile; ++i) values[i] += harmonics(a, first + i) * moment;
    }
    const double total = tables.total(tables.mixture(zone), group);
    QUARTET_UNROLL
    for (int i = 0; i < direction_tile; ++i) {
      const Index d = first_d + i;
      // Harmonic 0 is 1, so the first column of L holds the directions' weights.
      values[i] = d >= unit.directions
                      ? 0
                      : tables.to_moments(first + i, 0) *
                            solve_zone(values[i], tables.streaming(first + i), total,
                                       unit.x_face(d, z, y, g), unit.y_face(d, z, x, g),
                                       unit.z_face(d, y, x, g));
    }
    for (Index a = 0; a < moments; ++a) {
      double moment = 0;
      QUARTET_UNROLL
      for (int i = 0; i < direction_tile; ++i) moment += harmonics(a, first + i) * values[i];
      flux(a, zone, group) += moment;
    }
  }
};

/// Whole octants fill the registers, and by default all the groups together fill the GPU.
Partition partition_of(const Problem& problem, const Tuning& tuning) {
  return Partition::of(problem, {tuning.group_sets.value_or(1), {}, {}});
}

template <class Exec>
class Planes final : public SourceIteration {
 public:
  static Plan plan(const Problem& problem, const Config& /*config*/, const Tuning& tuning) {
    Plan plan = start_plan(problem, partition_of(problem, tuning));
    plan.bytes +=
        BlasMoments<Exec>::checked_bytes(problem) + Tables<Exec>::bytes(problem, direction_tile);
    return plan;
  }

  Planes(const Problem& problem, const Config& config, const Tuning& tuning)
      : SourceIteration(problem, config, partition_of(problem, tuning)),
        scheduler_(problem, config, partition_, 1) {}

  double population() const override { return moments_.population(); }
  HostMoments download() override { return moments_.download(); }

 private:
  void clear() override {
    set_to_zero(moments_.flux);
    scheduler_.reset();
  }

  void iterate(Meter& meter) override {
    meter.time(scattering_kernel, scattering_work_, [&] {
      moments_.scatter(tables_);
      set_to_zero(moments_.flux);
    });
    meter.time(source_kernel, work_.source(), [&] { moments_.add_source(tables_); });
    scheduler_.sweep(meter, [&](const ReadyUnits& ready) {
      for (const Unit* unit : ready)
        meter.time(fused_kernel, work_of(*unit), [&] { sweep(*unit); });
    });
  }

  Work work_of(const Unit& unit) const {
    const auto moments = static_cast<double>(problem_.moments());
    const double threads = volume(unit.zones.extent) * static_cast<double>(unit.groups.size());
    const auto directions = static_cast<double>(unit.directions.size());
    const double padded = std::ceil(directions / direction_tile) * direction_tile;
    return {threads * (4 * moments * padded + (flops_per_zone + 1) * directions),
            threads * 3 * moments * sizeof(double)};
  }

  void sweep(const Unit& unit) const {
    scheduler_.clear_inflow(unit);
    FusedPlane<Exec> kernel{moments_.source, moments_.flux, tables_, {unit, scheduler_, by_group}};
    const auto [nx, ny, nz] = unit.zones.extent;
    const auto along_groups =
        static_cast<int>(std::min<Index>(unit.groups.size(), most_threads_along_groups));
    const launch::Int3 team{along_groups, team_threads / along_groups};
    for (Index& plane = kernel.plane; plane < nx + ny + nz - 2; ++plane) {
      kernel.first_y = std::max<Index>(plane - (nx - 1) - (nz - 1), 0);
      kernel.first_z = std::max<Index>(plane - (nx - 1) - (ny - 1), 0);
      const launch::Long3 range{unit.groups.size(), std::min(plane + 1, ny) - kernel.first_y,
                                std::min(plane + 1, nz) - kernel.first_z};
      launch::for_tiles<launch::Mapping::direct>(fused_kernel, Exec(), {range, team, {team}},
                                                 kernel);
    }
  }

  Work scattering_work_ = work_.scattering_by_gemm(medium_.material_zones());
  Tables<Exec> tables_{problem_, medium_, direction_tile};
  BlasMoments<Exec> moments_{problem_, medium_};
  Scheduler<Exec> scheduler_;
};

}  // namespace

Plan plan_planes(const Problem& problem, const Config& config, const Tuning& tuning) {
  return detail::plan_of<Planes<Kokkos::DefaultExecutionSpace>>(problem, config, tuning);
}

Variant planes_variant() {
  return Variant::of<Planes, Where::device>("tuned", tuned_summary).autotuned_by(vary_group_sets);
}

}  // namespace quartet::kripke_sweep
