#pragma once

#include <string>

#include "driver/commands.hpp"

namespace quartet::driver {

/// The words before an app's name that give each thread a core, unless the user has chosen
/// otherwise. Unbound threads can land on one core, and a whole process is then many times slower.
Arguments thread_binding();

/// What starts an app on several ranks, with each rank's threads on cores of their own.
class Launcher {
 public:
  /// `command` is a program and any options of its own, separated by spaces.
  explicit Launcher(const std::string& command);

  /// The words before the app's name. Nothing is bound if the point does not fit on the cores.
  Arguments prefix(Index ranks, Index threads, bool fits) const;

  /// Whether it starts ranks on this machine only, as far as can be told.
  bool is_local() const;

 private:
  enum class Kind { open_mpi, mpich, slurm, other };
  Arguments words_;
  Kind kind_ = Kind::other;
};

}  // namespace quartet::driver
