#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "driver/comparison.hpp"
#include "driver/report/page.hpp"
#include "driver/scaling.hpp"
#include "tests/driver/format_1.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::driver {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Samples = std::vector<double>;

/// `extra` adds keys, or replaces earlier ones.
std::string record(const Samples& samples, const std::string& extra = "") {
  return fmt::format(
      R"({{"format":1,"app":"a","variant":"tuned","space":"serial","precision":"double",)"
      R"("problem":{{"n":1}},"status":"passed","seconds":{{"samples":[{}]}},"rate":{{"value":{},"unit":"u"}}{}}})",
      fmt::join(samples, ","), 100 / median(samples), extra);
}

std::vector<Run> runs_in(const std::string& text) {
  std::vector<std::string> complaints;
  std::vector<Run> runs = parse_runs(text, "f", complaints);
  EXPECT_THAT(complaints, ElementsAre());
  return runs;
}

Change change(const std::string& before, const std::string& after) {
  return judge_change(pooled(runs_in(before)).at(0), pooled(runs_in(after)).at(0), 0.05);
}

Samples noisy(testing::Dice& dice, double seconds, double noise, int count = 10) {
  Samples samples(count);
  for (double& sample : samples) sample = seconds * (1 + dice.real(-noise, noise));
  return samples;
}

TEST(Records, AreReadAsFarAsTheyAreSound) {
  const std::string one = record({1});
  EXPECT_EQ(runs_in("\xEF\xBB\xBF" + one + "\r\n\r\n " + one + "\r" + one + one).size(), 4U);
  std::vector<std::string> complaints;
  const std::string text = one + "\r\n" + one.substr(0, 40) + one + "\n[1]\n" +
                           record({1}, R"(,"app":3)") + "\n" + one.substr(0, 9);
  EXPECT_EQ(parse_runs(text, "f", complaints).size(), 2U);
  EXPECT_THAT(complaints, ElementsAre(StartsWith("f, line 2"), StartsWith("f, line 3"),
                                      StartsWith("f, line 4"), StartsWith("f, line 5")));
  EXPECT_THAT(testing::error_of([&] { runs_in(one + "\n{\"format\": 2}"); }),
              StartsWith("2: f, line 2 has format 2"));
}

TEST(Records, OfFormatOneOpenWhole) {
  const std::vector<driver::Run> runs = runs_in(format_1_records);
  std::istringstream lines(format_1_records);
  ASSERT_EQ(runs.size(), 8U);
  for (const driver::Run& run : runs) {
    nlohmann::json written;
    lines >> written;
    SCOPED_TRACE(written.dump());
    const nlohmann::json read{{"app", run.app},
                              {"variant", run.variant},
                              {"space", run.space},
                              {"simd", run.simd},
                              {"precision", run.precision},
                              {"threads", run.threads},
                              {"ranks", run.ranks},
                              {"status", run.status},
                              {"baseline", run.baseline},
                              {"cautions", run.cautions},
                              {"peak_bytes", run.peak_bytes},
                              {"environment", run.environment}};
    for (const auto& item : read.items()) EXPECT_EQ(item.value(), written[item.key()]);
    EXPECT_EQ(run.reason, written.value("reason", ""));
    EXPECT_EQ(run.grow, written.value("grow", 0));
    EXPECT_EQ(run.grown_from, written.value("grown_from", ""));
    EXPECT_EQ(run.ceilings.has_value(), written.contains("ceilings"));
    EXPECT_EQ(run.samples, written["seconds"]["samples"].get<Samples>());
    ASSERT_EQ(run.kernels.size(), written["kernels"].size());
    if (!run.passed()) continue;
    EXPECT_DOUBLE_EQ(run.rate(), written["rate"]["value"].get<double>());
    EXPECT_EQ(run.kernels[0].flops, written["kernels"][0]["flops"].get<double>());
  }
  EXPECT_EQ(runs[6].problem, "integrator euler, nz 9, steps 17, t_final 0.05246913580246913");
  EXPECT_THAT(page_text(runs), AllOf(HasSubstr("6 of 8"), HasSubstr("weak scaling"),
                                     HasSubstr("<h2>Roofline"), HasSubstr("kripke_sweep")));
}

TEST(Records, ACutAnywhereCostsOnlyItsOwnRecord) {
  const std::string one = record({1, 2});
  for (std::size_t cut = 1; cut < one.size(); ++cut) {
    std::vector<std::string> complaints;
    EXPECT_EQ(parse_runs(one.substr(0, cut) + one, "f", complaints).size(), 1U) << cut;
    EXPECT_EQ(complaints.size(), 1U);
  }
}

TEST(Records, PoolByConfiguration) {
  const auto runs =
      pooled(runs_in(record({1}, R"(,"problem":{"a":1,"b":2})") + record({2}, R"(,"threads":2)") +
                     record({3}, R"(,"problem":{"b":2.0,"a":1})")));
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_THAT(runs[0].samples, ElementsAre(1, 3));
  EXPECT_FALSE(pooled(runs_in(record({1}) + record({1}, R"(,"status":"failed")") + record({1})))[0]
                   .passed());
}

