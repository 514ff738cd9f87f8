#include "common/harness/autotune.hpp"

#include <algorithm>
#include <optional>

#include "common/harness/execute.hpp"
#include "common/kokkos_ext/runtime.hpp"

namespace quartet {
namespace {

constexpr Index samples_per_candidate = 3;

}  // namespace

Autotuner::Autotuner(const App& app, const Config& config, const World& world) {
  Error refusal = bad_input("--autotune cannot take effect: variant " + config.variant +
                            " has nothing to tune");
  for (const Candidate& candidate : app.candidates(config)) {
    try {
      Plan plan = candidate.plan();
      require_memory(world, config.space, plan.bytes, "variant " + config.variant);
      const bool repeated = std::any_of(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return entry.plan.tuning == plan.tuning;
      });
      if (world.reduce(Reduction::min, repeated ? 1 : 0) == 0) {
        entries_.push_back({candidate.flags, std::move(plan)});
      }
    } catch (const Error& error) {
      refusal = error;
    }
  }
  if (entries_.empty()) throw Error(refusal);
}

const Plan& Autotuner::rank(const Settings& settings, const World& world, Record& record) const {
  const Region region("autotune");
  const SamplingRule rule{settings.repeat.value_or(samples_per_candidate), settings.warmup};
  std::vector<Trial> trials;
  for (const Entry& entry : entries_) {
    Record run = record;
    execute(entry.plan, rule, false, world, run);
    trials.push_back({entry.flags, run.seconds(), run.status});
  }
  const auto by_time = [](const Trial& a, const Trial& b) { return a.seconds < b.seconds; };
  auto chosen = std::find_if(trials.begin(), trials.end(),
                             [](const Trial& trial) { return trial.status != Status::passed; });
  if (chosen == trials.end()) chosen = std::min_element(trials.begin(), trials.end(), by_time);
  const Plan& plan = entries_[chosen - trials.begin()].plan;
  std::stable_sort(trials.begin(), trials.end(), by_time);
  record.autotune = trials;
  return plan;
}

}  // namespace quartet
