#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

struct Row {
  double speed_up;
  std::string configuration;
};

/// Runs the program, and returns the rows of its first table.
std::vector<Row> rows_of(const std::string& arguments) {
  app_on_cpu("tests/toy_app");  // skips where no app can start
  const Outcome outcome =
      Program(built("bin/random_runs")).run("--cores 1 --passes 1 " + arguments);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  std::istringstream lines(outcome.out);
  std::vector<Row> rows;
  for (std::string line; std::getline(lines, line) && line.find(": worst") == std::string::npos;) {
    const std::size_t options = line.find(" --");
    if (options != std::string::npos) rows.push_back({std::stod(line), line.substr(options)});
  }
  return rows;
}

std::vector<std::string> configurations_of(const std::vector<Row>& rows) {
  std::vector<std::string> found;
  found.reserve(rows.size());
  for (const Row& row : rows) found.push_back(row.configuration);
  std::sort(found.begin(), found.end());
  return found;
}

TEST(RandomRuns, TheSeedFixesTheDrawsAndTheWorstComesFirst) {
  const std::vector<Row> rows = rows_of("--count 2 --seed 1");
  ASSERT_FALSE(rows.empty());
  EXPECT_TRUE(std::is_sorted(rows.begin(), rows.end(),
                             [](const Row& a, const Row& b) { return a.speed_up < b.speed_up; }));
  EXPECT_EQ(configurations_of(rows_of("--count 2 --seed 1")), configurations_of(rows));
  EXPECT_NE(configurations_of(rows_of("--count 2 --seed 2")), configurations_of(rows));
}

}  // namespace
}  // namespace quartet::testing
