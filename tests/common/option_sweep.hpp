#pragma once

#include <string>
#include <vector>

namespace quartet::testing {

/// Gives every option in a program's --help zero, negative, huge, tiny, non-finite and malformed
/// values, and the limits that its refusals name, under caps on memory and CPU time. Each run must
/// pass, be refused with one message, or be seen to have started a long job.
struct OptionSweep {
  std::string command;                ///< shell text, which --help or a context may follow
  std::vector<std::string> contexts;  ///< small jobs, to which each value is added in turn
  std::string sign_of_start;          ///< on the terminal
  std::string fair_failure{};         ///< a check that rightly fails for some values

  void run() const;
};

/// For an app in bin/, on as many ranks as QUARTET_SWEEP_RANKS says.
void sweep_options(const std::string& app, const std::vector<std::string>& contexts,
                   const std::string& fair_failure = "");

}  // namespace quartet::testing
