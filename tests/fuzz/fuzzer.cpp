// libFuzzer's entry points. The first argument is a corpus folder, named after its target.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "tests/fuzz/target.hpp"

namespace {

const quartet::testing::FuzzTarget* target = nullptr;

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(const int* argc, char*** argv) {
  const std::filesystem::path corpus = *argc > 1 ? (*argv)[1] : "";
  const auto& targets = quartet::testing::fuzz_targets();
  const auto found = targets.find(corpus.filename());
  if (found == targets.end()) {
    std::cerr << "Usage: fuzzer FOLDER/TARGET [libFuzzer's flags], where TARGET is one of:\n";
    for (const auto& [name, unused] : targets) std::cerr << "  " << name << '\n';
    std::exit(2);
  }
  target = &found->second;
  std::filesystem::create_directories(corpus);
  for (std::size_t i = 0; i < target->seeds.size(); ++i) {
    std::ofstream(corpus / ("seed-" + std::to_string(i))) << target->seeds[i];
  }
  return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  target->accepts({data, data + size});
  return 0;
}
