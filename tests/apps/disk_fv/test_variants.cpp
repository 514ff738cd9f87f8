// Variants that only the tests have.
#include <cstdint>

#include "apps/disk_fv/variants/tuned/tiles.hpp"

namespace quartet::disk_fv {
namespace {

/// It takes no step, and gives the addresses of its two fields as its result.
template <class Exec, class Real>
class Addresses final : public FieldSolver<Exec, Real> {
 public:
  static Plan plan(const Problem& problem, const Config& config, const Tuning& tuning) {
    return plan_fields(problem, config, tuning, packed_subdomain(problem));
  }

  Addresses(const Problem& problem, const Config& config, const Tuning& tuning)
      : FieldSolver<Exec, Real>(problem, config, packed_subdomain(problem)) {
    this->allocate_fields(tuning);
  }

  void solve(Meter& meter) override { meter.report_progress(1, 1); }

  Verdict validate() override {
    const auto address_of = [](const auto& field) {
      return static_cast<double>(reinterpret_cast<std::uintptr_t>(field.data()));
    };
    return {{}, {{"first", address_of(this->current_)}, {"second", address_of(this->previous_)}}};
  }
};

}  // namespace

std::vector<Variant> test_variants() {
  std::vector<Variant> all = variants();
  all.push_back(Variant::of<Tiles, Where::host>("tiles", "the GPU's tuned kernel, on a CPU"));
  all.push_back(Variant::of<Addresses, Where::host>("addresses", "where the fields lie"));
  return all;
}

}  // namespace quartet::disk_fv
