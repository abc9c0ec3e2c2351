// Each code model, and -fno-plt, uses only the relocations that it allows.

// RUN: %emit-ir -O2 -fno-pic %s -o - | %llc -code-model=tiny | FileCheck %s --check-prefix=TINY --implicit-check-not=adrp
// RUN: %emit-ir -O2 -fno-pic %s -o - | %llc -code-model=large | FileCheck %s --check-prefix=LARGE --implicit-check-not=adrp
// RUN: %emit-ir -O2 -fno-plt %s -o - | %llc -relocation-model=pic | FileCheck %s --check-prefix=GOT --implicit-check-not='{{[[:space:]]bl[[:space:]]}}'
// RUN: %emit-ir -O2 %s -o - | not %llc -code-model=large -relocation-model=pic 2>&1 | FileCheck %s --check-prefix=REFUSED

// TINY: adr x{{[0-9]+}}, bytes
// LARGE: #:abs_g0_nc:bytes
// LARGE: #:abs_g3:bytes
// GOT-DAG: :got:memset
// GOT-DAG: :got:external
// REFUSED: position-independent code in the large code model is not supported

char bytes[100];
void external(void);

int use(unsigned long length) {
  __builtin_memset(bytes, 1, length);
  external();
  return bytes[3];
}
