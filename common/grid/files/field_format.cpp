#include "common/grid/files/field_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <vector>

#include "common/base/error.hpp"
#include "common/base/parse.hpp"

namespace quartet {
namespace {

/// A format that Quartet does not handle, with advice on converting from it and to it.
struct ForeignFormat {
  std::vector<std::string_view> endings;
  std::string_view to_ours;
  std::string_view from_ours;
};

const std::vector<ForeignFormat> foreign_formats{
    {{".vti", ".vtr", ".vts", ".vtu", ".vtp", ".vtm", ".pvti", ".pvtr", ".pvts", ".pvtu", ".pvd",
      ".vtkhdf", ".xdmf", ".xmf", ".mha", ".mhd", ".nrrd", ".nii"},
     "convert it with ParaView, or with pyvista.read(FILE).save('u.vtk')",
     "write a .vtk, and convert that with ParaView, or with pyvista.read('u.vtk').save(FILE)"},
    {{".h5", ".hdf5", ".hdf", ".he5"},
     "convert it with numpy.save('u.npy', h5py.File(FILE)['u'])",
     "write a .npy, and convert that with h5py.File(FILE, 'w')['u'] = numpy.load('u.npy')"},
    {{".nc", ".nc4", ".cdf"},
     "convert it with numpy.save('u.npy', xarray.open_dataarray(FILE))",
     "write a .npy, and convert that with xarray.DataArray(numpy.load('u.npy')).to_netcdf(FILE)"},
    {{".csv", ".tsv", ".txt"},
     "load it with numpy.loadtxt, reshape it to (Z, Y, X), and numpy.save it",
     "write a .npy, and convert that with numpy.load and numpy.savetxt"},
    {{".npz"},
     "convert it with numpy.save('u.npy', numpy.load(FILE)['u'])",
     "write a .npy, which numpy.load reads too"},
    {{".mat"},
     "convert it with numpy.save('u.npy', scipy.io.loadmat(FILE)['u'].T)",
     "write a .npy, and convert that with scipy.io.savemat(FILE, {'u': numpy.load('u.npy').T})"},
    {{".sgy", ".segy"},
     "load it with segyio.tools.cube, order its axes as (Z, Y, X), and numpy.save it",
     "write a .npy, and convert that with segyio.tools.from_array"},
    {{".gz", ".bz2", ".xz", ".zst", ".zip", ".tar", ".tgz"},
     "unpack it first",
     "leave out that ending, and pack the file afterwards"},
    {{".tif",  ".tiff", ".png",   ".jpg",  ".jpeg",    ".fits", ".rsf", ".su",   ".zarr", ".bp",
      ".silo", ".json", ".jsonl", ".xlsx", ".parquet", ".pkl",  ".pt",  ".html", ".pdf",  ".lhe"},
     "load it as an array in Python, and numpy.save it",
     "write a .npy, and convert that in Python"}};

FileKind format_by_name(const std::string& path, std::string_view ForeignFormat::*advice) {
  const std::string ending = lower_case(std::filesystem::path(path).extension().string());
  for (const ForeignFormat& format : foreign_formats) {
    if (std::count(format.endings.begin(), format.endings.end(), ending) == 0) continue;
    throw bad_input(fmt::format("a field file is .npy, legacy .vtk or raw, and not {}; {}", ending,
                                format.*advice));
  }
  if (ending == ".npy") return FileKind::npy;
  return ending == ".vtk" ? FileKind::vtk : FileKind::raw_field;
}

}  // namespace

FileKind format_to_write(const std::string& path) {
  return format_by_name(path, &ForeignFormat::from_ours);
}

FileKind format_to_read(const std::string& path) {
  const FileKind signed_as = kind_of_file(path);
  if (signed_as == FileKind::npy || signed_as == FileKind::vtk) return signed_as;
  return format_by_name(path, &ForeignFormat::to_ours);
}

}  // namespace quartet
