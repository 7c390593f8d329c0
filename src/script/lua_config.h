/* Read by every Lua source file, through LUA_USER_H. It relies on the insides of the pinned
   release of Lua. To change a static function's calls but not its definition, a macro pastes a
   prefix to the first argument, which is a type in the definition and a name in a call.

   First come the ways in which two runs of the same mod could differ. */

/* Lua seeds string hashes and sort pivots from addresses and the clock. */
#define luai_makeseed(L) ((void)(L), 0x6d6f6f6eu)
#define l_randomizePivot() (~0u)

/* An address never shows. */
#undef lua_pointer2str
#define lua_pointer2str(buff, sz, p) ((void)(p), l_sprintf((buff), sz, "%s", "?"))

/* Nor does it decide where a key lies, or when a string is made anew. Both move the moment at
   which a table is resized, and so what `#` gives for a list with holes. An object's hash is the
   serial number that the allocator wrote before it. Light userdata (`p`) and C functions (`f`)
   have no block, and hash to 0. */
#define STRCACHE_N 1
#define STRCACHE_M 2
#if defined(ltable_c)
#include "llimits.h"
#undef point2uint
#define point2uint(key) HASH_##key
#define HASH_p ((void)p, 0u)
#define HASH_f ((void)f, 0u)
#define HASH_o cast_uint(((lua_Unsigned *)((char *)o - (o->tt == LUA_VTHREAD) * LUA_EXTRASPACE))[-1])
#endif

/* A weak table shows when the collector ran, and a mod can add `__mode` to a metatable that is
   already in use. The collector's only calls to strchr read that mode, so this leaves a table
   weak only under the metatable of light userdata, which the sandbox keeps for its own caches. */
#if defined(lgc_c)
#undef strchr
#define strchr(mode, letter) \
  (h->metatable == g->mt[LUA_TLIGHTUSERDATA] ? (strchr)(mode, letter) : NULL)
#endif

#include "lua_platform.h"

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
/* Here it guards only errors, and one is checked at each step of a match. */
#undef l_unlikely
#define l_unlikely(x) luai_unlikely((x) || is_stopped())
/* A plain search gives up, and pushing its nil raises the error. */
#undef memchr
#define memchr(text, letter, size) (is_stopped() ? NULL : (memchr)(text, letter, size))
#define lua_pushnil(L) (is_stopped() ? (void)luaL_error(L, "stopped") : (lua_pushnil)(L))
/* A repeat such as `[a-z]*` stops matching. */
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

/* The sandbox's only hook is the count of instructions. Lua would make a call for each instruction
   just to count it, and one at each return for hooks that are never set. */
#if defined(lvm_c)
#include "ldebug.h"
#define luaG_traceexec(L, pc) \
  (L->hookcount > 1 ? (L->hookcount--, ci->u.l.savedpc = pc + 1, 1) : (luaG_traceexec)(L, pc))
#endif

#if defined(ldo_c)
#define rethook(L, ci, results) RETURN_##L, ci, results))
#define RETURN_lua_State (rethook(lua_State
#define RETURN_L (1 ? (void)0 : rethook(L
#endif
