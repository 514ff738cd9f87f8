#include "common/record/csv.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/record/json.hpp"

namespace quartet {
namespace {

using Row = std::vector<std::string>;
using Cells = std::vector<std::pair<std::string, std::string>>;

/// Takes a cell off the text, quotes and all. A quote that does not start a cell is just a letter.
std::string_view take_cell(std::string_view& text) {
  std::size_t end = std::min(text.find_first_not_of(' '), text.size());
  while (end < text.size() && text[end] == '"') {
    end = text.find('"', end + 1);
    if (end++ == std::string_view::npos) throw bad_input("it ends inside a quoted cell");
  }
  while (end < text.size() && text[end] != ',' && text[end] != '\n' && text[end] != '\r') ++end;
  const std::string_view cell = text.substr(0, end);
  text.remove_prefix(end);
  return cell;
}

std::string unquoted(std::string_view cell) {
  const std::size_t opening = cell.find_first_not_of(' ');
  if (opening == std::string_view::npos || cell[opening] != '"') return std::string(cell);
  std::string text;
  for (cell.remove_prefix(opening); !cell.empty() && cell[0] == '"';) {
    const std::size_t closing = cell.find('"', 1);
    const bool doubled = cell.substr(closing + 1, 1) == "\"";
    text += cell.substr(1, doubled ? closing : closing - 1);
    cell.remove_prefix(closing + 1);
  }
  return text += cell;
}

/// Leaves out blank rows, and only checks those after the first `most_rows`.
std::vector<Row> split_rows(std::string_view text, std::size_t most_rows) {
  std::vector<Row> rows;
  while (!text.empty()) {
    Row row;
    for (bool more = true; more;) {
      const std::string_view cell = take_cell(text);
      if (rows.size() < most_rows) row.push_back(unquoted(cell));
      more = !text.empty() && text[0] == ',';
      if (!text.empty()) text.remove_prefix(1);
    }
    const auto filled = [](const std::string& cell) {
      return cell.find_first_not_of(" \t") != std::string::npos;
    };
    if (std::any_of(row.begin(), row.end(), filled)) rows.push_back(std::move(row));
  }
  return rows;
}

std::string cell_of(const Json& value) {
  if (!value.is_string()) {
    const std::string text = as_text(value);
    return text == "null" ? "" : text;
  }
  // The apostrophe keeps a spreadsheet from taking text for a formula.
  const auto& text = value.get_ref<const std::string&>();
  return text.find_first_of("=+-@\t\r") == 0 ? "'" + text : text;
}

void flatten(const Json& object, const std::string& prefix, Cells& cells) {
  for (const auto& item : object.items()) {
    if (item.value().is_object()) {
      flatten(item.value(), prefix + item.key() + ".", cells);
    } else {
      cells.emplace_back(prefix + item.key(), cell_of(item.value()));
    }
  }
}

std::string quoted_if_needed(const std::string& cell) {
  if (cell.find_first_of(",;\"\r\n") == std::string::npos) return cell;
  std::string quoted = "\"";
  for (const char letter : cell) quoted.append(letter == '"' ? 2 : 1, letter);
  return quoted + '"';
}

/// The position of a column, however a spreadsheet has cased or padded its name.
std::size_t find_column(const Row& columns, const std::string& key) {
  const auto matches = [&](std::string name) {
    name.erase(std::remove(name.begin(), name.end(), ' '), name.end());
    return lower_case(name) == key;
  };
  return std::find_if(columns.begin(), columns.end(), matches) - columns.begin();
}

}  // namespace

CsvTable::CsvTable(std::string_view text, Keep keep) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (text.rfind(byte_order_mark, 0) == 0) text.remove_prefix(byte_order_mark.size());
  rows_ = split_rows(text, keep == Keep::header ? 1 : text.size());
  if (rows_.empty()) return;
  columns_ = rows_.front();
  rows_.erase(rows_.begin());
  if (std::max(find_column(columns_, "app"), find_column(columns_, "variant")) == columns_.size()) {
    throw bad_input("its first row is not a comma-separated header with app and variant columns");
  }
  for (const Row& row : rows_) columns_.resize(std::max(columns_.size(), row.size()));
}

void CsvTable::add(const Record& record) {
  Cells cells;
  flatten(as_json(record), "", cells);
  Row row;
  for (const auto& [key, cell] : cells) {
    const std::size_t column = find_column(columns_, key);
    if (column == columns_.size()) columns_.push_back(key);
    row.resize(columns_.size());
    row[column] = cell;
  }
  rows_.push_back(row);
}

std::string CsvTable::line_of(const Row& row) const {
  std::string line;
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    if (column > 0) line += ',';
    if (column < row.size()) line += quoted_if_needed(row[column]);
  }
  return line + '\n';
}

std::string CsvTable::text() const {
  std::string text = line_of(columns_);
  for (const Row& row : rows_) text += line_of(row);
  return text;
}

}  // namespace quartet
