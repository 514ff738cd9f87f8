#pragma once

// Turns the events that generators write into those that the matrix element takes.

#include "apps/eemumu/physics/event.hpp"

namespace quartet::eemumu {

/// The event in its centre-of-mass frame, with the same energy and directions, but without masses.
/// It may come in any frame, with rounded numbers, and with any lepton masses up to the real ones.
/// Throws bad_input if a particle is off those shells, or if four-momentum is not conserved.
Event<double> project_to_massless(const Event<double>& event);

}  // namespace quartet::eemumu
