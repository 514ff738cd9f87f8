quartet_add_app(triad
  VARIANTS
    variants/copying.cpp
    variants/tuned.cpp
  SOURCES
    app.cpp)
