// Preloaded into an OpenCL program, makes it build the SPIR-V module that the environment variable
// SPIRV_MODULE names in place of its source.
#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <string>

cl_program clCreateProgramWithSource(cl_context context, cl_uint, const char **, const size_t *,
                                     cl_int *error) {
  std::ifstream file(std::getenv("SPIRV_MODULE"), std::ios::binary);
  const std::string module(std::istreambuf_iterator<char>(file), {});
  std::puts("Built from SPIR-V");
  return clCreateProgramWithIL(context, module.data(), module.size(), error);
}
