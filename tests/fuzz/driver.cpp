#include "common/base/error.hpp"
#include "driver/comparison.hpp"
#include "driver/record_reader.hpp"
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
  const Comparison with_itself = compare(pair_runs(pools, pools), 0.05);
  testing::require(with_itself.exit_code() == 0, "records do not differ from themselves");
  const std::vector<Run> last{pools.back()};
  compare(pair_runs(pools, last, {true, true, true}), 0.05);
}

constexpr const char* indented = R"([
 {
  "app": "a", "format": 1, "variant": "v", "space": "serial", "precision": "double",
  "problem": {"file": "{\"}"}, "status": "passed",
  "seconds": {"samples": [1, 2]}, "rate": {"value": 1, "unit": "u"}
 }
])";

const testing::NamedTarget records("records", {{format_1_records, indented}, report_and_compare});

}  // namespace
}  // namespace quartet::driver