TEST(Comparison, RankTestHasTheTextbookValues) {
  EXPECT_NEAR(rank_test({1, 2, 3, 4, 5}, {6, 7, 8, 9, 10}), 0.01219, 1e-5);
  EXPECT_EQ(rank_test({1, 1, 1}, {1, 1, 1}), 1);
}

TEST(Comparison, Verdicts) {
  testing::Dice dice(1);
  const std::string base = record(noisy(dice, 1, 0.01));
  EXPECT_EQ(change(base, record(noisy(dice, 1.02, 0.01))), Change::same);
  EXPECT_EQ(change(base, record(noisy(dice, 1.08, 0.01, 5))), Change::slower);
  EXPECT_EQ(change(base, record(noisy(dice, 0.9, 0.01))), Change::faster);
  EXPECT_EQ(change(base, record({0.6, 0.8, 1, 1.2, 1.4})), Change::too_noisy);
  EXPECT_EQ(change(base, record({1, 1, 1})), Change::too_few_samples);
  EXPECT_EQ(change(base, record({1, 1, 1}) + record({1, 1})), Change::same);
  EXPECT_EQ(change(base, record({1}, R"(,"status":"failed")")), Change::broken);
  const std::string disturbed = record(noisy(dice, 1.3, 0.01));
  EXPECT_EQ(change(base, disturbed + disturbed + base), Change::too_noisy);
}

TEST(Comparison, OneProgramMayDriftBetweenRuns) {
  const auto run = [](double seconds, const char* executable, const char* date) {
    return record(
        Samples(9, seconds),
        fmt::format(R"(,"environment":{{"executable":"{}","date":"{}"}})", executable, date));
  };
  EXPECT_EQ(change(run(1, "a", "Monday"), run(1.1, "a", "Tuesday")), Change::too_noisy);
  EXPECT_EQ(change(run(1, "a", "Monday"), run(1.1, "b", "Tuesday")), Change::slower);
  EXPECT_EQ(change(run(1, "a", "Monday"), run(1.5, "a", "Tuesday")), Change::slower);
}

TEST(Comparison, SamplesOfOneDistributionAreSeldomCalledDifferent) {
  testing::Dice dice(2);
  int different = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const double noise = dice.real(0, 0.3);
    const Change verdict = change(record(noisy(dice, 1, noise)), record(noisy(dice, 1, noise)));
    different += verdict == Change::slower || verdict == Change::faster ? 1 : 0;
  }
  EXPECT_LE(different, 10);
}

TEST(Scaling, LeavesOversubscribedPointsOutOfItsFigures) {
  const auto series =
      find_series(runs_in(record({5}, R"(,"ranks":2)") + record({8}) +
                          record({9}, R"(,"ranks":4,"cautions":["ranks sharing cores"])")));
  ASSERT_EQ(series.size(), 1U);
  const auto table = scaling_table(series[0]);
  EXPECT_THAT(table.at(2), ElementsAre("2", "1", "passed", "5.00 s", "1.60x", "80%", "0.0%", ""));
  EXPECT_THAT(table.at(3), ElementsAre("4", "1", "passed", "9.00 s", "-", "-", "0.0%",
                                       StartsWith("not counted")));
}

TEST(Scaling, KeepsWeakStudiesApart) {
  std::string text;
  for (int i = 0; i < 4; ++i) {
    text += record(
        {1},
        fmt::format(R"(,"ranks":{0},"grow":{0},"grown_from":"--size {1}","problem":{{"n":{2}}})",
                    1 + i % 2, i / 2, i));
  }
  const auto series = find_series(runs_in(text));
  ASSERT_EQ(series.size(), 2U);
  EXPECT_TRUE(series[0].weak && series[0].points.size() == 2);
}

TEST(Records, RatiosAreToTheBaselineInAnyOrder) {
  const std::string tuned = record({1}, R"(,"baseline":"native")");
  const std::string native = record({4}, R"(,"baseline":"native","variant":"native")");
  EXPECT_THAT(ratios_to_baseline(runs_in(tuned + native)), ElementsAre(4, 1));
  EXPECT_THAT(ratios_to_baseline(runs_in(tuned)), ElementsAre(std::nullopt));
}

TEST(Page, KeepsTextAsTextAndNeedsNothingElse) {
  const testing::Scratch folder;
  const std::string markup = R"("<script>\"")";
  const std::string keys = fmt::format(
      R"(,"app":{0},"space":{0},"cautions":[{0}],"problem":{{{0}:{0}}},"tuning":{{"t":{0}}},"environment":{{"cpu":{0}}},)"
      R"("kernels":[{{"name":{0},"seconds":1,"flops":9,"bytes":3}}],"ceilings":{{"flops_per_second":20,"bytes_per_second":5}})",
      markup);
  write_page(folder.path("page"), runs_in(record({2}, keys + ",\"variant\":" + markup) +
                                          record({1}, keys) + record({1}, keys + ",\"ranks\":2")));
  EXPECT_THAT(folder.read("page"),
              AllOf(HasSubstr("&#60;script&#62;&#34;"), Not(HasSubstr("<script")),
                    Not(HasSubstr("http")), HasSubstr("<h2>Variants"), HasSubstr("<h2>Roofline"),
                    HasSubstr("<h2>Scaling"), HasSubstr("<h2>Kernels"), HasSubstr("2.0x")));
}

}  // namespace
}  // namespace quartet::driver
