#pragma once

// The loops that find one core's limits, at the widest vector width that is built.

#include "common/base/config.hpp"
#include "common/base/index.hpp"

namespace quartet {

/// Runs independent chains of multiply-adds in registers.
void multiply_add(Precision precision, Index rounds);
double multiply_add_flops(Precision precision, Index rounds);

inline constexpr int probe_streams = 4;

/// One cache line, which is also the widest vector.
struct alignas(64) ProbeLine {
  double values[8];
};

/// Reads probe_streams consecutive arrays of `lines` lines side by side, and updates the first
/// `written` of them in place.
void stream(ProbeLine* data, Index lines, int written);

}  // namespace quartet
