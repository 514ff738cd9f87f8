#include "tests/fuzz/target.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

/// Drops or repeats a few pieces of the text, or replaces them by what tends to break a parser.
std::string mutated(std::string text, Dice& dice) {
  static const std::vector<std::string> troubles{"0",
                                                 "-1",
                                                 "1e308",
                                                 "1e999",
                                                 "1e-320",
                                                 "nan",
                                                 "9223372036854775808",
                                                 "null",
                                                 "[]",
                                                 "{}",
                                                 "\"",
                                                 ",",
                                                 ":",
                                                 "=",
                                                 "<",
                                                 ">",
                                                 "/",
                                                 "-",
                                                 " ",
                                                 "\n",
                                                 "\r",
                                                 "\xFF",
                                                 std::string(1, '\0')};
  for (Index edits = dice.between(1, 3); edits > 0; --edits) {
    const auto anywhere = [&] { return dice.between(0, static_cast<Index>(text.size())); };
    const Index at = anywhere();
    const Index kind = dice.between(0, 4);
    const std::size_t word = text.find_first_of(" ,:]}\n", at) - at;
    if (kind == 0) text.erase(at, dice.between(1, 20));
    if (kind == 1) text.insert(at, text.substr(anywhere(), 30));
    if (kind == 2) text.insert(at, dice.one_of(troubles));
    if (kind >= 3) text.replace(at, word, dice.one_of(troubles));
  }
  return text;
}

TEST(Parsers, AcceptOrRefuseDamagedInput) {
  constexpr int trials = 600;
  for (const auto& [name, target] : fuzz_targets()) {
    SCOPED_TRACE(name);
    for (const std::string& seed : target.seeds) EXPECT_TRUE(target.accepts(seed)) << seed;
    Dice dice(1);
    for (int trial = 0; trial < trials; ++trial) {
      const std::string input = mutated(dice.one_of(target.seeds), dice);
      ASSERT_NO_THROW(target.accepts(input)) << ::testing::PrintToString(input);
    }
  }
}

}  // namespace
}  // namespace quartet::testing
