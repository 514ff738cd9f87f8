#include <cmath>
#include <cstdlib>

#include "common/grid/files/field_file.hpp"
#include "common/grid/files/npy.hpp"
#include "common/grid/files/vtk/header.hpp"
#include "common/machine/cpu.hpp"
#include "common/machine/memory.hpp"
#include "common/record/csv.hpp"
#include "tests/fuzz/target.hpp"

namespace quartet::testing {
namespace {

void parse_numbers(const std::string& text) {
  if (const auto value = to_real(text)) {
    require(std::isfinite(*value), "a real is finite");
    require(*value == std::strtod(text.c_str(), nullptr), "a real is what strtod reads");
  }
  for (const Index count : parse_counts(text, -5, 1'000'000)) {
    require(count >= -5 && count <= 1'000'000, "a count is in range");
  }
}

const NamedTarget numbers("numbers", {{"+1.5e3", " 16, 32x64", "-0.0"}, parse_numbers});

/// The reader's own threads need Kokkos, so this stops short of them.
void open_any_field(const std::string& bytes) {
  StoredField stored = open_field(fuzz_folder().write("u.vtk", bytes), {{"u"}});
  const Index3 size = *stored.header.size;
  require(volume(size) <= static_cast<double>(bytes.size()), "the file has room for its values");
  const FieldReader reader(std::move(stored), {size}, {{}, size});
}

const NamedTarget vtk_file(
    "vtk",
    {{vtk::header_for({{3, 1, 2}, Precision::float32}, "u") + std::string(24, '?'),
      "# vtk DataFile Version 5.1\r\n\r\nASCII\r\nDATASET STRUCTURED_POINTS\r\nDIMENSIONS 3 "
      "1 2\r\nPOINT_DATA 6\r\nFIELD f 1\r\nu 1 6 double\r\n1 -2.5 3e2\r\n4 5 .6\r\n",
      "# vtk DataFile Version 5.1\n\nASCII\nDATASET UNSTRUCTURED_GRID\nPOINTS 3 float\n0 0 0 1 0 0 "
      "2 0 0\nCELLS 3 4\nOFFSETS int\n0 2 4\nCONNECTIVITY int\n0 1 1 2\nMETADATA\n\nCELL_DATA 2\n"
      "SCALARS u int\n1 2\n"},
     open_any_field});

const NamedTarget npy_file("npy",
                           {{npy::header_for({{3, 1, 2}}) + std::string(48, '?')}, open_any_field});

void widen_table(const std::string& text) {
  CsvTable table(text);
  table.add(Record{});
  require(CsvTable(table.text()).text() == table.text(), "a table reads back as it was written");
  require(CsvTable(text, CsvTable::Keep::header).column_count() <= table.column_count(),
          "the header alone has no more columns");
}

const NamedTarget csv("csv",
                      {{"App, variant,note\r\na,\"b\",\"x \"\"y\"\",\nz\"\r\n\r\nc,d,5\" e,f"},
                       widen_table});

/// Each of the input's parts is one of the files.
void read_limits(const std::string& text) {
  std::size_t begin = 0;
  for (const char* name : {"proc/meminfo", "proc/self/cgroup", "sys/fs/cgroup/a/memory.max",
                           "sys/fs/cgroup/a/memory.current", "sys/fs/cgroup/a/memory.stat",
                           "sys/fs/cgroup/a/cpu.max"}) {
    const std::size_t end = std::min(text.find('|', begin), text.size());
    fuzz_folder().write(name, text.substr(begin, end - begin));
    begin = std::min(end + 1, text.size());
  }
  require(!std::isnan(free_node_memory(fuzz_folder().path(""))), "free memory is a number");
  require(cpu_quota(fuzz_folder().path("")) >= 0, "a quota is not negative");
}

const NamedTarget system_files(
    "system_files",
    {{"MemAvailable:  900 kB\n|3:cpu,memory:/b\n0::/a\n|4096\n|100\n|active_file 7\n|50 100\n"},
     read_limits});

}  // namespace
}  // namespace quartet::testing
