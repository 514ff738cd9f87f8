#include "tests/support/broken_kernel.hpp"

#include <Kokkos_Core.hpp>
#include <cstdint>
#include <cstring>
#include <map>

namespace quartet::testing {
namespace {

namespace tools = Kokkos::Tools::Experimental;
using Header = Kokkos::Impl::SharedAllocationHeader;

/// The size in bytes of each of the solver's Views on the host, by its address.
std::map<const void*, std::size_t> live_views;
tools::EventSet runtimes_hooks;

/// Tools are given the address of the header that comes before a View's elements.
const void* elements_of(const void* allocation) {
  return static_cast<const Header*>(allocation) + 1;
}

void on_allocate(Kokkos::Tools::SpaceHandle space, const char* label, const void* data,
                 std::uint64_t bytes) {
  const std::string_view name = label;
  // Kokkos's own memory holds its barriers, and must be left alone.
  const bool ours = name.find("::") != std::string_view::npos && name.rfind("Kokkos", 0) != 0;
  // An empty View is reported with the size of its header.
  const bool may_be_empty = bytes == sizeof(Header);
  if (ours && !may_be_empty && std::string_view(space.name) == "Host")
    live_views[elements_of(data)] = bytes;
  runtimes_hooks.allocate_data(space, label, data, bytes);
}

void on_free(Kokkos::Tools::SpaceHandle space, const char* label, const void* data,
             std::uint64_t bytes) {
  live_views.erase(elements_of(data));
  runtimes_hooks.deallocate_data(space, label, data, bytes);
}

/// Makes a kernel compute only a part, by putting back the values that the rest of it replaced.
class Saboteur : public KernelHook {
 public:
  explicit Saboteur(Fault fault) : fault_(std::move(fault)) {
    runtimes_hooks = tools::get_callbacks();
    tools::set_allocate_data_callback(on_allocate);
    tools::set_deallocate_data_callback(on_free);
  }
  ~Saboteur() override {
    tools::set_callbacks(runtimes_hooks);
    live_views.clear();
  }

  bool before(std::string_view kernel) override {
    if (!goes_wrong(kernel)) return true;
    if (fault_.share_done == 0) {
      ++damaged_calls_;
      return false;
    }
    save_views();
    return true;
  }

  /// Until the next call, a fault may also name a parallel_for. That cannot be skipped, but it can
  /// lose all its stores.
  void watch_loops(bool watch) {
    static Saboteur* watcher = nullptr;
    watcher = watch ? this : nullptr;
    tools::set_begin_parallel_for_callback(
        [](const char* label, std::uint32_t /*device*/, std::uint64_t* is_broken) {
          *is_broken = watcher != nullptr && watcher->goes_wrong(label) ? 1 : 0;
          if (*is_broken != 0) watcher->save_views();
        });
    tools::set_end_parallel_for_callback([](std::uint64_t is_broken) {
      if (is_broken != 0) watcher->after();
    });
  }

  void after() override {
    bool damaged = false;
    for (const auto& [data, old_words] : saved_) {
      if (live_views.count(data) == 0) continue;
      damaged |= undo_last_stores(old_words, static_cast<Word*>(const_cast<void*>(data)));
    }
    saved_.clear();
    if (damaged) ++damaged_calls_;
  }

  Index damaged_calls() const { return damaged_calls_; }

 private:
  using Word = std::uint64_t;

  bool goes_wrong(std::string_view kernel) {
    if (kernel != fault_.kernel) return false;
    const Index call = calls_++ - fault_.first_call;
    return call >= 0 && call < fault_.calls;
  }

  void save_views() {
    for (const auto& [data, bytes] : live_views) {
      std::vector<Word>& words = saved_[data];
      words.resize(bytes / sizeof(Word));
      std::memcpy(words.data(), data, words.size() * sizeof(Word));
    }
  }

  bool undo_last_stores(const std::vector<Word>& old_words, Word* words) const {
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < old_words.size(); ++i) {
      if (words[i] != old_words[i]) changed.push_back(i);
    }
    const auto kept =
        static_cast<std::size_t>(fault_.share_done * static_cast<double>(changed.size()));
    for (std::size_t i = kept; i < changed.size(); ++i) words[changed[i]] = old_words[changed[i]];
    return kept < changed.size();
  }

  Fault fault_;
  Index calls_ = 0;
  Index damaged_calls_ = 0;
  std::map<const void*, std::vector<Word>> saved_;
};

}  // namespace

BrokenSolve solve_with_fault(const Plan& plan, const Fault& fault, const World& world) {
  Saboteur saboteur(fault);
  const std::unique_ptr<Solver> solver = plan.allocate();
  solver->prepare();
  solver->reset();
  std::atomic<double> progress{0};
  Meter meter(plan.kernels, progress, &saboteur);
  // A row's parallel_for often has the row's name, and its calls must not count twice.
  const auto is_broken = [&](const KernelName& row) { return row.name == fault.kernel; };
  saboteur.watch_loops(std::none_of(plan.kernels.begin(), plan.kernels.end(), is_broken));
  solver->solve(meter);
  saboteur.watch_loops(false);

  BrokenSolve outcome;
  outcome.damaged_calls = static_cast<Index>(
      world.reduce(Reduction::sum, static_cast<double>(saboteur.damaged_calls())));
  for (const Check& check : solver->validate().checks) {
    if (!check.passed()) outcome.failed_checks.push_back(check.name);
  }
  return outcome;
}

}  // namespace quartet::testing
