/* Debian 12's wasi-libc has no such header. clang turns these two calls into WebAssembly exceptions. */
typedef void *jmp_buf[8];
int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);
