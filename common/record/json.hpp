#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "common/record/record.hpp"

namespace quartet {

using Json = nlohmann::ordered_json;

Json as_json(const Record& record);

/// On one line. Non-finite numbers become null, and bytes that are not UTF-8 become U+FFFD.
std::string as_text(const Json& json);

}  // namespace quartet
