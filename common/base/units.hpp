#pragma once

#include <string>

namespace quartet {

/// Three digits and a unit, such as "268 MB" (powers of 1000).
std::string format_bytes(double bytes);

/// Such as "1.25 ms".
std::string format_seconds(double seconds);

}  // namespace quartet
