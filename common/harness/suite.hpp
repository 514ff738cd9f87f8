#pragma once

#include <optional>
#include <vector>

#include "common/harness/app.hpp"
#include "common/harness/autotune.hpp"
#include "common/record/record.hpp"
#include "common/record/sink.hpp"

namespace quartet {

/// On the root rank. Collective.
void print(const World& world, const std::string& text);

/// The runs that one command asks for: one variant or all, at one SIMD width or all. Kokkos must
/// be running.
class Suite {
 public:
  /// Sets the problem up and plans every run. Throws if none of them can go ahead.
  Suite(App& app, const Settings& settings, const Space& space, const World& world);

  /// Measures, validates and reports each run. Only the root rank has a sink.
  ExitCode run(std::optional<RecordSink>& sink);

 private:
  /// A run has a plan, candidates for one, or a reason in its record.
  struct Run {
    Record record;
    std::optional<Plan> plan;
    std::optional<Autotuner> tuner;

    bool can_go() const { return plan || tuner; }
  };

  Run plan_run(const VariantInfo& variant, std::optional<int> simd_bits, Record record) const;
  Config config_of(const VariantInfo& variant, std::optional<int> simd_bits, Config config) const;
  std::vector<Record> run_each(std::optional<RecordSink>& sink);
  void carry_out(Run& run, bool writes_output) const;

  App& app_;
  const Settings& settings_;
  const World& world_;
  std::vector<Run> runs_;
};

}  // namespace quartet
