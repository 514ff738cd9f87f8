#include "benchmarks/draws.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace quartet::benchmarks {
namespace {

std::string text(Index count) { return std::to_string(count); }
std::string text(const Index3& extent) { return fmt::format("{}", fmt::join(extent, ",")); }

/// Draws a number of steps or iterations, but no more than the budget pays for.
Index repeats(double budget, double cost_of_one, Index most, Dice& dice) {
  return std::clamp<Index>(std::llround(budget / cost_of_one), 1, dice.size(most / 16 + 1, most));
}

/// Draws a cube, a cube whose edge is a power of two, a plate, a rod or any box, of at most edge³
/// cells.
Index3 draw_box(Index least, Index edge, Index ranks, Dice& dice) {
  const Index n = dice.size(least, edge);
  const Index power = std::max(least, Index{1} << std::ilogb(n));
  const Index thin = dice.size(least, 8);
  const auto fill = [&](double axes, Index across) {
    const double cells = std::pow(n, 3) / static_cast<double>(across);
    return std::max<Index>(least, std::llround(std::pow(cells, 1 / axes)));
  };
  auto box = dice.pick<Index3>({{n, n, n},
                                {power, power, power},
                                {thin, fill(2, thin), fill(2, thin)},
                                {thin, thin, std::min<Index>(fill(1, thin * thin), 100'000)},
                                {n, dice.size(least, edge), dice.size(least, edge)}});
  std::rotate(box.begin(), box.begin() + dice.below(3), box.end());
  Index& longest = *std::max_element(box.begin(), box.end());
  longest = std::max(longest, ranks);
  return box;
}

Words draw_stencil3d(Index ranks, Dice& dice) {
  const Index3 size = draw_box(1, 400, ranks, dice);
  const Index order = dice.pick({2, 4, 6, 8});
  const Index steps = repeats(4e8, volume(size) * static_cast<double>(order), 200, dice);
  return {"--size",      text(size),
          "--steps",     text(steps),
          "--order",     text(order),
          "--equation",  dice.pick({"heat", "wave"}),
          "--boundary",  dice.pick({"dirichlet", "periodic"}),
          "--precision", dice.pick({"double", "float"})};
}

Words draw_kripke_sweep(Index ranks, Dice& dice) {
  const Index groups = dice.size(1, 200);
  const Index legendre = dice.size(1, 8) - 1;
  const Index polar = 2 * dice.size(1, 6);
  const Index azimuths = 4 * dice.size(1, 6);
  const auto moments = static_cast<double>((legendre + 1) * (legendre + 1));
  const double zone_cost =
      static_cast<double>(groups) *
      (moments * static_cast<double>(2 * polar * azimuths + groups) + 30.0 * polar * azimuths);
  // A mesh of under 3 zones along an axis misses the source.
  const Index3 zones =
      draw_box(3, std::clamp<Index>(std::llround(std::cbrt(6e8 / zone_cost)), 3, 64), ranks, dice);
  // Dense scattering is refused on a quadrature that does not integrate its harmonics.
  const bool conserves_particles = 2 * polar > legendre && azimuths > legendre;

  return {"--zones",      text(zones),
          "--groups",     text(groups),
          "--legendre",   text(legendre),
          "--quad",       fmt::format("{}:{}", polar, azimuths),
          "--niter",      text(repeats(6e8, volume(zones) * zone_cost, 10, dice)),
          "--scattering", dice.pick({"diagonal", conserves_particles ? "dense" : "diagonal"})};
}

Words draw_eemumu(Index ranks, Dice& dice) {
  return {"--events",      text(dice.size(ranks, 3'000'000)),
          "--energy",      text(dice.size(1, 10'000)),
          "--phase-space", dice.pick({"rambo", "two-body"}),
          "--precision",   dice.pick({"double", "float"})};
}

Words draw_disk_fv(Index ranks, Dice& dice) {
  const Index nz = dice.size(ranks, 4500);
  return {"--nz",        text(nz),
          "--t-final",   "3",
          "--steps",     text(repeats(1e8, static_cast<double>(nz * nz), 2000, dice)),
          "--precision", dice.pick({"double", "float"})};
}

}  // namespace

Index Dice::size(Index least, Index most) {
  const double fraction = std::ldexp(static_cast<double>(engine_() >> 11), -53);
  const double ratio = static_cast<double>(most + 1) / static_cast<double>(least);
  return std::min(most, static_cast<Index>(static_cast<double>(least) * std::pow(ratio, fraction)));
}

const std::map<std::string, Draws>& draws_of_apps() {
  static const std::map<std::string, Draws> draws{{"stencil3d", {draw_stencil3d}},
                                                  {"kripke_sweep", {draw_kripke_sweep}},
                                                  {"eemumu", {draw_eemumu, true}},
                                                  {"disk_fv", {draw_disk_fv}}};
  return draws;
}

}  // namespace quartet::benchmarks
