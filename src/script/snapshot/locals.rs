//! Finds the locals of a mod's top level. Once that has run, they live on only as upvalues of the
//! functions that use them, so this searches everything in the state for those functions.

use crate::script::host::Host;
use crate::script::stack::{Heap, Object, Peeked, UpvalueId};
use crate::script::value::LuaValue;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

/// The search is breadth first, and gives up after this many references. It takes no more than
/// [`MAX_REFERENCES_EACH`] from one object, so that one huge table does not use them all.
const MAX_REFERENCES: usize = 4_000_000;
const MAX_REFERENCES_EACH: usize = 200_000;

/// A local of a file's top level, and the way to find it again in a later tick.
pub struct FileLocal {
    pub name: Box<[u8]>,
    pub script: usize,
    /// The index of its file among the script's chunks. The main file is 0.
    pub chunk: usize,
    upvalue: UpvalueId,
    /// The references that lead from the registry to a function that uses it. See [`reference`].
    route: Vec<usize>,
}

impl FileLocal {
    /// Returns its value, or `None` if the function is no longer where it was found.
    #[inline(always)]
    pub fn read<'h>(&self, heap: Heap<'h>) -> Option<Peeked<'h>> {
        let function = self.route.iter().try_fold(heap.registry(), |at, &n| reference(at, n))?;
        if function.code()? != self.upvalue.code {
            return None;
        }
        Some(function.slot(self.upvalue.slot).1)
    }
}

/// Returns one of the objects that an object refers to. Number 0 is its metatable. The key and the
/// value of each slot follow.
#[inline]
fn reference(object: Object, number: usize) -> Option<Object> {
    let Some(number) = number.checked_sub(1) else { return object.metatable() };
    let (key, value) = object.slot(number / 2);
    if number.is_multiple_of(2) { key.object() } else { value.object() }
}

/// An object that the search has reached.
struct Reached<'h> {
    object: Object<'h>,
    /// The index of the object that led here, and the number of its reference.
    from: Option<(usize, usize)>,
}

/// Returns the file-level locals of all scripts. Of two with one name, the one in the earlier file
/// comes first, and within a file the one that is used further down.
pub fn file_locals(heap: Heap, host: &Host) -> Vec<FileLocal> {
    let mut files: HashMap<UpvalueId, (usize, usize)> = HashMap::new();
    for (script_index, script) in host.scripts.iter().enumerate() {
        for (chunk_index, chunk) in script.chunks.iter().enumerate() {
            files.extend(chunk.uses_of_locals.iter().map(|&id| (id, (script_index, chunk_index))));
        }
    }
    if files.is_empty() {
        return Vec::new();
    }
    let reached = search(heap, host);
    let mut seen = HashSet::new();
    let mut locals = Vec::new();
    for (index, Reached { object, .. }) in reached.iter().enumerate() {
        let Some(code) = object.code() else { continue };
        for slot in 0..object.slot_count() {
            let upvalue = UpvalueId { code, slot };
            if let Some(&(script, chunk)) = files.get(&upvalue)
                && let Peeked::Plain(LuaValue::Text(name)) = object.slot(slot).0
                && seen.insert(object.upvalue_address(slot))
            {
                // A local in a loop's body is a new variable each time. The first stands for all.
                files.remove(&upvalue);
                let route = route_to(&reached, index);
                locals.push(FileLocal { name: name.into(), script, chunk, upvalue, route });
            }
        }
    }
    locals.sort_by_key(|local| (local.chunk, Reverse(local.upvalue.code)));
    locals
}

fn search<'h>(heap: Heap<'h>, host: &Host) -> Vec<Reached<'h>> {
    // These caches are weak tables, so they may hold garbage.
    let caches = [host.internal.labels, host.internal.walks];
    let caches = caches.into_iter().filter_map(|cache| heap.kept(cache).object());
    let mut visited: HashSet<usize> = caches.map(Object::address).collect();
    let mut reached = vec![Reached { object: heap.registry(), from: None }];
    let mut references_left = MAX_REFERENCES;
    let mut index = 0;
    while references_left > 0
        && let Some(&Reached { object, .. }) = reached.get(index)
    {
        let count = (1 + 2 * object.slot_count()).min(MAX_REFERENCES_EACH).min(references_left);
        references_left -= count;
        for number in 0..count {
            if let Some(next) = reference(object, number)
                && visited.insert(next.address())
            {
                reached.push(Reached { object: next, from: Some((index, number)) });
            }
        }
        index += 1;
    }
    reached
}

fn route_to(reached: &[Reached], index: usize) -> Vec<usize> {
    let steps = std::iter::successors(reached[index].from, |&(parent, _)| reached[parent].from);
    let mut route: Vec<usize> = steps.map(|(_, number)| number).collect();
    route.reverse();
    route
}
