#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "tests/support/scratch.hpp"

namespace quartet::testing {

struct Outcome {
  int exit_code = 0;
  std::string out;
  std::string err;

  /// Standard output as JSON Lines.
  std::vector<nlohmann::json> records() const { return parse_records(out); }
  static std::vector<nlohmann::json> parse_records(const std::string& lines);
};

/// A program, run as a user would from a shell in a scratch folder.
class Program : public Scratch {
 public:
  /// `first_arguments` start every command line.
  explicit Program(std::string path, std::string first_arguments = "")
      : path_(std::move(path)), first_arguments_(std::move(first_arguments)) {}

  /// `prefix` is shell text before the program's name, such as a variable or a launcher.
  Outcome run(const std::string& arguments, const std::string& prefix = "") const;

  /// The one record of a run that must pass.
  nlohmann::json record(const std::string& arguments, const std::string& prefix = "") const;

  /// Expects the exit code, and one message that contains `cause`.
  void expect_refusal(const std::string& arguments, int exit_code, const std::string& cause,
                      const std::string& prefix = "") const;

 private:
  std::string path_;
  std::string first_arguments_;
};

/// The full path of a file in the build folder, found from this program's own place in it.
std::string built(const std::string& path);

/// An app, on the most parallel CPU space unless a command line says otherwise. Skips all tests if
/// the app cannot start here.
Program app_on_cpu(const std::string& path);

/// A prefix that runs a program on so many ranks; empty in a build without MPI.
std::string on_ranks(int ranks);

/// Whether the program's --list names the space.
bool has_space(const Program& program, const std::string& space);

}  // namespace quartet::testing
