#pragma once

// Les Houches event files. HepMC3's LHEF.h writes all but the events. Its streams are too slow for
// those, and its reader does not survive a damaged file.

#include <memory>
#include <string>
#include <vector>

#include "apps/eemumu/event.hpp"
#include "common/index.hpp"

namespace quartet::eemumu {

struct FileEvents {
  Index count = 0;                   ///< in the whole file
  std::vector<Event<double>> share;  ///< in our order of particles, and exactly massless
};

/// Takes the events whose number, from 0, is `part` modulo `parts`. Throws bad_input, with its
/// number, for one that is not e+ e- to mu+ mu- on shell.
FileEvents read_les_houches(const std::string& path, Index part = 0, Index parts = 1);

struct RunHeader {
  double energy;
  double cross_section_pb;
  double error_pb;
  double alpha;
};

/// Writes unweighted events. Without commit() the destination is untouched.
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
