#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

class RunApp : public ::testing::Test {
 protected:
  const Program toy = app_on_cpu("tests/toy_app");
};

TEST_F(RunApp, AnswersQuestions) {
  EXPECT_THAT(toy.run("--help").out, AllOf(HasSubstr("--roofline"), HasSubstr("--fail")));
  EXPECT_THAT(toy.run("--version").out, AllOf(HasSubstr("(Quartet)"), HasSubstr("kokkos")));
  EXPECT_THAT(toy.run("--list").out, HasSubstr("simple"));
  EXPECT_EQ(toy.record("--list")["variants"], nlohmann::json({"nowhere", "simple", "tuned"}));
  EXPECT_THAT(toy.run("--kokkos-help").out, AllOf(HasSubstr("--kokkos-"), Not(HasSubstr("naps"))));
}

TEST_F(RunApp, AnswersQuestionsOnceAndWithoutStartingMpi) {
  // With this variable, Open MPI ends a program that calls MPI_Init.
  const std::string no_mpi = "env OMPI_MCA_pml=absent";
  for (const char* question : {"--help", "--version", "--list", "--list --json -"}) {
    const std::string answer = toy.run(question).out;
    EXPECT_EQ(toy.run(question, no_mpi).out, answer);
    // A rank may be bound to fewer cores than this test, so only the lines are counted.
    const Outcome launched = toy.run(question, on_ranks(2) + " " + no_mpi);
    EXPECT_EQ(launched.exit_code, 0) << question;
    EXPECT_EQ(std::count(launched.out.begin(), launched.out.end(), '\n'),
              std::count(answer.begin(), answer.end(), '\n'));
  }
}

TEST_F(RunApp, ReportsARun) {
  const Outcome outcome = toy.run("");
  EXPECT_EQ(outcome.exit_code, 0);
  EXPECT_THAT(outcome.out,
              AllOf(HasSubstr("naps/s"), HasSubstr("of 15 samples"), HasSubstr("passed"),
                    HasSubstr("GFLOP/s"), HasSubstr("output written")));
}

TEST_F(RunApp, AFailedCheckExitsOneAndWritesNoOutput) {
  const Outcome outcome = toy.run("--fail --json -");
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("FAILED"), Not(HasSubstr("output written"))));
  EXPECT_EQ(outcome.records().at(0)["status"], "failed");
  EXPECT_TRUE(outcome.records().at(0)["checks"][0]["error"].is_null());
}

TEST_F(RunApp, EverySolveStartsAfresh) {
  const auto record = toy.record("--repeat 3 --warmup 4");
  EXPECT_EQ(record["seconds"]["samples"].size(), 3U);
  EXPECT_EQ(record["result"]["resets"], 7);
}

TEST_F(RunApp, ASweepSkipsWhatCannotRunAndGoesOn) {
  const auto statuses = [&](const std::string& arguments, int exit_code) {
    const Outcome outcome = toy.run("--variant ALL --json - " + arguments);
    EXPECT_EQ(outcome.exit_code, exit_code);
    std::string found;
    for (const auto& record : outcome.records()) {
      found += record["status"].get<std::string>() + (record.contains("reason") ? "! " : " ");
    }
    return found;
  };
  EXPECT_EQ(statuses("", 0), "skipped! passed passed ");
  EXPECT_EQ(statuses("--simd scalar", 0), "skipped! skipped! passed ");
  EXPECT_EQ(statuses("--greedy", 3), "skipped! error! passed ");
  EXPECT_THAT(toy.run("--variant all").out, HasSubstr("ratio to simple"));
}

TEST_F(RunApp, SimdAllRunsEachBuiltWidth) {
  const Outcome outcome = toy.run("--simd ALL --variant all --json -");
  EXPECT_EQ(outcome.exit_code, 0);
  nlohmann::json widths;
  for (const auto& record : outcome.records()) {
    EXPECT_EQ(record["status"], record["variant"] == "tuned" ? "passed" : "skipped");
    if (record["variant"] == "tuned") widths.push_back(record["simd"]);
  }
  EXPECT_EQ(widths, toy.record("--list")["simd"]);
  EXPECT_EQ(outcome.records().size(), widths.size() + 2);
  EXPECT_THAT(outcome.err, ContainsRegex("over scalar\n +tuned +scalar +passed[^\n]* 1.00x"));
  EXPECT_EQ(outcome.err.find("output written"), outcome.err.rfind("output written"));
  EXPECT_EQ(toy.record("--simd all --simd scalar")["simd"], 0);
  toy.expect_refusal("--variant simple --simd all", 2, "--simd cannot take effect");
}

TEST_F(RunApp, CountsAllocationsBesideAUsersTool) {
  EXPECT_EQ(toy.record("")["timed_allocations"], 0);
  const Outcome outcome =
      toy.run("--allocate --json - --kokkos-tools-library=" + built("tests/libtoy_tool.so"));
  EXPECT_THAT(outcome.err, HasSubstr("tool saw toy::temporary"));
  EXPECT_EQ(outcome.records().at(0)["timed_allocations"], 2);
  EXPECT_NEAR(outcome.records().at(0)["peak_bytes"].get<double>(), 308000, 1000);
}

TEST_F(RunApp, AutotuneRanksDistinctCandidatesAndRunsTheBest) {
  const Outcome outcome = toy.run("--autotune --json -");
  EXPECT_EQ(outcome.exit_code, 0);
  const auto record = outcome.records().at(0);
  const auto& ranking = record["autotune"];
  ASSERT_EQ(ranking.size(), 2U);
  EXPECT_LE(ranking[0]["seconds"], ranking[1]["seconds"]);
  const std::string best = ranking[0]["flags"];
  EXPECT_EQ(best, "--level " + record["tuning"]["level"].dump());
  EXPECT_THAT(outcome.err, ContainsRegex("best +" + best));
  EXPECT_EQ(outcome.err.find("output written"), outcome.err.rfind("output written"));
  EXPECT_EQ(toy.run("--autotune --fail").exit_code, 1);
}

