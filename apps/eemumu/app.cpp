#include "apps/eemumu/app.hpp"

#include "apps/eemumu/original.hpp"
#include "apps/eemumu/results.hpp"
#include "apps/eemumu/variants/variants.hpp"
#include "common/simd/widths.hpp"

namespace quartet::eemumu {
namespace {

Method method_of(const Config& config, const Tuning& tuning, Events events) {
  const int host_bits = config.space.on_device ? simd::widest_bits : config.simd_bits;
  return {config, stages_of(host_bits, events), tuning.page};
}

Plan staged(const Problem& problem, const Config& config, const Tuning& tuning) {
  return plan_staged(problem, method_of(config, tuning, Events::any));
}

Plan tuned(const Problem& problem, const Config& config, const Tuning& tuning) {
  if (problem.reads_events()) return staged(problem, config, tuning);
  return plan_tuned(problem, method_of(config, tuning, Events::generated_in_tiles));
}

}  // namespace

Eemumu::Eemumu()
    : StandardApp(
          {"eemumu", "Monte Carlo events and matrix elements for e+ e- to mu+ mu-.", "events/s"},
          {{{"staged", "madgraph4gpu's phases, each over a batch in memory", Where::anywhere, true},
            staged},
           {{"tuned", "the same steps fused, in L1 or in registers", Where::anywhere, true},
            tuned}}) {}

std::vector<std::string> Eemumu::translate(std::vector<std::string> arguments) {
  return translate_original(std::move(arguments));
}

std::string Eemumu::epilogue(const Record& record) const {
  if (!options().scan.empty()) return scan_table(record.result);
  return options().performance ? original_summary(problem(), record) : "";
}

Workload Eemumu::workload() const {
  const Options& named = problem().options;
  return {problem().properties(),
          static_cast<double>(problem().events) * static_cast<double>(problem().energies.size()),
          {named.card_path, named.lhe_path, named.read_path, named.values_path}};
}

void Eemumu::vary_tuning(const Config& config, TuningGrid<Tuning>& grid) const {
  if (config.variant == "staged") grid.vary("--page", &Tuning::page, {1, 4, 8, 16, 32, 128, 1024});
}

Plan Eemumu::plan_with(const Tuning& tuning, const Config& config) const {
  refuse_inert_tuning(options(), config);
  return StandardApp::plan_with(tuning, config);
}

}  // namespace quartet::eemumu
