#pragma once

#include <string>
#include <vector>

#include "apps/eemumu/arithmetic.hpp"
#include "apps/eemumu/options.hpp"
#include "common/base/interval.hpp"
#include "common/harness/settings.hpp"
#include "common/kokkos_ext/meter.hpp"
#include "common/mpi/world.hpp"
#include "common/record/properties.hpp"

namespace quartet::eemumu {

/// What the options mean. Construction is collective, and checks them and the files.
struct Problem {
  Problem(const Options& given, const Settings& settings, const World& ranks);

  Options options;
  const World& world;
  Model model;
  std::vector<double> energies;  ///< all use the same random numbers
  Source source;
  Index events = 0;  ///< per energy, over all ranks

  // The original calls a batch an iteration, and gives its size as a GPU's blocks and threads.
  Index blocks = 1;
  Index threads_per_block = 32;
  Index batch() const { return blocks * threads_per_block; }
  Index iterations() const { return (events - 1) / batch() + 1; }

  /// With --read, the ranks take the file's events in turn. These are this rank's.
  std::vector<Event<double>> file_events;
  bool reads_events() const { return !options.read_path.empty(); }

  /// The numbers of this rank's events. With --read, they are places in `file_events`.
  Interval here;

  /// A job at one of the energies, with no events yet.
  template <class Real>
  Job<Real> job(Index point) const {
    return {source, static_cast<Real>(energies[point] / 2), Couplings<Real>(model), point};
  }

  /// Reports that this rank has come to `next_event` at that energy.
  void report_progress(Meter& meter, Index point, Index next_event) const;

  Properties properties() const;
};

}  // namespace quartet::eemumu
