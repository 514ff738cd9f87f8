// What a Kokkos tool sees of every variant of every app.
#include <cxxabi.h>
#include <gmock/gmock.h>

#include <cstdlib>
#include <map>

#include "built_apps.hpp"
#include "tests/support/process.hpp"

namespace quartet::testing {
namespace {

using nlohmann::json;
using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::Key;
using ::testing::Pair;
using ::testing::SizeIs;

using Counts = std::map<std::string, int>;

struct ProfiledRun {
  ProfiledRun(const Program& program, const std::string& arguments)
      : record(program.record(arguments +
                              " --kokkos-tools-library=" + built("tests/libevent_tool.so"))) {
    const json events = json::parse(program.read("events.json"));
    regions = events.value("regions", Counts{});
    kernels = events.value("kernels", Counts{});
    views = events.value("views", Counts{});
  }

  json record;
  Counts regions, kernels, views;
};

/// Kokkos names a kernel that has no label after its functor's type, in some versions mangled.
bool is_type_name(const std::string& label) {
  if (label.rfind("quartet::", 0) == 0 && label.find_first_of("<({") != std::string::npos)
    return true;
  char* const demangled =
      abi::__cxa_demangle(label.c_str() + (label[0] == '*' ? 1 : 0), nullptr, nullptr, nullptr);
  const bool was_mangled = demangled != nullptr;
  std::free(demangled);
  return was_mangled;
}

std::vector<std::string> unlabelled(const ProfiledRun& run) {
  std::vector<std::string> found;
  for (const auto& [label, launches] : run.kernels) {
    if (label.empty() || is_type_name(label)) found.push_back("kernel " + label);
  }
  if (run.views.count("") > 0) found.emplace_back("View");
  return found;
}

class EveryVariant : public ::testing::TestWithParam<std::string> {};

INSTANTIATE_TEST_SUITE_P(Apps, EveryVariant, ::testing::Values(BUILT_APPS, "triad"),
                         [](const auto& test) { return test.param; });

TEST_P(EveryVariant, LabelsAllAndHasARegionForEachRow) {
  const Program app = app_on_cpu("bin/" + GetParam());
  const json variants = app.run("--list --json -").records().at(0).at("variants");
  for (const std::string variant : variants) {
    SCOPED_TRACE(variant);
    const ProfiledRun run(app,
                          "--preset small --warmup 1 --repeat 2 --threads 1 --variant " + variant);
    EXPECT_THAT(unlabelled(run), IsEmpty());
    EXPECT_THAT(run.regions, Contains(Key("/set-up")));
    EXPECT_THAT(run.regions, Contains(Pair("/warm-up", 1)));
    EXPECT_THAT(run.regions, Contains(Pair("/solve", 2)));
    EXPECT_THAT(run.regions, Contains(Pair("/validation", 1)));
    ASSERT_FALSE(run.record.at("kernels").empty());
    for (const json& row : run.record.at("kernels")) {
      EXPECT_THAT(run.regions, Contains(Pair("/solve/" + row.at("name").get<std::string>(),
                                             2 * row.at("calls").get<int>())));
    }
  }
}

TEST(Tools, TheCeilingsAreLabelled) {
  const ProfiledRun run(app_on_cpu("bin/triad"), "--length 100 --roofline --threads 1");
  EXPECT_THAT(unlabelled(run), IsEmpty());
  EXPECT_THAT(run.regions, Contains(Pair("/ceilings", 1)));
}

// Without a tool, so long a first solve would be the only sample.
TEST(Tools, AWarmUpNeverBecomesASample) {
  const ProfiledRun run(app_on_cpu("tests/toy_app"), "--few-samples --milliseconds 1050");
  EXPECT_THAT(run.record.at("seconds").at("samples"), SizeIs(1));
  EXPECT_THAT(run.regions, Contains(Pair("/warm-up", 1)));
  EXPECT_THAT(run.regions, Contains(Pair("/solve", 1)));
}

TEST(Tools, AMissingLabelIsFound) {
  const ProfiledRun run(app_on_cpu("tests/toy_app"), "--unlabelled --repeat 1");
  EXPECT_THAT(unlabelled(run), SizeIs(2));
}

}  // namespace
}  // namespace quartet::testing
