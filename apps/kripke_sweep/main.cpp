#include "apps/kripke_sweep/app.hpp"

int main(int argc, char** argv) {
  quartet::kripke_sweep::KripkeSweep app;
  return quartet::run_app(app, argc, argv);
}
