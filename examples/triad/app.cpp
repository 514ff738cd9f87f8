#include "examples/triad/app.hpp"

namespace quartet::triad {

Triad::Triad()
    : StandardApp({"triad", "Adds three times one array to another.", "updates/s"}, variants()) {}

Workload Triad::workload() const {
  return {{{"length", problem().length}}, static_cast<double>(problem().length), {}};
}

}  // namespace quartet::triad
