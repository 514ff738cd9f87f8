#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/record/json.hpp"
#include "driver/report/page.hpp"
#include "driver/scaling.hpp"
#include "tests/driver/format_1.hpp"
#include "tests/driver/made_records.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::driver {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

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

/// Each record, read and written again, must have all its values. The few that a Record derives
/// from others may be rounded differently.
void expect_read_whole(const std::string& text) {
  ASSERT_EQ(static_cast<Index>(runs_in(text).size()), std::count(text.begin(), text.end(), '\n'));
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json stored = nlohmann::json::parse(line);
    const nlohmann::json expected = stored.flatten();
    const nlohmann::json found =
        nlohmann::json::parse(as_text(as_json(record_from(stored)))).flatten();
    for (const auto& [key, value] : expected.items()) {
      SCOPED_TRACE(key + " of " + line);
      ASSERT_TRUE(found.contains(key));
      if (value.is_number_float()) {
        EXPECT_DOUBLE_EQ(found[key].get<double>(), value.get<double>());
      } else {
        EXPECT_EQ(found[key], value);
      }
    }
  }
}

TEST(Records, KeepPropertiesOfAnyNameAndType) {
  const std::string keys =
      R"(,"novel":[1],"environment":{"fan":true},)"
      R"("problem":{"big":18446744073709551615,"in":{"x":["y"]},"list":[1,2.5],"none":null,"size":[1,2,3]})";
  const driver::Run run = runs_in(record({1}, keys)).at(0);
  EXPECT_EQ(run.problem_text,
            R"(big 18446744073709551615, in {"x":["y"]}, list 1,2.5, none null, size 1,2,3)");
  EXPECT_EQ(exact_text(run.environment), "fan true");

  std::vector<std::string> complaints;
  const std::string deep = std::string(100000, '[') + std::string(100000, ']');
  EXPECT_TRUE(parse_runs(record({1}, R"(,"tuning":{"a":)" + deep + "}"), "f", complaints).empty());
  EXPECT_THAT(complaints, ElementsAre(HasSubstr("nested too deeply")));
}

TEST(Records, OfFormatOneOpenWhole) {
  expect_read_whole(format_1_records);
  expect_read_whole(released_records);
  const std::vector<driver::Run> runs = runs_in(format_1_records);
  EXPECT_EQ(runs.at(6).problem_text,
            "integrator euler, nz 9, steps 17, t_final 0.05246913580246913");
  EXPECT_THAT(page_text(runs), AllOf(HasSubstr("6 of 8"), HasSubstr("weak scaling"),
                                     HasSubstr("<h2>Roofline"), HasSubstr("kripke_sweep")));
}

TEST(Records, AreReadInAnyLayoutOfJson) {
  std::istringstream lines(format_1_records);
  nlohmann::json array;  // with sorted keys, so that "format" is not the first
  for (std::string line; std::getline(lines, line);) array.push_back(nlohmann::json::parse(line));
  const std::string page = page_text(runs_in(format_1_records));
  for (const int indent : {-1, 0, 2}) {
    std::string joined;
    for (const auto& one : array) joined += one.dump(indent) + "\r\n";
    EXPECT_EQ(page_text(runs_in(joined)), page);
    EXPECT_EQ(page_text(runs_in("\xEF\xBB\xBF" + array.dump(indent))), page);
    EXPECT_EQ(runs_in(array.dump(indent) + array.dump(indent)).size(), 2 * array.size());
  }
  EXPECT_EQ(runs_in(record({1}, R"(,"problem":{"file":"\\\"}{\\"})")).at(0).problem_text,
            R"(file \"}{\)");
}

TEST(Records, ACutAnywhereCostsOnlyItsOwnRecord) {
  const std::string plain = record({1, 2});
  const std::string sorted = nlohmann::json::parse(plain).dump();
  const std::string indented = nlohmann::ordered_json::parse(plain).dump(2);
  const std::string sorted_indented = nlohmann::json::parse(plain).dump(2);
  for (const auto& [one, line_end] :
       {std::pair(plain, ""), {sorted, "\n"}, {indented, ""}, {sorted_indented, "\n"}}) {
    for (std::size_t cut = 1; cut < one.size(); ++cut) {
      std::vector<std::string> complaints;
      const std::string text = one.substr(0, cut) + line_end + one + "\n" + one;
      EXPECT_EQ(parse_runs(text, "f", complaints).size(), 2U) << text;
      EXPECT_EQ(complaints.size(), 1U) << text;
    }
  }
}

TEST(Records, PoolByConfiguration) {
  const auto runs =
      pooled(runs_in(record({1}, R"(,"problem":{"a":1,"b":2})") + record({2}, R"(,"threads":2)") +
                     record({3}, R"(,"problem":{"b":2.0,"a":1})")));
  ASSERT_EQ(runs.size(), 2U);
  EXPECT_THAT(runs[0].medians, ElementsAre(1, 3));
  EXPECT_FALSE(pooled(runs_in(record({1}) + record({1}, R"(,"status":"failed")") + record({1})))[0]
                   .passed());
}

