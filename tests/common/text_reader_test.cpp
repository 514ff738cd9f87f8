#include "common/io/text_reader.hpp"

#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

TEST(TextReader, IsBlindToTheEndsOfItsBlocks) {
  const Scratch folder;
  const std::string longest(200'000, 'w');
  for (std::size_t padding = (1 << 16) - 24; padding <= 1 << 16; ++padding) {
    const File file = File::open_to_read(
        folder.write("text", std::string(padding, '-') + "--> word line\r\nlast\r" + longest));
    TextReader text(file);
    EXPECT_TRUE(text.skip_past("-->"));
    EXPECT_EQ(text.word(), "word");
    EXPECT_EQ(text.line(), " line");
    EXPECT_EQ(text.line(), "last");
    EXPECT_TRUE(text.word() == longest);
    EXPECT_TRUE(text.at_end());
    EXPECT_FALSE(text.skip_past("w"));
  }
}

TEST(TextReader, KnowsItsPlaceInAnySource) {
  std::vector<std::string> blocks{"", "o\n", "e tw", "\xEF\xBB\xBFon"};
  TextReader text([&] {
    std::string block = blocks.at(blocks.size() - 1);  // throws if asked again after the end
    blocks.pop_back();
    return block;
  });
  EXPECT_EQ(text.word(), "one");
  EXPECT_EQ(text.position(), 6);
  EXPECT_EQ(text.line(), " two");
  EXPECT_EQ(text.position(), 11);
  EXPECT_TRUE(text.at_end());
  EXPECT_EQ(text.word(), "");
}

}  // namespace
}  // namespace quartet::testing
