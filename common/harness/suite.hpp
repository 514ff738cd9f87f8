#pragma once

#include <optional>

#include "common/harness/app.hpp"
#include "common/record/sink.hpp"

namespace quartet {

/// Plans, measures, validates and reports the runs that one command asks for: one variant or all,
/// at one SIMD width or all. `standard_output` is where records go if they are to be printed.
/// Kokkos must be running. Collective.
ExitCode run_suite(App& app, const Settings& settings, const Space& space, const World& world,
                   std::optional<File> standard_output);

}  // namespace quartet
