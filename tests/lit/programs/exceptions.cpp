// Exceptions unwind through Tessel's frames, run cleanups and reach the right handler.

// RUN: %against-clang -O0 %s
// RUN: %against-clang -O2 -g -fstack-protector-all -mbranch-protection=standard %s

extern "C" int printf(const char *, ...);

namespace {

struct Base {
  int code;
};
struct Derived : Base {};

struct Noisy {
  int id;
  ~Noisy() { printf("cleanup %d\n", id); }
};

struct Large {
  long words[5];
};

[[gnu::noinline]] int raise(int kind, int when = 0) {
  if (when != 0)
    return when;
  switch (kind) {
  case 1: throw 17;
  case 2: throw Derived{{5}};
  case 3: throw 2.5;
  case 4: throw "text";
  default: return 100;
  }
}

[[gnu::noinline]] Large wide(long a, long b, long c, long d, long e, long f, long g, long h, long i,
                             int kind) {
  return {{a + b + c, d + e + f, g + h, i, raise(kind)}};
}

[[gnu::noinline]] int choose(int kind) {
  const Noisy outer{kind};
  try {
    const Noisy inner{-kind};
    return static_cast<int>(wide(1, 2, 3, 4, 5, 6, 7, 8, 9, kind).words[4]);
  } catch (int number) {
    return number;
  } catch (const Base &base) {
    return base.code;
  } catch (double) {
    throw;
  }
}

// Optimised, the pad has phis of constants, of addresses and of values in saved registers.
[[gnu::noinline]] void steps(int failing, double scale) {
  int step = 1001;
  const char *name = "first";
  double sum = 1.25;
  try {
    raise(1, failing);
    step = 2002;
    name = "second";
    sum *= scale;
    raise(2, failing - 1);
    step = raise(3, failing - 2) + 3003;
    name = "third";
    sum = 0.1;
    raise(4, failing - 3);
    printf("no failure\n");
  } catch (...) {
    printf("failed at %d %s %g\n", step, name, sum);
  }
}

[[gnu::noinline]] int dynamicFrame(int size) {
  auto *bytes = static_cast<volatile char *>(__builtin_alloca(size));
  bytes[size - 1] = 42;
  for (int kind = 0;; ++kind) {
    try {
      raise(kind);
    } catch (double) {
      return bytes[size - 1] + kind;
    } catch (...) {
      bytes[size - 1] = static_cast<char>(bytes[size - 1] + 1);
    }
  }
}

} // namespace

int main(int argc, char ** /*argv*/) {
  for (int kind = argc - 1; kind < 5; ++kind) {
    try {
      printf("chose %d\n", choose(kind));
    } catch (const char *text) {
      printf("caught %s\n", text);
    } catch (double number) {
      printf("caught %g\n", number);
    }
    steps(kind, argc + kind);
  }
  printf("%d\n", dynamicFrame(argc * 100));
}
