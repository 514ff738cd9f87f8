#include <filesystem>

#include "common/base/destination.hpp"
#include "common/base/error.hpp"
#include "driver/commands.hpp"
#include "driver/record_reader.hpp"
#include "driver/report/page.hpp"

namespace quartet::driver {

int report_command(const Arguments& arguments) {
  std::string page = "report.html";
  bool overwrite = false;
  CommandLine line("quartet report",
                   "quartet report FILE...: makes one HTML page of files or folders of records.");
  line.add_file("--out", "The page, or a folder for it (default report.html)", page);
  line.add_flag("--overwrite", "Replace a page that is there", overwrite);
  const auto paths = parse_or_help(line, arguments);
  if (!paths) return 0;
  if (paths->empty()) throw bad_input("report needs a file of records");
  refuse_standard_input_twice(*paths);
  if (std::filesystem::is_directory(page)) page += "/report.html";
  Arguments inputs;
  for (const std::string& path : *paths) inputs.push_back(records_file(path));
  require_replaceable(page, FileKind::page, inputs);
  if (!overwrite && std::filesystem::exists(page))
    throw bad_input(page + " exists; add --overwrite, or name another --out");

  std::vector<Run> runs = read_runs(paths->front());
  for (std::size_t i = 1; i < paths->size(); ++i) {
    for (Run& run : read_runs((*paths)[i])) runs.push_back(std::move(run));
  }
  write_page(page, std::move(runs));
  print("Report: " + page + "\n");
  return 0;
}

}  // namespace quartet::driver
