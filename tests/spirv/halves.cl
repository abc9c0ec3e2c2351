// PoCL's SPIR-V reader turns some instructions on halves into calls of these, which its library
// lacks. Linked into a module, they let its other instructions run. Needs -cl-no-stdinc.
#include <opencl-c.h>
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define BUILTIN __attribute__((overloadable))

#define CONVERSIONS(n, type, through)                                                              \
  BUILTIN half##n convert_half##n(type##n x) {                                                     \
    half##n result;                                                                                \
    vstore_half##n(convert_##through##n(x), 0, (half *)&result);                                   \
    return result;                                                                                 \
  }                                                                                                \
  BUILTIN type##n convert_##type##n(half##n x) {                                                   \
    return convert_##type##n(vload_half##n(0, (half *)&x));                                        \
  }

#define THROUGH_FLOAT(n, name)                                                                     \
  BUILTIN half##n name(half##n x) { return convert_half##n(name(convert_float##n(x))); }
#define THROUGH_FLOATS(n, name)                                                                    \
  BUILTIN half##n name(half##n x, half##n y) {                                                     \
    return convert_half##n(name(convert_float##n(x), convert_float##n(y)));                        \
  }

#define OF_LENGTH(n)                                                                               \
  CONVERSIONS(n, float, float) CONVERSIONS(n, double, double)                                      \
  CONVERSIONS(n, char, float) CONVERSIONS(n, uchar, float)                                         \
  CONVERSIONS(n, short, float) CONVERSIONS(n, ushort, float)                                       \
  CONVERSIONS(n, int, float) CONVERSIONS(n, uint, float)                                           \
  CONVERSIONS(n, long, float) CONVERSIONS(n, ulong, float)                                         \
  THROUGH_FLOAT(n, fabs) THROUGH_FLOAT(n, floor) THROUGH_FLOAT(n, rint)                            \
  THROUGH_FLOAT(n, round) THROUGH_FLOAT(n, sqrt) THROUGH_FLOAT(n, trunc)                           \
  THROUGH_FLOATS(n, copysign) THROUGH_FLOATS(n, fmin) THROUGH_FLOATS(n, fmod)

OF_LENGTH() OF_LENGTH(2) OF_LENGTH(3) OF_LENGTH(4) OF_LENGTH(8) OF_LENGTH(16)
