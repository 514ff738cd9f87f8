#include "common/base/destination.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/base/config.hpp"
#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/base/staged_file.hpp"

namespace quartet {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 8> kind_names{"raw binary data",
                                                     "a VTK file",
                                                     "a NumPy array",
                                                     "Les Houches events",
                                                     "a table of matrix elements",
                                                     "records as JSON Lines",
                                                     "a Quartet report",
                                                     "another kind of data"};

/// The first bytes of binary formats that could otherwise be mistaken for a raw field.
constexpr std::array<std::string_view, 11> foreign_signatures{
    "\211HDF",  "\211PNG",    "\177ELF", "PK\003\004", "%PDF-", "CDF\001",
    "\3757zXZ", "(\265/\375", "CDF\002", "MATLAB",     "SQLite"};

std::string head_of(const std::string& path) {
  std::string head(1 << 16, '\0');
  std::ifstream file(path, std::ios::binary);
  file.read(head.data(), static_cast<std::streamsize>(head.size()));
  head.resize(file.gcount());
  return head;
}

std::string unpacked_head_of(const std::string& path) {
  std::string head(1 << 16, '\0');
  gzFile file = gzopen(path.c_str(), "r");
  head.resize(std::max(gzread(file, head.data(), head.size()), 0));
  gzclose(file);
  return head;
}

bool starts_with(std::string_view text, std::string_view start) {
  return text.substr(0, start.size()) == start;
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// A file of records may be damaged or cut off, so only half of its lines must start as JSON does.
bool holds_records(const std::string& text) {
  std::istringstream lines(text);
  bool has_a_record = false;
  int json_lead = 0;
  for (std::string line; std::getline(lines >> std::ws, line);) {
    json_lead += line[0] == '{' ? 1 : -1;
    has_a_record |= starts_with(line, "{\"format\":1") ||
                    (line[0] == '{' && contains(line, "\"format\"") && contains(line, "\"app\""));
  }
  return has_a_record && json_lead >= 0;
}

/// Whether the bytes are all zeros, or are finite numbers of which the largest is in this range.
/// Bytes of other kinds give absurd numbers.
template <class Real>
bool are_plausible(const std::string& bytes, Real least, Real most) {
  Real largest = 0;
  for (std::size_t at = 0; at + sizeof(Real) <= bytes.size(); at += sizeof(Real)) {
    Real value = 0;
    std::memcpy(&value, &bytes[at], sizeof value);
    if (!(std::abs(value) <= most)) return false;
    largest = std::max(largest, std::abs(value));
  }
  return largest == 0 || largest >= least;
}

/// A raw field has no signature. We accept plausible floats or doubles that are neither text
/// nor a known format.
bool could_be_raw(const std::string& head, std::uintmax_t size) {
  const auto is_text = [](char byte) { return (byte >= ' ' && byte <= '~') || std::isspace(byte); };
  const std::size_t text_bytes = std::count_if(head.begin(), head.end(), is_text);
  const bool numbers = (size % sizeof(float) == 0 && are_plausible(head, 1e-35F, 1e20F)) ||
                       (size % sizeof(double) == 0 && are_plausible(head, 1e-250, 1e60));
  return numbers && 10 * text_bytes < 9 * head.size() &&
         std::none_of(foreign_signatures.begin(), foreign_signatures.end(),
                      [&](std::string_view signature) { return starts_with(head, signature); });
}

}  // namespace

FileKind kind_of_file(const std::string& path) {
  std::error_code unreadable;
  const std::uintmax_t size = fs::file_size(path, unreadable);
  if (unreadable) return FileKind::other;
  const std::string head = head_of(path);
  if (starts_with(head, "\223NUMPY")) return FileKind::npy;

  const bool gzipped = starts_with(head, "\037\213\010");
  std::string text = lower_case(gzipped ? unpacked_head_of(path) : head);
  if (starts_with(text, "\xEF\xBB\xBF")) text.erase(0, 3);
  text.erase(0, text.find_first_not_of(" \t\r\n"));
  if (starts_with(text, "<") && contains(text, "<leshouchesevents")) return FileKind::events;
  if (starts_with(text, "event,me2")) return FileKind::values;
  if (gzipped) return FileKind::other;  // only those two are ever written compressed
  if (starts_with(text, "# vtk datafile")) return FileKind::vtk;
  if (starts_with(text, "<!doctype html") && contains(text, "<title>quartet"))
    return FileKind::page;
  if (holds_records(text)) return FileKind::records;
  return could_be_raw(head, size) ? FileKind::raw_field : FileKind::other;
}

void require_fitting_name(const std::string& path, std::string_view format, bool may_be_packed) {
  const std::string ending = lower_case(fs::path(path).extension().string());
  const std::string foreign =
      " .h5 .hdf5 .hepmc .nc .npy .npz .ods .parquet .pdf .png .root .xls .xlsx ";
  if (!contains(foreign, " " + ending + " ") && (may_be_packed || ending != ".gz")) return;
  throw bad_input(
      fmt::format("'{}' would hold {}, and not {}; give it another name, and convert it afterwards",
                  path, format, ending));
}

void require_same_kind(const std::string& path, FileKind kind) {
  std::error_code no_file;
  if (fs::file_size(path, no_file) == 0 || no_file) return;
  const FileKind found = kind_of_file(path);
  std::ifstream file(path);
  if (found == kind || (file >> std::ws).eof()) return;  // `echo > FILE` leaves only white space
  throw bad_input(fmt::format("'{}' holds {}, not {}; name another file, or delete that one", path,
                              name_of(found, kind_names), name_of(kind, kind_names)));
}

void require_replaceable(const std::string& path, FileKind kind,
                         const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (!same_file(path, input)) continue;
    throw bad_input(fmt::format("'{}' is an input, and would be overwritten", path));
  }
  const StagedFile trial(path);
  require_same_kind(path, kind);
  const bool may_be_packed = kind == FileKind::events || kind == FileKind::values;
  if (may_be_packed || kind == FileKind::page)
    require_fitting_name(path, name_of(kind, kind_names), may_be_packed);
}

bool same_file(const std::string& a, const std::string& b) {
  if (a.empty() || b.empty()) return false;
  std::error_code unreachable;  // reported when the file is opened
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a), unreachable);
  return fs::equivalent(a, b, unreachable) ||
         (!resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b), unreachable));
}

}  // namespace quartet
