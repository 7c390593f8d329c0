/* What Lua would ask of a system, so that the module needs to import none of it. */
#include <stddef.h>
#include <stdint.h>

/* The layout of a jmp_buf, and the three functions that clang's code for setjmp calls. */
struct jump {
  void *frame;
  uint32_t label;
  struct {
    void *jump;
    int value;
  } thrown;
};

void __wasm_setjmp(struct jump *jump, uint32_t label, void *frame) {
  jump->frame = frame;
  jump->label = label;
}

uint32_t __wasm_setjmp_test(struct jump *jump, void *frame) {
  return jump->frame == frame ? jump->label : 0;
}

void __wasm_longjmp(struct jump *jump, int value) {
  jump->thrown.jump = jump;
  jump->thrown.value = value ? value : 1;
  __builtin_wasm_throw(1, &jump->thrown);
}

/* See setjmp.h. It is in this file so that it cannot be inlined into its caller. */
struct lua_State;
int call_and_return_ok(void (*function)(struct lua_State *, void *), struct lua_State *L, void *data) {
  function(L, data);
  return 0;
}

/* It seeds Lua's own math.random, which no mod is given. */
int64_t time(int64_t *unused) { return 0; }

/* Only functions that the sandbox leaves out reach these. */
#define UNREACHED { __builtin_trap(); }
void *fopen(const char *path, const char *mode) UNREACHED
void *freopen(const char *path, const char *mode, void *file) UNREACHED
int fclose(void *file) UNREACHED
int fflush(void *file) UNREACHED
int fprintf(void *file, const char *format, ...) UNREACHED
void *realloc(void *block, size_t size) UNREACHED
void free(void *block) UNREACHED
size_t __stdio_write(void *file, const void *bytes, size_t size) UNREACHED
size_t __stdout_write(void *file, const void *bytes, size_t size) UNREACHED
size_t __stdio_read(void *file, void *bytes, size_t size) UNREACHED
int64_t __stdio_seek(void *file, int64_t offset, int from) UNREACHED
int __stdio_close(void *file) UNREACHED
