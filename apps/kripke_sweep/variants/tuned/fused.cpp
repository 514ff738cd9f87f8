// `tuned` on a CPU. A task takes one chunk of groups through one block, in every octant that is
// ready, so that the chunk's moments stay in cache and no two tasks add to the same ones.
#include <algorithm>
#include <numeric>

#include "apps/kripke_sweep/variants/scheduler.hpp"
#include "apps/kripke_sweep/variants/tuned/lane_scattering.hpp"
#include "apps/kripke_sweep/variants/tuned/row_sweep.hpp"
#include "apps/kripke_sweep/variants/tuned/tuned.hpp"
#include "apps/kripke_sweep/variants/views.hpp"
#include "common/harness/dispatch.hpp"

namespace quartet::kripke_sweep {
namespace {

/// Where the chunks alone do not share out evenly among the threads, blocks do, since the octants
/// start at different corners. Every rank must cut alike. Collective.
Index3 blocks_for_threads(const Problem& problem, Index chunks, int own_threads) {
  constexpr Index enough_tasks_per_thread = 4;
  const auto threads = static_cast<Index>(problem.world.reduce(Reduction::max, own_threads));
  Index3 blocks{1, 1, 1};
  for (Index tasks = chunks, cuts = 0;
       tasks % threads != 0 && tasks < enough_tasks_per_thread * threads; tasks *= 2, ++cuts) {
    blocks[cuts < 3 ? 2 - cuts : 2 - cuts % 2] *= 2;  // rows along x are cut once at most
  }
  return blocks;
}

template <class Exec>
class Fused final : public SourceIteration {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    // --simd asks for the fused kernel at every width, since classic leaves vectors to the
    // compiler.
    const bool fused = problem.simd_width_given || fusion_pays(problem, config);
    Tuning in_default_layout = tuning;  // the cost model knows no other
    in_default_layout.nesting.reset();
    Plan plan = fused ? plan_fused(problem, config, tuning)
                      : classic_variant().plan(problem, config, in_default_layout);
    plan.tuning.emplace_back("fused", fused);
    return plan;
  }

  Fused(const Problem& problem, const Config& config, const Partition& partition,
        const Lanes& lanes)
      : SourceIteration(problem, config, partition),
        lanes_(lanes),
        scheduler_(problem, config, partition,
                   2 * ceil_div(Exec().concurrency(), lanes.chunks / partition.group_sets)) {
    scattering_.fill_table();
    const DirectionTables tables(problem, lanes);
    tiles_ = tables.tiles;
    coefficients_ = upload("kripke_sweep::directions", tables.coefficients, Exec());
    for (const DirectionTile& tile : tiles_[0])
      kernels_.push_back(find_row_sweep(lanes, tile.slots));
    for (Index g = 0; g < lanes.groups; ++g) {
      for (Index lane = g % lanes.chunk_groups; lane < lanes.width; lane += lanes.chunk_groups) {
        for (int m = 0; m < material_count; ++m)
          totals_(g / lanes.chunk_groups, m, lane) = medium_.cross_sections.total(m, g);
      }
    }
    tasks_.reserve(scheduler_.unit_count() / octant_count / partition.group_sets * lanes.chunks);
    const double values = volume({medium_.material_zones(), lanes.zone_stride, lanes.chunks});
    // Both arrays of moments are read and written.
    scattering_work_ = {2 * values * static_cast<double>(lanes.groups),
                        sizeof(double) * static_cast<double>(4 * flux_.size() + transfers_.size())};
  }

  double population() const override {
    const auto add_zone = [&](Index zone, double& sum) {
      double in_zone = 0;
      for (Index chunk = 0; chunk < lanes_.chunks; ++chunk) {
        const double* const first = &flux_(chunk, zone * lanes_.zone_stride);
        in_zone += std::accumulate(first, first + lanes_.chunk_groups, 0.0);
      }
      sum += in_zone;
    };
    double total = 0;
    Kokkos::parallel_reduce(population_kernel, Range<Exec>(0, problem_.local_zones()), add_zone,
                            total);
    return total;
  }

  HostMoments download() override {
    HostMoments flux{flux_.data(), lanes_.chunk_groups, lanes_.zone_stride, {}};
    for (Index g = 0; g < problem_.groups(); ++g)
      flux.group_offsets.push_back(lanes_.position_of(g));
    return flux;
  }

