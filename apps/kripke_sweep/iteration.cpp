#include "apps/kripke_sweep/iteration.hpp"

#include <algorithm>

#include "apps/kripke_sweep/validation.hpp"
#include "common/io/field_file.hpp"

namespace quartet::kripke_sweep {
namespace {

/// The mean over groups, which compares directly with Kobayashi's one-group tables.
double scalar_flux(const Problem& problem, const HostMoments& flux, Index x, Index y, Index z) {
  const Index3& extent = problem.block.extent;
  double sum = 0;
  for (Index g = 0; g < problem.groups(); ++g)
    sum += flux(0, g, x + extent[0] * (y + extent[1] * z));
  return sum / static_cast<double>(problem.groups());
}

}  // namespace

SourceIteration::SourceIteration(const Problem& problem, const Partition& partition,
                                 Index batch_size)
    : problem_(problem),
      partition_(partition),
      medium_(problem),
      scheduler_(problem, partition, batch_size),
      population_(material_count) {
  history_.reserve(problem.most_iterations);
}

void SourceIteration::prepare() {
  setup_seconds_ =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - created_).count();
}

void SourceIteration::reset() {
  history_.clear();
  clear_flux();
  if (problem_.is_lagged()) faces().clear();
}

void SourceIteration::solve(Meter& meter) {
  const auto& tolerance = problem_.options.tolerance;
  for (Index done = 1; done <= problem_.most_iterations; ++done) {
    before_sweep(meter);
    scheduler_.sweep(faces(), meter, [&](Batch& batch) { sweep(batch, meter); });
    const Population own = after_sweep(meter);
    std::copy(own.begin(), own.end(), population_.begin());
    if (problem_.world.size() > 1) {
      meter.time(exchange_kernel, {}, [&] { problem_.world.reduce(Reduction::sum, population_); });
    }
    history_.push_back({population_[0], population_[1], population_[2]});
    meter.report_progress(done, problem_.most_iterations);
    if (tolerance && !(std::abs(last_change()) > *tolerance)) break;  // a NaN stops it too
  }
}

double SourceIteration::last_change() const {
  return change_between(history_.size() > 1 ? particle_count(problem_, history_.end()[-2]) : 0,
                        particle_count(problem_, history_.back()));
}

Verdict SourceIteration::validate() {
  const Solution solution{problem_, medium_, partition_, scheduler_, history_, download()};
  Verdict verdict;
  verdict.checks = check_solution(solution);
  if (problem_.options.tolerance)
    verdict.checks.push_back({"convergence", std::abs(last_change()), *problem_.options.tolerance});
  verdict.items = problem_.unknowns() * static_cast<double>(history_.size());

  std::vector<double> counts;
  for (const Population& population : history_)
    counts.push_back(particle_count(problem_, population));
  std::vector<double> volumes(material_count);
  for (const PerMaterial& shares : medium_.shares) {
    for (int m = 0; m < material_count; ++m) volumes[m] += shares[m];
  }
  problem_.world.reduce(Reduction::sum, volumes);
  for (double& volume : volumes) volume *= problem_.zone_volume();
  verdict.result = {{"particle_counts", counts},
                    {"material_volumes", volumes},
                    {"setup_seconds", setup_seconds_}};
  if (!problem_.options.probes.empty())
    verdict.result.emplace_back("probe_flux", probe(solution.state.flux));
  return verdict;
}

std::vector<double> SourceIteration::probe(const HostMoments& flux) const {
  std::vector<double> values;
  for (const Point& point : problem_.options.probes) {
    Index3 at{};
    bool is_here = true;
    for (int axis = 0; axis < 3; ++axis) {
      const auto half = static_cast<double>(half_width[axis]);
      const Index zones = problem_.grid.size[axis];
      const auto zone =
          static_cast<Index>((point[axis] + half) * static_cast<double>(zones) / (2 * half));
      at[axis] = std::min(zone, zones - 1) - problem_.block.begin[axis];
      is_here = is_here && at[axis] >= 0 && at[axis] < problem_.block.extent[axis];
    }
    values.push_back(is_here ? scalar_flux(problem_, flux, at[0], at[1], at[2]) : 0);
  }
  problem_.world.reduce(Reduction::sum, values);
  return values;
}

void SourceIteration::write_output() {
  if (problem_.options.output_path.empty()) return;
  const HostMoments flux = download().flux;
  GridGeometry geometry;
  geometry.on_cells = true;
  for (int axis = 0; axis < 3; ++axis) {
    geometry.origin[axis] = -static_cast<double>(half_width[axis]);
    geometry.spacing[axis] = problem_.zone_width(axis);
  }
  const FieldShape shape{problem_.grid.size, Precision::float64, geometry};
  write_field(problem_.world, problem_.options.output_path, "scalar_flux", shape, problem_.block,
              [&](Index y, Index z, double* row) {
                for (Index x = 0; x < problem_.block.extent[0]; ++x)
                  row[x] = scalar_flux(problem_, flux, x, y, z);
              });
}

Index SourceIteration::material_zones() const {
  Index count = 0;
  for (const PerMaterial& shares : medium_.shares)
    count += material_count - std::count(shares.begin(), shares.end(), 0.0);
  return count;
}

Plan start_plan(const Problem& problem, const Partition& partition) {
  partition.require_manageable(problem);
  Plan plan;
  plan.tuning = partition.facts();
  plan.kernels = {{scattering_kernel},    {source_kernel},
                  {to_directions_kernel}, {sweep_kernel},
                  {fused_kernel},         {exchange_kernel, problem.world.size() > 1},
                  {to_moments_kernel},    {population_kernel}};
  // The shares of the materials are kept on the host and in the variant's space, with lists of
  // zones.
  plan.bytes = sizeof(double) * (partition.face_values(problem) * (problem.is_lagged() ? 2 : 1) +
                                 4.0 * material_count * static_cast<double>(problem.local_zones()));
  return plan;
}

}  // namespace quartet::kripke_sweep
