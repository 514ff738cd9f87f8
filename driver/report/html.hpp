#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace quartet::driver {

/// Text that is safe in an element or in a quoted attribute.
std::string escaped(std::string_view text);

/// The first row is the heading. It escapes the cells.
std::string html_table(const std::vector<std::vector<std::string>>& rows);

/// A whole page, with its style.
std::string html_page(const std::string& body);

}  // namespace quartet::driver
