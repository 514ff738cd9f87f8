#include "apps/disk_fv/app.hpp"

int main(int argc, char** argv) {
  quartet::disk_fv::DiskFv app;
  return quartet::run_app(app, argc, argv);
}
