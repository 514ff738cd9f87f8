#include "apps/kripke_sweep/iteration.hpp"

#include <cmath>

#include "apps/kripke_sweep/host_reduce.hpp"
#include "apps/kripke_sweep/probe/last_flight.hpp"
#include "apps/kripke_sweep/validation/checks.hpp"
#include "apps/kripke_sweep/validation/reference.hpp"
#include "common/grid/files/field_file.hpp"

namespace quartet::kripke_sweep {
namespace {

/// The scalar flux of the zone that holds each probe. Collective.
std::vector<double> zone_values(const Problem& problem, const HostMoments& flux) {
  std::vector<double> values;
  for (const Point& point : problem.options.probes) {
    Index zone = 0;
    bool is_here = true;
    for (int axis = 2; axis >= 0; --axis) {
      const Index place =
          zone_holding(axis, problem.grid.size[axis], point[axis]) - problem.block.begin[axis];
      is_here = is_here && place >= 0 && place < problem.block.extent[axis];
      zone = zone * problem.block.extent[axis] + place;
    }
    values.push_back(is_here ? flux.mean_over_groups(0, zone) : 0);
  }
  problem.world.reduce(Reduction::sum, values);
  return values;
}

}  // namespace

SourceIteration::SourceIteration(const Problem& problem, const Config& config,
                                 const Partition& partition)
    : problem_(problem),
      medium_(problem),
      partition_(partition),
      work_{problem, config.space.on_device},
      convergence_(problem, partition.blocks),
      population_(1) {
  counts_.reserve(problem.most_iterations);
}

void SourceIteration::prepare() {
  setup_seconds_ =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - created_).count();
}

void SourceIteration::reset() {
  counts_.clear();
  clear();
}

void SourceIteration::solve(Meter& meter) {
  const auto& tolerance = problem_.options.tolerance;
  for (Index done = 1; done <= problem_.most_iterations; ++done) {
    iterate(meter);
    meter.time(population_kernel, work_.population(), [&] { population_[0] = population(); });
    if (problem_.world.size() > 1) {
      meter.time(exchange_kernel, {}, [&] { problem_.world.reduce(Reduction::sum, population_); });
    }
    counts_.push_back(problem_.count_per_flux() * population_[0]);
    meter.report_progress(done, problem_.most_iterations);
    if (!tolerance) continue;
    if (!std::isfinite(counts_.back()) || convergence_.remaining_error(counts_) <= *tolerance)
      break;
  }
}

Verdict SourceIteration::validate() {
  const HostMoments flux = download();
  Verdict verdict;
  verdict.checks = check_solution(problem_, medium_, partition_.blocks, counts_, flux);
  if (const auto& tolerance = problem_.options.tolerance)
    verdict.checks.push_back({"convergence", convergence_.remaining_error(counts_), *tolerance});
  verdict.items = problem_.unknowns() * static_cast<double>(counts_.size());

  std::vector<double> volumes(material_count);
  for (int m = 0; m < material_count; ++m) {
    volumes[m] = host_sum("kripke_sweep::material_volume", problem_.local_zones(),
                          [&](Index zone) { return medium_.shares[zone][m]; });
  }
  problem_.world.reduce(Reduction::sum, volumes);
  for (double& volume : volumes) volume *= problem_.zone_volume();
  verdict.result = {{"particle_counts", counts_},
                    {"material_volumes", volumes},
                    {"setup_seconds", setup_seconds_}};
  if (!problem_.options.probes.empty()) {
    verdict.result.emplace_back("probe_flux", zone_values(problem_, flux));
    std::vector<double> at_points;
    for (const PointFlux& point : last_flight(problem_, flux)) at_points.push_back(point.value());
    verdict.result.emplace_back("point_flux", at_points);
  }
  return verdict;
}

void SourceIteration::write_output() {
  if (problem_.options.output_path.empty()) return;
  const HostMoments flux = download();
  const Index3& extent = problem_.block.extent;
  GridGeometry geometry;
  geometry.on_cells = true;
  for (int axis = 0; axis < 3; ++axis) {
    geometry.origin[axis] = -static_cast<double>(half_width[axis]);
    geometry.spacing[axis] = problem_.zone_width(axis);
  }
  const FieldShape shape{problem_.grid.size, Precision::float64, geometry};
  write_field(problem_.world, problem_.options.output_path, "scalar_flux", shape, problem_.block,
              [&](Index y, Index z, double* row) {
                for (Index x = 0; x < extent[0]; ++x)
                  row[x] = flux.mean_over_groups(0, x + extent[0] * (y + extent[1] * z));
              });
}

Plan start_plan(const Problem& problem, const Partition& partition) {
  partition.require_manageable(problem);
  Plan plan;
  plan.tuning = partition.properties();
  plan.kernels = {{scattering_kernel},    {source_kernel},
                  {to_directions_kernel}, {sweep_kernel},
                  {fused_kernel},         {exchange_kernel, problem.world.size() > 1},
                  {to_moments_kernel},    {population_kernel}};
  // Each zone and material has up to four values: its share on the host and in the variant's space,
  // and its entry in a list of zones in both.
  plan.bytes = sizeof(double) * (partition.face_values(problem) * (problem.is_lagged() ? 2 : 1) +
                                 4.0 * material_count * static_cast<double>(problem.local_zones()));
  plan.bytes += reference_bytes(problem, partition.blocks);
  return plan;
}

}  // namespace quartet::kripke_sweep
