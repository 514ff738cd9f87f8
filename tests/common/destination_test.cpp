#include "common/base/destination.hpp"

#include <filesystem>
#include <map>

#include "common/grid/files/npy.hpp"
#include "common/grid/files/vtk/header.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using namespace std::string_literals;
using ::testing::HasSubstr;

TEST(Destination, OnlyAFileOfTheSameKindMayBeReplaced) {
  const Scratch folder;
  const std::multimap<FileKind, std::string> files{
      {FileKind::raw_field, as_bytes<double>({0.1, 0.1, 0.1})},
      {FileKind::raw_field, as_bytes<float>({0, 0, 300})},
      {FileKind::vtk, vtk::header_for({{1, 1, 1}}, "u")},
      {FileKind::npy, npy::header_for({{1, 1, 1}})},
      {FileKind::events, "<?xml version='1.0'?>\n<LesHouchesEvents version='3.0'>\n"},
      {FileKind::values, "event,me2\r\n1,2.5\r\n"},
      {FileKind::records, "ut off}\n{\"format\":1,\"app\":\"toy\"}\n"},
      {FileKind::page, "<!DOCTYPE html>\n<title>Quartet report</title>"},
      {FileKind::other, "<!DOCTYPE html>\n<title>My page</title>"},
      {FileKind::other, "format,app,variant\n1,toy,tuned\n"},
      {FileKind::other, "[{\"format\":1,\"app\":\"toy\"}]"},
      {FileKind::other, "{\"name\":\"x\",\"scripts\":{\"app\":\"y\"}}"},
      {FileKind::other, "Notes.\nA record is\n{\"format\":1,\"app\":\"toy\"}\n"},
      {FileKind::other, "B\0L\0O\0C\0K\0 \0M\0A\0"s},
      {FileKind::other, "SQLite format 3\0\20\0\1\1\0\0\0\0"s},
      {FileKind::other, "\377\330\377\340\0\20JFIF\0\1\377\377\377\377"s},
      {FileKind::other, "BLOCK MASS\n 23 91.2\n"},
      {FileKind::other, "\211HDF\r\n\032\n\0\0\0\0"s}};
  for (const auto& [kind, contents] : files) {
    const std::string path = folder.write("file", contents);
    for (int wanted = 0; wanted < static_cast<int>(FileKind::other); ++wanted) {
      const std::string error =
          error_of([&] { require_replaceable(path, static_cast<FileKind>(wanted)); });
      EXPECT_EQ(error.empty(), static_cast<FileKind>(wanted) == kind) << contents << error;
    }
    EXPECT_EQ(folder.read("file"), contents);
  }
  for (const std::string& path : {folder.path("new"), folder.write("blank", "\n")})
    EXPECT_EQ(error_of([&] { require_replaceable(path, FileKind::vtk); }), "");
}

TEST(Destination, TextIsNotWrittenUnderTheEndingOfAnotherFormat) {
  const Scratch folder;
  const auto refusal = [&](const std::string& name, FileKind kind) {
    return error_of([&] { require_replaceable(folder.path(name), kind); });
  };
  EXPECT_THAT(refusal("v.NPY", FileKind::values), HasSubstr("and not .npy"));
  EXPECT_THAT(refusal("report.html.gz", FileKind::page), HasSubstr("and not .gz"));
  EXPECT_EQ(refusal("e.lhe.gz", FileKind::events) + refusal("events", FileKind::events), "");
}

TEST(Destination, AnInputIsKeptUnderAnyName) {
  const Scratch folder;
  const std::string input = folder.write("v.raw", as_bytes<double>({1}));
  std::filesystem::create_symlink(input, folder.path("link"));
  std::filesystem::create_hard_link(input, folder.path("twin"));
  for (const char* name : {"./v.raw", "link", "twin"}) {
    EXPECT_THAT(error_of([&] {
                  require_replaceable(folder.path(name), FileKind::raw_field, {"", input});
                }),
                HasSubstr("is an input"));
  }
}

}  // namespace
}  // namespace quartet::testing
