#include "driver/pairing.hpp"

#include <algorithm>
#include <functional>
#include <unordered_set>

namespace quartet::driver {
namespace {

/// A set of these bits says how partners may differ. The bits of the milder differences are lower,
/// so counting upwards through the sets tries those first.
enum Difference : unsigned {
  tuning = 1,
  width = 2,
  threads = 4,
  space = 8,
  variant = 16,
  end = 32
};

/// Makes a key that is equal for runs that differ in nothing but these things.
std::string key_without(unsigned differences, const Run& run) {
  const auto unless = [&](Difference difference, const std::string& text) {
    return (differences & difference) != 0 ? "" : text;
  };
  const Config& config = run.config;
  return key_of(run.app, run.problem_text, bytes_of(config.precision), run.ranks,
                unless(tuning, exact_text(run.tuning)),
                unless(width, std::to_string(config.simd_bits)),
                unless(threads, std::to_string(config.threads)), unless(space, config.space.name),
                unless(variant, config.variant));
}

/// Chooses a partner from a group. It prefers the run on the same platform, then the last one on
/// the same hardware, and then the last one of all.
class Nearest {
 public:
  explicit Nearest(const Group& runs) : last_(runs.back()) {
    if (runs.size() == 1) return;
    for (const Run* run : runs) on_platform_[run->platform()] = on_hardware_[run->hardware()] = run;
  }

  const Run* to(const Run& run) const {
    if (on_platform_.empty()) return last_;
    if (const auto found = on_platform_.find(run.platform()); found != on_platform_.end())
      return found->second;
    const auto found = on_hardware_.find(run.hardware());
    return found == on_hardware_.end() ? last_ : found->second;
  }

 private:
  const Run* last_;
  std::unordered_map<std::string, const Run*> on_platform_, on_hardware_;
};

/// Pairs runs in rounds. Each round considers only the runs that have no partner yet.
class Matcher {
 public:
  Matcher(Group before, Group after) : before_(std::move(before)), after_(std::move(after)) {}

  /// Pairs the runs that share a key, if `accept` allows their two groups. A run whose key is
  /// empty takes no part in this round.
  void match(const std::function<std::string(const Run&)>& key,
             const std::function<bool(const Group&, const Group&)>& accept) {
    if (before_.empty() || after_.empty()) return;
    std::unordered_map<std::string, std::pair<Group, Group>> groups;
    for (const Run* run : before_) groups[key(*run)].first.push_back(run);
    for (const Run* run : after_) groups[key(*run)].second.push_back(run);
    groups.erase("");
    for (const auto& group : groups) {
      const auto& [before, after] = group.second;
      if (!before.empty() && !after.empty() && accept(before, after)) join(before, after);
    }
    const auto is_single = [&](const Run& run) { return paired_.count(&run) == 0; };
    for (Group* side : {&before_, &after_}) *side = those(*side, is_single);
    paired_.clear();
  }

  /// Returns the pairs and the runs without a partner, in the order of OLD. Runs that only NEW has
  /// come last.
  std::vector<Pair> pairs() const {
    std::vector<Pair> all = pairs_;
    for (const Run* run : before_) all.push_back({run, nullptr});
    std::sort(all.begin(), all.end(), [](const Pair& a, const Pair& b) {
      return a.before != b.before ? a.before < b.before : a.after < b.after;
    });
    for (const Run* run : after_) all.push_back({nullptr, run});
    return all;
  }

 private:
  /// No run of either group is left out, so that a second build or tuning in NEW is judged too.
  void join(const Group& before, const Group& after) {
    const Nearest old_runs(before);
    const Nearest new_runs(after);
    for (const Run* run : before) {
      pairs_.push_back({run, new_runs.to(*run)});
      paired_.insert(pairs_.back().after);
    }
    for (const Run* run : after) {
      if (paired_.insert(run).second) pairs_.push_back({old_runs.to(*run), run});
    }
    paired_.insert(before.begin(), before.end());
  }

  Group before_, after_;
  std::vector<Pair> pairs_;
  std::unordered_set<const Run*> paired_;
};

bool is_one_configuration(const Group& runs) {
  return runs.size() == 1 || !varies(runs, std::mem_fn(&Run::configuration));
}

/// Whether the groups, which differ in these things, leave no doubt of who is whose partner.
bool is_unambiguous(unsigned differences, const Across& across, const Group& before,
                    const Group& after) {
  // Without --across threads, the threads may differ only if the space does too.
  if ((differences & threads) != 0 && !across.threads &&
      before[0]->config.space == after[0]->config.space)
    return false;
  return differences < threads ? is_one_configuration(before) && is_one_configuration(after)
                               : is_one_configuration(before) || is_one_configuration(after);
}

}  // namespace

std::vector<Pair> pair_runs(const std::vector<Run>& before, const std::vector<Run>& after,
                            const Across& across) {
  const unsigned allowed = tuning | width | (across.threads ? threads : 0U) |
                           (across.space ? space | threads : 0U) | (across.variant ? variant : 0U);
  Matcher matcher(pointers_to(before), pointers_to(after));
  for (unsigned differences = 0; differences < end; ++differences) {
    if ((differences & ~allowed) != 0) continue;
    matcher.match([&](const Run& run) { return run.ran() ? key_without(differences, run) : ""; },
                  [&](const Group& old_runs, const Group& new_runs) {
                    return is_unambiguous(differences, across, old_runs, new_runs);
                  });
  }
  // What is left did not run on one side, or has no partner.
  const auto always = [](const Group&, const Group&) { return true; };
  matcher.match(
      [](const Run& run) { return key_of(run.configuration(), name_of(run.status, status_names)); },
      always);
  matcher.match(std::mem_fn(&Run::configuration), always);
  // A process that died or refused its options knew neither its problem nor its threads.
  const auto process_of = [](const Run& run) {
    return key_of(run.app, run.config.variant, run.config.space.name, run.ranks);
  };
  matcher.match(process_of,
                [ran = std::mem_fn(&Run::ran)](const Group& old_runs, const Group& new_runs) {
                  return those(old_runs, ran).empty() || those(new_runs, ran).empty();
                });
  return matcher.pairs();
}

}  // namespace quartet::driver
