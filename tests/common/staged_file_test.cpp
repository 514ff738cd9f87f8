#include "common/base/staged_file.hpp"

#include <csignal>

#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::KilledBySignal;

/// `disposition` is what the program was started with.
void write_through_signal(const std::string& path, int signal, void (*disposition)(int)) {
  std::signal(signal, disposition);
  StagedFile staged(path);
  staged.file().write("new");
  std::raise(signal);
  staged.commit();
  std::_Exit(0);
}

TEST(StagedFileDeathTest, AKillLeavesTheOldFile) {
  const Scratch folder;
  const std::string path = folder.write("file", "precious");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGUSR1}) {
    EXPECT_EXIT(write_through_signal(path, signal, SIG_DFL), KilledBySignal(signal), "");
    EXPECT_THAT(folder.names(), ElementsAre("file"));
  }
  EXPECT_EXIT(write_through_signal(path, SIGKILL, SIG_DFL), KilledBySignal(SIGKILL), "");
  EXPECT_EQ(folder.read("file"), "precious");
}

TEST(StagedFileDeathTest, AnIgnoredSignalStaysIgnored) {
  const Scratch folder;
  EXPECT_EXIT(write_through_signal(folder.path("file"), SIGHUP, SIG_IGN),
              ::testing::ExitedWithCode(0), "");
  EXPECT_EQ(folder.read("file"), "new");
}

}  // namespace
}  // namespace quartet::testing
