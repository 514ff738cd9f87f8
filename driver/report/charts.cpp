#include "driver/report/charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "driver/report/html.hpp"

namespace quartet::driver {
namespace {

std::string colour_of(std::size_t number) { return fmt::format("var(--c{})", number % 6); }

std::string legend_entry(std::size_t colour, const std::string& text) {
  return fmt::format("<span style=\"color:{}\">&#9679;&nbsp;{}</span> ", colour_of(colour),
                     escaped(text));
}

struct Point {
  double x, y;
};

/// A plot whose logarithmic axes run between whole powers of `base`, and take in all of `shown`.
class Plot {
 public:
  Plot(const std::vector<Point>& shown, double base) : base_(base) {
    for (const Point& point : shown) {
      const Point power = power_of(point);
      low_ = {std::min(low_.x, std::floor(power.x + 1e-9)),
              std::min(low_.y, std::floor(power.y + 1e-9))};
      high_ = {std::max(high_.x, std::ceil(power.x - 1e-9)),
               std::max(high_.y, std::ceil(power.y - 1e-9))};
    }
    high_ = {std::max(high_.x, low_.x + 1), std::max(high_.y, low_.y + 1)};
  }

  Point least() const { return {std::pow(base_, low_.x), std::pow(base_, low_.y)}; }
  Point most() const { return {std::pow(base_, high_.x), std::pow(base_, high_.y)}; }

  void line(const std::vector<Point>& points, const std::string& style) {
    std::string path;
    for (const Point& point : points)
      path += fmt::format("{:.1f},{:.1f} ", pixel(point).x, pixel(point).y);
    marks_ += fmt::format("<polyline points=\"{}\" style=\"fill:none;{}\"/>\n", path, style);
  }

  void dot(const Point& point, std::size_t colour, bool filled, const std::string& title) {
    marks_ += fmt::format(
        "<circle cx={:.1f} cy={:.1f} r=5 "
        "style=\"stroke-width:2;stroke:{};fill:{}\"><title>{}</title></circle>\n",
        pixel(point).x, pixel(point).y, colour_of(colour),
        filled ? colour_of(colour) : "var(--card)", escaped(title));
  }

  std::string svg(const std::string& x_name, const std::string& y_name) const {
    std::string axes;
    const auto rule = [&](Point from, Point to, Point label, const char* anchor, double value) {
      axes += fmt::format(
          "<path d=\"M{:.1f} {:.1f}L{:.1f} {:.1f}\" style=\"stroke:var(--line)\"/><text x={:.1f} "
          "y={:.1f} text-anchor={}>{:g}</text>\n",
          from.x, from.y, to.x, to.y, label.x, label.y, anchor, value);
    };
    for (int i = 0; low_.x + i <= high_.x; i += 1 + static_cast<int>(high_.x - low_.x) / 9) {
      const double x = pixel({std::pow(base_, low_.x + i), 1}).x;
      rule({x, top}, {x, bottom}, {x, bottom + 17}, "middle", std::pow(base_, low_.x + i));
    }
    for (int i = 0; low_.y + i <= high_.y; i += 1 + static_cast<int>(high_.y - low_.y) / 9) {
      const double y = pixel({1, std::pow(base_, low_.y + i)}).y;
      rule({left, y}, {right, y}, {left - 7, y + 4}, "end", std::pow(base_, low_.y + i));
    }
    return fmt::format(
        "<svg viewBox=\"0 0 480 300\" role=img aria-label=\"{1} against {0}\">\n{2}{3}<text x=260 "
        "y=294 text-anchor=middle>{0}</text>"
        "<text transform=\"translate(13 135) rotate(-90)\" text-anchor=middle>{1}</text></svg>\n",
        x_name, y_name, axes, marks_);
  }

 private:
  static constexpr double left = 60, right = 462, top = 12, bottom = 256;

  Point power_of(const Point& point) const {
    return {std::log(point.x) / std::log(base_), std::log(point.y) / std::log(base_)};
  }
  Point pixel(const Point& point) const {
    const Point power = power_of(point);
    return {left + (right - left) * (power.x - low_.x) / (high_.x - low_.x),
            bottom - (bottom - top) * (power.y - low_.y) / (high_.y - low_.y)};
  }

