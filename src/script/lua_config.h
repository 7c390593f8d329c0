/* Read by every Lua source file, through LUA_USER_H. Each line removes one way in which
   two runs of the same mod could differ. */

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
