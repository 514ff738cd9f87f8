#include "common/harness/autotune.hpp"

#include <algorithm>

#include "common/harness/sampling.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet {

std::vector<Choice> plan_choices(const App& app, const Config& config, bool autotune,
                                 const World& world) {
  const Candidate as_given{"", [&] { return app.plan(config); }};
  std::vector<Choice> choices;
  Error refusal = bad_input("--autotune cannot take effect: variant " + config.variant +
                            " has nothing to tune");
  for (const Candidate& candidate : autotune ? app.candidates(config) : std::vector{as_given}) {
    try {
      Plan plan = candidate.plan();
      require_memory(world, config.space, plan.bytes, "variant " + config.variant);
      const auto is_same = [&](const Choice& known) { return known.plan.tuning == plan.tuning; };
      if (world.any(std::none_of(choices.begin(), choices.end(), is_same)))
        choices.push_back({candidate.flags, std::move(plan)});
    } catch (const Error& error) {
      refusal = error;
    }
  }
  if (choices.empty()) throw Error(refusal);
  return choices;
}

const Plan& quickest_plan(const std::vector<Choice>& choices, const Settings& settings,
                          const World& world, Record& record) {
  constexpr Index samples_per_candidate = 3;
  const Region region("autotune");
  const SamplingRule rule{settings.repeat.value_or(samples_per_candidate), settings.warmup};
  std::vector<Trial> trials;
  for (const Choice& choice : choices) {
    Record run = record;
    execute(choice.plan, rule, false, world, run);
    trials.push_back({choice.flags, run.seconds(), run.status});
  }
  const auto by_time = [](const Trial& a, const Trial& b) { return a.seconds < b.seconds; };
  auto chosen = std::find_if(trials.begin(), trials.end(),
                             [](const Trial& trial) { return trial.status != Status::passed; });
  if (chosen == trials.end()) chosen = std::min_element(trials.begin(), trials.end(), by_time);
  const Plan& plan = choices[chosen - trials.begin()].plan;
  std::stable_sort(trials.begin(), trials.end(), by_time);
  record.autotune = trials;
  return plan;
}

}  // namespace quartet
