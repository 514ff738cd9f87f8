#pragma once

#include <string>

#include "driver/apps.hpp"
#include "driver/commands.hpp"

namespace quartet::driver {

/// Returns the words to put before the app's name so that each thread gets a core. Unbound threads
/// can land on one core, and the process is then many times slower. There are no words if the user
/// has chosen a binding, or if the app's threads are not OpenMP's.
Arguments thread_binding(const AppListing& app);

/// A program such as mpirun, which starts an app on several ranks, with each rank's threads on
/// cores of their own.
class Launcher {
 public:
  /// `command` is a program and any options of its own, separated by spaces.
  explicit Launcher(const std::string& command);

  /// Returns the words to put before the app's name. `fits` says whether there is a core for every
  /// thread. If there is not, nothing is bound.
  Arguments prefix(const AppListing& app, Index ranks, Index threads, bool fits) const;

  /// Whether it starts ranks on this machine only, as far as can be told.
  bool is_local() const;

 private:
  enum class Kind { open_mpi, mpich, slurm, other };
  Arguments words_;
  Kind kind_ = Kind::other;
};

}  // namespace quartet::driver
