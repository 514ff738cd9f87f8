# Only the headers of Random123 and HepMC3 are used.
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
find_path(LHEF_INCLUDE_DIR HepMC3/LHEF.h REQUIRED)
add_library(eemumu_headers INTERFACE)
target_include_directories(eemumu_headers SYSTEM INTERFACE ${RANDOM123_INCLUDE_DIR} ${LHEF_INCLUDE_DIR})

quartet_add_app(eemumu
  VARIANTS
    variants/staged.cpp
    variants/reduce.cpp
    variants/tuned.cpp
  SOURCES
    variants/stages.cpp
    app.cpp
    files/les_houches.cpp
    files/massless.cpp
    files/output.cpp
    files/param_card.cpp
    files/shared_text.cpp
    files/streams.cpp
    files/text_reader.cpp
    options.cpp
    original.cpp
    problem.cpp
    results.cpp
    validation/checks.cpp
  LIBRARIES eemumu_headers)
target_link_libraries(eemumu_parts PRIVATE ZLIB::ZLIB)

# The source spells out each vector width, and --simd scalar must stay scalar.
set_source_files_properties(variants/stages.cpp PROPERTIES
  COMPILE_OPTIONS "-fno-tree-vectorize;-fno-tree-slp-vectorize")

quartet_forbid_spills(variants/staged.cpp variants/reduce.cpp variants/tuned.cpp)
