#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

#include "common/base/file.hpp"
#include "source_folder.hpp"

namespace quartet::testing {
namespace {

std::string in_docs(const std::string& path) {
  return File::open_to_read(SOURCE_FOLDER "/docs/" + path).contents();
}

std::string without_blanks(std::string text) {
  const auto is_blank = [](unsigned char letter) { return std::isspace(letter) != 0; };
  text.erase(std::remove_if(text.begin(), text.end(), is_blank), text.end());
  return text;
}

TEST(Tutorial, EachQuotationIsInTheFileLinkedBeforeIt) {
  const std::string page = in_docs("tutorial.md");
  const auto between = [&](std::size_t begin, const char* end) {
    return page.substr(begin, page.find(end, begin) - begin);
  };
  const std::string opening = "```cpp\n";
  int quotations = 0;
  for (auto at = page.find(opening); at != std::string::npos; at = page.find(opening, at + 1)) {
    const std::string file = between(page.rfind("](../", at) + 2, ")");
    const std::string quotation = between(at + opening.size(), "```");
    EXPECT_NE(without_blanks(in_docs(file)).find(without_blanks(quotation)), std::string::npos)
        << file << " does not hold:\n"
        << quotation;
    ++quotations;
  }
  EXPECT_GT(quotations, 0);
}

}  // namespace
}  // namespace quartet::testing
