#include "apps/kripke_sweep/options.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::kripke_sweep {
namespace {

void parse_options(const std::string& input) {
  Options options;
  testing::parse_arguments(translate_arguments(testing::arguments_in(input)),
                           [&](CommandLine& line) { declare_options(line, options); });
}

const testing::NamedTarget options(
    "kripke_sweep_options",
    {{"--zones 8,8,8 --quad 4:8 --sigt 1,.5,0 --layout=GZD --arch Sequential --name --x",
      "--probe 1,2,3 --probe=0,0,-1 --tolerance 1e-3 --quad 16 --space=openmp"},
     parse_options});

}  // namespace
}  // namespace quartet::kripke_sweep
