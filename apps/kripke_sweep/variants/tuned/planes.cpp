// `tuned` on a GPU. The zones of a diagonal plane are independent, so each plane is one launch,
// with a thread per zone and group. The thread keeps a tile of directions in registers from L+,
// through the zone's solution, to L. Scattering is by gemm.
#include "apps/kripke_sweep/variants/gemm.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"
#include "common/kokkos_ext/launch/launch.hpp"

namespace quartet::kripke_sweep {
namespace {

constexpr int direction_tile = 16;

struct FusedPlane {
  Nested<by_group> source;
  Nested<by_group> flux;
  MediumView medium;
  const Streaming<double>* streaming;
  const double* weights;    ///< over 4 pi
  const double* harmonics;  ///< by moment and direction, with a tile of zeros after each row
  Index harmonics_stride;
  UnitView<by_group> unit;
  Index plane;
  Index first_y;
  Index first_z;

  template <class Tile>
  QUARTET_INLINE void operator()(const Tile& tile) const {
    tile.for_each([&](const launch::Cell& cell) {
      const Index y = first_y + cell.global.y;
      const Index z = first_z + cell.global.z;
      const Index x = plane - y - z;
      if (x < 0 || x >= unit.extent.x) return;
      for (Index d = 0; d < unit.directions; d += direction_tile) solve(d, cell.global.x, x, y, z);
    });
  }

  QUARTET_INLINE void solve(Index first_d, Index g, Index x, Index y, Index z) const {
    const Index group = unit.first_group + g;
    const Index zone = unit.zone(x, y, z);
    const Index first = unit.first_direction + first_d;
    const Index moments = source.nest.extent[by_item];
    double values[direction_tile] = {};
    for (Index a = 0; a < moments; ++a) {
      const double moment = source(a, group, zone);
      QUARTET_UNROLL
      for (int i = 0; i < direction_tile; ++i)
        values[i] += harmonics[a * harmonics_stride + first + i] * moment;
    }
    const double total = medium.total(group, zone);
    QUARTET_UNROLL
    for (int i = 0; i < direction_tile; ++i) {
      values[i] = first_d + i < unit.directions
                      ? weights[first + i] * unit.solve(values[i], streaming[first + i], total,
                                                        first_d + i, g, x, y, z)
                      : 0;
    }
    for (Index a = 0; a < moments; ++a) {
      double moment = 0;
      QUARTET_UNROLL
      for (int i = 0; i < direction_tile; ++i)
        moment += harmonics[a * harmonics_stride + first + i] * values[i];
      flux(a, group, zone) += moment;
    }
  }
};

template <class Exec>
class PlaneSolver final : public NestedSolver<Exec, by_group> {
 public:
  PlaneSolver(const Exec& exec, const Problem& problem, const Config& config,
              const NestedChoice& choice)
      : NestedSolver<Exec, by_group>(exec, problem, config, choice),
        scattering_(exec, problem, this->medium_),
        harmonics_stride_(problem.direction_count() + direction_tile) {
    std::vector<double> weights;
    std::vector<double> table(problem.moments() * harmonics_stride_);
    for (Index d = 0; d < problem.direction_count(); ++d) {
      weights.push_back(problem.directions[d].weight / (4 * M_PI));
      const std::vector<double> values = harmonics(problem.directions[d], problem.options.legendre);
      for (Index a = 0; a < problem.moments(); ++a) table[a * harmonics_stride_ + d] = values[a];
    }
    weights_ = upload("kripke_sweep::weights", weights, exec);
    harmonics_ = upload("kripke_sweep::harmonics", table, exec);
  }

 private:
  void before_sweep(Meter& meter) override {
    meter.time(scattering_kernel, scattering_.work(), [&] {
      this->clear(this->source_);
      scattering_.run(this->flux(), this->source(), this->medium(), this->transfers_.data());
      this->clear(this->flux_);
    });
    this->add_source(meter);
  }

  void sweep(Batch& batch, Meter& meter) override {
    const auto moments = static_cast<double>(this->problem_.moments());
    for (const Unit* unit : batch) {
      const double threads = volume(unit->zones.extent) * static_cast<double>(unit->groups.count);
      const auto directions = static_cast<double>(unit->directions.count);
      const double tiles = std::ceil(directions / direction_tile);
      const Work work{
          threads * (4 * moments * tiles * direction_tile + (flops_per_zone + 1) * directions),
          threads * 3 * moments * sizeof(double)};
      meter.time(fused_kernel, work, [&] { sweep(*unit); });
    }
  }

  void sweep(const Unit& unit) const {
    this->clear_vacuum_faces(unit);
    FusedPlane kernel{this->source(),
                      this->flux(),
                      this->medium(),
                      this->streaming_.data(),
                      weights_.data(),
                      harmonics_.data(),
                      harmonics_stride_,
                      this->view_of(unit),
                      0,
                      0,
                      0};
    const launch::Long3 extent = kernel.unit.extent;
    const int along_groups = static_cast<int>(std::min<Index>(unit.groups.count, 32));
    const launch::Int3 team{along_groups, 128 / along_groups};
    for (Index& plane = kernel.plane; plane < kernel.unit.plane_count(); ++plane) {
      kernel.first_y = std::max<Index>(plane - (extent.x - 1) - (extent.z - 1), 0);
      kernel.first_z = std::max<Index>(plane - (extent.x - 1) - (extent.y - 1), 0);
      const launch::Long3 range{unit.groups.count, std::min(plane + 1, extent.y) - kernel.first_y,
                                std::min(plane + 1, extent.z) - kernel.first_z};
      launch::for_tiles<launch::Mapping::direct>("kripke_sweep::tuned::plane", this->exec_,
                                                 {range, team, {team}}, kernel);
    }
  }

  double after_sweep(Meter& meter) override { return this->count_population(meter); }

  GemmScattering<Exec> scattering_;
  Index harmonics_stride_;
  Array<double, Exec> weights_;
  Array<double, Exec> harmonics_;
};

}  // namespace

Plan plan_planes(const Problem& problem, const Config& config, const Tuning& tuning) {
  using Exec = Kokkos::DefaultExecutionSpace;
  require_blas_extents(problem);
  NestedChoice choice{Partition::of(problem, tuning, problem.groups(), problem.per_octant()),
                      Nesting::dzg, false, 1};
  // Whole octants fill the registers, and all groups fill the GPU.
  choice.partition.direction_sets = 1;
  if (!tuning.group_sets) choice.partition.group_sets = 1;
  Plan plan = start_plan(problem, choice.partition);
  plan.bytes += nested_bytes(problem, choice) + GemmScattering<Exec>::bytes(problem);
  plan.allocate = [&problem, config, choice] {
    return std::make_unique<PlaneSolver<Exec>>(Exec(), problem, config, choice);
  };
  return plan;
}

}  // namespace quartet::kripke_sweep
