#include "examples/triad/app.hpp"

#include "examples/triad/variants/variants.hpp"

namespace quartet::triad {

Triad::Triad()
    : StandardApp({"triad", "Adds three times one array to another.", "updates/s"},
                  {{{"copying", "into a third array, and then back", all_spaces}, plan_copying},
                   {{"tuned", "in place", all_spaces}, plan_tuned}}) {}

Workload Triad::workload() const {
  return {{{"length", problem().length}}, static_cast<double>(problem().length), {}};
}

}  // namespace quartet::triad
