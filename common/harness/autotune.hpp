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

/// Plans the candidates, and keeps those that can run and that differ. Throws if there is none.
std::vector<Choice> plan_candidates(const App& app, const Config& config, const World& world);

/// Times each choice, puts the ranking in the record, and returns the quickest plan. A plan that
/// fails its checks is returned instead, so that the failure is not missed.
const Plan& quickest_plan(const std::vector<Choice>& choices, const Settings& settings,
                          const World& world, Record& record);

}  // namespace quartet
