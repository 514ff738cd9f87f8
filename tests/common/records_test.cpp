#include <gmock/gmock.h>

#include <algorithm>

#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Records : public ::testing::Test {
 protected:
  const Program toy = app_on_cpu("tests/toy_app");
};

long line_count(const std::string& text) { return std::count(text.begin(), text.end(), '\n'); }

TEST_F(Records, HoldEveryDocumentedKey) {
  const nlohmann::json record = toy.record("--milliseconds 1");
  for (const char* key : {"/app",
                          "/variant",
                          "/space",
                          "/precision",
                          "/simd",
                          "/threads",
                          "/ranks",
                          "/problem/milliseconds",
                          "/tuning/tile/2",
                          "/status",
                          "/checks/0/name",
                          "/checks/0/error",
                          "/checks/0/tolerance",
                          "/seconds/min",
                          "/seconds/max",
                          "/seconds/communication",
                          "/seconds/samples/4",
                          "/rate/unit",
                          "/kernels/0/name",
                          "/kernels/0/calls",
                          "/kernels/0/seconds",
                          "/kernels/0/flops",
                          "/kernels/0/bytes",
                          "/result",
                          "/peak_bytes",
                          "/timed_allocations",
                          "/cautions",
                          "/environment/commit",
                          "/environment/compiler",
                          "/environment/flags",
                          "/environment/kokkos",
                          "/environment/mpi",
                          "/environment/cpu",
                          "/environment/binding"}) {
    EXPECT_TRUE(record.contains(nlohmann::json::json_pointer(key))) << key;
  }
  EXPECT_EQ(record["format"], 1);
  const double median = record["seconds"]["median"];
  EXPECT_DOUBLE_EQ(record["rate"]["value"].get<double>(), 10 / median);
  EXPECT_LE(record["kernels"][0]["seconds"].get<double>(), median);
}

TEST_F(Records, JsonIsAppendedOnALineOfItsOwn) {
  toy.write("runs.jsonl", "{\"format\": 1, \"app\": \"earlier\"}");
  EXPECT_EQ(toy.run("--json runs.jsonl").exit_code, 0);
  EXPECT_EQ(toy.run("--json runs.jsonl --variant all").exit_code, 0);
  const auto records = Outcome::parse_records(toy.read("runs.jsonl"));
  ASSERT_EQ(records.size(), 5U);
  EXPECT_EQ(records[0]["app"], "earlier");
  EXPECT_EQ(records[4]["variant"], "tuned");
}

TEST_F(Records, CsvKeepsOneHeaderForAllKeys) {
  for (const char* variant : {"simple", "simple", "tuned"}) {
    EXPECT_EQ(toy.run(std::string("--csv runs.csv --variant ") + variant).exit_code, 0);
  }
  const std::string table = toy.read("runs.csv");
  EXPECT_EQ(line_count(table), 4);
  EXPECT_THAT(table, AllOf(StartsWith("format,app,"), HasSubstr(",tuning.tile\n"),
                           HasSubstr(",\"[1,2,3]\"\n")));
  const std::string printed = toy.run("--csv - --variant all").out;
  EXPECT_THAT(printed, StartsWith("format,app,"));
  EXPECT_EQ(line_count(printed), 4);
}

TEST_F(Records, RunsAtOnceLoseNothing) {
  const Program shell("sh");
  shell.write("together.sh", R"(for variant in simple tuned simple tuned; do
                                   "$1" --variant $variant --csv runs.csv --json runs.jsonl &
                                 done; wait)");
  shell.run("together.sh '" + built("tests/toy_app") + "'");
  EXPECT_EQ(line_count(shell.read("runs.csv")), 5);
  EXPECT_EQ(Outcome::parse_records(shell.read("runs.jsonl")).size(), 4U);
}

TEST_F(Records, AFileThatIsAlsoStandardOutputGetsOnlyRecords) {
  EXPECT_EQ(toy.run("--variant all --json log >log").exit_code, 0);
  EXPECT_EQ(Outcome::parse_records(toy.read("log")).size(), 3U);
  EXPECT_EQ(line_count(toy.run("--variant all --csv /dev/stdout | cat").out), 4);
}

TEST_F(Records, ReachTheReadersOfNamedPipes) {
  const std::string readers =
      "mkfifo a b; timeout 60 cat a >json & timeout 60 cat b >csv & timeout 60";
  toy.run("--variant all --json a --csv b; wait", readers);
  EXPECT_EQ(Outcome::parse_records(toy.read("json")).size(), 3U);
  EXPECT_EQ(line_count(toy.read("csv")), 4);
}

TEST_F(Records, NeverSpoilAnotherFile) {
  toy.write("notes.csv", "my notes\n");
  toy.expect_refusal("--csv notes.csv", 2, "notes.csv");
  EXPECT_EQ(toy.read("notes.csv"), "my notes\n");
  EXPECT_EQ(toy.run("--csv table --json records").exit_code, 0);
  const std::string before = toy.read("table") + toy.read("records");
  toy.expect_refusal("--json table", 2, "not records");
  toy.expect_refusal("--csv records", 2, "cannot append");
  EXPECT_EQ(toy.read("table") + toy.read("records"), before);
  toy.expect_refusal("--json both --csv ./both", 2, "named twice");
  toy.expect_refusal("--json - --csv -", 2, "named twice");
  toy.expect_refusal("--json field.raw", 2, "named twice");
  toy.expect_refusal(">/dev/full", 3, "standard output");
  toy.expect_refusal("--csv .", 3, "cannot write");
  toy.expect_refusal("--json - >/dev/full", 3, "No space left");
}

TEST_F(Records, AFullDiskLeavesFilesWholeAndTheResultElsewhere) {
  // MPI needs files of some megabytes to start. A block of ulimit has 512 bytes.
  const std::string full = "ulimit -f 32768 &&";
  for (const std::string format : {"json", "csv"}) {
    const std::string nearly_full = (format == "json" ? "{\"format\":1}\n" : "app,variant\n") +
                                    std::string((16 << 20) - 100, 'x') + "\n";
    const std::string other = format == "json" ? "csv" : "json";
    toy.write("full", nearly_full);
    const Outcome outcome = toy.run("--" + format + " full --" + other + " " + other, full);
    EXPECT_EQ(outcome.exit_code, 3);
    EXPECT_THAT(outcome.err, HasSubstr("cannot write full: File too large"));
    EXPECT_THAT(outcome.out, HasSubstr("naps/s"));
    EXPECT_THAT(toy.read(other), HasSubstr("passed"));
    EXPECT_TRUE(toy.read("full") == nearly_full);
  }
  EXPECT_THAT(toy.names(), ::testing::ElementsAre("csv", "full", "json"));
  EXPECT_THAT(toy.run("--json /dev/full --csv -").out, HasSubstr("passed"));
}

}  // namespace
}  // namespace quartet::testing
