#include "driver/comparison.hpp"

#include <cmath>
#include <functional>

#include "tests/driver/made_records.hpp"

namespace quartet::driver {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;
using Changes = std::vector<Change>;

/// Makes one record for each of the times.
std::string processes(const Samples& times, const std::string& extra = "") {
  std::string text;
  for (const double seconds : times) text += record({seconds}, extra);
  return text;
}

Changes changes(const std::string& before, const std::string& after, const Across& across = {}) {
  const std::vector<Run> old_runs = pooled(runs_in(before));
  const std::vector<Run> new_runs = pooled(runs_in(after));
  Changes found;
  for (const Judgement& row : compare(pair_runs(old_runs, new_runs, across), 0.05).rows)
    found.push_back(row.change);
  return found;
}

std::string on(const std::string& cpu, const std::string& executable) {
  return fmt::format(R"(,"environment":{{"cpu":"{}","executable":"{}"}})", cpu, executable);
}

const std::string heap = R"(,"tuning":{"temporaries":"heap"})";
const std::string stack = R"(,"tuning":{"temporaries":"stack"})";
const std::string died = R"(,"status":"error","problem":{},"seconds":{})";
const std::string skipped = R"(,"status":"skipped","problem":{},"seconds":{})";

TEST(Comparison, Verdicts) {
  const std::string base = processes({0.99, 1, 1.01});
  EXPECT_THAT(changes(base, processes({1.03, 1.04, 1.05})), ElementsAre(Change::same));
  EXPECT_THAT(changes(base, processes({1.09, 1.1, 1.11})), ElementsAre(Change::slower));
  EXPECT_THAT(changes(base, processes({0.89, 0.9, 0.91})), ElementsAre(Change::faster));
  EXPECT_THAT(changes(base, processes({1, 1.2, 1.4})), ElementsAre(Change::maybe_slower));
  EXPECT_THAT(changes(base, processes({0.7, 0.85, 1})), ElementsAre(Change::maybe_faster));
  EXPECT_THAT(changes(base, processes({1, 1, 9})), ElementsAre(Change::same));
}

TEST(Comparison, SingleProcessesAreJudgedHoweverManySamplesTheyHave) {
  const std::string base = record(Samples(15, 1), on("cpu", "a"));
  EXPECT_THAT(changes(base, record({10}, on("cpu", "b"))), ElementsAre(Change::slower));
  EXPECT_THAT(changes(base, record(Samples(15, 1.25), on("cpu", "a"))),
              ElementsAre(Change::slower));
  EXPECT_THAT(changes(base, record(Samples(15, 1.1), on("cpu", "b"))),
              ElementsAre(Change::maybe_slower));
}

TEST(Comparison, NoRunOfOldIsLostInSilence) {
  const std::string base = record({1});
  const std::string failed = record({1}, R"(,"status":"failed")");
  EXPECT_THAT(changes(base, base + failed), ElementsAre(Change::broken));
  EXPECT_THAT(changes(base, record({1}, died)), ElementsAre(Change::broken));
  EXPECT_THAT(changes(base, base + record({1}, died)), ElementsAre(Change::same, Change::broken));
  EXPECT_THAT(changes(base, record({1}, skipped)), ElementsAre(Change::missing));
  EXPECT_THAT(changes(base, record({1}, R"(,"problem":{"n":2})")),
              ElementsAre(Change::missing, Change::added));
  EXPECT_THAT(changes(failed, failed), ElementsAre(Change::still_broken));
  EXPECT_THAT(changes(record({1}, died), base), ElementsAre(Change::not_comparable));
  EXPECT_THAT(changes(record({1}, skipped), base), ElementsAre(Change::not_comparable));
}

TEST(Pairing, PrefersTheSameTuningAndPlatform) {
  const std::string both = record({1}, stack) + record({20}, heap);
  EXPECT_THAT(changes(both, record({20}, heap) + record({1}, stack)),
              ElementsAre(Change::same, Change::same));
  EXPECT_THAT(changes(both, record({1}, stack)), ElementsAre(Change::same, Change::missing));
  EXPECT_THAT(changes(record({1}, stack), record({20}, heap)), ElementsAre(Change::slower));
  EXPECT_THAT(changes(record({1}, on("x", "a")) + record({5}, on("y", "a")),
                      record({5}, on("y", "b")) + record({1}, on("x", "b"))),
              ElementsAre(Change::same, Change::same));
  // A build that was appended to a copy of OLD is judged too.
  const std::string first = record({1}, on("x", "a"));
  EXPECT_THAT(changes(first, first + record({2}, on("x", "b"))),
              ElementsAre(Change::same, Change::slower));
}

TEST(Pairing, CrossesWidthsOnlyWithOneCandidate) {
  const auto at = [](int bits, double seconds) {
    return record({seconds}, fmt::format(R"(,"simd":{0},"tuning":{{"fold":{0}}})", bits));
  };
  EXPECT_THAT(changes(at(512, 1), at(256, 2)), ElementsAre(Change::slower));
  EXPECT_THAT(changes(at(512, 1), at(128, 1) + at(256, 1)),
              ElementsAre(Change::missing, Change::added, Change::added));
  EXPECT_THAT(changes(at(256, 1) + at(512, 1), at(256, 1)),
              ElementsAre(Change::same, Change::missing));
}

TEST(Pairing, CrossesThreadsSpacesAndVariantsOnRequest) {
  const Changes apart{Change::missing, Change::added};
  const Changes paired{Change::faster};
  const std::string base = record({4});
  const std::string threaded = record({1}, R"(,"threads":4)");
  const std::string openmp = record({1}, R"(,"threads":4,"space":"openmp")");
  const std::string native = R"(,"variant":"native","simd":128)";
  EXPECT_EQ(changes(base, threaded), apart);
  EXPECT_EQ(changes(base, threaded, {true, false, false}), paired);
  EXPECT_EQ(changes(base, threaded, {false, true, true}), apart);
  EXPECT_EQ(changes(base, openmp, {false, true, false}), paired);
  EXPECT_EQ(changes(base, openmp, {true, false, true}), apart);
  EXPECT_EQ(changes(base, record({1}, native), {false, false, true}), paired);
  EXPECT_EQ(changes(base, record({1}, native), {true, true, false}), apart);
  // Each variant finds itself before any other.
  EXPECT_THAT(changes(record({1}) + record({9}, native),
                      record({9}, native + R"(,"threads":4)") + threaded, {true, true, true}),
              ElementsAre(Change::same, Change::same));
}

TEST(Pairing, LeavesNoRunOutAndFindsNoChangeInACopy) {
  testing::Dice dice(1);
  const std::vector<std::string> extras{"",
                                        heap,
                                        stack,
                                        died,
                                        skipped,
                                        on("x", "a"),
                                        on("x", "b"),
                                        on("y", "a"),
                                        R"(,"simd":256)",
                                        R"(,"threads":2)",
                                        R"(,"space":"openmp")",
                                        R"(,"variant":"native")",
                                        R"(,"status":"failed")"};
  const auto draw = [&] {
    std::string text;
    for (Index count = dice.between(1, 8); count > 0; --count) {
      const std::string first = dice.one_of(extras);
      text += record({dice.real(1, 9)}, first + dice.one_of(extras));
    }
    return pooled(runs_in(text));
  };
  for (int trial = 0; trial < 500; ++trial) {
    const auto before = draw();
    const auto after = draw();
    const Across across{trial % 2 == 0, trial % 3 == 0, trial % 5 == 0};
    std::set<const driver::Run*> seen{nullptr};
    for (const Pair& pair : pair_runs(before, after, across))
      seen.insert({pair.before, pair.after});
    ASSERT_THAT(seen, SizeIs(1 + before.size() + after.size())) << trial;
    ASSERT_EQ(compare(pair_runs(before, before, across), 0.05).exit_code(), 0) << trial;
  }
}

/// Suites in which the time of each process is shifted by a normal variable.
class Suites {
 public:
  struct Recipe {
    double noise = 0;
    double slowdown = 0;  ///< of the first row of NEW
    int passes = 3;
    int rows = 16;
  };