 private:
  using Matrix = ViewOn<double**, Exec>;

  struct Task {
    Interval units;  ///< among the ready ones; they have the same groups and the same block
    Index chunk;
  };

  /// What one chunk needs for its sweep through one unit.
  struct ChunkSweep {
    const Unit* unit = nullptr;
    std::array<double*, 3> faces{};
  };

  static Plan plan_fused(const Problem& problem, const Config& config, const Tuning& tuning) {
    const Lanes lanes(problem, config.simd_bits);
    Partition partition = Partition::of(problem, tuning, lanes.chunks, lanes.slots);
    partition.values_per_item = lanes.width;
    partition.direction_sets = 1;  // whole octants fill the registers
    if (!problem.options.zone_sets && !problem.is_lagged())
      partition.blocks = blocks_for_threads(problem, lanes.chunks, config.threads);

    Plan plan = start_plan(problem, partition);
    const double directions = volume({2 * octant_count * lanes.slots,
                                      problem.moments() + coefficients_per_slot +
                                          (lanes.has_few_groups() ? lanes.zone_stride : 0),
                                      lanes.has_few_groups() ? lanes.width : 1});
    plan.bytes +=
        sizeof(double) *
        (volume({2, lanes.chunks, lanes.chunk_stride}) + directions +
         static_cast<double>(LaneScattering::table_size(problem, lanes) +
                             (config.threads + 1) * LaneScattering::workspace_size(lanes)));
    plan.allocate = [&problem, config, partition, lanes] {
      return std::make_unique<Fused>(problem, config, partition, lanes);
    };
    return plan;
  }

  void clear() override {
    set_to_zero(flux_);
    scheduler_.reset();
  }

  void iterate(Meter& meter) override {
    meter.time(scattering_kernel, scattering_work_, [&] { scatter(); });
    scheduler_.sweep(meter, [&](ReadyUnits& ready) { sweep(ready, meter); });
  }

  /// Each thread has a workspace of its own, and takes its zones a few at a time.
  void scatter() const {
    const Index threads = workspaces_.extent(0);
    const Index zones = problem_.local_zones();
    const Index parts_per_thread = ceil_div(zones, threads * LaneScattering::zones_at_once(lanes_));
    Kokkos::parallel_for(scattering_kernel, Range<Exec>(0, threads), [&](Index thread) {
      for (Index part = thread * parts_per_thread; part < (thread + 1) * parts_per_thread; ++part)
        scattering_.run(even_share(zones, threads * parts_per_thread, part),
                        &workspaces_(thread, 0));
    });
  }

  void sweep(ReadyUnits& ready, Meter& meter) {
    const auto key = [](const Unit* unit) {
      return std::pair{unit->groups.begin, unit->block_number};
    };
    std::sort(ready.begin(), ready.end(), [&](const Unit* a, const Unit* b) {
      return std::pair{key(a), a} < std::pair{key(b), b};
    });
    tasks_.clear();
    Work work;
    const auto flops_per_octant = static_cast<double>(
        lanes_.slots * lanes_.width * (2 * problem_.moments() + flops_per_zone + 1) +
        2 * problem_.per_octant() * lanes_.zone_stride);
    const auto count = static_cast<Index>(ready.size());
    for (Interval same; same.end < count;) {
      same = {same.end, same.end + 1};
      const Unit& unit = *ready[same.begin];
      while (same.end < count && key(ready[same.end]) == key(&unit)) ++same.end;
      for (Index chunk = unit.groups.begin; chunk < unit.groups.end; ++chunk)
        tasks_.push_back({same, chunk});
      const double visits = volume(unit.zones.extent) * static_cast<double>(unit.groups.size());
      work.flops += visits * static_cast<double>(same.size()) * flops_per_octant;
      // The moments count once, since the octants may find them in cache.
      work.bytes += visits * 3 * static_cast<double>(lanes_.zone_stride) * sizeof(double);
    }
    using Tasks =
        Kokkos::RangePolicy<Exec, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<Index>>;
    meter.time(fused_kernel, work, [&] {
      Kokkos::parallel_for(fused_kernel, Tasks(0, tasks_.size()).set_chunk_size(1),
                           [&](Index number) { run_task(ready, tasks_[number]); });
    });
  }

