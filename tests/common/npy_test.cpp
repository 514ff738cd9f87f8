#include <fmt/format.h>

#include <atomic>

#include "common/grid/files/npy.hpp"
#include "tests/common/read_field.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string npy_file(const std::string& type, const std::string& shape, const std::string& values,
                     bool fortran_order = false) {
  const std::string dictionary =
      fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': ({}), }}\n", type,
                  fortran_order ? "True" : "False", shape);
  return "\223NUMPY\2\0"s + binary<std::uint32_t>({1. * dictionary.size()}, false) + dictionary +
         values;
}

TEST(Npy, TheHeaderIsNumPysOwn) {
  EXPECT_EQ(npy::header_for({{4, 3, 2}, Precision::float32}),
            "\223NUMPY\1\0v\0{'descr': '<f4', 'fortran_order': False, 'shape': (2, 3, 4), }"s +
                std::string(55, ' ') + "\n");
  EXPECT_THAT(npy::header_for({{4, 3, 1}, Precision::float64, {}, true}), HasSubstr("(3, 4)"));
}

TEST(Npy, ReadsEveryTypeInEitherByteOrder) {
  const Scratch folder;
  const std::vector<double> values{1, -2, 100};
  for (const bool big : {false, true}) {
    for (const auto& [type, bytes] : {std::pair{"f8", binary<double>(values, big)},
                                      {"f4", binary<float>(values, big)},
                                      {"f2", binary<std::uint16_t>({0x3C00, 0xC000, 0x5640}, big)},
                                      {"i8", binary<std::int64_t>(values, big)},
                                      {"i4", binary<std::int32_t>(values, big)},
                                      {"i2", binary<std::int16_t>(values, big)},
                                      {"i1", binary<std::int8_t>(values, big)}}) {
      EXPECT_EQ(read_all(folder.write("u.npy", npy_file((big ? ">"s : "<"s) + type, "3,", bytes))),
                values);
    }
  }
  EXPECT_THAT(read_all(folder.write("u.dat", npy_file("|u1", "1, 1, 1, 2", "\xFF\1"))),
              ElementsAre(255, 1));
}

TEST(Npy, AnyBlockOfFortranOrderIsThatOfTheSameArray) {
  const Scratch folder(&world());
  Dice dice(2);
  for (int trial = 0; trial < 20; ++trial) {
    Index3 size{};
    Box block;
    for (int axis = 0; axis < 3; ++axis) {
      size[axis] = dice.between(1, dice.one_of<Index>({2, 40}));
      block.begin[axis] = dice.between(0, size[axis] - 1);
      block.extent[axis] = dice.between(1, size[axis] - block.begin[axis]);
    }
    const auto value_at = [](Index x, Index y, Index z) { return 1. * (x + 100 * y + 10000 * z); };
    std::vector<double> values;
    for (Index i = 0; i < size[0] * size[1] * size[2]; ++i)
      values.push_back(value_at(i / size[2] / size[1], i / size[2] % size[1], i % size[2]));
    const std::string shape = fmt::format("{}, {}, {}", size[2], size[1], size[0]);
    const std::string path =
        folder.write("u.npy", npy_file(">f4", shape, binary<float>(values), true));

    std::atomic<Index> right{0};
    FieldReader(open_field(path, {}), {size}, block).read([&](Index y, Index z, const double* row) {
      for (Index x = 0; x < block.extent[0]; ++x)
        right += row[x] == value_at(block.begin[0] + x, block.begin[1] + y, block.begin[2] + z);
    });
    EXPECT_EQ(right, volume(block.extent));
    world().barrier();
  }
}

TEST(Npy, RefusesBadFilesByCause) {
  const Scratch folder;
  const auto refusal = [&](const std::string& contents, const Index3& size = {}) {
    return error_of([&] { read_all(folder.write("u.npy", contents), {size}); });
  };
  const std::string two = as_bytes<double>({1, 2});
  EXPECT_THAT(refusal(two), HasSubstr("if it holds raw values, name it .raw"));
  EXPECT_THAT(refusal(npy_file("<c16", "1,", two)), HasSubstr("'<c16', not integers or reals"));
  EXPECT_THAT(refusal(npy_file("<f8", "3,", two)), HasSubstr("its length is"));
  EXPECT_THAT(refusal(npy_file("<f8", "0,", "")), HasSubstr("empty"));
  EXPECT_THAT(refusal(npy_file("<f8", "2, 1, 1, 1", two)), HasSubstr("4 axes"));
  EXPECT_THAT(refusal(npy_file("<f8", "2, 1, 1", two), {2, 1, 1}), HasSubstr("(Z, Y, X)"));
}

}  // namespace
}  // namespace quartet::testing
