#include "apps/stencil3d/options.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::stencil3d {
namespace {

void parse_options(const std::string& input) {
  Options options;
  testing::parse_arguments(testing::arguments_in(input),
                           [&](CommandLine& line) { declare_options(line, options); });
}

const testing::NamedTarget options(
    "stencil3d_options",
    {{"--size 8x9x10 --order 4 --cfl=0.5 --steps 1e2 --tile 4,2,1 --scratch --simd all",
      "--equation Wave --procs 1,1,1 --launch-bounds 256,8 --output u.vtk --grow 2 -h"},
     parse_options});

}  // namespace
}  // namespace quartet::stencil3d
