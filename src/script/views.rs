//! Shows a game's tables, functions and coroutines inside a watch's own Lua state.
//!
//! A view is an empty table whose metatable peeks at the game's object. So a watch pays only for
//! what it reads, however large the table is, and has no way to write to it. `watch/metamethods.rs` has
//! that metatable.

use super::stack::{Object, Peeked, RegistryRef, Slot, Stack, Table};
use super::value::LuaValue;
use std::collections::HashMap;

/// The views of one evaluation.
pub struct Views {
    /// The game's object for each view, by the view's address. It is emptied while the game's heap
    /// is still borrowed; see [`Views::clear`].
    pub objects: HashMap<usize, Object<'static>>,
    metatable: RegistryRef,
    /// Stands for any of Lua's own functions, which have no address to view.
    function: RegistryRef,
    /// A Lua table from the address of a game's object to its view. It keeps the views alive.
    by_address: RegistryRef,
    /// A Lua table from the address of a game's table to a shallow copy of it.
    pub contents: RegistryRef,
}

impl Views {
    pub fn new(stack: &Stack, metatable: Table, function: Slot) -> Self {
        Self {
            objects: HashMap::new(),
            metatable: stack.add_to_registry(metatable),
            function: stack.add_to_registry(function),
            by_address: stack.add_to_registry(stack.new_table(0, 0)),
            contents: stack.add_to_registry(stack.new_table(0, 0)),
        }
    }

    /// Pushes a copy of a game's plain value, or a view of its object.
    ///
    /// # Safety
    /// [`Self::clear`] must be called before the borrow of the value's heap ends.
    #[inline(always)]
    pub unsafe fn push<'a>(&mut self, stack: &Stack<'a>, value: Peeked) -> Slot<'a> {
        let object = match value {
            Peeked::Plain(LuaValue::Function) => return stack.push(self.function),
            Peeked::Plain(plain) => return stack.push(plain),
            Peeked::Object(object) => object,
        };
        let by_address = stack.registry_table(self.by_address);
        let known = stack.get(by_address, object.address());
        if !known.is_nil() {
            return known;
        }
        let view = stack.new_table(0, 0);
        stack.set_metatable(view, stack.registry_table(self.metatable));
        stack.set(by_address, object.address(), view);
        let view = Slot::from(view);
        self.objects.insert(view.address(), unsafe { object.with_any_lifetime() });
        view
    }

    /// Forgets all of the game's objects. A view that an expression has hidden away stops working.
    #[inline]
    pub fn clear(&mut self, stack: &Stack) {
        if self.objects.is_empty() {
            return;
        }
        let tables = [self.by_address, self.contents].map(|kept| stack.registry_table(kept));
        for (_, object) in self.objects.drain() {
            for table in tables {
                stack.set(table, object.address(), LuaValue::Nil);
            }
        }
    }
}
