#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quartet::driver {

/// Makes text safe to put in an element or in a quoted attribute.
std::string escaped(std::string_view text);

/// Makes a table whose heading is the first row. It escapes the cells.
std::string html_table(const std::vector<std::vector<std::string>>& rows);

/// Wraps the body in a whole page, with its style sheet.
std::string html_page(const std::string& body);

}  // namespace quartet::driver
