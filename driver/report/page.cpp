#include "driver/report/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "common/base/staged_file.hpp"
#include "driver/report/charts.hpp"
#include "driver/report/html.hpp"

namespace quartet::driver {
namespace {

/// More would make a page that no browser or reader can take.
constexpr std::size_t most_configurations = 2000;

std::string card(const std::string& title, const std::string& note, const std::string& contents) {
  return fmt::format("<div class=card><h3>{}</h3><p>{}</p>\n{}</div>\n", escaped(title),
                     escaped(note), contents);
}

std::string section(const std::string& title, const std::string& cards) {
  return cards.empty() ? ""
                       : fmt::format("<h2>{}</h2>\n<div class=cards>\n{}</div>\n", title, cards);
}

std::string variant_cards(const Group& passed) {
  std::string cards;
  for (const Group& problem :
       grouped(passed, [](const Run& run) { return key_of(run.app, run.problem_text); })) {
    double fastest = 0;
    for (const Run* run : problem) fastest = std::max(fastest, run->pooled_rate());
    std::string bars;
    for (Group job :
         grouped(problem, [](const Run& run) { return key_of(run.job(), run.platform()); })) {
      if (job.size() < 2) continue;
      // The ratios are to the top bar.
      std::stable_partition(job.begin(), job.end(),
                            [](const Run* run) { return run->config.variant == run->baseline; });
      bars += "<h4>" + escaped(job[0]->labelled_resources()) + "</h4>\n";
      for (const Run* run : job) {
        bars += fmt::format(
            "<div class=bar><span>{}</span><span><i{} "
            "style=\"width:{:.1f}%\"></i></span><span>{:.2e} &middot; "
            "<b>{:.1f}x</b></span></div>\n",
            escaped(run->labelled_variant()), run->config.variant == "tuned" ? " class=tuned" : "",
            100 * run->pooled_rate() / fastest, run->pooled_rate(),
            run->pooled_rate() / job[0]->pooled_rate());
      }
    }
    if (!bars.empty())
      cards += card(problem[0]->app + " (" + problem[0]->rate_unit + ")", problem[0]->problem_text,
                    bars);
  }
  return cards;
}

std::string roofline_cards(const Group& passed) {
  const Group runs = those(passed, [](const Run& run) { return run.ceilings.has_value(); });
  const auto machine = [](const Run& run) { return key_of(run.resources(), run.hardware()); };
  std::string cards;
  for (const Group& space : grouped(runs, machine)) {
    const Ceilings& ceilings = *space[0]->ceilings;
    cards += card(space[0]->resources(),
                  fmt::format("Measured ceilings: {:.0f} GFLOP/s and {:.0f} GB/s; {}",
                              ceilings.flops_per_second / 1e9, ceilings.bytes_per_second / 1e9,
                              space[0]->hardware()),
                  roofline_chart(ceilings, space));
  }
  return cards;
}

std::string scaling_cards(const std::vector<Run>& runs) {
  std::string cards;
  for (const Series& series : find_series(runs)) {
    cards += card(series.title(), "", scaling_chart(series) + html_table(scaling_table(series)));
  }
  return cards;
}

std::string kernel_sections(const Group& passed) {
  std::string html;
  for (const Group& app : grouped(passed, [](const Run& run) { return run.app; })) {
    std::string tables;
    for (const Run* run : app) {
      tables += fmt::format("<details{}><summary>{} on {}</summary><p>{}<br>{}</p>\n{}</details>\n",
                            run == app.back() ? " open" : "", escaped(run->labelled_variant()),
                            escaped(run->labelled_resources()), escaped(run->problem_text),
                            escaped(exact_text(run->tuning)), html_table(kernel_table(*run)));
    }
    html += card(app[0]->app, "", tables) + "<p></p>";
  }
  return html.empty() ? "" : "<h2>Kernels</h2>\n" + html;
}

Table environment_table(const std::vector<Run>& runs) {
  std::map<std::string, std::set<std::string>> values;
  for (const Run& run : runs) {
    for (const auto& [key, value] : run.environment) {
      const std::string text = exact_text(value);
      values[key].insert(key == "date" ? text.substr(0, text.find('T')) : text);
    }
  }
  Table rows{{"item", "value"}};
  for (const auto& [key, found] : values)
    rows.push_back({key, fmt::format("{}", fmt::join(found, "; "))});
  return rows;
}

}  // namespace

std::string page_text(std::vector<Run> records) {
  std::vector<Run> runs = pooled(std::move(records));
  const auto succeeded = std::count_if(runs.begin(), runs.end(), std::mem_fn(&Run::passed));
  std::string lead =
      fmt::format("{} of {} configurations passed validation.", succeeded, runs.size());
  if (runs.size() > most_configurations) {
    lead += fmt::format(" Only {} are shown, those that did not pass first.", most_configurations);
    std::stable_partition(runs.begin(), runs.end(), [](const Run& run) { return !run.passed(); });
    runs.erase(runs.begin() + most_configurations, runs.end());
  }
  const Table environment = environment_table(runs);
  for (const auto& row : environment) {
    if (row[0] == "cpu" || row[0] == "gpu" || row[0] == "date") lead += " " + row[1] + ".";
  }
  const Group passed = those(pointers_to(std::as_const(runs)), std::mem_fn(&Run::passed));
  return html_page(
      "<h1>Quartet report</h1>\n<p>" + escaped(lead) + "</p>\n" +
      section("Variants", variant_cards(passed)) + section("Roofline", roofline_cards(passed)) +
      section("Scaling", scaling_cards(runs)) +
      section("All runs", "<div class=card>" + html_table(summary_table(runs)) + "</div>") +
      kernel_sections(passed) +
      section("Environment", "<div class=card>" + html_table(environment) + "</div>"));
}

void write_page(const std::string& path, std::vector<Run> records) {
  StagedFile page(path);
  page.file().write(page_text(std::move(records)));
  page.commit();
}

}  // namespace quartet::driver
