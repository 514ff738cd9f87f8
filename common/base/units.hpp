#pragma once

#include <string>

namespace quartet {

/// Formats a size as three digits and a unit, such as "268 MB". Units are powers of 1000.
std::string format_bytes(double bytes);

/// Formats a time in the same way, such as "1.25 ms".
std::string format_seconds(double seconds);

}  // namespace quartet
