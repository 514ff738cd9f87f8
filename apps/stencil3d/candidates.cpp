#include "apps/stencil3d/candidates.hpp"

#include <fmt/format.h>

namespace quartet::stencil3d {
namespace {

/// All combinations of the values given to it.
class Grid {
 public:
  explicit Grid(const Tuning& fixed) : tunings_{fixed} {}

  /// Does nothing if the user has set this member.
  template <class Member>
  Grid& vary(Member Tuning::*member, const std::vector<Member>& values) {
    if (tunings_.front().*member) return *this;
    std::vector<Tuning> combined;
    for (Tuning tuning : tunings_) {
      for (const Member& value : values) {
        tuning.*member = value;
        combined.push_back(tuning);
      }
    }
    tunings_ = combined;
    return *this;
  }

  std::vector<Tuning> tunings() const { return tunings_; }

 private:
  std::vector<Tuning> tunings_;
};

std::vector<Tuning> team_tunings(const Tuning& fixed, bool on_gpu) {
  using launch::Mapping;
  Grid grid(fixed);
  grid.vary(&Tuning::mapping,
            {Mapping::direct, Mapping::unchecked, Mapping::strided, Mapping::flat})
      .vary(&Tuning::tile, {default_tile, Index3{128, 2, 1}, Index3{32, 8, 4}})
      .vary(&Tuning::scratch, {false, true});
  if (on_gpu) {
    grid.vary(&Tuning::launch_bounds, {LaunchBounds::none, LaunchBounds::threads_256_teams_8});
  }
  return grid.tunings();
}

}  // namespace

std::vector<Tuning> candidate_tunings(const Tuning& fixed, const Config& config, int radius) {
  const bool on_gpu = config.space == Space::cuda;
  if (config.variant == "team") return team_tunings(fixed, on_gpu);
  if (config.variant != "tuned") return {};
  Grid grid(fixed);
  if (on_gpu) {
    grid.vary(&Tuning::depth, {1, 2, 3, 4}).vary(&Tuning::block, {16, 32, 64, 128});
  } else {
    grid.vary(&Tuning::depth, {1, 8 / radius, 16 / radius, 32 / radius, 64 / radius})
        .vary(&Tuning::block, {8, 16})
        .vary(&Tuning::band, {32, 64});
  }
  std::vector<Tuning> tunings = grid.tunings();
  tunings.push_back(fixed);  // the defaults compete too
  return tunings;
}

std::string flags_of(const Tuning& tuning) {
  std::vector<std::string> flags;
  const auto add = [&](const char* name, const auto& value) {
    flags.push_back(fmt::format("--{} {}", name, value));
  };
  if (tuning.depth) add("depth", *tuning.depth);
  if (tuning.block) add("block", *tuning.block);
  if (tuning.band) add("band", *tuning.band);
  if (tuning.mapping) add("mapping", name_of(*tuning.mapping, launch::mapping_names));
  if (tuning.tile) add("tile", fmt::format("{}", fmt::join(*tuning.tile, ",")));
  if (tuning.launch_bounds)
    add("launch-bounds", name_of(*tuning.launch_bounds, launch_bounds_names));
  if (tuning.scratch) flags.emplace_back("--scratch");
  return fmt::format("{}", fmt::join(flags, " "));
}

}  // namespace quartet::stencil3d
