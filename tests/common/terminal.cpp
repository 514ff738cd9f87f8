#include "tests/common/terminal.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <stdexcept>

#include "common/base/file.hpp"

namespace quartet::testing {
namespace {

pid_t start_on(const File& terminal, std::string command) {
  std::array<char, 64> name{};
  unlockpt(terminal.descriptor());
  ptsname_r(terminal.descriptor(), name.data(), name.size());
  posix_spawn_file_actions_t streams;
  posix_spawn_file_actions_init(&streams);
  posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, name.data(), O_WRONLY | O_NOCTTY, 0);
  posix_spawn_file_actions_adddup2(&streams, STDOUT_FILENO, STDERR_FILENO);
  std::string shell = "sh";
  std::string flag = "-c";
  const std::array<char*, 4> argv{shell.data(), flag.data(), command.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, "sh", &streams, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&streams);
  if (error != 0) throw std::runtime_error("cannot start a shell on a terminal");
  return child;
}

}  // namespace

Session run_on_terminal(const std::string& command, const std::string& stop_at) {
  constexpr int most_silent_milliseconds = 240'000;
  const File terminal(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "a terminal");
  const pid_t child = start_on(terminal, command);
  Session session;
  std::array<char, 4096> block{};
  for (pollfd ready{terminal.descriptor(), POLLIN, 0};;) {
    if (poll(&ready, 1, most_silent_milliseconds) == 0) {
      kill(child, SIGKILL);
      break;
    }
    const ssize_t bytes = read(ready.fd, block.data(), block.size());
    if (bytes <= 0) break;
    session.screen.append(block.data(), bytes);
    if (stop_at.empty() || session.was_stopped) continue;
    session.was_stopped = session.screen.find(stop_at) != std::string::npos;
    if (session.was_stopped) kill(child, SIGTERM);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFEXITED(status)) session.exit_code = WEXITSTATUS(status);
  return session;
}

}  // namespace quartet::testing
