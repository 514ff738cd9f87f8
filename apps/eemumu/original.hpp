#pragma once

// The flags that madgraph4gpu's users type, and the lines that their scripts parse.

#include <string>
#include <vector>

#include "apps/eemumu/problem.hpp"
#include "common/record/record.hpp"

namespace quartet::eemumu {

/// Lets -p select `staged`. For a flag that we lack, it throws bad_input naming our equivalent.
std::vector<std::string> translate_original(std::vector<std::string> arguments);

/// The summary that -p prints.
std::string original_summary(const Problem& problem, const Record& record);

// The lines that -v prints.
std::string original_parameters(const Model& model);
std::string original_event(const EvaluatedEvent& evaluated);

}  // namespace quartet::eemumu
