#include "apps/eemumu/files/text_reader.hpp"

#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

TEST(TextReader, IsBlindToTheEndsOfItsBlocks) {
  const std::string longest(200, 'w');
  const std::string whole = "-----> word line\r\nlast\r" + longest;
  for (std::size_t block = 1; block <= 24; ++block) {
    TextReader text([&, next = std::size_t{0}]() mutable {
      return whole.substr(std::exchange(next, std::min(next + block, whole.size())), block);
    });
    EXPECT_TRUE(text.skip_past("-->"));
    EXPECT_EQ(text.word(), "word");
    EXPECT_EQ(text.line(), " line");
    EXPECT_EQ(text.line(), "last");
    EXPECT_TRUE(text.word() == longest);
    EXPECT_TRUE(text.at_end());
    EXPECT_FALSE(text.skip_past("w"));
  }
}

TEST(TextReader, SkipsAByteOrderMarkAndAsksForNothingPastTheEnd) {
  std::vector<std::string> blocks{"", "o\n", "e tw", "\xEF\xBB\xBFon"};
  TextReader text([&] {
    std::string block = blocks.at(blocks.size() - 1);  // throws if asked again after the end
    blocks.pop_back();
    return block;
  });
  EXPECT_EQ(text.word(), "one");
  EXPECT_EQ(text.line(), " two");
  EXPECT_TRUE(text.at_end());
  EXPECT_EQ(text.word(), "");
}

}  // namespace
}  // namespace quartet::testing
