#pragma once

#include <array>
#include <cmath>
#include <queue>

namespace quartet::kripke_sweep {

/// An interval, with the integrand at its ends and quarters.
struct SimpsonPanel {
  double begin;
  double width;
  std::array<double, 5> values;

  double integral() const {
    return width / 12 * (values[0] + 4 * values[1] + 2 * values[2] + 4 * values[3] + values[4]);
  }
  double error() const {
    return std::abs(integral() - width / 6 * (values[0] + 4 * values[2] + values[4]));
  }
  bool operator<(const SimpsonPanel& other) const { return error() < other.error(); }
};

/// Halves the panel of the largest error until the whole is good to four digits, so kinks, jumps
/// and narrow peaks get most of the points.
template <class Integrand>
double adaptive_simpson(double begin, double end, const Integrand& integrand) {
  constexpr int first_panels = 8;
  constexpr std::size_t most_panels = 100;
  constexpr double tolerance = 1e-4;
  std::priority_queue<SimpsonPanel> panels;
  double integral = 0;
  double error = 0;
  const auto add = [&](double from, double width, double left, double middle, double right) {
    const SimpsonPanel panel{
        from,
        width,
        {left, integrand(from + width / 4), middle, integrand(from + 3 * width / 4), right}};
    integral += panel.integral();
    error += panel.error();
    panels.push(panel);
  };
  const double step = (end - begin) / first_panels;
  for (int i = 0; i < first_panels; ++i) {
    const double from = begin + i * step;
    add(from, step, integrand(from), integrand(from + step / 2), integrand(from + step));
  }
  while (error > tolerance * integral && panels.size() < most_panels) {
    const SimpsonPanel worst = panels.top();
    panels.pop();
    integral -= worst.integral();
    error -= worst.error();
    const double half = worst.width / 2;
    add(worst.begin, half, worst.values[0], worst.values[1], worst.values[2]);
    add(worst.begin + half, half, worst.values[2], worst.values[3], worst.values[4]);
  }
  // The panels are added again, since the running sum keeps the round-off of the panels that it has
  // lost.
  for (integral = 0; !panels.empty(); panels.pop()) integral += panels.top().integral();
  return integral;
}

}  // namespace quartet::kripke_sweep
