#pragma once

// Les Houches event files. HepMC3's LHEF.h writes all but the events. Its streams are too slow for
// those, and its reader does not survive a damaged file.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "apps/eemumu/event.hpp"
#include "apps/eemumu/files/text_reader.hpp"
#include "apps/eemumu/model.hpp"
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

/// Writes a card and unweighted events to an OutputStream. Without commit() the destination is
/// untouched.
class LesHouchesWriter {
 public:
  LesHouchesWriter(const std::string& path, const RunHeader& header);
  ~LesHouchesWriter();

  void add(const Event<double>& event);
  void commit();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace quartet::eemumu
