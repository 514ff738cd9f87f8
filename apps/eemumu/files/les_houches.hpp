#pragma once

// Les Houches event files. HepMC3's LHEF.h writes all but the events. Its streams are too slow for
// those, and its reader does not survive a damaged file.

#include <optional>
#include <string>
#include <vector>

#include "apps/eemumu/files/text_reader.hpp"
#include "apps/eemumu/physics/event.hpp"
#include "apps/eemumu/physics/model.hpp"
#include "common/base/index.hpp"

namespace quartet::eemumu {

struct FileEvents {
  Index count = 0;                   ///< in the whole file
  std::vector<Event<double>> share;  ///< in our order of particles, after project_to_massless
  Model model;
};

/// Takes the events whose number, from 0, is `part` modulo `parts`. Throws bad_input, with the
/// file's `name` and the number, for one that is not e+ e- to mu+ mu- on shell. The model is the
/// `chosen` one, or else that of the file's own card, or else the default.
FileEvents read_les_houches(TextReader& text, const std::string& name,
                            const std::optional<Model>& chosen = {}, Index part = 0,
                            Index parts = 1);

struct RunHeader {
  double energy;
  double cross_section_pb;
  double error_pb;
  Model model;
};

using EventSink = std::function<void(const Event<double>&)>;

/// Writes a card, and then the unweighted events that `produce` gives to its sink. If anything
/// throws, the file at `path` is left untouched.
void write_les_houches(const std::string& path, const RunHeader& header,
                       const std::function<void(const EventSink&)>& produce);

}  // namespace quartet::eemumu
