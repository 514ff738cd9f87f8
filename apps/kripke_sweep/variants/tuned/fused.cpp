// `tuned` on a CPU. A task takes one chunk of groups through one block, in every octant that is
// ready, so that the chunk's moments stay in cache and no two tasks add to the same ones.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <numeric>

#include "apps/kripke_sweep/iteration.hpp"
#include "apps/kripke_sweep/variants/faces.hpp"
#include "apps/kripke_sweep/variants/tuned/lane_scattering.hpp"
#include "apps/kripke_sweep/variants/tuned/row_sweep.hpp"
#include "apps/kripke_sweep/variants/variants.hpp"

namespace quartet::kripke_sweep {
namespace {

template <class Exec>
class FusedSolver final : public SourceIteration {
 public:
  FusedSolver(const Exec& exec, const Problem& problem, const Partition& partition,
              const Lanes& lanes)
      : SourceIteration(problem, partition,
                        2 * ceil_div(exec.concurrency(), lanes.chunks / partition.group_sets)),
        exec_(exec),
        lanes_(lanes),
        flux_(allocate_array<double>("kripke_sweep::flux_moments",
                                     lanes.chunks * lanes.chunk_stride, exec)),
        source_(allocate_array<double>("kripke_sweep::source_moments", flux_.size(), exec)),
        faces_(exec, scheduler_.value_count(), false),
        transfers_(allocate_array<double>("kripke_sweep::transfers",
                                          LaneScattering::table_size(problem, lanes), exec)),
        workspace_(allocate_array<double>(
            "kripke_sweep::packed_moments",
            exec.concurrency() * LaneScattering::workspace_size(lanes), exec)),
        totals_(allocate_array<double>("kripke_sweep::totals",
                                       lanes.chunks * material_count * lanes.width, exec)),
        scattering_{problem, lanes_, medium_, transfers_.data(), flux_.data(), source_.data()} {
    scattering_.fill_table();
    const DirectionTables tables(problem, lanes);
    tiles_ = tables.tiles;
    coefficients_ = upload("kripke_sweep::directions", tables.coefficients, exec);
    for (const DirectionTile& tile : tiles_[0])
      kernels_.push_back(find_row_sweep(lanes, tile.slots));
    for (Index i = 0; i < static_cast<Index>(totals_.size()); ++i) {
      const Index group =
          i / lanes.width / material_count * lanes.chunk_groups + i % lanes.chunk_groups;
      const auto material = static_cast<int>(i / lanes.width % material_count);
      if (group < lanes.groups) totals_[i] = medium_.cross_sections.total(material, group);
    }
    tasks_.reserve(scheduler_.units().size() / octant_count / partition.group_sets * lanes.chunks);
    const double values = volume({material_zones(), lanes.zone_stride, lanes.chunks});
    // Both arrays of moments are read and written.
    scattering_work_ = {2 * values * static_cast<double>(lanes.groups),
                        sizeof(double) * static_cast<double>(4 * flux_.size() + transfers_.size())};
  }

  HostMoments download() override {
    HostMoments flux{flux_.data(), lanes_.chunk_groups, lanes_.zone_stride, {}};
    for (Index g = 0; g < problem_.groups(); ++g)
      flux.group_offsets.push_back(lanes_.position_of(g));
    return flux;
  }

 private:
  struct Task {
    Span units;  ///< in the batch
    Index chunk;
  };

  /// One chunk's way through a unit.
  struct Course {
    const Unit* unit = nullptr;
    Walk walk;
    std::array<double*, 3> faces{};
  };

  FaceMemory& faces() override { return faces_; }

  void clear_flux() override {
    Kokkos::parallel_for("kripke_sweep::clear", Range<Exec>(exec_, 0, flux_.size()),
                         ZeroFill<double>{flux_.data()});
  }

