// The pointer-authentication intrinsics agree with the instructions, in inline assembly.

// DEFINE: %{flags} =
// DEFINE: %{build} = %emit-ir -march=armv8.3-a -Xclang -fptrauth-intrinsics %{flags} %s -o %t.ll \
// DEFINE:   && %llc %t.ll -o %t.s && %link -march=armv8.3-a %t.s -o %t
// DEFINE: %{run} = %run -cpu max,pauth-impdef=on %t
// RUN: %{build} && %{run} | FileCheck %s --check-prefixes=CHECK,SPOILT
// REDEFINE: %{flags} = -O2
// RUN: %{build} && %{run} | FileCheck %s --check-prefixes=CHECK,SPOILT
// RUN: %llc -stop-after=finalize-isel %t.ll -o - | FileCheck %s --check-prefix=CODE
// REDEFINE: %{flags} = -O2 -Xclang -fptrauth-auth-traps
// RUN: %{build} && %{run} | FileCheck %s --check-prefixes=CHECK,TRAPS

#include <ptrauth.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static long object;
static void *volatile plain = &object;
static void *volatile place = (void *)&place;

#define BY_ASM(instruction, pointer, extra)                                                        \
  ({                                                                                               \
    void *result = pointer;                                                                        \
    __asm__(instruction " %0, %1" : "+r"(result) : "r"((long)(extra)));                            \
    result;                                                                                        \
  })

#define AGREES(key, instruction, extra)                                                            \
  (ptrauth_sign_unauthenticated(plain, key, extra) == BY_ASM(instruction, plain, extra) &&         \
   ptrauth_auth_data(BY_ASM(instruction, plain, extra), key, extra) == plain &&                    \
   ptrauth_strip(BY_ASM(instruction, plain, extra), key) == plain &&                               \
   ptrauth_auth_and_resign(BY_ASM(instruction, plain, extra), key, extra, 3, 77) ==                \
       BY_ASM("pacdb", plain, 77) &&                                                               \
   ptrauth_auth_and_resign(BY_ASM("pacia", plain, place), 0, place, key, extra) ==                 \
       BY_ASM(instruction, plain, extra))

#define SHOW(extra)                                                                                \
  printf("%d%d%d%d\n", AGREES(0, "pacia", extra), AGREES(1, "pacib", extra),                       \
         AGREES(2, "pacda", extra), AGREES(3, "pacdb", extra))

// CODE-LABEL: name: blended
// CODE:       AUTx16x17 2, 1234,
void *blended(void *pointer, void *address) {
  return ptrauth_auth_data(pointer, 2, ptrauth_blend_discriminator(address, 1234));
}

static void trapped(int signal) {
  puts("trapped");
  exit(0);
}

int main(void) {
  // CHECK-COUNT-7: 1111
  SHOW(0);
  SHOW(0xffff);
  SHOW(0x10000);
  SHOW(place);
  SHOW(ptrauth_blend_discriminator(place, 1234));
  SHOW(ptrauth_blend_discriminator(place, (long)plain));
  SHOW(ptrauth_blend_discriminator((void *)0, 1234));

  // CHECK-NEXT: blend 4d2000000000005 generic 1
  long generic;
  __asm__("pacga %0, %1, %2" : "=r"(generic) : "r"(plain), "r"(place));
  printf("blend %lx generic %d\n", ptrauth_blend_discriminator((void *)5, 0x104d2 + !plain),
         ptrauth_sign_generic_data(plain, place) == generic);

  // A signature is short, so a few wrong discriminators pass by chance.
  // SPOILT-NEXT: spoilt
  // TRAPS-NEXT: trapped
  signal(SIGTRAP, trapped);
  int passed = 0;
  for (long wrong = 1; wrong < 100; ++wrong)
    passed += ptrauth_auth_data(BY_ASM("pacda", plain, 0), 2, wrong) == plain;
  puts(passed < 20 ? "spoilt" : "accepted");
}
