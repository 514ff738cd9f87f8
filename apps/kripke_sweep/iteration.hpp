#pragma once

#include <chrono>
#include <vector>

#include "apps/kripke_sweep/convergence.hpp"
#include "apps/kripke_sweep/host_moments.hpp"
#include "apps/kripke_sweep/kernel_work.hpp"
#include "common/harness/app.hpp"

namespace quartet::kripke_sweep {

// Each of these names a row of the kernel table, a profiling region and a Kokkos kernel.
inline constexpr const char* scattering_kernel = "scattering";
inline constexpr const char* source_kernel = "source";
inline constexpr const char* to_directions_kernel = "moments to directions (L+)";
inline constexpr const char* sweep_kernel = "sweep";
inline constexpr const char* to_moments_kernel = "directions to moments (L)";
inline constexpr const char* fused_kernel = "L+, sweep and L";
inline constexpr const char* exchange_kernel = "face exchange";
inline constexpr const char* population_kernel = "population";

/// Source iteration: it repeats a variant's `iterate`, and validates and writes the result.
class SourceIteration : public Solver {
 public:
  void prepare() final;
  void reset() final;
  void solve(Meter& meter) final;
  Verdict validate() final;
  void write_output() final;

  /// The sum of the flux's moment 0 over this rank's zones and groups.
  virtual double population() const = 0;
  /// The flux's moments, copied to the host if they are on a GPU.
  virtual HostMoments download() = 0;

 private:
  /// It is the first member, so that the time of the set-up includes that of all others.
  std::chrono::steady_clock::time_point created_ = std::chrono::steady_clock::now();

 protected:
  SourceIteration(const Problem& problem, const Config& config, const Partition& partition);

  /// Sets the flux to zero, and resets the scheduler.
  virtual void clear() = 0;
  /// Replaces the flux's moments by those of the next iteration.
  virtual void iterate(Meter& meter) = 0;

  const Problem& problem_;
  Medium medium_;
  Partition partition_;
  KernelWork work_;

 private:
  Convergence convergence_;
  std::vector<double> counts_;      ///< the particle count after each iteration
  std::vector<double> population_;  ///< one value, which is summed over the ranks in place
  double setup_seconds_ = 0;
};

/// A plan with the kernels and the memory that all variants share; each adds its own. Collective.
Plan start_plan(const Problem& problem, const Partition& partition);

}  // namespace quartet::kripke_sweep
