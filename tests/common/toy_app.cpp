// An app that does as it is told, to test the measuring layer alone.
#include <omp.h>

#include <Kokkos_Core.hpp>
#include <chrono>
#include <cmath>
#include <thread>

#include "common/harness/app.hpp"
#include "common/kokkos_ext/allocations.hpp"

namespace quartet::testing {
namespace {

Index blas_threads = 0;

struct Orders {
  bool fail = false;
  bool allocate = false;
  bool greedy = false;
  bool bug = false;
  bool spin = false;
  bool unlabelled = false;
  bool break_last_rank = false;
  Index milliseconds = 0;
};

class ToySolver : public Solver {
 public:
  explicit ToySolver(const Orders& orders) : orders_(orders), data_("toy::data", 1000) {}

  void prepare() override {}
  void reset() override { ++resets_; }

  void solve(Meter& meter) override {
    meter.time("nap", {1000, 500}, [&] {
      meter.report_progress(1, 2);
      const auto end =
          std::chrono::steady_clock::now() + std::chrono::milliseconds(orders_.milliseconds);
      while (orders_.spin && std::chrono::steady_clock::now() < end) {
      }
      std::this_thread::sleep_until(end);
    });
    if (orders_.bug) meter.time("no such kernel", {}, [] {});
    if (orders_.unlabelled) {
      const Kokkos::View<char*, Kokkos::HostSpace> view("", 1);
      Kokkos::parallel_for(Kokkos::RangePolicy<Kokkos::DefaultHostExecutionSpace>(0, 1),
                           [](int /*i*/) {});
    }
    if (!orders_.allocate) return;
    const Kokkos::View<char*, Kokkos::HostSpace> view("toy::temporary", 100000);
    const std::vector<char, CountingAllocator<char>> vector(200000);
  }

  Verdict validate() override {
    return {{{"toy", orders_.fail ? std::nan("") : 0, 1}},
            {{"resets", resets_},
             {"kokkos_threads", Index{Kokkos::DefaultHostExecutionSpace().concurrency()}},
             {"openmp_threads", Index{omp_get_max_threads()}},
             {"blas_threads", blas_threads}}};
  }

  void write_output() override { std::puts("output written"); }

 private:
  const Orders& orders_;
  Kokkos::View<double*, Kokkos::HostSpace> data_;
  Index resets_ = 0;
};

class Toy : public App {
 public:
  AppInfo info() const override {
    return {
        "toy",
        "Does as it is told.",
        "naps/s",
        {Precision::float64},
        {{"nowhere", "", Where::nowhere}, {"simple", ""}, {"tuned", "", Where::anywhere, true}}};
  }

  void declare_options(CommandLine& command_line) override {
    command_line.start_group("Orders");
    command_line.add_flag("--fail", "", orders_.fail);
    command_line.add_flag("--allocate", "", orders_.allocate);
    command_line.add_flag("--greedy", "", orders_.greedy);
    command_line.add_flag("--bug", "", orders_.bug);
    command_line.add_flag("--unlabelled", "", orders_.unlabelled);
    command_line.add_flag("--spin", "", orders_.spin);
    command_line.add_flag("--break-last-rank", "", orders_.break_last_rank);
    command_line.add_count("--milliseconds", "", orders_.milliseconds, 0, 10000);
  }

  Workload set_up(const Settings& /*settings*/, const World& world) override {
    is_last_rank_ = world.rank() == world.size() - 1;
    return {{{"milliseconds", orders_.milliseconds}}, 10, {"field.raw"}};
  }

  Plan plan(const Config& config) const override {
    Plan plan;
    plan.kernels = {{"nap", true}};
    plan.bytes = orders_.greedy && config.variant == "simple" ? 1e18 : 8000;
    if (config.variant == "tuned") plan.tuning = {{"tile", Index3{1, 2, 3}}};
    plan.allocate = [this] {
      if (orders_.break_last_rank && is_last_rank_) throw std::bad_alloc();
      return std::make_unique<ToySolver>(orders_);
    };
    return plan;
  }

  std::vector<Candidate> candidates(const Config& config) const override {
    std::vector<Candidate> found;
    if (config.variant != "tuned") return found;
    for (const Index level : {1, 2, 2, 3}) {
      found.push_back({"--level " + std::to_string(level), [this, config, level] {
                         if (level == 3) throw bad_input("too high");
                         Plan tuned = plan(config);
                         tuned.tuning = {{"level", level}};
                         return tuned;
                       }});
    }
    return found;
  }

 private:
  Orders orders_;
  bool is_last_rank_ = false;
};

}  // namespace
}  // namespace quartet::testing

// These two stand in for a build of OpenBLAS that has threads of its own.
extern "C" int openblas_get_parallel() { return 1; }
extern "C" void openblas_set_num_threads(int threads) { quartet::testing::blas_threads = threads; }

int main(int argc, char** argv) {
  quartet::testing::Toy app;
  return quartet::run_app(app, argc, argv);
}
