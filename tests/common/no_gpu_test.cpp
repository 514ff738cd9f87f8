// A CUDA build on a machine with no GPU.
#include <gmock/gmock.h>

#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

TEST(NoGpu, RunsAreRefusedAndQuestionsAnswered) {
  const Program toy(built("tests/toy_app"));
  const std::string hidden = "CUDA_VISIBLE_DEVICES=-1";
  toy.expect_refusal("", 3, "no GPU found", hidden);
  toy.expect_refusal("--space serial", 3, "no GPU found", hidden + " " + on_ranks(2));
  EXPECT_EQ(toy.record("--list", hidden)["spaces"].back(), "cuda");
  EXPECT_EQ(toy.run("--help", hidden).exit_code, 0);
  EXPECT_EQ(toy.run("--version", hidden).exit_code, 0);
}

}  // namespace
}  // namespace quartet::testing
