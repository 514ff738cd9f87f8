#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "common/grid/files/vtk/header.hpp"
#include "tests/common/read_field.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::testing {
namespace {

using namespace std::string_literals;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string start(const std::string& form, const std::string& dataset = "STRUCTURED_POINTS") {
  return "# vtk DataFile Version 5.1\ntitle\n" + form + "\nDATASET " + dataset + "\n";
}

const std::string text_points = start("ASCII") + "DIMENSIONS 3 1 1\nPOINT_DATA 3\n";
const std::string binary_points = start("BINARY") + "DIMENSIONS 3 1 1\nPOINT_DATA 3\n";
const std::string three_points = text_points + "SCALARS u double\nLOOKUP_TABLE default\n";

/// Two squares side by side, with their points in no order.
const std::string squares =
    start("ASCII", "UNSTRUCTURED_GRID") +
    "POINTS 6 float\n5 2.1 0  5 2 0  5.1 2 0  5.2 2 0  5.2 2.1 0  5.1 2.1 0\n";

class Vtk : public ::testing::Test {
 protected:
  std::vector<double> read(const std::string& contents, const std::string& choice = "") const {
    return read_all(folder.write("u.vtk", contents) + choice);
  }

  void expect_refusal(const std::string& contents, const std::string& cause) const {
    EXPECT_THAT(error_of([&] { read(contents); }),
                AllOf(StartsWith("2: " + folder.path("u.vtk")), HasSubstr(cause)));
  }

