#include "driver/pairing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <unordered_set>

namespace quartet::driver {
namespace {

/// A set of these says in what partners may differ. Counting upwards tries the smaller ones first.
enum Difference : unsigned {
  tuning = 1,
  width = 2,
  threads = 4,
  space = 8,
  variant = 16,
  end = 32
};

/// Equal for runs that differ in nothing else.
std::string key_without(unsigned differences, const Run& run) {
  const auto unless = [&](Difference difference, const std::string& text) {
    return (differences & difference) != 0 ? "" : text;
  };
  return fmt::format("{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}\n{}", run.app, run.problem, run.precision,
                     run.ranks, unless(tuning, describe(run.tuning)),
                     unless(width, std::to_string(run.simd)),
                     unless(threads, std::to_string(run.threads)), unless(space, run.space),
                     unless(variant, run.variant));
}

/// Finds among runs the one on another's platform, else the last on its hardware, else the last.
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

/// Pairs runs in rounds, each of which takes only those that are still single.
class Matcher {
 public:
  Matcher(Group before, Group after) : before_(std::move(before)), after_(std::move(after)) {}

  /// Pairs the runs that share a key, if `accept` allows their two groups. An empty key sits out.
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
    const auto is_paired = [&](const Run* run) { return paired_.count(run) > 0; };
    for (Group* side : {&before_, &after_})
      side->erase(std::remove_if(side->begin(), side->end(), is_paired), side->end());
    paired_.clear();
  }

  /// With the single runs, those of NEW last.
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
  return runs.size() == 1 || grouped(runs, std::mem_fn(&Run::configuration)).size() == 1;
}

/// Whether the groups, which differ in these things, leave no doubt of who is whose partner.
bool is_unambiguous(unsigned differences, const Across& across, const Group& before,
                    const Group& after) {
  // Another space brings its own threads.
  if ((differences & threads) != 0 && !across.threads && before[0]->space == after[0]->space)
    return false;
  return differences < threads ? is_one_configuration(before) && is_one_configuration(after)
                               : is_one_configuration(before) || is_one_configuration(after);
}

}  // namespace

std::vector<Pair> pair_runs(const std::vector<Run>& before, const std::vector<Run>& after,
                            const Across& across) {
  const unsigned allowed = tuning | width | (across.threads ? threads : 0U) |
                           (across.space ? space | threads : 0U) | (across.variant ? variant : 0U);
  Matcher matcher(group_of(before), group_of(after));
  for (unsigned differences = 0; differences < end; ++differences) {
    if ((differences & ~allowed) != 0) continue;
    matcher.match([&](const Run& run) { return run.ran() ? key_without(differences, run) : ""; },
                  [&](const Group& old_runs, const Group& new_runs) {
                    return is_unambiguous(differences, across, old_runs, new_runs);
                  });
  }
  // What is left did not run on one side, or has no partner.
  const auto always = [](const Group&, const Group&) { return true; };
  matcher.match([](const Run& run) { return run.configuration() + "\n" + run.status; }, always);
  matcher.match(std::mem_fn(&Run::configuration), always);
  // A process that died or refused its options knew neither its problem nor its threads.
  const auto process_of = [](const Run& run) {
    return fmt::format("{}\n{}\n{}\n{}", run.app, run.variant, run.space, run.ranks);
  };
  const auto none_ran = [](const Group& runs) {
    return std::none_of(runs.begin(), runs.end(), std::mem_fn(&Run::ran));
  };
  matcher.match(process_of, [&](const Group& old_runs, const Group& new_runs) {
    return none_ran(old_runs) || none_ran(new_runs);
  });
  return matcher.pairs();
}

}  // namespace quartet::driver
