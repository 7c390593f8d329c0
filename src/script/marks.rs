//! Reads `mod.marks`, in which a mod gives names and sprites to a map's letters for the editor.

use super::error::GameError;
use super::host::Host;
use super::loaded_script::DeclaredMark;
use super::mod_table;
use super::stack::{Slot, Stack};
use super::value::LuaValue;
use crate::engine::SpriteId;
use crate::text::{did_you_mean, printable};

const MAX_NAME_BYTES: usize = 200;
const EXPECTED_FORM: &str = r#"like { c = { name = "Coin", sprite = "coin" } }"#;

/// Reads the current script's marks. Its sprites must have been read.
pub fn resolve(stack: &mut Stack, host: &mut Host) -> Result<(), GameError> {
    if mod_table::MARKS.since <= host.script().api {
        host.script_mut().marks = stack.scope(|stack| read_all(stack, host))?;
    }
    Ok(())
}

fn read_all(stack: &mut Stack, host: &Host) -> Result<Vec<DeclaredMark>, GameError> {
    let script = host.script();
    let manifest = stack.get(stack.registry_table(script.globals), "mod").table();
    let given = manifest.map(|it| stack.get(it, "marks")).filter(|it| !it.is_nil());
    let Some(given) = given else { return Ok(Vec::new()) };
    let Some(table) = given.table().filter(|table| table.length() == 0) else {
        let message = format!("`marks` must be a table {EXPECTED_FORM}");
        return Err(script.error_at_field("marks", message));
    };
    let mut marks = Vec::new();
    for key in stack.text_keys(table) {
        let mark = stack.scope(|stack| read(stack, &key, stack.get(table, &*key), host));
        let shown = String::from_iter(key.chars().take(60));
        marks.push(
            mark.map_err(|why| script.error_at_field("marks", format!("mark `{shown}`: {why}")))?,
        );
    }
    Ok(marks)
}

fn read(stack: &mut Stack, key: &str, given: Slot, host: &Host) -> Result<DeclaredMark, String> {
    let letter = match *key.as_bytes() {
        [b'v' | b'V'] => return Err("in a map, that letter is a start".into()),
        [letter] if letter.is_ascii_alphabetic() => letter,
        _ => return Err("its key must be one letter from A to Z or a to z".into()),
    };
    let table = given.table().ok_or(format!("`marks` must be {EXPECTED_FORM}"))?;
    let fields = ["name", "sprite"];
    if let Some(key) = stack.text_keys(table).iter().find(|key| !fields.contains(&key.as_str())) {
        return Err(format!("it has no field `{key}`; {}", did_you_mean(key, fields)));
    }
    let name = match stack.get(table, "name").value() {
        LuaValue::Text(name) if (1..=MAX_NAME_BYTES).contains(&name.len()) => name,
        _ => return Err(format!("it needs a `name`: a text of 1 to {MAX_NAME_BYTES} bytes")),
    };
    let sprite = match stack.get(table, "sprite").value() {
        LuaValue::Nil => None,
        LuaValue::Text(sprite) => Some(find_sprite(&sprite[..sprite.len().min(1024)], host)?),
        other => return Err(format!("`sprite` must be a sprite's name, not {}", other.describe())),
    };
    Ok(DeclaredMark { letter, name: printable(&String::from_utf8_lossy(name)), sprite })
}

/// Looks among the script's own sprites, and then among those of the mods before it.
fn find_sprite(name: &[u8], host: &Host) -> Result<SpriteId, String> {
    let name = String::from_utf8_lossy(name);
    let scripts = [host.script()].into_iter().chain(&host.scripts);
    let all = scripts.flat_map(|script| &script.sprites).flatten();
    match all.clone().find(|(known, _)| **known == name) {
        Some((_, &id)) => Ok(id),
        None => {
            let hint = did_you_mean(&name, all.map(|(known, _)| known.as_str()));
            Err(format!("there is no sprite `{name}`; {hint}"))
        }
    }
}
