#include "apps/disk_fv/candidates.hpp"

#include <fmt/format.h>

namespace quartet::disk_fv {

std::vector<Tuning> candidate_tunings(const Tuning& fixed, const Config& config) {
  if (config.variant != "tuned") return {};
  std::vector<Tuning> tunings{fixed};
  const auto vary = [&](std::optional<Index> Tuning::*member, const std::vector<Index>& values) {
    if (fixed.*member) return;
    std::vector<Tuning> combined;
    for (Tuning tuning : tunings) {
      for (const Index value : values) {
        tuning.*member = value;
        combined.push_back(tuning);
      }
    }
    tunings = combined;
  };
  if (config.space == Space::cuda) {
    vary(&Tuning::depth, {4, 6, 8, 12, 16, 20, 24});
  } else {
    vary(&Tuning::depth, {8, 16, 32, 64});
    vary(&Tuning::block, {2, 4, 8});
    vary(&Tuning::band, {256, 512, 1024});
  }
  if (tunings.size() > 1) tunings.push_back(fixed);  // the defaults compete too
  return tunings;
}

std::string flags_of(const Tuning& tuning) {
  std::vector<std::string> flags;
  if (tuning.depth) flags.push_back(fmt::format("--depth {}", *tuning.depth));
  if (tuning.block) flags.push_back(fmt::format("--block {}", *tuning.block));
  if (tuning.band) flags.push_back(fmt::format("--band {}", *tuning.band));
  return fmt::format("{}", fmt::join(flags, " "));
}

}  // namespace quartet::disk_fv
