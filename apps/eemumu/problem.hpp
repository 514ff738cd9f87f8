#pragma once

#include <string>
#include <vector>

#include "apps/eemumu/options.hpp"
#include "apps/eemumu/stages.hpp"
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
  std::vector<double> energies;  ///< each gets the same events, scaled
  Source source;
  Index events = 0;  ///< per energy, over all ranks

  // The original's shape of an iteration.
  Index blocks = 1;
  Index threads_per_block = 32;
  Index batch() const { return blocks * threads_per_block; }
  Index iterations() const { return (events - 1) / batch() + 1; }

  /// With --read: every event whose number, from 0, is this rank's modulo the ranks.
  std::vector<Event<double>> file_events;
  bool reads_events() const { return !options.read_path.empty(); }

  // Otherwise, this rank's run of events.
  Index first_here() const { return share_begin(events, world.size(), world.rank()); }
  Index count_here() const {
    return share_begin(events, world.size(), world.rank() + 1) - first_here();
  }

  template <class Real>
  Job<Real> job(std::size_t point) const {
    return {source, static_cast<Real>(energies[point] / 2), couplings_of<Real>(model), 0};
  }

  /// This rank has come to `next_event` at that energy.
  void report_progress(Meter& meter, std::size_t point, Index next_event) const;

  Properties properties() const;
};

}  // namespace quartet::eemumu
