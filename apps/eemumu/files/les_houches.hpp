#pragma once

// Les Houches event files, through HepMC3's LHEF.h.

#include <functional>
#include <memory>
#include <string>

#include "apps/eemumu/event.hpp"

namespace quartet::eemumu {

/// Calls `visit` for each event, in our order of particles and exactly massless. Throws bad_input,
/// with its number, for an event that is not e+ e- to mu+ mu- on shell.
void read_les_houches(const std::string& path,
                      const std::function<void(const Event<double>&)>& visit);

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