  std::function<void(std::vector<Run>& after)> disturb = [](std::vector<Run>&) {};

  /// The share of suites with this exit code.
  double share(int exit_code, const Recipe& recipe) {
    constexpr int suites = 1000;
    int found = 0;
    for (int suite = 0; suite < suites; ++suite) {
      const std::vector<Run> before = draw(recipe, 0);
      std::vector<Run> after = draw(recipe, recipe.slowdown);
      disturb(after);
      std::vector<Pair> pairs(before.size());
      for (std::size_t row = 0; row < pairs.size(); ++row) pairs[row] = {&before[row], &after[row]};
      found += compare(pairs, 0.05).exit_code() == exit_code ? 1 : 0;
    }
    return static_cast<double>(found) / suites;
  }

  /// Uses the Box-Muller method, so that every standard library draws the same.
  double normal() {
    const double radius = std::sqrt(-2 * std::log(dice_.real(1e-12, 1)));
    return radius * std::cos(dice_.real(0, 2 * M_PI));
  }

 private:
  std::vector<Run> draw(const Recipe& recipe, double slowdown) {
    std::vector<Run> runs(recipe.rows, passed_run_);
    for (int row = 0; row < recipe.rows; ++row) {
      runs[row].medians.clear();
      const double seconds = (1 + row) * (row == 0 ? 1 + slowdown : 1);
      for (int pass = 0; pass < recipe.passes; ++pass)
        runs[row].medians.push_back(seconds * (1 + recipe.noise * normal()));
    }
    return runs;
  }

