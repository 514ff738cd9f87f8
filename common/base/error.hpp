#pragma once

#include <stdexcept>
#include <string>

namespace quartet {

enum class ExitCode {
  passed = 0,
  check_failed = 1,
  bad_input = 2,
  machine_limit = 3,
  internal_fault = 4
};

/// A failure that the user can act on. Every rank must throw it alike; World::together makes that
/// so for one that a single rank may meet.
class Error : public std::runtime_error {
 public:
  Error(ExitCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

/// A bad option or input file.
inline Error bad_input(const std::string& message) { return {ExitCode::bad_input, message}; }

/// A valid request that this machine or build cannot meet.
inline Error machine_limit(const std::string& message) {
  return {ExitCode::machine_limit, message};
}

/// Does the action, and puts `subject`, such as a file's name, before the message of any Error.
template <class Action>
auto naming_errors(const std::string& subject, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw Error(error.code(), subject + ": " + error.what());
  }
}

/// What to tell the user of any exception. One that no input or machine explains is our own fault.
Error as_error(const std::exception& failure);

}  // namespace quartet
