/* The part of lua_config.h that makes Lua's results independent of the C library, the compiler and
   the word size. Every platform gives the results of x86-64 Linux in the C locale. Lua still calls
   the C library for what is exact or fixed by the C standard: floor, frexp, comparing bytes, and a
   plain %d, %c or %s. The moonsnake_ functions are written in Rust, under library/. */

/* The last bits of these results would depend on the C library and the processor.

   C also leaves open the order in which arguments are evaluated, and `math.fmod` checks both of its
   arguments within one call. The macro evaluates the second first, so that an error names the same
   argument everywhere. */
double moonsnake_pow(double base, double exponent);
double moonsnake_fmod(double dividend, double divisor);
double moonsnake_sqrt(double number);
#define luai_numpow(L, a, b) ((void)(L), (b) == 2 ? (a) * (a) : moonsnake_pow(a, b))
#if defined(lmathlib_c) || defined(lvm_c)
#undef fmod
#define fmod(a, b) ((void)(b), moonsnake_fmod(a, b))
#undef sqrt
#define sqrt moonsnake_sqrt
#endif

/* C libraries differ in how they round, print and parse numbers. */
int moonsnake_write_float(char *buffer, size_t size, const char *format, double number);
int moonsnake_write_integer(char *buffer, size_t size, const char *format, long long number);
double moonsnake_read_float(const char *start, char **end);
#undef lua_number2str
#define lua_number2str(s, sz, n) moonsnake_write_float(s, sz, LUA_NUMBER_FMT, n)
#undef lua_number2strx
#define lua_number2strx(L, b, sz, f, n) ((void)(L), moonsnake_write_float(b, sz, f, n))
#undef lua_str2number
#define lua_str2number moonsnake_read_float
#undef lua_strx2number
#define lua_strx2number moonsnake_read_float

#if defined(lstrlib_c)
static int write_value(char *buffer, size_t size, const char *format, ...) {
  int length;
  va_list value;
  va_start(value, format);
  if (strchr("eEfgG", format[strlen(format) - 1]))
    length = moonsnake_write_float(buffer, size, format, va_arg(value, double));
  else if (*format == '%' && strstr(format, "ll"))
    length = moonsnake_write_integer(buffer, size, format, va_arg(value, long long));
  else
    length = vsnprintf(buffer, size, format, value);
  va_end(value);
  return length;
}
#undef l_sprintf
#define l_sprintf write_value
#endif

/* Ignore the locale, which a window library or a program that links this crate may have set. */
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'
#if defined(lvm_c)
#undef strcoll
#define strcoll strcmp
#endif

#if defined(lstrlib_c) || defined(lbaselib_c)
#undef iscntrl
#undef isspace
#undef isgraph
#undef isdigit
#undef islower
#undef isupper
#undef isalpha
#undef isalnum
#undef ispunct
#undef isxdigit
#undef tolower
#undef toupper
#define IS_AMONG(c, first, last) ((unsigned)((c) - (first)) <= (last) - (first))
#define iscntrl(c) ((c) < ' ' || (c) == 127)
#define isspace(c) ((c) == ' ' || IS_AMONG(c, '\t', '\r'))
#define isgraph(c) IS_AMONG(c, '!', '~')
#define isdigit(c) IS_AMONG(c, '0', '9')
#define islower(c) IS_AMONG(c, 'a', 'z')
#define isupper(c) IS_AMONG(c, 'A', 'Z')
#define isalpha(c) islower((c) | 32)
#define isalnum(c) (isalpha(c) || isdigit(c))
#define ispunct(c) (isgraph(c) && !isalnum(c))
#define isxdigit(c) (isdigit(c) || IS_AMONG((c) | 32, 'a', 'f'))
#define tolower(c) (isupper(c) ? (c) + 32 : (c))
#define toupper(c) (islower(c) ? (c) - 32 : (c))
#endif

/* The rest is for platforms where size_t has 32 bits. It needs GCC or Clang. */
#if defined(_MSC_VER) && !defined(_WIN64)
#error "Moonsnake does not build for 32-bit Windows with MSVC"
#endif
#if defined(__SIZEOF_SIZE_T__) && __SIZEOF_SIZE_T__ == 4

/* Give each object the size that it has with 64 bits, and grow buffers by the same steps. Then a mod
   reaches the memory limit at the same point, and the collector runs at the same moments. */
#define sizeof(it) \
  ((size_t)_Generic((__typeof__(it) *)0, \
    struct Table *: 56, struct UpVal *: 40, struct Proto *: 128, struct CallInfo *: 64, \
    struct LX *: 208, struct LG *: 792, struct UBox *: 16, struct LocVar *: 16, \
    struct Upvaldesc *: 16, struct Labeldesc *: 24, union Vardesc *: 24, struct GMatchState *: 576, \
    struct TString **: 8, struct TValue **: 8, struct Proto **: 8, default: sizeof(it)))
#define __builtin_offsetof(type, field) \
  ((size_t)_Generic((type *)0, \
    struct TString *: 24, struct CClosure *: 32, struct LClosure *: 32, struct Udata0 *: 32, \
    default: __builtin_offsetof(type, field)))
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024

/* With 64 bits, a `..` of 1 GiB or more ends at the memory limit. Try to allocate it here too, so
   that it ends the same way and not with "string length overflow". */
#if defined(lvm_c)
#include "llimits.h"
#undef MAX_SIZE
#define MAX_SIZE (tl >> 30 ? (void)luaS_createlngstrobj(L, tl) : (void)0, MAX_SIZET)
#endif

/* A position in a string, or a length that `unpack` reads, must not wrap round at 32 bits. */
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

static lua_Integer unwrapped(int is_length, lua_Integer value) {
  return is_length && value >> 32 ? -1 : value;
}
#define unpackint(state, ...) UNPACK_##state, __VA_ARGS__))
#define UNPACK_lua_State (unpackint(lua_State
#define UNPACK_L unwrapped(opt == Kstring, unpackint(L
#endif

#endif