  double base_;
  Point low_{1e3, 1e3};
  Point high_{-1e3, -1e3};
  std::string marks_;
};

bool can_plot(const Point& point) {
  return std::isfinite(std::log(point.x)) && std::isfinite(std::log(point.y));
}

}  // namespace

std::string roofline_chart(const Ceilings& ceilings, const Group& runs) {
  const Point ridge{ceilings.flops_per_second / ceilings.bytes_per_second,
                    ceilings.flops_per_second / 1e9};
  if (!can_plot(ridge)) return "";
  // A kernel that moves no bytes is drawn at this multiple of the ridge's flops per byte.
  constexpr double no_traffic = 100;
  std::vector<Point> shown{{ridge.x / 3, ridge.y / 3}, {ridge.x * 3, ridge.y}};
  std::vector<std::tuple<Point, const Run*, std::string>> dots;
  for (const Run* run : runs) {
    const std::vector<KernelFigures>& kernels = run->timing.kernels;
    const auto longest =
        std::max_element(kernels.begin(), kernels.end(), [](const auto& a, const auto& b) {
          return (a.flops > 0 ? a.seconds : 0) < (b.flops > 0 ? b.seconds : 0);
        });
    if (longest == kernels.end()) continue;
    const Point point{std::min(longest->flops / longest->bytes, no_traffic * ridge.x),
                      longest->flops / longest->seconds / 1e9};
    if (can_plot(point)) dots.emplace_back(shown.emplace_back(point), run, longest->name);
  }
  Plot plot(shown, 10);
  const double foot = std::max(plot.least().x / ridge.x, plot.least().y / ridge.y);
  plot.line({{foot * ridge.x, foot * ridge.y}, ridge, {plot.most().x, ridge.y}},
            "stroke:var(--ink);stroke-width:2");

  std::map<std::string, std::size_t> colours;
  std::string legend;
  for (const auto& [point, run, kernel] : dots) {
    const auto [colour, is_new] = colours.try_emplace(run->app, colours.size());
    if (is_new) legend += legend_entry(colour->second, run->app);
    plot.dot(point, colour->second, run->config.variant == "tuned",
             fmt::format("{} {}, {}: {:.3g} GFLOP/s", run->app, run->labelled_variant(), kernel,
                         point.y));
  }
  return plot.svg("flops per byte", "GFLOP/s") + "<p>" + legend +
         "<br>Each run's longest kernel; filled is tuned. Data that fits in cache can lie above "
         "the slope.</p>\n";
}

std::string scaling_chart(const Series& series) {
  Group runs;
  std::vector<Point> measured;
  std::vector<Point> ideal;
  for (const ScalingPoint& point : series.points) {
    const auto cores = static_cast<double>(point.run->cores());
    if (!point.speed_up || !can_plot({cores, *point.speed_up})) continue;
    measured.push_back({cores, *point.speed_up});
    ideal.push_back({cores, point.ideal});
    runs.push_back(point.run);
  }
  if (measured.size() < 2) return "";
  std::vector<Point> shown = measured;
  shown.insert(shown.end(), ideal.begin(), ideal.end());
  Plot plot(shown, 2);
  plot.line(ideal, "stroke:var(--soft);stroke-dasharray:5 4");
  // Each number of threads gets a curve over the ranks. If the ranks do not vary, there is one
  // curve.
  const bool over_ranks = varies(runs, [](const Run& run) { return run.ranks; });
  std::map<int, std::vector<std::size_t>> curves;
  for (std::size_t i = 0; i < runs.size(); ++i)
    curves[over_ranks ? runs[i]->config.threads : 0].push_back(i);
  std::string legend;
  std::size_t colour = 0;
  for (const auto& [threads, members] : curves) {
    std::vector<Point> curve;
    for (const std::size_t i : members) curve.push_back(measured[i]);
    plot.line(curve, "stroke-width:2;stroke:" + colour_of(colour));
    for (const std::size_t i : members) plot.dot(measured[i], colour, true, runs[i]->resources());
    legend += legend_entry(colour++, fmt::format("{} per rank", threads));
  }
  return plot.svg("cores", "speed-up in rate") + "<p>" + (over_ranks ? "Threads: " + legend : "") +
         "The dashed line is the ideal.</p>\n";
}

}  // namespace quartet::driver
