// Duktape runs Underscore.js, then script.js.

// Duktape seeds its sort from the clock, which would vary the count of executed instructions.
#define gettimeofday fixedTime

#include "/usr/share/duktape/duktape.c"
#include "support.h"

static const char script[] = {
#embed "script.js" suffix(, 0)
};

int fixedTime(struct timeval *time, void *zone) {
  *time = (struct timeval){.tv_sec = 1700000000};
  return 0;
}

static duk_ret_t print(duk_context *context) {
  duk_push_string(context, " ");
  duk_insert(context, 0);
  duk_join(context, duk_get_top(context) - 1);
  puts(duk_safe_to_string(context, -1));
  return 0;
}

static void evaluate(duk_context *context, const char *name, const char *source) {
  if (duk_peval_string(context, source) != 0)
    fail(name, duk_safe_to_stacktrace(context, -1));
  duk_pop(context);
}

int main(void) {
  duk_context *context = duk_create_heap_default();
  duk_push_c_function(context, print, DUK_VARARGS);
  duk_put_global_string(context, "print");

  char *underscore = readFile("/usr/share/javascript/underscore/underscore.js");
  duk_push_string(context, underscore);
  duk_put_global_string(context, "underscoreSource");
  evaluate(context, "underscore.js", underscore);
  evaluate(context, "script.js", script);

  free(underscore);
  duk_destroy_heap(context);
}
