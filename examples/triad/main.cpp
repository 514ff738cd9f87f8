#include "examples/triad/app.hpp"

int main(int argc, char** argv) {
  quartet::triad::Triad app;
  return quartet::run_app(app, argc, argv);
}
