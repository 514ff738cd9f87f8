#include "tests/support/process.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <sstream>

#include "common/kokkos_ext/runtime.hpp"
#include "mpi_launcher.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {

std::vector<nlohmann::json> Outcome::parse_records(const std::string& lines) {
  std::vector<nlohmann::json> records;
  std::istringstream stream(lines);
  for (std::string line; std::getline(stream, line);)
    records.push_back(nlohmann::json::parse(line));
  return records;
}

Outcome Program::run(const std::string& arguments, const std::string& prefix) const {
  const Scratch streams;
  const std::string command = "cd '" + path("") + "' && unset OMP_NUM_THREADS && (" + prefix +
                              " '" + path_ + "' " + first_arguments_ + " " + arguments +
                              ") </dev/null >'" + streams.path("out") + "' 2>'" +
                              streams.path("err") + "'";
  const int status = std::system(command.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, streams.read("out"), streams.read("err")};
}

nlohmann::json Program::record(const std::string& arguments, const std::string& prefix) const {
  const Outcome outcome = run(arguments + " --json -", prefix);
  EXPECT_EQ(outcome.exit_code, 0) << arguments << "\n" << outcome.err;
  return nlohmann::json::parse(outcome.out);
}

void Program::expect_refusal(const std::string& arguments, int exit_code, const std::string& cause,
                             const std::string& prefix) const {
  SCOPED_TRACE(prefix + " " + arguments);
  const Outcome outcome = run(arguments, prefix);
  EXPECT_EQ(outcome.exit_code, exit_code) << outcome.err;
  std::vector<std::string> messages;
  std::istringstream stream(outcome.err);
  for (std::string line; std::getline(stream, line);) {
    if (line.find(": error: ") != std::string::npos) messages.push_back(line);
  }
  EXPECT_THAT(messages, ::testing::ElementsAre(::testing::HasSubstr(cause)));
}

std::string built(const std::string& path) {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / path;
}

Program app_on_cpu(const std::string& path) {
  skip_all_without_gpu();
  return Program(built(path), has_device() ? "--space " + host_space().name : "");
}

std::string on_ranks(int ranks) {
  const std::string launcher{MPI_LAUNCHER};
  return launcher.empty() ? "" : "'" + launcher + "' -n " + std::to_string(ranks);
}

bool has_space(const Program& program, const std::string& space) {
  const nlohmann::json spaces = program.record("--list")["spaces"];
  return std::find(spaces.begin(), spaces.end(), space) != spaces.end();
}

}  // namespace quartet::testing
