#include "apps/eemumu/files/streams.hpp"

#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Streams : public ::testing::Test {
 protected:
  std::string stored(const std::string& name, const std::string& text) const {
    OutputStream output(folder.path(name));
    output.write(text);
    output.commit();
    return folder.read(name);
  }

  std::string text_of(const std::string& bytes, const std::string& name = "in") const {
    InputStream input(folder.write(name, bytes));
    std::string text;
    for (std::string block; !(block = input.read()).empty();) text += block;
    return text;
  }

  std::string error_of(const std::string& bytes, const std::string& name = "in") const {
    return testing::error_of([&] { text_of(bytes, name); });
  }

  const testing::Scratch folder;
};

TEST_F(Streams, WhatIsWrittenIsReadBack) {
  testing::Dice dice(1);
  for (const std::size_t size : {1, (1 << 18) - 1, 1 << 18, 700'000}) {
    std::string text(size, ' ');
    for (char& letter : text) letter = static_cast<char>(dice.between('0', 'z'));
    EXPECT_TRUE(stored("out", text) == text);
    EXPECT_TRUE(text_of(text) == text);
    const std::string packed = stored("out.gz", text);
    EXPECT_THAT(packed.substr(0, 2), "\x1f\x8b");
    EXPECT_TRUE(text_of(packed + packed) == text + text);
  }
}

TEST_F(Streams, DamagedGzipIsRefused) {
  const std::string packed = stored("out.gz", "<LesHouchesEvents> and so on");
  const auto refusal = AllOf(StartsWith("2: "), HasSubstr("its gzip data is c"));
  for (std::size_t size = 2; size < packed.size(); ++size) {
    EXPECT_THAT(error_of(packed.substr(0, size)), refusal);
    EXPECT_THAT(error_of(packed + packed.substr(0, size - 1)), refusal);
  }
  constexpr std::size_t header_bytes = 10;
  for (std::size_t at = header_bytes; at < packed.size(); ++at) {
    std::string damaged = packed;
    damaged[at] ^= 1;
    EXPECT_THAT(error_of(damaged), refusal) << at;
  }
  EXPECT_THAT(error_of(packed + "a plain file, joined on"), refusal);
}

TEST_F(Streams, OtherCompressionsAreRefusedWithAWayOut) {
  EXPECT_THAT(error_of("BZh", "in.lhe.bz2"), AllOf(StartsWith("2: "), HasSubstr("bzcat")));
  EXPECT_THAT(error_of("x", "in.lhe.XZ"), HasSubstr("xzcat"));
  EXPECT_THAT(error_of("x", "in.lhe.zst"), HasSubstr("zstdcat"));
  EXPECT_THAT(testing::error_of([&] { stored("out.zst", "x"); }), HasSubstr("end the name in .gz"));
  EXPECT_THAT(error_of(""), HasSubstr("it is empty"));
}

}  // namespace
}  // namespace quartet::eemumu
