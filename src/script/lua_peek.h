/* Reads Lua's values for the debugger, without changing one byte of the state. stack/peek.rs is the
   only caller.

   Lua's own interface cannot do that. Looking up a name interns it and may run the collector, which
   changes the serial numbers of later objects. Looking up an index or a length updates a hint in the
   table, which can change what `#` gives for a list with holes. */
#if defined(lapi_c)
#include <string.h>
#include "lstring.h"
#include "ltable.h"

/* These two must match their copies in stack/peek.rs. */
enum { PEEK_NIL, PEEK_BOOLEAN, PEEK_INTEGER, PEEK_FLOAT, PEEK_TEXT, PEEK_C_FUNCTION, PEEK_TABLE,
       PEEK_CLOSURE, PEEK_THREAD };
typedef struct {
  lua_Integer integer; /* A boolean, an integer, or the length of a text. */
  lua_Number number;
  const void *pointer;
  int kind;
} Peeked;

static void peek_text(const TString *text, Peeked *out) {
  out->kind = PEEK_TEXT;
  out->pointer = getstr(text);
  out->integer = (lua_Integer)tsslen(text);
}

static void peek_value(const TValue *value, Peeked *out) {
  if (iscollectable(value)) out->pointer = gcvalue(value);
  switch (ttypetag(value)) {
    case LUA_VFALSE: case LUA_VTRUE:
      out->kind = PEEK_BOOLEAN; out->integer = !ttisfalse(value); break;
    case LUA_VNUMINT: out->kind = PEEK_INTEGER; out->integer = ivalue(value); break;
    case LUA_VNUMFLT: out->kind = PEEK_FLOAT; out->number = fltvalue(value); break;
    case LUA_VSHRSTR: case LUA_VLNGSTR: peek_text(tsvalue(value), out); break;
    case LUA_VLCF: out->kind = PEEK_C_FUNCTION; break;
    case LUA_VTABLE: out->kind = PEEK_TABLE; break;
    case LUA_VLCL: case LUA_VCCL: out->kind = PEEK_CLOSURE; break;
    case LUA_VTHREAD: out->kind = PEEK_THREAD; break;
    default: out->kind = PEEK_NIL;
  }
}

/* Reads a slot of the running function's stack. `index` must be positive. */
void moonsnake_peek_stack(lua_State *L, int index, Peeked *out) {
  peek_value(s2v(L->ci->func.p + index), out);
}

/* An object's slots are a table's places for entries, a closure's upvalues, or a coroutine's stack. */
size_t moonsnake_peek_slot_count(GCObject *object) {
  switch (object->tt) {
    case LUA_VTABLE: return luaH_realasize(gco2t(object)) + (size_t)allocsizenode(gco2t(object));
    case LUA_VLCL: return gco2lcl(object)->nupvalues;
    case LUA_VCCL: return gco2ccl(object)->nupvalues;
    case LUA_VTHREAD: return (size_t)(gco2th(object)->top.p - gco2th(object)->stack.p);
    default: return 0;
  }
}

/* The key of an upvalue is its name. What a slot does not have is left as it was. */
void moonsnake_peek_slot(GCObject *object, size_t slot, Peeked *key, Peeked *value) {
  if (slot >= moonsnake_peek_slot_count(object)) return;
  if (object->tt == LUA_VTABLE) {
    Table *table = gco2t(object);
    size_t array_size = luaH_realasize(table);
    if (slot < array_size) {
      key->kind = PEEK_INTEGER;
      key->integer = (lua_Integer)slot + 1;
      peek_value(&table->array[slot], value);
    } else if (!isempty(gval(gnode(table, slot - array_size)))) {
      /* The key of an empty node may already have been freed. */
      Node *node = gnode(table, slot - array_size);
      TValue copy;
      copy.value_ = node->u.key_val;
      copy.tt_ = node->u.key_tt;
      peek_value(&copy, key);
      peek_value(gval(node), value);
    }
  } else if (object->tt == LUA_VLCL) {
    LClosure *closure = gco2lcl(object);
    if (closure->p->upvalues[slot].name) peek_text(closure->p->upvalues[slot].name, key);
    if (closure->upvals[slot]) peek_value(closure->upvals[slot]->v.p, value);
  } else if (object->tt == LUA_VCCL) {
    peek_value(&gco2ccl(object)->upvalue[slot], value);
  } else {
    peek_value(s2v(gco2th(object)->stack.p + slot), value);
  }
}

/* Returns 0 if the name is too long to be found by its hash. */
int moonsnake_peek_field(Table *table, const char *name, size_t length, Peeked *out) {
  const Node *node;
  if (length > LUAI_MAXSHORTLEN) return 0;
  node = gnode(table, lmod(luaS_hash(name, length, luai_makeseed(0)), sizenode(table)));
  for (;; node += gnext(node)) {
    if (keyisshrstr(node) && !isempty(gval(node)) && keystrval(node)->shrlen == length &&
        memcmp(getstr(keystrval(node)), name, length) == 0) {
      peek_value(gval(node), out);
      return 1;
    }
    if (gnext(node) == 0) return 1;
  }
}

/* These two work on a copy of the table's header, which takes the updated hint. */
void moonsnake_peek_item(Table *table, lua_Integer index, Peeked *out) {
  Table copy = *table;
  peek_value(luaH_getint(&copy, index), out);
}

lua_Unsigned moonsnake_peek_length(Table *table) {
  Table copy = *table;
  return luaH_getn(&copy);
}

const Table *moonsnake_peek_metatable(Table *table) {
  return table->metatable;
}

/* Returns the compiled code of a Lua closure, or NULL for any other object. */
const Proto *moonsnake_peek_code(GCObject *object) {
  return object->tt == LUA_VLCL ? gco2lcl(object)->p : NULL;
}

/* Returns an address that two Lua closures share if they use the same variable. */
const UpVal *moonsnake_peek_upvalue(GCObject *object, size_t slot) {
  int exists = object->tt == LUA_VLCL && slot < gco2lcl(object)->nupvalues;
  return exists ? gco2lcl(object)->upvals[slot] : NULL;
}

/* Calls `found` for each upvalue, of each function inside `code`, that is a local of the file's top
   level. `inherited` says which upvalues of `code` are such, and is NULL for the top level itself. */
void moonsnake_peek_file_locals(const Proto *code, const lu_byte *inherited,
                                void (*found)(void *, const Proto *, size_t), void *context) {
  int child, slot;
  for (child = 0; child < code->sizep; child++) {
    const Proto *inner = code->p[child];
    lu_byte is_file_local[256];
    for (slot = 0; slot < inner->sizeupvalues; slot++) {
      const Upvaldesc *upvalue = &inner->upvalues[slot];
      is_file_local[slot] = upvalue->instack ? !inherited : inherited && inherited[upvalue->idx];
      if (is_file_local[slot]) found(context, inner, (size_t)slot);
    }
    moonsnake_peek_file_locals(inner, is_file_local, found, context);
  }
}
#endif