  const Scratch folder;
};

TEST_F(Vtk, ReadsTextAsPeopleWriteIt) {
  for (const std::string& text :
       {three_points + "1 -2.5 300\n", three_points + "+1.\n\n-25E-1\t3e+02",
        text_points + "SCALARS t float\n1 -2.5 300", text_points + "SCALARS t float 1\n1 -2.5 300",
        "# vtk DataFile Version 3.0\r\rASCII\rDATASET STRUCTURED_POINTS\r"s +
            "DIMENSIONS 3 1 1\rPOINT_DATA 3\rFIELD f 1\ru 1 3 float\r1\r-2.5\r300\r",
        start("ASCII") + "SPACING 2 2 2\nDIMENSIONS 4 2 2\n\nCELL_DATA 3\nFIELD FieldData 1\n" +
            "u 1 3 float\n1 -2.5 300\nMETADATA\nINFORMATION 0\n",
        "\xEF\xBB\xBF# vtk DataFile Version 2.0\r\n\r\nascii\r\ndataset structured_points\r\n"s +
            " dimensions  3 1 1 \r\npoint_data 3\r\nscalars u float 1\r\nlookup_table x\r\n" +
            "1 -2.5 300\r\n"}) {
    EXPECT_THAT(read(text), ElementsAre(1, -2.5, 300)) << text;
  }
}

TEST_F(Vtk, ReadsEveryTypeOfNumber) {
  const std::vector<double> values{10, 32, 3};  // a line end and a space, as bytes
  for (const auto& [type, bytes] : {std::pair{"unsigned_char", binary<std::uint8_t>(values)},
                                    {"short", binary<std::int16_t>(values)},
                                    {"int", binary<std::int32_t>(values)},
                                    {"vtkIdType", binary<std::int32_t>(values)},
                                    {"vtktypeuint64", binary<std::uint64_t>(values)},
                                    {"float", binary<float>(values)}}) {
    EXPECT_EQ(read(binary_points + "SCALARS a " + type + "\n" + bytes), values) << type;
  }
  EXPECT_EQ(read(text_points + "COLOR_SCALARS a 1\n0.0392157 0.12549 0.0117647\n"), values);
}

TEST_F(Vtk, PassesOverAllThatIsNoField) {
  const std::string zeros = binary<float>(std::vector<double>(9));
  EXPECT_THAT(
      read(start("BINARY") + "FIELD FieldData 2\nTimeValue 1 1 double\n" + binary<double>({2}) +
           "\nnote 1 2 string\n\xC2hi\x80\x64" + std::string(100, 'x') +
           "\nEXTENT 1 3 0 0 0 0\nPOINT_DATA 3\nVECTORS flow float\n" + zeros +
           "\nMETADATA\nCOMPONENT_NAMES\n\ny\n\nINFORMATION 0\n\nLOOKUP_TABLE grey 1\n1234\n" +
           "FIELD FieldData 4\nvtkGhostType 1 3 unsigned_char\n123\nMask 1 3 char\n111\n" +
           "flags 1 3 bit\n?\nheat 1 3 double\n" + binary<double>({1, 2, 3}) + "\n"),
      ElementsAre(1, 2, 3));
}

TEST_F(Vtk, ChoosesAnArrayByNameOrRefuses) {
  const std::string two = text_points + "FIELD f 2\nmy%20rho 1 3 int\n7 8 9\n";
  EXPECT_THAT(read(two + "U 1 3 int\n1 2 3\n"), ElementsAre(1, 2, 3));
  EXPECT_THAT(read(two + "u 1 3 int\n1 2 3\n", ":my rho"), ElementsAre(7, 8, 9));
  expect_refusal(two + "t 1 3 int\n1 2 3\n", "'my rho' (on points), 't' (on points)");
  expect_refusal(two + "u 2 3 int\n1 2 3 4 5 6\n", "'u' (no scalar, on points)");
  EXPECT_THAT(error_of([&] { read(three_points + "1 2 3", ":v"); }), HasSubstr("only 'u'"));

  const std::string twins = three_points + "1 2 3\nCELL_DATA 2\nSCALARS u int\n4 5\n";
  expect_refusal(twins, "give the --size of one");
  EXPECT_TRUE(vtk::read_header(twins, {{"u"}, Index3{2, 1, 1}}).geometry->on_cells);
}

TEST_F(Vtk, FindsTheGridInAnyDataset) {
  EXPECT_THAT(read(squares + "POINT_DATA 6\nSCALARS u int\n4 1 2 3 6 5\n"),
              ElementsAre(1, 2, 3, 4, 5, 6));
  const std::string on_cells = "CELL_DATA 2\nSCALARS u int\n2 1\n";
  for (const std::string& text :
       {squares + "CELLS 2 10\n4 2 3 4 5\n4 0 1 2 5\nCELL_TYPES 2\n9 9\n",
        squares + "CELLS 3 8\nOFFSETS vtktypeint64\n0 4 8\nCONNECTIVITY vtktypeint64\n" +
            "2 3 4 5 0 1 2 5\n",
        start("ASCII", "STRUCTURED_GRID") + "DIMENSIONS 2 3 1\nPOINTS 6 float\n5.2 2 0 5.2 2.1 0 "
                                            "5.1 2 0 5.1 2.1 0 5 2 0 5 2.1 0\n"}) {
    EXPECT_THAT(read(text + on_cells), ElementsAre(1, 2)) << text;
    const GridGeometry geometry = *vtk::read_header(text + on_cells, {}).geometry;
    EXPECT_THAT(geometry.origin, ElementsAre(5, 2, 0));
    EXPECT_NEAR(geometry.spacing[0], 0.1, 1e-12);
  }
  const auto rectilinear = [&](const std::string& x) {
    return start("ASCII", "RECTILINEAR_GRID") + "DIMENSIONS 3 1 1\nX_COORDINATES 3 float\n" + x +
           "\nY_COORDINATES 1 float\n0\nZ_COORDINATES 1 float\n0\n" + on_cells;
  };
  EXPECT_THAT(read(rectilinear("0 2 4")), ElementsAre(2, 1));
  expect_refusal(rectilinear("0 2 5"), "spacing of its points along x is uneven");
  expect_refusal(squares + "CELLS 2 8\n3 0 1 2\n3 0 2 5\n" + on_cells, "two values at one place");
  expect_refusal(squares + "CELLS 2 8\n3 0 1 2\n3 0 2 6\n" + on_cells, "the point 6");
}

TEST_F(Vtk, TellsTheWrongByteOrderFromRightData) {
  Dice dice(1);
  constexpr int count = 200'000;
  const std::string heading =
      start("BINARY") + fmt::format("DIMENSIONS {0} 1 1\nPOINT_DATA {0}\nSCALARS u ", count);
  const auto refused = [&](const std::string& rest) {
    return error_of([&] { vtk::read_header(heading + rest, {}); }).find("byte order") !=
           std::string::npos;
  };
  const std::vector<std::function<double(int)>> fields{
      [](int i) { return i == 77'777 ? 1 : 0; }, [](int i) { return i < 900 ? 1500 : 2500; },
      [&](int) { return dice.real(-1, 1); },
      [](int i) { return std::exp(-std::pow(1e-3 * (i - 1e5), 2)); }};
  for (const auto& field : fields) {
    for (const double scale : {1., 1e-30, 1e-200}) {
      std::vector<double> values;
      // NOLINTNEXTLINE(performance-inefficient-vector-operation)
      for (int i = 0; i < count; ++i) values.push_back(scale * field(i));
      EXPECT_FALSE(refused("double\n" + binary<double>(values))) << scale;
      EXPECT_FALSE(refused("float\n" + binary<float>(values))) << scale;
      if (scale != 1) continue;
      EXPECT_TRUE(refused("double\n" + binary<double>(values, false)));
      EXPECT_TRUE(refused("float\n" + binary<float>(values, false)));
    }
  }
  EXPECT_TRUE(refused("int\n" + binary<int>(std::vector<double>(count, 300), false)));
}

TEST_F(Vtk, RefusesBadFilesByCause) {
  expect_refusal(as_bytes<float>({1, 2, 3}) + "\n", "does not start with");
  expect_refusal(three_points + "1 2", "ends after 2 of 3");
  expect_refusal(three_points + "1 2 3 4", "over 3 values");
  expect_refusal(three_points + "1 2,5 3", "cell (1, 0, 0) is '2,5'");
  expect_refusal(text_points + "VECTORS v float\n1 2 3 4 5 6 7 8 9", "no scalar");
  expect_refusal(text_points + "FIELD f 1\nu 1 2 float\n1 2", "2 values, but its grid is 3x1x1");
  expect_refusal(binary_points + "SCALARS u double\n" + binary<double>({1, 2}), "cut short");
  expect_refusal(text_points, "no array");
}

}  // namespace
}  // namespace quartet::testing
