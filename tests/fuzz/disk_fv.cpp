#include "apps/disk_fv/options.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::disk_fv {
namespace {

void parse_options(const std::string& input) {
  Options options;
  testing::parse_arguments(testing::arguments_in(input),
                           [&](CommandLine& line) { declare_options(line, options); });
}

const testing::NamedTarget options(
    "disk_fv_options",
    {{"--nz 65 --t-final 1e-2 --integrator rkl2 --super-steps=3 --align 64 --offset 0"},
     parse_options});

}  // namespace
}  // namespace quartet::disk_fv
