#include "apps/disk_fv/app.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "apps/disk_fv/candidates.hpp"
#include "apps/disk_fv/variants/variants.hpp"

namespace quartet::disk_fv {
namespace {

struct Entry {
  Variant variant;
  Plan (*plan)(const Problem&, const Config&, const Tuning&);
};

std::vector<Entry> entries() {
  const std::vector<Space> cpus{Space::serial, Space::openmp};
  const std::vector<Space> all{Space::serial, Space::openmp, Space::cuda};
  return {
      {{"native", "the original's loop, neighbour table and copy, without Kokkos", cpus},
       plan_native},
      {{"gather", "that table in Kokkos, with swapped buffers", all}, plan_gather},
      {{"compact", "the original's one-line form, with a temporary array", all}, plan_compact},
      {{"spmv", "the step as a sparse matrix, through Kokkos Kernels", all}, plan_spmv},
      {{"tuned", "SIMD row spans or GPU tiles, several steps per pass", all, true}, plan_tuned}};
}

}  // namespace

AppInfo DiskFv::info() const {
  AppInfo info{"disk_fv",
               "Finite volumes for the heat equation on a disk.",
               "updates/s",
               {},
               {Precision::float64, Precision::float32}};
  for (const Entry& entry : entries()) info.variants.push_back(entry.variant);
  return info;
}

void DiskFv::declare_options(CommandLine& command_line) {
  disk_fv::declare_options(command_line, options_);
}

Workload DiskFv::set_up(const Settings& settings, const World& world) {
  const Problem& problem = problem_.emplace(options_, settings, world);
  return {problem.facts(),
          static_cast<double>(problem.disk.cells()) * static_cast<double>(problem.scheme.sweeps()),
          {options_.output_path}};
}

Plan DiskFv::plan(const Config& config) const { return plan_with(options_.tuning, config); }

std::vector<Candidate> DiskFv::candidates(const Config& config) const {
  std::vector<Candidate> found;
  for (const Tuning& tuning : candidate_tunings(options_.tuning, config)) {
    found.push_back(
        {flags_of(tuning), [this, tuning, config] { return plan_with(tuning, config); }});
  }
  return found;
}

std::string DiskFv::epilogue(const Record& record) const {
  const Index steps = problem_->scheme.sweeps();
  return fmt::format("{:.3f} µsec per time step; {} cells, {} steps\n",
                     1e6 * record.seconds() / static_cast<double>(steps), problem_->disk.cells(),
                     steps);
}

Plan DiskFv::plan_with(const Tuning& tuning, const Config& config) const {
  refuse_inert_options(options_.integrator, tuning, config);
  const std::vector<Entry> all = entries();
  const auto named = [&](const Entry& entry) { return entry.variant.name == config.variant; };
  return std::find_if(all.begin(), all.end(), named)->plan(*problem_, config, tuning);
}

}  // namespace quartet::disk_fv
