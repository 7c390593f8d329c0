/* Read by every Lua source file, through LUA_USER_H. It relies on the insides of the pinned
   release of Lua. First come the ways in which two runs of the same mod could differ. */

/* Lua seeds string hashes and sort pivots from addresses and the clock. */
#define luai_makeseed(L) ((void)(L), 0x6d6f6f6eu)
#define l_randomizePivot() (~0u)

/* The last bits of the platform's pow() depend on the processor. */
double moonsnake_pow(double base, double exponent);
#define luai_numpow(L, a, b) ((void)(L), (b) == 2 ? (a) * (a) : moonsnake_pow(a, b))

/* So does the sign of a NaN. */
#undef lua_number2str
#define lua_number2str(s, sz, n) \
  ((n) != (n) ? l_sprintf((s), sz, "%s", "nan") \
              : l_sprintf((s), sz, LUA_NUMBER_FMT, (LUAI_UACNUMBER)(n)))

/* C libraries write the smallest hexadecimal floats, and round others, each in their own way. */
int moonsnake_write_hex(char *buffer, size_t size, const char *format, double number);
#undef lua_number2strx
#define lua_number2strx(L, b, sz, f, n) ((void)(L), moonsnake_write_hex(b, sz, f, n))

/* A position in a string must not wrap where size_t has 32 bits. The first word of the arguments
   tells Lua's definition, which is left unused, from a call. */
#if defined(lstrlib_c)
static size_t start_position(lua_Integer position, size_t length) {
  lua_Integer beyond = (lua_Integer)length + 2;
  if (position < 0) position += beyond - 1;
  return (size_t)(position < 1 ? 1 : position < beyond ? position : beyond);
}
#define posrelatI(position, length) START_##position, length)
#define START_lua_Integer posrelatI(lua_Integer
#define START_luaL_checkinteger start_position(luaL_checkinteger
#define START_luaL_optinteger start_position(luaL_optinteger
#define START_pi start_position(pi
#endif

/* C leaves the order of a call's arguments open, and `math.fmod` checks both of its own in one
   call. The second is checked first, so the same one is blamed everywhere. */
#if defined(lmathlib_c)
#undef fmod
#define fmod(a, b) ((void)(b), (fmod)(a, b))
#endif

/* An address never shows. */
#undef lua_pointer2str
#define lua_pointer2str(buff, sz, p) ((void)(p), l_sprintf((buff), sz, "%s", "?"))

/* A weak table shows when the collector ran, and a mod can add `__mode` to a metatable that is
   already in use. The collector's only calls to strchr read that mode, so this leaves a table
   weak only under the metatable of light userdata, which the sandbox keeps for its own caches. */
#if defined(lgc_c)
#undef strchr
#define strchr(mode, letter) \
  (h->metatable == g->mt[LUA_TLIGHTUSERDATA] ? (strchr)(mode, letter) : NULL)
#endif

/* The instruction count cannot reach a loop inside one of Lua's own functions, so the loops that
   can run for long ask the watchdog themselves. Whatever they then do, the game is over. */
#if defined(lstrlib_c) || defined(ltablib_c)
int moonsnake_must_stop(void);
static int is_stopped(void) {
#if defined(_MSC_VER)
  static __declspec(thread) unsigned calls;
#else
  static _Thread_local unsigned calls;
#endif
  if (calls++ % 64 != 0 || !moonsnake_must_stop()) return 0;
  calls = 0;
  return 1;
}
#endif

#if defined(ltablib_c)
#define lua_geti(L, table, n) (is_stopped() ? luaL_error(L, "stopped") : (lua_geti)(L, table, n))
#endif

#if defined(lstrlib_c)
/* In this file it guards only errors, one of them at each step of a pattern. */
#undef l_unlikely
#define l_unlikely(x) luai_unlikely((x) || is_stopped())
/* A plain search fails, and a failure is then an error. */
#undef memchr
#define memchr(text, letter, size) (is_stopped() ? NULL : (memchr)(text, letter, size))
#define lua_pushnil(L) (is_stopped() ? (void)luaL_error(L, "stopped") : (lua_pushnil)(L))
/* So does each try of a repeated set. The first word tells the definition from a call. */
#define singlematch(ms, s, p, ep) SINGLE_##ms, s, p, ep))
#define SINGLE_MatchState (singlematch(MatchState
#define SINGLE_ms (!is_stopped() && singlematch(ms
#endif

/* `next` keeps a table's keys sorted until the table gains one. Lua clears some of its flags at
   that moment, and this adds the one bit that it leaves unused. */
#if defined(lvm_c) || defined(lapi_c)
#include "ltable.h"
#define SAME_KEYS (1 << 6)
#undef invalidateTMcache
#define invalidateTMcache(t) ((t)->flags &= ~(maskflags | SAME_KEYS))
#endif

#if defined(lapi_c)
int moonsnake_has_gained_keys(Table *table) {
  int has_gained = !(table->flags & SAME_KEYS);
  table->flags |= SAME_KEYS;
  return has_gained;
}
#endif
