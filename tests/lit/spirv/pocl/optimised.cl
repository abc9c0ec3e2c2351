// What the optimiser makes of plain OpenCL C, and an order that is known only at run time.
// RUN: %opencl -cl-std=CL2.0 -O2 -S %s -o %t.ll
// RUN: FileCheck %s < %t.ll
// RUN: tessel-llc -filetype=obj %t.ll -o %t.spv
// RUN: spirv-val --target-env spv1.4 %t.spv
// RUN: env SPIRV_MODULE=%t.spv %piglit %s
// CHECK: @llvm.is.fpclass.v4f32

/*!
[config]
kernel_name: test

[test]
name: classes and orders
arg_in: 1 buffer float[4] 1.0 inf -inf 0.0
arg_in: 2 int 4
arg_out: 0 buffer int[5] 0 -1 0 -1 12
!*/

kernel void test(global int *out, global const float4 *in, int order) {
  const float4 v = *in;
  vstore4(v != v || v == INFINITY || v == 0, 0, out);
  out[4] = 5;
  atomic_fetch_add_explicit((global atomic_int *)(out + 4), 7, order);
}
