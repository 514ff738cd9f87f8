#pragma once

#include <gmock/gmock.h>

#include <random>
#include <string>
#include <vector>

#include "common/base/config.hpp"
#include "common/base/index.hpp"
#include "common/mpi/world.hpp"

namespace quartet::testing {

/// Starts MPI and Kokkos, with two threads, when first called. A test that starts programs must not
/// call it, since they would inherit this process's MPI job.
const World& world();

bool has_device();

/// The least parallel space of the build, and the most parallel one on the host.
Space serial_space();
Space host_space();

/// Ends the program as skipped if its Kokkos cannot start here.
void skip_all_without_gpu();

/// The same numbers on every rank and in every run.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  Index between(Index least, Index most) {
    return least + static_cast<Index>(engine_() % (most - least + 1));
  }
  double real(double least, double most) {
    return least + (most - least) * static_cast<double>(engine_()) / std::mt19937::max();
  }
  template <class T>
  T one_of(const std::vector<T>& choices) {
    return choices[engine_() % choices.size()];
  }
  /// Any grid of this many ranks.
  Index3 procs(int ranks) {
    Index3 grid{1, 1, 1};
    for (int prime = 2; ranks > 1; ++prime) {
      for (; ranks % prime == 0; ranks /= prime) grid[between(0, 2)] *= prime;
    }
    return grid;
  }

 private:
  std::mt19937 engine_;
};

/// "2: the message" for an action that throws an Error with exit code 2; empty if it throws none.
template <class Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return std::to_string(static_cast<int>(error.code())) + ": " + error.what();
  }
  return "";
}

}  // namespace quartet::testing
