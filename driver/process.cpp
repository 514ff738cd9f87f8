#include "driver/process.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstring>
#include <thread>

#include "common/base/error.hpp"
#include "common/base/file.hpp"
#include "common/base/system_files.hpp"

namespace quartet::driver {
namespace {

using Clock = std::chrono::steady_clock;

/// A launcher gets this long to stop its ranks, which may be on other nodes.
constexpr double grace_seconds = 3;

volatile std::sig_atomic_t caught_signal = 0;

/// Turns the forked child into the command.
[[noreturn]] void become(std::vector<std::string> command, const File& out, const File& err) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);  // the child ends even if the driver is killed outright
  std::signal(SIGPIPE, SIG_DFL);
  dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
  dup2(out.descriptor(), STDOUT_FILENO);
  dup2(err.descriptor(), STDERR_FILENO);
  std::vector<char*> argv(command.size() + 1);
  for (std::size_t i = 0; i < command.size(); ++i) argv[i] = command[i].data();
  execvp(argv[0], argv.data());
  std::fprintf(stderr, "cannot start %s: %s\n", argv[0], std::strerror(errno));
  _exit(127);
}

/// Waits for the child to end. Returns false if the time runs out first, or if `give_up` says so.
template <class GiveUp>
bool wait_for(pid_t child, double seconds, int& status, const GiveUp& give_up) {
  const auto start = Clock::now();
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (give_up() || std::chrono::duration<double>(Clock::now() - start).count() > seconds)
      return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return true;
}

/// Killing the child's process group misses MPI ranks, which have groups of their own. But this
/// process is a subreaper (see prctl), so they become its children, and can be found that way.
void kill_descendants(pid_t group) {
  kill(-group, SIGKILL);
  do {
    for (const std::string& orphan : words_in(fmt::format("/proc/self/task/{}/children", getpid())))
      kill(std::stoi(orphan), SIGKILL);
  } while (waitpid(-1, nullptr, 0) > 0);
}

}  // namespace

Outcome run_process(const std::vector<std::string>& command, double timeout_seconds) {
  const File out = File::temporary();
  const File err = File::temporary();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  const pid_t child = fork();
  if (child < 0)
    throw machine_limit(fmt::format("cannot start {}: {}", command[0], std::strerror(errno)));
  if (child == 0) become(command, out, err);
  setpgid(child, child);

  Outcome outcome;
  int status = 0;
  if (!wait_for(child, timeout_seconds, status, [] { return caught_signal != 0; })) {
    outcome.ending =
        caught_signal != 0 ? "interrupted" : fmt::format("timed out after {} s", timeout_seconds);
    kill(-child, SIGTERM);
    wait_for(child, grace_seconds, status, [] { return false; });
  } else if (WIFSIGNALED(status)) {
    outcome.ending = fmt::format("crashed: {}", strsignal(WTERMSIG(status)));
  }
  kill_descendants(child);
  outcome.exit_code = outcome.ending.empty() ? WEXITSTATUS(status) : -1;
  outcome.out = out.contents();
  outcome.err = err.contents();
  return outcome;
}

void catch_interrupts() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto before = std::signal(number, [](int caught) { caught_signal = caught; });
    if (number == SIGHUP && before == SIG_IGN) std::signal(number, SIG_IGN);  // under nohup
  }
}

int interrupt() { return caught_signal; }

std::string shell_text(const std::vector<std::string>& command) {
  constexpr const char* plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_+=:,./";
  std::vector<std::string> words;
  for (const std::string& argument : command) {
    std::string quoted = "'";
    for (const char letter : argument) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    words.push_back(!argument.empty() && argument.find_first_not_of(plain) == std::string::npos
                        ? argument
                        : quoted + "'");
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace quartet::driver