  Run passed_run_ = runs_in(record({1})).at(0);
  testing::Dice dice_{12};
};

TEST(Gate, OnAQuietMachinePassesNoChangeAndCatchesTenPercent) {
  Suites suites;
  EXPECT_GE(suites.share(0, {0.01, 0}), 0.99);
  EXPECT_GE(suites.share(1, {0.01, 0.1}), 0.99);
}

TEST(Gate, OnAShiftingMachineRaisesNoAlarmAndNeverPassesTwentyPercent) {
  Suites suites;
  EXPECT_LE(suites.share(1, {0.04, 0}), 0.02);
  EXPECT_LE(suites.share(0, {0.04, 0.2}), 0.01);
}

TEST(Gate, RaisesFewFalseAlarmsWithAnyPassesAndRows) {
  Suites suites;
  for (const int passes : {1, 2, 5}) {
    for (const int rows : {1, 4, 16})
      EXPECT_LE(suites.share(1, {0.04, 0, passes, rows}), 0.035) << passes << " " << rows;
  }
}

TEST(Gate, OneDisturbedRowNeitherHidesAChangeNorRaisesAnAlarm) {
  Suites suites;
  suites.disturb = [](std::vector<driver::Run>& after) { after.back().medians[0] *= 3; };
  EXPECT_GE(suites.share(1, {0.01, 0.1}), 0.99);
  suites.disturb = [&](std::vector<driver::Run>& after) {
    for (double& seconds : after.back().medians) seconds *= std::exp(0.15 * suites.normal());
  };
  EXPECT_LE(suites.share(1, {0.01, 0}), 0.05);
}

TEST(Gate, ThePassesThatItAsksForAreTheFewestThatSettleIt) {
  // Times that scatter by the 4% that is assumed of a single process.
  const auto side = [](double seconds, Index passes) {
    Samples times(passes, seconds);
    const double shift = 0.04 * std::sqrt(static_cast<double>(passes - 1) / 2);
    times.front() *= std::exp(-shift);
    times.back() *= std::exp(shift);
    return pooled(runs_in(processes(times)));
  };
  const auto judge = [&](Index passes) {
    return compare(pair_runs(side(1, passes), side(1.06, passes)), 0.05).rows.at(0);
  };
  const Index passes = judge(1).passes_to_settle;
  EXPECT_EQ(passes, 9);  // pi (2.326 * 0.04 / ln 1.06)^2 = 8.01
  EXPECT_EQ(judge(passes - 1).change, Change::maybe_slower);
  EXPECT_EQ(judge(passes).change, Change::slower);
}

}  // namespace
}  // namespace quartet::driver
