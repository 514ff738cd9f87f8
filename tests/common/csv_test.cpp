#include "common/record/csv.hpp"

#include "tests/support/support.hpp"

namespace quartet::testing {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Record record_with(const std::string& key, const std::string& text) {
  Record record;
  record.app = "toy";
  record.problem = {{key, text}};
  return record;
}

TEST(Csv, ColumnsAreDottedKeysAndTextStaysText) {
  CsvTable table;
  table.add(record_with("file", "=cmd(\"a,b\")"));
  EXPECT_THAT(table.text(), StartsWith("format,app,variant,"));
  EXPECT_THAT(table.text(), HasSubstr(",problem.file,"));
  EXPECT_THAT(table.text(), HasSubstr(",seconds.median,"));
  EXPECT_THAT(table.last_row_text(), HasSubstr(",\"'=cmd(\"\"a,b\"\")\","));
}

TEST(Csv, NewKeysWidenEarlierRows) {
  CsvTable table("app,variant,mine\nold,tuned,kept\n");
  table.add(record_with("n", "7"));
  EXPECT_THAT(table.text(), StartsWith("app,variant,mine,format,"));
  const std::string padding(table.column_count() - 3, ',');
  EXPECT_THAT(table.text(), HasSubstr("\nold,tuned,kept" + padding + "\ntoy,,,1,"));
}

TEST(Csv, ReadsTablesAsSpreadsheetsSaveThem) {
  const std::string clean = CsvTable("app,variant\na,\"b\"\n").text();
  for (const char* saved : {"app,variant\r\na,b\r\n", "\xEF\xBB\xBF\"app\",variant\na,b",
                            "\napp,variant\n\n,\na,b\n\n", "app,variant\ra,b\r"}) {
    EXPECT_EQ(CsvTable(saved).text(), clean) << saved;
  }
}

TEST(Csv, AQuoteInsideACellIsALetter) {
  EXPECT_EQ(CsvTable("app,variant\na,5\" disk\nb, \"3,5\"\"\"\n").text(),
            "app,variant\na,\"5\"\" disk\"\nb,\"3,5\"\"\"\n");
}

TEST(Csv, RefusesOtherFiles) {
  EXPECT_THAT(error_of([] { CsvTable("app;variant\n").text(); }), HasSubstr("comma-separated"));
  EXPECT_THAT(error_of([] { CsvTable("app,variant\n\"cut").text(); }), EndsWith("quoted cell"));
}

TEST(Csv, AnyTextSurvivesARoundTrip) {
  Dice dice(1);
  for (int trial = 0; trial < 200; ++trial) {
    CsvTable table;
    for (int row = 0; row < 3; ++row) {
      std::string text;
      for (Index n = dice.between(0, 6); n > 0; --n)
        text += dice.one_of<char>({'"', ',', '\n', '\r', 'a', ' '});
      table.add(record_with(dice.one_of<std::string>({"p", "q"}), text));
    }
    EXPECT_EQ(CsvTable(table.text()).text(), table.text());
  }
}

}  // namespace
}  // namespace quartet::testing
