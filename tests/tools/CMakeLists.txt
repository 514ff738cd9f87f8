add_library(event_tool MODULE event_tool.cpp)
target_link_libraries(event_tool PRIVATE nlohmann_json::nlohmann_json)
set_target_properties(event_tool PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

list(JOIN apps "\", \"" quoted_apps)
file(CONFIGURE OUTPUT built_apps.hpp CONTENT "#define BUILT_APPS \"@quoted_apps@\"\n" @ONLY)
include_directories(${CMAKE_CURRENT_BINARY_DIR})
quartet_add_tests(tools_command_tests PROGRAMS ${apps} triad toy_app event_tool SOURCES tools_test.cpp)