TEST(Records, PoolOnlyWithOneTuningBuildAndCpu) {
  const auto labels = [](const std::string& first, const std::string& second) {
    std::vector<std::string> found;
    for (const auto& row : summary_table(pooled(runs_in(record({1}, first) + record({2}, second)))))
      found.push_back(row[1] + " on " + row[2] + ": " + row.back());
    return std::vector<std::string>(found.begin() + 1, found.end());
  };
  EXPECT_THAT(labels(R"(,"tuning":{"a":1,"b":2})", R"(,"tuning":{"a":1,"b":3})"),
              ElementsAre("tuned [b 2] on serial: n 1", "tuned [b 3] on serial: n 1"));
  EXPECT_THAT(labels("", R"(,"simd":256)"),
              ElementsAre("tuned [simd 0] on serial: n 1", "tuned [simd 256] on serial: n 1"));
  const auto with = [](const std::string& name, const char* value) {
    return fmt::format(R"(,"environment":{{"version":"1","{}":"{}"}})", name, value);
  };
  for (const std::string name : {"executable", "commit", "flags", "kokkos", "mpi", "cpu", "gpu"}) {
    EXPECT_THAT(labels(with(name, "x"), with(name, "y")),
                ElementsAre(HasSubstr("[" + name + " x]"), HasSubstr("[" + name + " y]")));
  }
  for (const std::string name : {"date", "binding"})
    EXPECT_THAT(labels(with(name, "x"), with(name, "y")), ElementsAre("tuned on serial: n 1"));
}

TEST(Records, APoolIsItsMiddleProcess) {
  const auto process = [](const Samples& samples, const char* binding) {
    return record(samples,
                  fmt::format(R"(,"cautions":["{0}"],"environment":{{"binding":"{0}"}})", binding));
  };
  const auto runs =
      pooled(runs_in(process(Samples(15, 9), "x") + process({1}, "y") + process({2}, "y")));
  EXPECT_EQ(runs.at(0).pooled_seconds(), 2);
  EXPECT_THAT(runs.at(0).timing.samples, ElementsAre(2));
  EXPECT_THAT(runs.at(0).cautions, ElementsAre("y", "x"));
  EXPECT_EQ(exact_text(runs.at(0).environment), "binding y and x");
}

TEST(Scaling, KeepsTuningsAndPlatformsApart) {
  const auto study = [](double seconds, const std::string& store, const std::string& cpu) {
    std::string text;
    for (const int ranks : {1, 2}) {
      text += record(
          {seconds / ranks},
          fmt::format(
              R"(,"ranks":{0},"tuning":{{"procs":{0},"store":"{1}"}},"environment":{{"cpu":"{2}"}})",
              ranks, store, cpu));
    }
    return text;
  };
  const auto runs =
      pooled(runs_in(study(1, "stack", "x") + study(20, "heap", "x") + study(3, "heap", "y")));
  const auto series = find_series(runs);
  ASSERT_EQ(series.size(), 3U);
  for (const Series& one : series) EXPECT_DOUBLE_EQ(one.points.at(1).speed_up.value_or(0), 2);
  EXPECT_EQ(series[1].title(), "a tuned [store heap] on serial [cpu x], strong scaling");
  EXPECT_THAT(scaling_table(series[1]).at(2), ::testing::Contains("procs 2"));
}

TEST(Scaling, LeavesOversubscribedPointsOutOfItsFigures) {
  const auto runs = runs_in(record({5}, R"(,"ranks":2)") + record({8}) +
                            record({9}, R"(,"ranks":4,"cautions":["ranks sharing cores"])"));
  const auto series = find_series(runs);
  ASSERT_EQ(series.size(), 1U);
  const auto table = scaling_table(series[0]);
  EXPECT_THAT(table.at(2),
              ElementsAre("2", "1", "passed", "5.00 s", "1.60x", "80%", "0.0%", "", "", "n 1"));
  EXPECT_THAT(table.at(3), ElementsAre("4", "1", "passed", "9.00 s", "-", "-", "0.0%",
                                       StartsWith("not counted"), "", "n 1"));
}

TEST(Scaling, KeepsWeakStudiesApart) {
  std::string text;
  for (int i = 0; i < 4; ++i) {
    text += record(
        {1},
        fmt::format(R"(,"ranks":{0},"grow":{0},"grown_from":"--size {1}","problem":{{"n":{2}}})",
                    1 + i % 2, i / 2, i));
  }
  const auto runs = runs_in(text);
  const auto series = find_series(runs);
  ASSERT_EQ(series.size(), 2U);
  EXPECT_TRUE(series[0].weak && series[0].points.size() == 2);
}

TEST(Records, RatiosAreToTheBaselineInAnyOrder) {
  const std::string tuned = record({1}, R"(,"baseline":"native")");
  const std::string native = record({4}, R"(,"baseline":"native","variant":"native")");
  EXPECT_THAT(ratios_to_baseline(runs_in(tuned + native)), ElementsAre(4, 1));
  EXPECT_THAT(ratios_to_baseline(runs_in(tuned)), ElementsAre(std::nullopt));
  const std::string elsewhere = record({1}, R"(,"baseline":"native","environment":{"cpu":"y"})");
  EXPECT_THAT(ratios_to_baseline(runs_in(elsewhere + native)), ElementsAre(std::nullopt, 1));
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
