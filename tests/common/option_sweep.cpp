#include "tests/common/option_sweep.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <future>
#include <regex>
#include <set>

#include "common/base/parse.hpp"
#include "common/kokkos_ext/runtime.hpp"
#include "common/machine/cpu.hpp"
#include "common/record/build_info.hpp"
#include "tests/common/terminal.hpp"
#include "tests/support/process.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using Texts = std::vector<std::string>;

struct Option {
  std::string name;
  std::string form;  ///< such as N|X,Y,Z; empty for a flag
};

Texts matches(const std::string& text, const std::regex& pattern,
              const std::vector<int>& groups = {0}) {
  return {std::sregex_token_iterator(text.begin(), text.end(), pattern, groups), {}};
}

std::vector<Option> options_in(const std::string& help) {
  const Texts found = matches(help, std::regex(R"(\n  (?:-\w,)?(--[-\w]+) ?(\S*))"), {1, 2});
  std::vector<Option> options;
  for (std::size_t i = 0; i < found.size(); i += 2) options.push_back({found[i], found[i + 1]});
  return options;
}

/// Each of the form's spellings with the number in every field, and if `alone_too`, in only its
/// first or last.
Texts filled(const std::string& form, const std::string& number, bool alone_too) {
  static const std::regex spellings("[^|]+");
  static const std::regex field(R"([A-Z]+|\.\.\.)");
  Texts values;
  for (const std::string& spelling : matches(form, spellings)) {
    values.push_back(std::regex_replace(spelling, field, number));
    const std::string modest = std::regex_replace(spelling, field, "4");
    if (!alone_too || modest.size() < 3) continue;
    values.push_back(number + modest.substr(1));
    values.push_back(modest.substr(0, modest.size() - 1) + number);
  }
  return values;
}

Texts troublesome_values(const std::string& form) {
  if (form.empty()) return {"x"};
  if (form == "FILE") return {"", ".", "missing/file", "pipe", std::string(300, 'n')};
  if (form == lower_case(form)) return {"", "0"};  // a choice
  Texts values{"", "4;\n"};
  for (const char* number : {"0", "-1", "1e15", "1e300", "1e-300", "nan", "inf"}) {
    for (const std::string& value : filled(form, number, false)) values.push_back(value);
  }
  return values;
}

bool is_sanitized() {
  return std::string_view(build_info::flags).find("-fsanitize") != std::string::npos;
}

/// The sanitizers map terabytes, so an app cannot see their cap, and may be ended by it.
std::string caps() {
  if (!is_sanitized()) {
    return "ulimit -t 20; ulimit -v 1000000; export OPENBLAS_NUM_THREADS=1;";
  }
  return "ulimit -t 120; export ASAN_OPTIONS=$ASAN_OPTIONS:hard_rss_limit_mb=1000;";
}

/// A FIFO whose other end is closed as soon as it is opened, so that a program does not wait on it.
class IdlePipe {
 public:
  explicit IdlePipe(const std::string& path) {
    mkfifo(path.c_str(), 0600);
    peer_ = std::async(std::launch::async, [path, ended = end_.get_future()] {
      while (ended.wait_for(std::chrono::milliseconds(100)) == std::future_status::timeout) {
        close(open(path.c_str(), O_RDWR | O_CLOEXEC));
      }
    });
  }
  ~IdlePipe() { end_.set_value(); }

 private:
  std::promise<void> end_;
  std::future<void> peer_;
};

/// Returns the message, if it was refused.
std::string try_line(const OptionSweep& sweep, const std::string& arguments) {
  const Scratch folder;
  const IdlePipe pipe(folder.path("pipe"));
  const Session session = run_on_terminal(
      fmt::format("cd '{}'; {} exec {} {}", folder.path(""), caps(), sweep.command, arguments),
      sweep.sign_of_start);
  if (session.was_stopped || session.exit_code == 0) return "";
  if (session.screen.find("hard rss limit exhausted") != std::string::npos) return "";
  static const std::regex failed_check(R"(FAILED +([^:\n]+):)");
  const Texts failed = matches(session.screen, failed_check, {1});
  if (!failed.empty() && failed == Texts(failed.size(), sweep.fair_failure)) return "";

  static const std::regex message(R"(: error: [^\n]*)");
  const Texts messages = matches(session.screen, message);
  // A job that is too large must be refused before it has taken the memory.
  EXPECT_TRUE((session.exit_code == 2 || session.exit_code == 3) && messages.size() == 1 &&
              messages[0].find("out of memory") == std::string::npos &&
              messages[0].find("alloc") == std::string::npos)
      << arguments << "\nexit code " << session.exit_code << "\n"
      << session.screen.substr(0, 2000);
  return messages.empty() ? "" : messages[0];
}

void try_option(const OptionSweep& sweep, const Option& option) {
  static const std::regex range(R"(from (\S+) to ([-+.\w]+))");
  Texts values = troublesome_values(option.form);
  std::set<std::string> tried;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::string value = values[i];
    if (!tried.insert(value).second) continue;
    for (const std::string& context : sweep.contexts) {
      const std::string message = try_line(
          sweep,
          fmt::format("{} {}{}'{}'", context, option.name, option.form.empty() ? '=' : ' ', value));
      if (message.find(option.name + ": ") == std::string::npos) continue;
      for (const std::string& limit : matches(message, range, {1, 2})) {
        for (const std::string& more : filled(option.form, limit, true)) values.push_back(more);
      }
      break;  // the value itself was refused, which no context changes
    }
  }
}

}  // namespace

void OptionSweep::run() const {
  const std::vector<Option> options = options_in(run_on_terminal(command + " --help").screen);
  ASSERT_GE(options.size(), 2U);
  for (const std::string& context : contexts) ASSERT_EQ(try_line(*this, context), "") << context;
  std::atomic<std::size_t> next{0};
  // A long job takes a second to show itself, however little of a core it gets.
  std::vector<std::future<void>> workers(std::min(4 * physical_cores(), 8));
  for (auto& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t i = 0; (i = next++) < options.size();) try_option(*this, options[i]);
    });
  }
  for (auto& worker : workers) worker.get();
}

void sweep_options(const std::string& app, const std::vector<std::string>& contexts,
                   const std::string& fair_failure) {
  skip_all_without_gpu();
  const char* const ranks = std::getenv("QUARTET_SWEEP_RANKS");
  if (is_sanitized() && ranks == nullptr) GTEST_SKIP() << "slow; QUARTET_SWEEP_RANKS=1 asks for it";
  const int count = ranks == nullptr ? 1 : std::stoi(ranks);
  const std::string launcher = count == 1 ? "" : on_ranks(count);
  const std::string space = host_space().name;
  OptionSweep{fmt::format("{} '{}' --space {} --threads 1 --repeat 1 --warmup 0", launcher,
                          built("bin/" + app), space),
              contexts, ": solve ", fair_failure}
      .run();
}

}  // namespace quartet::testing
