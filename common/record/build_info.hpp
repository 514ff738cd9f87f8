#pragma once

/// Describes this build. The values are defined in a file that CMake refreshes at every build.
namespace quartet::build_info {

extern const char* const version;
extern const char* const commit;
extern const char* const compiler;
extern const char* const flags;
extern const char* const build_type;

}  // namespace quartet::build_info
