#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>
#include <vector>

#include "driver/record_reader.hpp"
#include "tests/support/support.hpp"

namespace quartet::driver {

using Samples = std::vector<double>;

/// Makes a record without a line end. `extra` adds keys, or replaces earlier ones.
inline std::string record(const Samples& samples, const std::string& extra = "") {
  return fmt::format(
      R"({{"format":1,"app":"a","variant":"tuned","space":"serial","precision":"double",)"
      R"("problem":{{"n":1}},"status":"passed","seconds":{{"samples":[{}]}},"rate":{{"value":{},"unit":"u"}}{}}})",
      fmt::join(samples, ","), 100 / median(samples), extra);
}

inline std::vector<Run> runs_in(const std::string& text) {
  std::vector<std::string> complaints;
  std::vector<Run> runs = parse_runs(text, "f", complaints);
  EXPECT_THAT(complaints, ::testing::IsEmpty());
  return runs;
}

}  // namespace quartet::driver
