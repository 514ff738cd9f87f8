#include "apps/stencil3d/app.hpp"

int main(int argc, char** argv) {
  quartet::stencil3d::Stencil3d app;
  return quartet::run_app(app, argc, argv);
}