  void before_sweep(Meter& meter) override {
    const Index threads = exec_.concurrency();
    const Index zones = problem_.local_zones();
    const Index shares =
        ceil_div(zones, threads * LaneScattering::zones_at_once(lanes_));  // per thread
    meter.time(scattering_kernel, scattering_work_, [&] {
      Kokkos::parallel_for(
          "kripke_sweep::tuned::scattering", Range<Exec>(exec_, 0, threads), [&](Index thread) {
            for (Index share = thread * shares; share < (thread + 1) * shares; ++share) {
              scattering_.run(share_of(zones, threads * shares, share),
                              workspace_.data() + thread * LaneScattering::workspace_size(lanes_));
            }
          });
    });
  }

  void sweep(Batch& batch, Meter& meter) override {
    const auto key = [](const Unit* unit) {
      return std::pair{unit->groups.begin, unit->block_number};
    };
    std::sort(batch.begin(), batch.end(), [&](const Unit* a, const Unit* b) {
      return std::pair{key(a), a} < std::pair{key(b), b};
    });
    tasks_.clear();
    Work work;
    const auto flops_per_octant = static_cast<double>(
        lanes_.slots * lanes_.width * (2 * problem_.moments() + flops_per_zone + 1) +
        2 * problem_.per_octant() * lanes_.zone_stride);
    for (Span same; same.end() < static_cast<Index>(batch.size());) {
      same = {same.end(), 1};
      const Unit& unit = *batch[same.begin];
      while (same.end() < static_cast<Index>(batch.size()) && key(batch[same.end()]) == key(&unit))
        ++same.count;
      for (Index chunk = unit.groups.begin; chunk < unit.groups.end(); ++chunk)
        tasks_.push_back({same, chunk});
      const double visits = volume(unit.zones.extent) * static_cast<double>(unit.groups.count);
      work.flops += visits * static_cast<double>(same.count) * flops_per_octant;
      // At least: the octants may share them.
      work.bytes += visits * 3 * static_cast<double>(lanes_.zone_stride) * sizeof(double);
    }
    using Tasks =
        Kokkos::RangePolicy<Exec, Kokkos::Schedule<Kokkos::Dynamic>, Kokkos::IndexType<Index>>;
    meter.time(fused_kernel, work, [&] {
      Kokkos::parallel_for("kripke_sweep::tuned::sweep",
                           Tasks(exec_, 0, tasks_.size()).set_chunk_size(1),
                           [&](Index number) { run_task(batch, tasks_[number]); });
    });
  }

  /// Octants that differ only along x take each row in turn, while its moments are in cache.
  void run_task(const Batch& batch, const Task& task) const {
    for (Index i = task.units.begin; i < task.units.end(); ++i) {
      const Course course = start_course(*batch[i], task.chunk);
      const bool has_twin =
          i + 1 < task.units.end() && batch[i + 1]->octant == (batch[i]->octant ^ 1);
      const Course twin = has_twin ? start_course(*batch[++i], task.chunk) : Course{};
      for (Index z = 0; z < course.unit->zones.extent[2]; ++z) {
        for (Index y = 0; y < course.unit->zones.extent[1]; ++y) {
          sweep_row(course, task.chunk, y, z);
          if (has_twin) sweep_row(twin, task.chunk, y, z);
        }
      }
    }
  }

  /// A face is stored by chunk, cell, slot and lane.
  Course start_course(const Unit& unit, Index chunk) const {
    Course course{&unit, walk_of(problem_, unit.octant, unit.zones), {}};
    for (int axis = 0; axis < 3; ++axis) {
      const Face& face = unit.faces[axis];
      const Index size = face.values.count / unit.groups.count;
      course.faces[axis] = faces_.data() + scheduler_.offset() + face.values.begin +
                           (chunk - unit.groups.begin) * size;
      if (face.upwind.kind == Neighbour::Kind::vacuum) std::fill_n(course.faces[axis], size, 0.0);
    }
    return course;
  }

