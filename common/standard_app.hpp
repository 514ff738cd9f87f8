#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "common/app.hpp"
#include "common/tuning_grid.hpp"

namespace quartet {

inline const std::vector<Space> cpu_spaces{Space::serial, Space::openmp};
inline const std::vector<Space> all_spaces{Space::serial, Space::openmp, Space::cuda};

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

  void declare_options(CommandLine& command_line) final { detail::declare(command_line, options_); }

  Workload set_up(const Settings& settings, const World& world) final {
    problem_.emplace(options_, settings, world);
    return workload();
  }

  Plan plan(const Config& config) const final { return plan_with(options_.tuning, config); }

  std::vector<Candidate> candidates(const Config& config) const final {
    TuningGrid<Tuning> grid(options_.tuning);
    vary_tuning(config, grid);
    std::vector<Candidate> found;
    for (const auto& point : grid.points()) {
      found.push_back(
          {point.flags, [this, point, config] { return plan_with(point.tuning, config); }});
    }
    return found;
  }

 protected:
  struct Entry {
    Variant variant;
    Plan (*plan)(const Problem&, const Config&, const Tuning&);
  };

  /// `entries` has the baseline first, and supplies the info's variants.
  StandardApp(AppInfo info, std::vector<Entry> entries)
      : info_(std::move(info)), entries_(std::move(entries)) {
    for (const Entry& entry : entries_) info_.variants.push_back(entry.variant);
  }

  const Options& options() const { return options_; }
  const Problem& problem() const { return *problem_; }

  virtual Workload workload() const = 0;

  /// Says what --autotune varies in this configuration.
  virtual void vary_tuning(const Config& /*config*/, TuningGrid<Tuning>& /*grid*/) const {}

  /// An app extends it to refuse options that would have no effect.
  virtual Plan plan_with(const Tuning& tuning, const Config& config) const {
    const auto named = [&](const Entry& entry) { return entry.variant.name == config.variant; };
    return std::find_if(entries_.begin(), entries_.end(), named)->plan(*problem_, config, tuning);
  }

 private:
  AppInfo info_;
  std::vector<Entry> entries_;
  Options options_;
  std::optional<Problem> problem_;
};

}  // namespace quartet
