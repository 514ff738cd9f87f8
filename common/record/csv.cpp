#include "common/record/csv.hpp"

#include <algorithm>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"
#include "common/record/json.hpp"

namespace quartet {
namespace {

using Row = std::vector<std::string>;

/// Removes the first cell from the text, and returns it with its quotes. A quote that does not
/// start a cell is an ordinary character.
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

/// Returns the first `most_rows` rows that are not blank. The rest is only checked for open quotes.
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

/// Puts each value of the object in the column of its dotted key, and adds the missing columns.
void fill_row(const Json& object, const std::string& prefix, Row& columns, Row& row) {
  for (const auto& [name, value] : object.items()) {
    if (value.is_object()) {
      fill_row(value, prefix + name + ".", columns, row);
      continue;
    }
    const std::size_t column = find_column(columns, prefix + name);
    if (column == columns.size()) columns.push_back(prefix + name);
    row.resize(columns.size());
    row[column] = cell_of(value);
  }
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
  Row row;
  fill_row(as_json(record), "", columns_, row);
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
