#pragma once

#include <optional>

#include "apps/stencil3d/options.hpp"
#include "apps/stencil3d/problem.hpp"
#include "common/app.hpp"

namespace quartet::stencil3d {

class Stencil3d : public App {
 public:
  AppInfo info() const override;
  void declare_options(CommandLine& command_line) override;
  Workload set_up(const Settings& settings, const World& world) override;
  Plan plan(const Config& config) const override;
  std::vector<Candidate> candidates(const Config& config) const override;

 private:
  Plan plan_with(const Tuning& tuning, const Config& config) const;

  Options options_;
  std::optional<Problem> problem_;
};

}  // namespace quartet::stencil3d
