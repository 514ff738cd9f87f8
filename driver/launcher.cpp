#include "driver/launcher.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <iterator>
#include <sstream>

#include "common/base/error.hpp"
#include "driver/process.hpp"

namespace quartet::driver {

Arguments thread_binding(const AppListing& app) {
  // OpenMP would bind the first thread to one core, and any other kind of thread would inherit
  // that.
  if (std::count(app.spaces.begin(), app.spaces.end(), Space{"openmp"}) == 0) return {};
  if (std::getenv("OMP_PROC_BIND") != nullptr || std::getenv("OMP_PLACES") != nullptr) return {};
  return {"env", "OMP_PROC_BIND=spread", "OMP_PLACES=cores"};
}

Launcher::Launcher(const std::string& command) {
  std::istringstream stream(command);
  words_.assign(std::istream_iterator<std::string>(stream), {});
  if (words_.empty()) throw bad_input("--launcher names no program");
  if (std::filesystem::path(words_[0]).filename() == "srun") {
    kind_ = Kind::slurm;
    return;
  }
  const std::string version = run_process({words_[0], "--version"}, 20).out;
  const auto says = [&](const char* name) { return version.find(name) != std::string::npos; };
  if (says("Open MPI") || says("OpenRTE")) kind_ = Kind::open_mpi;
  if (says("HYDRA")) kind_ = Kind::mpich;
}

Arguments Launcher::prefix(const AppListing& app, Index ranks, Index threads, bool fits) const {
  Arguments start = words_ + Arguments{"-n", std::to_string(ranks)};
  const std::string each = std::to_string(threads);
  const Arguments binding =
      fits ? thread_binding(app) : Arguments{"env", "OMP_WAIT_POLICY=passive"};
  if (kind_ == Kind::mpich)
    return start + Arguments{"-bind-to", fits ? "core:" + each : "none"} + binding;
  if (kind_ == Kind::slurm)
    return start + Arguments{"--cpus-per-task=" + each, "--cpu-bind=cores"} + binding;
  if (kind_ == Kind::other) return start;
  return start + (geteuid() == 0 ? Arguments{"--allow-run-as-root"} : Arguments{}) +
         (fits ? Arguments{"--map-by", "slot:PE=" + each, "--bind-to", "core"}
               : Arguments{"--oversubscribe", "--bind-to", "none"}) +
         binding;
}

bool Launcher::is_local() const {
  for (const char* job : {"SLURM_JOB_ID", "PBS_JOBID", "LSB_JOBID"}) {
    if (std::getenv(job) != nullptr) return false;
  }
  const auto names_hosts = [](const std::string& word) {
    return word == "-H" || word == "-f" || word.find("-host") < 2 || word.find("-machinefile") < 2;
  };
  return kind_ != Kind::slurm && std::none_of(words_.begin(), words_.end(), names_hosts);
}

}  // namespace quartet::driver
