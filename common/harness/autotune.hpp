#pragma once

// --autotune times an app's candidate tunings of one variant. Both functions are collective.

#include <string>
#include <vector>

#include "common/harness/app.hpp"
#include "common/record/record.hpp"

namespace quartet {

/// A plan, and the tuning options that select it.
struct Choice {
  std::string flags;
  Plan plan;
};

/// Plans the tuning that the user gave, or with `autotune` all the app's candidates. It keeps the
/// plans that differ and that fit in memory, and throws if there is none.
std::vector<Choice> plan_choices(const App& app, const Config& config, bool autotune,
                                 const World& world);

/// Times each choice, puts the ranking in the record, and returns the quickest plan. A plan that
/// fails its checks is returned instead, so that the failure is not missed.
const Plan& quickest_plan(const std::vector<Choice>& choices, const Settings& settings,
                          const World& world, Record& record);

}  // namespace quartet