  void sweep_row(const Course& course, Index chunk, Index y, Index z) const {
    const Index3& extent = course.unit->zones.extent;

    const Index zone = course.walk.first_zone + y * course.walk.step[1] + z * course.walk.step[2];
    const Index moments = chunk * lanes_.chunk_stride + zone * lanes_.zone_stride;
    const Index cell_size = lanes_.slots * lanes_.width;
    for (std::size_t t = 0; t < kernels_.size(); ++t) {
      const DirectionTile& tile = tiles_[course.unit->octant][t];
      const auto face = [&](int axis, Index cell) {
        return course.faces[axis] + cell * cell_size + tile.first_slot * lanes_.width;
      };
      kernels_[t]({extent[0], course.walk.step[0], problem_.moments(), lanes_.zone_stride,
                   tile.directions, coefficients_.data() + tile.table, &medium_.shares[zone],
                   totals_.data() + chunk * material_count * lanes_.width, source_.data() + moments,
                   flux_.data() + moments, face(0, z * extent[1] + y), face(1, z * extent[0]),
                   face(2, y * extent[0]), cell_size});
    }
  }

  double after_sweep(Meter& meter) override {
    const auto add_zone = [&](Index zone, double& population) {
      double sum = 0;
      for (Index chunk = 0; chunk < lanes_.chunks; ++chunk) {
        const double* const first =
            flux_.data() + chunk * lanes_.chunk_stride + zone * lanes_.zone_stride;
        sum += std::accumulate(first, first + lanes_.chunk_groups, 0.0);
      }
      population += sum;
    };
    double population = 0;
    const double values = volume({problem_.local_zones(), lanes_.chunks, lanes_.chunk_groups});
    meter.time(population_kernel, {values, values * sizeof(double)}, [&] {
      Kokkos::parallel_reduce("kripke_sweep::population",
                              Range<Exec>(exec_, 0, problem_.local_zones()), add_zone, population);
    });
    return population;
  }

  Exec exec_;
  Lanes lanes_;
  Array<double, Exec> flux_;
  Array<double, Exec> source_;
  Faces<Exec> faces_;
  Array<double, Exec> transfers_;
  Array<double, Exec> workspace_;
  Array<double, Exec> totals_;  ///< by chunk, material and lane
  Array<double, Exec> coefficients_;
  LaneScattering scattering_;
  Work scattering_work_;
  std::array<std::vector<DirectionTile>, octant_count> tiles_;
  std::vector<RowSweep> kernels_;  ///< by tile
  std::vector<Task> tasks_;
};

/// Where the chunks alone do not share out evenly among the threads, blocks do: the octants start
/// at different corners. Every rank must cut alike. Collective.
Index3 blocks_for_threads(const Problem& problem, Index chunks, int own_threads) {
  const auto threads = static_cast<Index>(problem.world.reduce(Reduction::max, own_threads));
  Index3 blocks{1, 1, 1};
  for (Index tasks = chunks, cuts = 0; tasks % threads != 0 && tasks < 4 * threads;
       tasks *= 2, ++cuts) {
    blocks[cuts < 3 ? 2 - cuts : 2 - cuts % 2] *= 2;  // rows along x are cut once at most
  }
  return blocks;
}

}  // namespace

Plan plan_fused(const Problem& problem, const Config& config, const Tuning& tuning) {
  const Lanes lanes(problem, config.simd_bits);
  Partition partition = Partition::of(problem, tuning, lanes.chunks, lanes.slots);
  partition.values_per_item = lanes.width;
  partition.direction_sets = 1;  // whole octants fill the registers
  if (!problem.options.zone_sets && !problem.is_lagged())
    partition.blocks = blocks_for_threads(problem, lanes.chunks, config.threads);

  Plan plan = start_plan(problem, partition);
  const double directions = volume(
      {2 * octant_count * lanes.slots,
       problem.moments() + coefficients_per_slot + (lanes.has_few_groups() ? lanes.zone_stride : 0),
       lanes.has_few_groups() ? lanes.width : 1});
  plan.bytes += sizeof(double) *
                (volume({2, lanes.chunks, lanes.chunk_stride}) + directions +
                 static_cast<double>(LaneScattering::table_size(problem, lanes) +
                                     (config.threads + 1) * LaneScattering::workspace_size(lanes)));
  plan.allocate = [&problem, partition, lanes, space = config.space] {
    return with_space<Where::host>(space, [&](auto exec) -> std::unique_ptr<Solver> {
      return std::make_unique<FusedSolver<decltype(exec)>>(exec, problem, partition, lanes);
    });
  };
  return plan;
}

}  // namespace quartet::kripke_sweep
