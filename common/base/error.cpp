#include "common/base/error.hpp"

#include <new>
#include <system_error>

namespace quartet {

Error as_error(const std::exception& failure) {
  if (const auto* const error = dynamic_cast<const Error*>(&failure)) return *error;
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr)
    return machine_limit("out of memory");

  std::string message = failure.what();
  // Kokkos reports a failed allocation as a plain runtime_error.
  const bool lacks_memory = message.find("failed to allocate") != std::string::npos ||
                            message.find("out of memory") != std::string::npos;
  message = message.substr(0, message.find('\n'));
  if (lacks_memory || dynamic_cast<const std::system_error*>(&failure) != nullptr)
    return machine_limit(message);
  return {ExitCode::internal_fault,
          "this is a fault of Quartet's; please report it with your command line: " + message};
}

}  // namespace quartet
