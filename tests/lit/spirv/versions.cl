// Each version, and both widths of pointer, as binary and as text.
// RUN: %opencl -cl-std=CL2.0 -O2 %s -o %t.64.bc
// RUN: %opencl -cl-std=CL2.0 -O2 %s -o %t.32.bc --target=spirv32
// RUN: tessel-llc -mtriple=spirv32v1.0 -filetype=obj %t.32.bc -o - | spirv-val --target-env opencl2.0 -
// RUN: tessel-llc -mtriple=spirv64v1.1 -filetype=obj %t.64.bc -o - | spirv-val --target-env spv1.1 -
// RUN: tessel-llc -mtriple=spirv64v1.2 -filetype=obj %t.64.bc -o - | spirv-val --target-env opencl2.2 -
// RUN: tessel-llc -mtriple=spirv32v1.3 -filetype=obj %t.32.bc -o - | spirv-val --target-env spv1.3 -
// RUN: tessel-llc %t.64.bc -o - | spirv-as --target-env spv1.4 - -o - | spirv-val --target-env spv1.4 -
// RUN: tessel-llc -mtriple=spirv32v1.3 %t.32.bc -o - | FileCheck %s --check-prefixes=CHECK,OLD
// RUN: tessel-llc %t.64.bc -o - | FileCheck %s --check-prefixes=CHECK,NEW

// OLD:   OpMemoryModel Physical32 OpenCL
// OLD:   OpEntryPoint Kernel %copy "copy" %gl_GlobalInvocationID{{$}}
// NEW:   OpMemoryModel Physical64 OpenCL
// NEW:   OpEntryPoint Kernel %copy "copy" {{.*}}%calls
// CHECK: OpExecutionMode %copy LocalSize 4 2 1
// CHECK: OpConstantSampler {{.*}} ClampToEdge 1 Linear
// OLD:   OpImageSampleExplicitLod %v4uint {{.*}} Lod %float_0
// NEW:   OpImageSampleExplicitLod %v4uint {{.*}} Lod|ZeroExtend %float_0
// OLD:   OpConvertPtrToU
// NEW:   OpPtrEqual
global int calls;
constant sampler_t smooth = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

kernel __attribute__((reqd_work_group_size(4, 2, 1)))
void copy(read_only image2d_t image, global uint4 *out, global uint4 *other) {
  out[get_global_id(0)] = read_imageui(image, smooth, (float2)(0.5f));
  calls += out == other;
}
