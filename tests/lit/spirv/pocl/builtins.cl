// The builtins that piglit's programs leave out.
// RUN: %opencl -cl-std=CL2.0 -O0 %s -o - | tessel-llc -filetype=obj -o %t.spv
// RUN: spirv-val --target-env spv1.4 %t.spv
// RUN: env SPIRV_MODULE=%t.spv %piglit %s | FileCheck %s
// CHECK: 42 1.50 text 1,2

/*!
[config]
dimensions: 1
global_size: 4 0 0
local_size: 4 0 0

[test]
name: alone
kernel_name: alone
arg_in: 1 float 12.75
arg_out: 0 buffer int[18] 4 75 12 3 -1 1 0 127 12 13 0 0 1 9 15 1 2 0

[test]
name: together
kernel_name: together
arg_in: 1 buffer int[8] 1 2 3 4 5 6 7 8
arg_out: 0 buffer int[16] 16 16 16 16  0 1 4 9  5 5 5 5  1 1 1 1
!*/

kernel void alone(global int *out, float x) {
  if (get_global_id(0) != 0)
    return;
  printf("%d %.2f %s %v2hld\n", 42, 1.5f, "text", (int2)(1, 2));

  float whole;
  frexp(x, out);
  out[1] = 100 * fract(x, &whole);
  out[2] = whole;
  remquo(x, 4.0f, out + 3);
  out[4] = isgreater((float2)(x), (float2)(1)).y;
  out[5] = any((int2)(0, -out[0]));
  out[6] = all((int2)(0, -out[0]));
  out[7] = convert_char_sat(100 * x);
  out[8] = convert_int_rtn(x);
  out[9] = convert_int_rtp(x);
  out[10] = convert_uchar_sat(-out[0]);

  global atomic_int *shared = (global atomic_int *)(out + 14);
  int expected = 1;
  atomic_init(shared, 9);
  out[11] = atomic_compare_exchange_strong(shared, &expected, 10);
  out[12] = atomic_compare_exchange_strong(shared, &expected, 10);
  out[13] = expected;
  atomic_fetch_add_explicit(shared, 5, memory_order_relaxed, memory_scope_work_group);
  out[15] = get_local_size(out[0]);
  out[16] = clamp((int4)(1, 2, 3, 4), 2, 3).x;
  out[17] = get_global_id(3);
}

kernel void together(global int *out, global const int *in) {
  local int odd[4];
  event_t copied = async_work_group_strided_copy(odd, in, 4, 2, 0);
  wait_group_events(1, &copied);
  barrier(CLK_LOCAL_MEM_FENCE);
  const int id = get_local_id(0), own = odd[id];
  out[id] = work_group_reduce_add(own);
  out[4 + id] = work_group_scan_exclusive_add(own);
  out[8 + id] = work_group_broadcast(own, 2);
  out[12 + id] = work_group_any(own == 7) != 0;
}
