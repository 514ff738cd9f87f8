#include "apps/eemumu/app.hpp"

int main(int argc, char** argv) {
  quartet::eemumu::Eemumu app;
  return quartet::run_app(app, argc, argv);
}
