/* Patches Lua without editing its source. Every Lua source file includes this through LUA_USER_H,
   and defines a macro such as `ltable_c` that tells which file it is. It relies on the internals
   of the pinned release of Lua.

   To change the calls of a static function but not its definition, a macro pastes a prefix to the
   first argument, which is a type in the definition and a variable in a call. */

/* A program that links this crate gets this Lua for its own states too. The sandbox's states are
   told from those by their allocator, which is in meter.rs. */
void *moonsnake_allocate(void *meter, void *block, size_t old_size, size_t new_size);
#define IS_SANDBOX(g) ((g)->frealloc == moonsnake_allocate)

#include "lua_platform.h"

/* Part 1: two runs of the same mod must not differ. */

/* Lua would seed string hashes and sort pivots from addresses and the clock. */
#define luai_makeseed(L) ((void)(L), 0x6d6f6f6eu)
#define l_randomizePivot() (~0u)

/* A mod never sees an address. */
#undef lua_pointer2str
#define lua_pointer2str(buff, sz, p) \
  (IS_SANDBOX(G(L)) ? l_sprintf((buff), sz, "%s", "?") : l_sprintf((buff), sz, "%p", p))

/* Nor may an address decide where a key is stored, or whether a string comes from the cache. Both
   move the moment at which a table is resized, and so what `#` gives for a list with holes.

   In the sandbox, an object's hash is the serial number that the allocator wrote before its block.
   Light userdata (`p`) and C functions (`f`) have no block, and hash to 0. Other allocators write
   no such number, so their states hash addresses as usual. The hash function sees only the table
   (`t`) and not the state, so the sandbox's tables are marked with a bit that Lua leaves unused. */
#define STRCACHE_N 1
#define STRCACHE_M 2
#if defined(ltable_c)
#include "lgc.h"
#define IN_SANDBOX bitmask(TESTBIT)
static GCObject *new_table(lua_State *L, int type, size_t size) {
  GCObject *table = luaC_newobj(L, type, size);
  if (IS_SANDBOX(G(L))) table->marked |= IN_SANDBOX;
  return table;
}
#define luaC_newobj new_table
#undef point2uint
#define point2uint(key) (t->marked & IN_SANDBOX ? HASH_##key : cast_uint((L_P2I)(key) & UINT_MAX))
#define HASH_p 0u
#define HASH_f 0u
#define HASH_o cast_uint(((lua_Unsigned *)((char *)o - (o->tt == LUA_VTHREAD) * LUA_EXTRASPACE))[-1])
#endif

/* A weak table would show a mod when the collector ran. Checking in `setmetatable` is not enough,
   because a mod can add `__mode` to a metatable later. The collector calls strchr only to read
   that mode, so this makes it ignore `__mode`, except in the metatable of light userdata. The
   sandbox uses that one for its own caches. */
#if defined(lgc_c)
#undef strchr
#define strchr(mode, letter) \
  (!IS_SANDBOX(g) || h->metatable == g->mt[LUA_TLIGHTUSERDATA] ? (strchr)(mode, letter) : NULL)
#endif

/* Part 2: the watchdog. Counting instructions cannot stop a loop inside one of Lua's C functions,
   so the loops that can run for long ask the watchdog themselves. Once it says to stop, the game is
   over, so the function's result no longer matters. */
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
/* In this file `l_unlikely` only guards errors, and each step of a pattern match checks for one. */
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

/* Part 3: speed. */

/* Our `next` caches a table's sorted keys until the table gains a key. Lua clears some of a table's
   flags at that moment, so this makes it clear one more bit, which Lua leaves unused. */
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

/* The sandbox's only hook counts instructions. With any hook set, Lua would make a function call for
   each instruction and at each return. These skip both when counting is all there is to do. */
#define ONLY_COUNTS(L) ((L)->hookmask == LUA_MASKCOUNT)
#if defined(lvm_c)
#include "ldebug.h"
#define luaG_traceexec(L, pc) \
  (L->hookcount > 1 && ONLY_COUNTS(L) ? (L->hookcount--, ci->u.l.savedpc = pc + 1, 1) \
                                      : (luaG_traceexec)(L, pc))
#endif

#if defined(ldo_c)
#define rethook(L, ci, results) RETURN_##L, ci, results))
#define RETURN_lua_State (rethook(lua_State
#define RETURN_L (ONLY_COUNTS(L) ? (void)0 : rethook(L
#endif

/* Part 4: the debugger. */
#include "lua_peek.h"
