// The parts of World that are the same with and without MPI.
#include "common/mpi/world.hpp"

#include <optional>

namespace quartet {

double World::reduce(Reduction reduction, double value, Among among) const {
  std::vector<double> values{value};
  reduce(reduction, values, among);
  return values[0];
}

void World::together(const std::function<void()>& action) const {
  std::optional<Error> failure;
  try {
    action();
  } catch (const std::exception& caught) {
    failure = as_error(caught);
  }

  const int first_failed = static_cast<int>(reduce(Reduction::min, failure ? rank_ : size_));
  if (first_failed == size_) return;
  std::string message = failure ? failure->what() : "";
  broadcast(message, first_failed);
  const int code = rank_ == first_failed ? static_cast<int>(failure->code()) : 0;
  throw Error(static_cast<ExitCode>(static_cast<int>(reduce(Reduction::max, code))), message);
}

}  // namespace quartet
