#include "driver/report/html.hpp"

#include <fmt/format.h>

namespace quartet::driver {
namespace {

constexpr const char* style = R"(
:root { --ink: #1b2430; --soft: #5b6776; --line: #dde2e8; --card: #fff; --page: #f4f6f8;
        --c0: #1f6fb2; --c1: #d9730d; --c2: #2b8a5b; --c3: #9b4fb0; --c4: #b83b4b; --c5: #7a6a2e; }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e6eaef; --soft: #9aa6b4; --line: #323b47; --card: #1b212a; --page: #11151b;
          --c0: #5aa9ea; --c1: #f2a04b; --c2: #55c28d; --c3: #c58ad6; --c4: #ee7b89; --c5: #c9b666; } }
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 72rem; padding: 1rem; background: var(--page); color: var(--ink);
       font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: .6rem 0 0; } h2 { margin: 1.8rem 0 .6rem; } h3 { margin: 0; font-size: 1.05rem; }
p { margin: .2rem 0 .6rem; color: var(--soft); } .card p { font-size: .82rem; }
.cards { display: grid; gap: .9rem; grid-template-columns: repeat(auto-fit, minmax(min(100%, 26rem), 1fr)); }
.card { background: var(--card); border: 1px solid var(--line); border-radius: 8px; padding: .9rem; min-width: 0; }
.scroll { overflow-x: auto; }
table { border-collapse: collapse; width: 100%; font-size: .86rem; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .6rem; text-align: left; border-bottom: 1px solid var(--line); white-space: nowrap; }
th { color: var(--soft); font-weight: 600; } td.long { white-space: normal; min-width: 14rem; }
.passed { color: var(--c2); } .failed, .error { color: var(--c4); font-weight: 700; }
.bar { display: grid; grid-template-columns: 6.5rem 1fr 8.2rem; gap: .5rem; align-items: center; font-size: .86rem; }
.bar i { display: block; height: .85rem; min-width: 2px; border-radius: 2px; background: var(--soft); }
.bar i.tuned { background: var(--c0); } .bar span:last-child { text-align: right; }
h4 { margin: .6rem 0 .1rem; font-size: .86rem; color: var(--soft); }
svg { width: 100%; max-width: 36rem; display: block; } svg text { fill: var(--soft); font-size: 13px; }
summary { cursor: pointer; padding: .25rem 0; }
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const char letter : text) {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
  }
  return safe;
}

std::string html_table(const std::vector<std::vector<std::string>>& rows) {
  constexpr std::size_t longest_unwrapped = 30;
  std::string html = "<div class=scroll><table>\n";
  for (const auto& row : rows) {
    html += "<tr>";
    for (const std::string& cell : row) {
      const bool is_status = cell == "passed" || cell == "failed" || cell == "error";
      const char* const wrapping = cell.size() > longest_unwrapped ? " class=long" : "";
      html += fmt::format("<{0}{1}>{2}</{0}>", &row == rows.data() ? "th" : "td",
                          is_status ? " class=" + cell : wrapping, escaped(cell));
    }
    html += "</tr>\n";
  }
  return html + "</table></div>\n";
}

std::string html_page(const std::string& body) {
  return fmt::format(
      "<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=utf-8>\n"
      "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
      "<title>Quartet report</title>\n<style>{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
      style, body);
}

}  // namespace quartet::driver
