#pragma once

// What an app declares. Start-up, sampling, printing and exit codes are run_app's business.

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/base/command_line.hpp"
#include "common/base/config.hpp"
#include "common/harness/settings.hpp"
#include "common/kokkos_ext/meter.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"
#include "common/record/record.hpp"

namespace quartet {

struct VariantInfo {
  std::string name;
  std::string summary;
  Where where = Where::anywhere;
  bool explicit_simd = false;  ///< whether --simd takes effect on a CPU
};

struct AppInfo {
  std::string name;
  std::string summary;
  std::string rate_unit;
  std::vector<Precision> precisions{Precision::float64, Precision::float32};
  std::vector<VariantInfo> variants{};  ///< the baseline first
};

/// The problem that every variant solves.
struct Workload {
  Properties problem;
  double items = 0;                ///< what the rate counts, in one solve over all ranks
  std::vector<std::string> files;  ///< those it reads or writes; no record may go to one
};

/// What validation found. It must be the same on every rank.
struct Verdict {
  std::vector<Check> checks;
  Properties result;
  /// Replaces Workload::items, where only the solve can tell how much work there was.
  std::optional<double> items = std::nullopt;

  bool passed() const {
    return !checks.empty() &&
           std::all_of(checks.begin(), checks.end(), std::mem_fn(&Check::passed));
  }
};

/// One variant with its memory allocated. All ranks call each function together.
class Solver {
 public:
  virtual ~Solver() = default;

  /// Loads what no solve changes. Called once.
  virtual void prepare() = 0;
  /// Restores the state that every solve starts from.
  virtual void reset() = 0;
  /// Does the work that is timed.
  virtual void solve(Meter& meter) = 0;
  /// Judges what the last solve left.
  virtual Verdict validate() = 0;
  /// Writes the files that the user asked for, after validate().
  virtual void write_output() = 0;
};

/// A run that has been worked out but has allocated nothing, so that it can still be refused.
struct Plan {
  Properties tuning;
  std::vector<KernelName> kernels;
  double bytes = 0;  ///< what this rank will allocate in the memory of the run's space
  /// Makes the solver. It must not communicate, since it may run out of memory on one rank alone.
  std::function<std::unique_ptr<Solver>()> allocate;
};

/// One way to tune a variant.
struct Candidate {
  std::string flags;           ///< the options that select it
  std::function<Plan()> plan;  ///< may refuse, as App::plan does
};

class App {
 public:
  virtual ~App() = default;

  virtual AppInfo info() const = 0;
  /// Rewrites a command line of the app's original, such as its positional arguments, as ours.
  virtual std::vector<std::string> translate(std::vector<std::string> arguments) {
    return arguments;
  }
  virtual void declare_options(CommandLine& command_line) = 0;
  /// Checks the options and input files, and fixes the problem.
  virtual Workload set_up(const Settings& settings, const World& world) = 0;
  /// Throws bad_input if an option cannot take effect in this configuration.
  virtual Plan plan(const Config& config) const = 0;
  /// What --autotune tries, in the same order on every rank. Empty if there is nothing to tune.
  virtual std::vector<Candidate> candidates(const Config& config) const = 0;
  /// Lines to print after the report of a run, such as those that the original's scripts parse.
  virtual std::string epilogue(const Record& /*record*/) const { return ""; }
};

/// The whole of an app's main().
int run_app(App& app, int argc, char** argv);

}  // namespace quartet
