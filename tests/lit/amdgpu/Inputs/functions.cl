/*!
# What piglit's kernels leave out: LLVM's own elementary functions, flat pointers, atomics that a
# wave combines, and copies that overlap. The expected values are exact, or Python's.

[config]
clc_version_min: 20
global_size: 1

[test]
kernel_name: elementary
arg_out: 0 buffer float[10] 12.182493960703473 5.656854249492381 316.22776601683796 \
  0.9162907318741551 1.3219280948873624 0.3979400086720376 -133.0 7.174648137343064e-43 0.0 inf \
  tolerance 2 ulp
arg_in: 1 float 2.5
arg_in: 2 float 9.183549615799121e-41

[test]
kernel_name: turns
arg_out: 0 buffer float[2] 0.5984721441039565 -0.8011436155469337 tolerance 0.00001
arg_in: 1 float 2.5

[test]
kernel_name: flat
global_size: 3
arg_out: 0 buffer int[6] 10 21 32 0 0 0

[test]
kernel_name: atomics
global_size: 70
local_size: 70
arg_out: 0 buffer int[3] 2415 69 140
arg_in: 0 buffer int[3] 0 0 0

[test]
kernel_name: copies
arg_out: 0 buffer uchar[23] 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 9 9 9 9 9 22
arg_in: 0 buffer uchar[23] 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22
arg_in: 1 uchar 9
!*/

kernel void elementary(global float *out, float x, float tiny) {
  out[0] = __builtin_elementwise_exp(x);
  out[1] = __builtin_elementwise_exp2(x);
  out[2] = __builtin_elementwise_exp10(x);
  out[3] = __builtin_elementwise_log(x);
  out[4] = __builtin_elementwise_log2(x);
  out[5] = __builtin_elementwise_log10(x);
  out[6] = __builtin_elementwise_log2(tiny);
  out[7] = __builtin_elementwise_exp2(x * -56);
  out[8] = __builtin_elementwise_exp(x * -100);
  out[9] = __builtin_elementwise_exp(x * 100);
}

kernel void turns(global float *out, float x) {
  out[0] = __builtin_elementwise_sin(x);
  out[1] = __builtin_elementwise_cos(x);
}

__attribute__((noinline)) static int bump(int *anywhere, int by) { return *anywhere += by; }

kernel void flat(global int *out) {
  local int shared;
  int own = 30;
  const int id = get_global_id(0);
  shared = 20;
  out[id] = 10;
  int *choice = id == 0 ? (int *)out : id == 1 ? (int *)&shared : &own;
  out[id] = bump(choice, id);
  out[3 + id] = choice == 0;
}

kernel void atomics(global int *out) {
  const int id = get_global_id(0);
  __scoped_atomic_fetch_add(out, id, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  __scoped_atomic_fetch_max(out + 1, id, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  __scoped_atomic_fetch_add(out + 2, 2, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

kernel void copies(global uchar *bytes, uchar fill) {
  __builtin_memmove(bytes, bytes + 3, 17);
  __builtin_memset(bytes + 17, fill, 5);
}
