#include "common/grid/files/field_file.hpp"

#include <atomic>
#include <filesystem>
#include <limits>
#include <numeric>

#include "common/grid/decomposition.hpp"
#include "tests/common/read_field.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Each cell holds its position in the file.
void number_row(const Index3& size, const Box& block, Index y, Index z, double* row) {
  const Index first =
      block.begin[0] + size[0] * (block.begin[1] + y + size[1] * (block.begin[2] + z));
  std::iota(row, row + block.extent[0], static_cast<double>(first));
}

TEST(FieldFile, AnyBlocksMakeOneFileThatReadsBack) {
  const Scratch folder(&world());
  Dice dice(4);
  for (int trial = 0; trial < 24; ++trial) {
    Decomposition grid;
    grid.procs = dice.procs(world().size());
    for (int axis = 0; axis < 3; ++axis) grid.size[axis] = grid.procs[axis] + dice.between(0, 70);
    grid.rank = world().rank();
    FieldShape shape{grid.size, dice.one_of<Precision>({Precision::float64, Precision::float32})};
    shape.geometry.on_cells = trial % 2 == 1;
    const auto name = dice.one_of<std::string>({"u.raw", "u.VTK", "u.npy"});
    const Box block = grid.block();
    write_field(world(), folder.path(name), "u", shape, block,
                [&](Index y, Index z, double* row) { number_row(grid.size, block, y, z, row); });

    std::vector<double> expected(static_cast<std::size_t>(volume(grid.size)));
    std::iota(expected.begin(), expected.end(), 0.0);
    EXPECT_EQ(read_all(folder.path(name), shape), expected);
    if (name == "u.raw") {
      EXPECT_TRUE(folder.read(name) == with_real(shape.precision, [&](auto zero) {
                    return as_bytes<decltype(zero)>(expected);
                  }));
    }
    world().barrier();
  }
}

TEST(FieldFile, VtkIsBigEndianStructuredPoints) {
  const Scratch folder(&world());
  const Box block{{}, {2, 1, world().is_root() ? 1 : 0}};
  write_field(world(), folder.path("u.vtk"), "u", {{2, 1, 1}, Precision::float32}, block,
              [](Index, Index, double* row) { row[0] = 1, row[1] = -2; });
  using std::string_literals::operator""s;
  EXPECT_EQ(folder.read("u.vtk"),
            "# vtk DataFile Version 3.0\nQuartet\nBINARY\nDATASET STRUCTURED_POINTS\n"
            "DIMENSIONS 2 1 1\nORIGIN 0.5 0.5 0.5\nSPACING 1 1 1\nPOINT_DATA 2\n"
            "SCALARS u float 1\nLOOKUP_TABLE default\n\x3f\x80\0\0\xc0\0\0\0\n"s);
}

TEST(FieldFile, AFailureOnOneRankLeavesTheOldFile) {
  const Scratch folder(&world());
  const std::string path = folder.write("u.raw", "precious");
  const FieldShape shape{{1, 1, world().size()}};
  const auto fail_on_last = [](Index, Index, double* row) {
    if (world().rank() == world().size() - 1) throw machine_limit("disk full");
    row[0] = 0;
  };
  EXPECT_EQ(
      error_of([&] {
        write_field(world(), path, "u", shape, {{0, 0, world().rank()}, {1, 1, 1}}, fail_on_last);
      }),
      "3: disk full");
  world().barrier();
  EXPECT_EQ(folder.read("u.raw"), "precious");
  EXPECT_THAT(folder.names(), ElementsAre("u.raw"));
}

TEST(FieldFile, WritesThroughALinkAndKeepsPermissions) {
  namespace fs = std::filesystem;
  const Scratch folder(&world());
  const std::string target = folder.write("target", "old");
  if (world().is_root()) {
    fs::permissions(target, fs::perms::owner_all);
    fs::create_symlink(target, folder.path("link"));
    fs::create_symlink("new", folder.path("dangling"));
  }
  for (const char* name : {"link", "dangling"}) {
    write_field(world(), folder.path(name), "u", {{1, 1, 1}},
                {{}, {1, 1, world().is_root() ? 1 : 0}},
                [](Index, Index, double* row) { row[0] = 3; });
  }
  EXPECT_THAT(from_bytes<double>(folder.read("new")), ElementsAre(3));
  EXPECT_THAT(from_bytes<double>(folder.read("target")), ElementsAre(3));
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_all);
}

TEST(FieldFile, ReadsAnyBlockOfVtkText) {
  const Scratch folder(&world());
  const Index3 size{70, 50, 40};
  std::string text =
      "# vtk DataFile Version 5.1\n\nASCII\nDATASET STRUCTURED_POINTS\n"
      "DIMENSIONS 70 50 40\nPOINT_DATA 140000\nSCALARS u float\n";
  for (int value = 0; value < volume(size); ++value) text += std::to_string(value) + " ";
  const std::string path = folder.write("u.vtk", text);
  for (const Box& block :
       {Box{{}, size}, Box{{3, 0, 0}, {5, 50, 39}}, Box{{0, 7, 9}, {70, 2, 3}}}) {
    std::atomic<Index> right_rows{0};
    FieldReader(open_field(path, {}), {size}, block).read([&](Index y, Index z, const double* row) {
      std::vector<double> expected(block.extent[0]);
      number_row(size, block, y, z, expected.data());
      right_rows += std::equal(expected.begin(), expected.end(), row) ? 1 : 0;
    });
    EXPECT_EQ(right_rows, block.extent[1] * block.extent[2]);
  }
}

TEST(FieldFile, RefusesBadFilesByCause) {
  const Scratch folder(&world());
  const auto expect_refusal = [&](const char* name, const std::string& contents,
                                  const char* cause) {
    const std::string path = folder.write(name, contents);
    EXPECT_THAT(error_of([&] {
                  read_all(path, {{3, 1, 1}, Precision::float32});
                }),
                AllOf(StartsWith("2: " + path), HasSubstr(cause)));
  };
  expect_refusal("u.raw", "", "length is 0 bytes");
  expect_refusal("u.raw", as_bytes<double>({1, 2, 3}), "need 12");
  expect_refusal("u.raw", as_bytes<float>({1, std::numeric_limits<double>::infinity(), 3}),
                 "cell (1, 0, 0)");
  expect_refusal("u.H5", as_bytes<float>({1, 2, 3}), "not .h5; convert it with");
  const std::string vtk = "# vtk DataFile Version 3.0\n\nASCII\nDATASET STRUCTURED_POINTS\n";
  expect_refusal("u.vtk", vtk + "DIMENSIONS 3 1 1\nPOINT_DATA 3\nSCALARS u float\n1 2 1e39",
                 "not a finite float");
  expect_refusal("u.vtk", vtk + "DIMENSIONS 1 3 1\nPOINT_DATA 3\nSCALARS u float\n1 2 3", "1x3x1");
}

}  // namespace
}  // namespace quartet::testing
