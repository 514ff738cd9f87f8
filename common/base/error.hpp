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

/// A failure that the user can act on. All ranks must throw the same one. Where only some ranks may
/// meet a failure, wrap the code in World::together, which throws it on all.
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

/// Turns any exception into a message and an exit code. An exception that neither the input nor the
/// machine explains is reported as a fault of Quartet's.
Error as_error(const std::exception& failure);

}  // namespace quartet
