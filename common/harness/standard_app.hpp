#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "common/harness/variant.hpp"

namespace quartet {
namespace detail {

/// Outside the class, whose member of that name would hide the app's function.
template <class Options>
void declare(CommandLine& command_line, Options& options) {
  declare_options(command_line, options);
}

}  // namespace detail

/// An App made of the usual parts: Options with a member `tuning`, a function
/// `declare_options(CommandLine&, Options&)` in their namespace, a Problem made from them, and a
/// table of variants.
template <class Options, class Problem>
class StandardApp : public App {
 public:
  using Tuning = decltype(Options::tuning);

  AppInfo info() const final { return info_; }

  void declare_options(CommandLine& command_line) final {
    detail::declare(command_line, options_);
    command_line_ = &command_line;
  }

  Workload set_up(const Settings& settings, const World& world) final {
    problem_.emplace(options_, settings, world);
    return workload();
  }

  Plan plan(const Config& config) const final { return plan_with(options_.tuning, config); }

  std::vector<Candidate> candidates(const Config& config) const final {
    TuningGrid<Tuning> grid(options_.tuning);
    const auto vary_tuning = find_variant(variants_, config).vary_tuning;
    if (vary_tuning != nullptr) vary_tuning(*problem_, config, grid);
    std::vector<Candidate> found;
    for (const auto& point : grid.points()) {
      found.push_back(
          {point.flags, [this, point, config] { return plan_with(point.tuning, config); }});
    }
    return found;
  }

 protected:
  /// `variants` has the baseline first.
  StandardApp(AppInfo info, std::vector<Variant<Problem, Tuning>> variants)
      : info_(std::move(info)), variants_(std::move(variants)) {
    for (const VariantInfo& variant : variants_) {
      if (info_.variants.empty() || info_.variants.back().name != variant.name) {
        info_.variants.push_back(variant);
      } else {  // the device's half of a variant follows the host's
        info_.variants.back().where = Where::anywhere;
      }
    }
  }

  const Options& options() const { return options_; }
  const Problem& problem() const { return *problem_; }

  virtual Workload workload() const = 0;

  /// An app extends it to add what all its variants' plans share.
  virtual Plan plan_with(const Tuning& tuning, const Config& config) const {
    const auto chosen = find_variant(variants_, config);
    for (const auto& variant : variants_) {
      for (const auto& flag : variant.flags) {
        if (!command_line_->was_given(flag.option)) continue;
        if (chosen.accepts(flag.option, config.space, *command_line_)) continue;
        throw bad_input(flag.option + " cannot take effect in variant " + config.variant + " on " +
                        config.space.name);
      }
    }
    return chosen.plan(*problem_, config, tuning);
  }

 private:
  AppInfo info_;
  std::vector<Variant<Problem, Tuning>> variants_;
  const CommandLine* command_line_ = nullptr;
  Options options_;
  std::optional<Problem> problem_;
};

}  // namespace quartet
