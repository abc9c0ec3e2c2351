// zlib's example enough.c, on a smaller alphabet than its default, which takes minutes.
#define main enoughMain
#include "/usr/share/doc/zlib1g-dev/examples/enough.c"
#undef main

int main(void) {
  char *arguments[] = {"enough", "60", "6", "13"};
  return enoughMain(4, arguments);
}
