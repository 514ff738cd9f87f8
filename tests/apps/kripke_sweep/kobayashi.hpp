#pragma once

// The scalar flux in problem 3 of Kobayashi, Sugimura and Nagaya, NEA/NSC/DOC(2000)4, through two
// public transcriptions. Case i is exact, and case ii is by Monte Carlo.

#include <vector>

namespace quartet::testing {

struct KobayashiPoint {
  const char* point;
  double case_i;
  double case_ii;
};

inline const std::vector<KobayashiPoint> kobayashi_points{
    {"5,5,5", 5.95659e+00, 8.61578e+00},    {"5,15,5", 1.37185e+00, 2.16130e+00},
    {"5,25,5", 5.00871e-01, 8.93784e-01},   {"5,35,5", 2.52429e-01, 4.78052e-01},
    {"5,45,5", 1.50260e-01, 2.89424e-01},   {"5,55,5", 9.91726e-02, 1.92698e-01},
    {"5,65,5", 4.22623e-02, 1.04982e-01},   {"5,75,5", 1.14703e-02, 3.37544e-02},
    {"5,85,5", 3.24662e-03, 1.08158e-02},   {"5,95,5", 9.48324e-04, 3.39632e-03},
    {"15,55,5", 2.45041e-02, 6.72147e-02},  {"25,55,5", 4.54477e-03, 2.21799e-02},
    {"35,55,5", 1.42960e-03, 9.90646e-03},  {"45,55,5", 2.64846e-04, 3.39066e-03},
    {"55,55,5", 9.14210e-05, 1.05629e-03},  {"5,95,35", 3.27058e-05, 3.44804e-04},
    {"15,95,35", 2.68415e-05, 2.91825e-04}, {"25,95,35", 1.70019e-05, 2.05793e-04},
    {"35,95,35", 3.37981e-05, 2.62086e-04}, {"45,95,35", 6.04893e-06, 1.05367e-04},
    {"55,95,35", 3.36460e-06, 4.44962e-05},
};

}  // namespace quartet::testing