  /// Two octants that differ only along x take each row in turn, while its moments are in cache.
  void run_task(const ReadyUnits& ready, const Task& task) const {
    for (Index i = task.units.begin; i < task.units.end; ++i) {
      const ChunkSweep first = start_sweep(*ready[i], task.chunk);
      const bool has_twin =
          i + 1 < task.units.end && ready[i + 1]->octant == (ready[i]->octant ^ 1);
      const ChunkSweep twin = has_twin ? start_sweep(*ready[++i], task.chunk) : ChunkSweep{};
      for (Index z = 0; z < first.unit->zones.extent[2]; ++z) {
        for (Index y = 0; y < first.unit->zones.extent[1]; ++y) {
          sweep_row(first, task.chunk, y, z);
          if (has_twin) sweep_row(twin, task.chunk, y, z);
        }
      }
    }
  }

  /// A face is stored by chunk, cell, slot and lane.
  ChunkSweep start_sweep(const Unit& unit, Index chunk) const {
    ChunkSweep started{&unit, {}};
    for (int axis = 0; axis < 3; ++axis) {
      const Face& face = unit.faces[axis];
      const Index size = face.values.size() / unit.groups.size();
      started.faces[axis] = scheduler_.values_of(face).data() + (chunk - unit.groups.begin) * size;
      if (face.upwind.kind == Neighbour::Kind::vacuum) std::fill_n(started.faces[axis], size, 0.0);
    }
    return started;
  }

  /// This is the boundary to the SIMD kernels, which take pointers.
  void sweep_row(const ChunkSweep& way, Index chunk, Index y, Index z) const {
    const Index3& extent = way.unit->zones.extent;
    const Index zone = way.unit->walk.zone(0, y, z);
    RowTask row{};
    row.zones = extent[0];
    row.step = way.unit->walk.step[0];
    row.moments = problem_.moments();
    row.zone_stride = lanes_.zone_stride;
    row.face_stride = lanes_.slots * lanes_.width;
    row.shares = &medium_.shares[zone];
    row.totals = &totals_(chunk, 0, 0);
    row.source = &source_(chunk, zone * lanes_.zone_stride);
    row.flux = &flux_(chunk, zone * lanes_.zone_stride);
    for (std::size_t t = 0; t < kernels_.size(); ++t) {
      const DirectionTile& tile = tiles_[way.unit->octant][t];
      const auto face = [&](int axis, Index cell) {
        return way.faces[axis] + cell * row.face_stride + tile.first_slot * lanes_.width;
      };
      row.directions = tile.directions;
      row.coefficients = &coefficients_(tile.table);
      row.x_face = face(0, z * extent[1] + y);
      row.y_face = face(1, z * extent[0]);
      row.z_face = face(2, y * extent[0]);
      kernels_[t](row);
    }
  }

  Lanes lanes_;
  /// The moments are indexed (chunk, position). Lanes says how the positions are arranged.
  Matrix flux_ = allocate_view<Matrix>("kripke_sweep::flux_moments", Exec(), lanes_.chunks,
                                       lanes_.chunk_stride);
  Matrix source_ = allocate_view<Matrix>("kripke_sweep::source_moments", Exec(), lanes_.chunks,
                                         lanes_.chunk_stride);
  Scheduler<Exec> scheduler_;
  Array<double, Exec> transfers_ = allocate_array<double, Exec>(
      "kripke_sweep::transfers", LaneScattering::table_size(problem_, lanes_));
  Matrix workspaces_ =
      allocate_view<Matrix>("kripke_sweep::packed_moments", Exec(), Exec().concurrency(),
                            LaneScattering::workspace_size(lanes_));
  /// The total cross sections, indexed (chunk, material, lane).
  ViewOn<double***, Exec> totals_ = allocate_view<ViewOn<double***, Exec>>(
      "kripke_sweep::totals", Exec(), lanes_.chunks, material_count, lanes_.width);
  Array<double, Exec> coefficients_;
  LaneScattering scattering_{
      problem_, lanes_, medium_, {transfers_.data(), flux_.data(), source_.data()}};
  Work scattering_work_;
  std::array<std::vector<DirectionTile>, octant_count> tiles_;
  std::vector<RowSweep> kernels_;  ///< one for each tile of an octant
  std::vector<Task> tasks_;
};

}  // namespace

Variant fused_variant() {
  return Variant::of<Fused, Where::host>("tuned", tuned_summary)
      .with_simd()
      .autotuned_by(vary_group_sets);
}

}  // namespace quartet::kripke_sweep
