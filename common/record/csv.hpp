#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/record/record.hpp"

namespace quartet {

/// A CSV table (RFC 4180) with a row for each record. It has a column for every key that any record
/// has, with nested keys joined by dots, as in seconds.median.
class CsvTable {
 public:
  enum class Keep { all, header };

  CsvTable() = default;
  /// Throws bad_input unless the text is empty or a table of records.
  explicit CsvTable(std::string_view text, Keep keep = Keep::all);

  /// Adds any columns that the table lacks, at the right.
  void add(const Record& record);

  std::size_t column_count() const { return columns_.size(); }
  std::string text() const;
  std::string last_row_text() const { return line_of(rows_.back()); }

 private:
  using Row = std::vector<std::string>;
  std::string line_of(const Row& row) const;

  Row columns_;
  std::vector<Row> rows_;
};

}  // namespace quartet
