#include "common/error.hpp"
#include "driver/comparison.hpp"
#include "driver/report/page.hpp"
#include "tests/driver/format_1.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::driver {
namespace {

void report_and_compare(const std::string& text) {
  std::vector<std::string> complaints;
  const std::vector<Run> runs = parse_runs(text, "input", complaints);
  if (runs.empty()) throw bad_input("no records");
  testing::require(page_text(runs).find("<script") == std::string::npos, "a page has no script");
  const std::vector<Run> pools = pooled(runs);
  judge_change(pools.front(), pools.back(), 0.05);
}

const testing::NamedTarget records("records", {{format_1_records}, report_and_compare});

}  // namespace
}  // namespace quartet::driver
