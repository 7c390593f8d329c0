/* Debian 12's wasi-libc has no such header. clang turns these two calls into WebAssembly exceptions. */
typedef void *jmp_buf[8];
int setjmp(jmp_buf) __attribute__((returns_twice));
_Noreturn void longjmp(jmp_buf, int);

/* Lua's own protected call compiles to a `call` that stands directly before a `catch`. WebKit's
   interpreter misses the handler of such a call (WebKit bug 299629), so that every Lua error and
   every yield would end the game. This one returns a value, which takes an instruction to store, and
   that instruction stands between the two. `f` and `ud` are those of `luaD_rawrunprotected`, which
   is the only user of LUAI_TRY. */
struct lua_State;
int call_and_return_ok(void (*function)(struct lua_State *, void *), struct lua_State *, void *data);
#define LUAI_TRY(L, jump, call) \
  if (setjmp((jump)->b) == 0) (jump)->status = call_and_return_ok(f, L, ud);
#define LUAI_THROW(L, jump) longjmp((jump)->b, 1)
#define luai_jmpbuf jmp_buf
