#include "common/base/parse.hpp"

#include <limits>

#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::StartsWith;

TEST(Parse, CountsInEverySpelling) {
  for (const char* text : {"1000", "+1000", "1e3", "1E3", "1000.0", " 1000 ", "01000"}) {
    EXPECT_EQ(parse_count(text, 0, 5000), 1000) << text;
  }
  constexpr Index most = std::numeric_limits<Index>::max();
  EXPECT_EQ(parse_count("9223372036854775807", 0, most), most);
}

TEST(Parse, RefusesWhatIsNoCountInRange) {
  for (const char* text :
       {"", " ", "0", "-1", "11", "1.5", "nan", "inf", "1e400", "0x2", "3 4", "e"}) {
    EXPECT_THAT(error_of([&] { parse_count(text, 1, 10); }), StartsWith("2: ")) << text;
  }
}

TEST(Parse, RealsAreFinite) {
  EXPECT_EQ(parse_real(".5"), 0.5);
  EXPECT_EQ(parse_real("-2.5e-1"), -0.25);
  EXPECT_EQ(parse_real("1e-400"), 0);
  for (const char* text : {"", "nan", "inf", "1e999", "+-1", "0x1", "0,5", "1..2"}) {
    EXPECT_THAT(error_of([&] { parse_real(text); }), StartsWith("2: ")) << text;
  }
}

TEST(Parse, ListsAndChoices) {
  EXPECT_THAT(parse_counts("3, 4,5", 1, 9), ElementsAre(3, 4, 5));
  EXPECT_THAT(parse_triple("3x4X5", 9), ElementsAre(3, 4, 5));
  for (const char* text : {"3,4", "3,4,5,", "3,,5", "3,4,5,6"}) {
    EXPECT_THAT(error_of([&] { parse_triple(text, 9); }), StartsWith("2: ")) << text;
  }
  EXPECT_EQ(parse_choice("OpenMP", {"serial", "openmp"}), 1U);
  EXPECT_EQ(error_of([] { parse_choice("hip", {"a", "b"}); }), "2: 'hip' is not one of a, b");
}

}  // namespace
}  // namespace quartet::testing
