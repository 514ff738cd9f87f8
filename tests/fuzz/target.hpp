#pragma once

// Entry points to the parsers, which libFuzzer and the mutation tests share.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "common/base/command_line.hpp"
#include "tests/support/scratch.hpp"

namespace quartet::testing {

struct FuzzTarget {
  std::vector<std::string> seeds;  ///< inputs that it accepts
  /// May refuse its input with an Error. Any other exception is a fault.
  std::function<void(const std::string& input)> parse;

  bool accepts(const std::string& input) const;
};

std::map<std::string, FuzzTarget>& fuzz_targets();

/// A constant of this type adds a target as the program starts.
struct NamedTarget {
  NamedTarget(const std::string& name, const FuzzTarget& target) { fuzz_targets()[name] = target; }
};

/// Checks something that must hold for any input that was accepted.
void require(bool holds, const char* property);

/// The folder where targets put their input for parsers that take a path.
const Scratch& fuzz_folder();

using Arguments = std::vector<std::string>;

/// Splits the input at spaces.
Arguments arguments_in(const std::string& input);

/// Parses with the options that `declare` adds, and with those that every app has.
void parse_arguments(const Arguments& arguments, const std::function<void(CommandLine&)>& declare);

}  // namespace quartet::testing
