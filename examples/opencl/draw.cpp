// Runs a kernel that Tessel compiled, on the first OpenCL device. It must take SPIR-V.
//
//   clang-22 --target=spirv64 -O2 -c -emit-llvm mandelbrot.cl
//   tessel-llc -filetype=obj mandelbrot.bc -o mandelbrot.spv
//   c++ draw.cpp -lOpenCL -o draw && ./draw mandelbrot.spv
#define CL_TARGET_OPENCL_VERSION 210
#include <CL/cl.h>

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

namespace {

void check(cl_int status, const char *step) {
  if (status == CL_SUCCESS)
    return;
  std::cerr << "draw: cannot " << step << ": OpenCL error " << status << '\n';
  std::exit(EXIT_FAILURE);
}

} // namespace

int main(int argc, char **argv) {
  std::ifstream file(argc == 2 ? argv[1] : "", std::ios::binary);
  if (!file) {
    std::cerr << "usage: draw MODULE.spv\n";
    return EXIT_FAILURE;
  }
  const std::string module(std::istreambuf_iterator<char>(file), {});

  cl_platform_id platform = nullptr;
  cl_device_id device = nullptr;
  check(clGetPlatformIDs(1, &platform, nullptr), "find a platform");
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, nullptr), "find a device");
  cl_int status = CL_SUCCESS;
  cl_context context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  check(status, "make a context");
  cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, nullptr, &status);
  check(status, "make a queue");

  cl_program program = clCreateProgramWithIL(context, module.data(), module.size(), &status);
  check(status, "load the module");
  check(clBuildProgram(program, 1, &device, "", nullptr, nullptr), "build the module");
  cl_kernel kernel = clCreateKernel(program, "draw", &status);
  check(status, "find the kernel");

  const std::size_t size[]{72, 23};
  std::string picture(size[0] * size[1], ' ');
  cl_mem buffer = clCreateBuffer(context, CL_MEM_WRITE_ONLY, picture.size(), nullptr, &status);
  check(status, "make a buffer");
  check(clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer), "pass the buffer");
  check(clEnqueueNDRangeKernel(queue, kernel, 2, nullptr, size, nullptr, 0, nullptr, nullptr),
        "run the kernel");
  check(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, picture.size(), picture.data(), 0, nullptr,
                            nullptr),
        "read the picture");
  for (std::size_t row = 0; row < size[1]; ++row)
    std::cout << picture.substr(row * size[0], size[0]) << '\n';
}
