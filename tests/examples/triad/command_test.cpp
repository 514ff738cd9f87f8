#include <gtest/gtest.h>

#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

TEST(Triad, EveryVariantPassesOnSeveralRanks) {
  const Program app = app_on_cpu("bin/triad");
  for (const std::string variant : {"copying", "tuned"}) {
    const auto record = app.record("--length 1001 --grow 2 --variant " + variant, on_ranks(3));
    EXPECT_EQ(record["problem"]["length"], 2002);
  }
}

}  // namespace
}  // namespace quartet::testing