TEST_F(RunApp, MeasuresCeilings) {
  const Outcome outcome = toy.run("--roofline --json -");
  EXPECT_THAT(outcome.err, HasSubstr("speed-up left"));
  const auto record = outcome.records().at(0);
  const double flops = record["ceilings"]["flops_per_second"];
  EXPECT_GT(flops, 0);
  EXPECT_GT(record["ceilings"]["bytes_per_second"], 0);
  EXPECT_DOUBLE_EQ(record["kernels"][0]["ceiling_share"].get<double>(),
                   1000 / flops / record["kernels"][0]["seconds"].get<double>());
}

TEST_F(RunApp, ShowsProgressOnlyOnATerminal) {
  const std::string slow = "--milliseconds 1600 --repeat 1 --warmup 0";
  EXPECT_EQ(toy.run(slow).err, "");
  const Program script("script");
  for (const std::string& launcher : {std::string(), on_ranks(2)}) {
    // MPICH's launcher gives its ranks pipes.
    if (script.run("-qec \"" + launcher + " test -t 1\" /dev/null").exit_code != 0 &&
        !launcher.empty())
      continue;
    EXPECT_THAT(script
                    .run("-qec \"" + launcher + " '" + built("tests/toy_app") + "' " + slow +
                         "\" /dev/null")
                    .out,
                ContainsRegex("toy tuned: solve 1, 50%"));
  }
  EXPECT_THAT(toy.run(slow, on_ranks(2)).out, AllOf(HasSubstr("passed"), Not(HasSubstr("\033"))));
}

TEST_F(RunApp, CautionsWhenOtherProgramsTakeTheCpu) {
  const std::string rival = "timeout 20 taskset -c 0 sh -c 'while :; do :; done' & taskset -c 0";
  const Outcome outcome =
      toy.run("--space serial --spin --milliseconds 100 --repeat 3 --json -; kill $!", rival);
  EXPECT_THAT(outcome.records().at(0)["cautions"], Contains("busy machine"));
  EXPECT_THAT(toy.record("--space serial --milliseconds 300 --repeat 2")["cautions"],
              Not(Contains("busy machine")));
}

TEST_F(RunApp, RefusesTheLauncherOfAnotherMpi) {
  // Slurm's variables are the only ones that make no MPI look for its launcher.
  toy.expect_refusal("", 2, "started 2 ranks", "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=2");
  const Outcome second = toy.run("", "SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2");
  EXPECT_EQ(second.out + second.err, "");
  EXPECT_EQ(toy.record("", "SLURM_PROCID=0 SLURM_STEP_NUM_TASKS=1")["ranks"], 1);
}

TEST_F(RunApp, AProgrammingErrorIsOwnedUpTo) {
  toy.expect_refusal("--bug", 4, "a fault of Quartet's");
}

TEST_F(RunApp, RefusesBadOptions) {
  toy.expect_refusal("--bogus 3", 2, "unknown argument '--bogus'");
  toy.expect_refusal("--repeat '1\n2'", 2, "'1?2' is not a whole number");
  toy.expect_refusal("--repeat", 2, "--repeat");
  toy.expect_refusal("--json --roofline", 2, "--json");
  for (const std::string option : {"--space hip", "--variant fast", "--precision half", "--simd 64",
                                   "--threads 0", "--threads 513", "--repeat 0", "--warmup -1",
                                   "--preset huge", "--grow 0", "--precision float"}) {
    toy.expect_refusal(option, 2, option.substr(0, option.find(' ')));
  }
  toy.expect_refusal("--variant nowhere", 2, "does not run on");
  toy.expect_refusal("--variant simple --simd 128", 2, "--simd cannot take effect");
  toy.expect_refusal("--kokkos-bogus=3", 2, "no flag --kokkos-bogus");
  toy.expect_refusal("--kokkos-threads=many", 2, "--threads");
  toy.expect_refusal("--gpu-aware-mpi", 2, "--gpu-aware-mpi cannot take effect");
  toy.expect_refusal("--variant simple --autotune", 2, "nothing to tune");
  toy.expect_refusal("--list --csv -", 2, "--list");
}

TEST_F(RunApp, RefusesWhatTheMachineCannotDo) {
  toy.expect_refusal("--variant simple --greedy", 3, "of memory");
  toy.expect_refusal("--variant all --greedy", 3, "of memory");
  if (!has_space(toy, "cuda")) toy.expect_refusal("--space cuda", 3, "not in this build");
  if (toy.record("--list")["simd"].back() != 512) toy.expect_refusal("--simd 512", 3, "CPU target");
}

TEST_F(RunApp, OnManyRanksThereIsOneRecordAndOneMessage) {
  if (on_ranks(3).empty()) GTEST_SKIP() << "built without MPI";
  const auto record = toy.record("--allocate", on_ranks(3));
  EXPECT_EQ(record["ranks"], 3);
  EXPECT_EQ(record["kernels"][0]["flops"], 3000);
  EXPECT_EQ(record["timed_allocations"], 6);
  EXPECT_EQ(record["seconds"]["communication"], record["kernels"][0]["seconds"]);
  toy.expect_refusal("--bogus", 2, "--bogus", on_ranks(3));
  toy.expect_refusal("--break-last-rank", 3, "out of memory", on_ranks(3));
  toy.expect_refusal("--json missing/runs.jsonl", 3, "missing/runs.jsonl", on_ranks(3));
}

}  // namespace
}  // namespace quartet::testing
