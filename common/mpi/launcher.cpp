#include "common/mpi/launcher.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "common/base/parse.hpp"
#include "common/base/system_files.hpp"

namespace quartet {
namespace {

std::optional<LaunchedAs> from_variables(const char* rank_name, const char* ranks_name) {
  const auto value_of = [](const char* name) {
    const char* const text = std::getenv(name);
    return to_real(text != nullptr ? text : "");
  };
  const auto rank = value_of(rank_name);
  const auto ranks = value_of(ranks_name);
  if (!rank || !ranks) return std::nullopt;
  return LaunchedAs{static_cast<int>(*rank), static_cast<int>(*ranks)};
}

/// The file that a process writes its standard output to, or nothing if Linux does not tell us.
std::string standard_output_of(const std::string& process) {
  std::error_code unknown;
  return std::filesystem::read_symlink("/proc/" + process + "/fd/1", unknown);
}

}  // namespace

std::optional<LaunchedAs> launched_as() {
  // Slurm's variables come last, because inside a job the other launchers start their own daemons
  // through srun, and the ranks inherit the daemons' numbers.
  if (auto open_mpi = from_variables("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"))
    return open_mpi;
  if (auto mpich = from_variables("PMI_RANK", "PMI_SIZE")) return mpich;
  if (std::getenv("SLURM_PTY_PORT") != nullptr) return std::nullopt;  // a shell from srun --pty
  return from_variables("SLURM_PROCID", "SLURM_STEP_NUM_TASKS");
}

bool standard_output_reaches_terminal() {
  if (isatty(STDOUT_FILENO) == 0) return false;
  if (!launched_as()) return true;
  // The launcher is the nearest ancestor that does not share our output, as a wrapper script does.
  const std::string ours = standard_output_of("self");
  std::string process = "self";
  while (!process.empty() && standard_output_of(process) == ours)
    process = value_in("/proc/" + process + "/status", "PPid");
  const std::string launchers = standard_output_of(process);
  return launchers.rfind("/dev/pts/", 0) == 0 || launchers.rfind("/dev/tty", 0) == 0;
}

}  // namespace quartet
