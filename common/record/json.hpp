#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "common/record/record.hpp"

namespace quartet {

/// JSON whose keys keep the order in which they were added.
using Json = nlohmann::ordered_json;

Json as_json(const Record& record);

/// The reverse of as_json. It throws if the JSON is not a record, and ignores keys that it does not
/// know, except among the properties. Those come sorted by name, whatever their order in the file.
Record record_from(const nlohmann::json& json);

/// Writes the JSON on one line. Non-finite numbers become null, and bytes that are not UTF-8 become
/// U+FFFD.
std::string as_text(const Json& json);

}  // namespace quartet
