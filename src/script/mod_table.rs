//! Reads a script's `mod` table, and gives its settings their values.

use super::arguments::{Field, field, field_names};
use super::error::{GameError, GameErrorKind};
use super::host::Host;
use super::loaded_script::{FieldError, Manifest, Script};
use super::stack::{Stack, Table};
use super::tokens::at_word;
use super::value::LuaValue;
use crate::engine::RulesVersion::{V1, V2, V3};
use crate::engine::{ActionName, Input, limits};
use crate::level::settings::{Setting, SettingKind, Settings, Value};
use crate::text::{Problem, closest, did_you_mean};

const ACTIONS: Field = field(V2, "actions");
const REQUIRES: Field = field(V2, "requires");
pub const SPRITES: Field = field(V2, "sprites");
pub const MARKS: Field = field(V3, "marks");
const FIELDS: &[Field] =
    &[field(V1, "description"), field(V1, "settings"), ACTIONS, REQUIRES, SPRITES, MARKS];
const SETTING_FIELDS: [&str; 5] = ["default", "min", "max", "choices", "description"];
/// A table can refer to one Lua text a million times, and Rust's copies of it do not count towards
/// Lua's memory limit. So the copies have a limit of their own.
const MAX_SETTINGS_BYTES: usize = 16 << 20;

/// Reads the current script's `mod` table, unless that has been done. It is called after the top
/// level, and earlier if the top level calls `game.setting`.
pub fn resolve(stack: &mut Stack, host: &mut Host) -> Result<(), GameError> {
    if host.script().manifest.is_some() {
        return Ok(());
    }
    let manifest = stack.scope(|stack| read(stack, host));
    let role = if host.entry_point.is_bot() { "bot" } else { "mod" };
    let script = host.script_mut();
    let manifest = manifest.map_err(|error| script.error_at_field(&error.field, error.message))?;
    let refused = |problem| GameError { kind: GameErrorKind::Setup, problem };
    script.settings = values(&manifest, script, role).map_err(refused)?;
    script.manifest = Some(manifest);
    Ok(())
}

/// Returns the value of every setting: the one that the player gave, or else its default.
fn values(manifest: &Manifest, script: &Script, role: &str) -> Result<Settings, Problem> {
    let name = &script.source.name;
    let defaults = manifest.settings.iter().map(|one| (one.key.clone(), one.default.clone()));
    let mut values: Settings = defaults.collect();
    for (key, given) in &script.settings {
        let Some(setting) = manifest.settings.iter().find(|setting| setting.key == *key) else {
            let hint = did_you_mean(key, values.keys().map(String::as_str));
            let message = format!("{role} `{name}` has no setting `{key}`; {hint}");
            return Err(at_word(Problem::error(message), &script.source, "settings"));
        };
        let value = setting.accept(given).map_err(|reason| {
            at_word(Problem::error(format!("setting `{name}.{key}` {reason}")), &script.source, key)
        })?;
        values.insert(key.clone(), value);
    }
    Ok(values)
}

fn read(stack: &mut Stack, host: &Host) -> Result<Manifest, FieldError> {
    let script = host.script();
    let given = stack.get(stack.registry_table(script.globals), "mod");
    let Some(table) = given.table() else {
        return match given.value() {
            // A function called `mod` is the script's own modulo function.
            LuaValue::Nil | LuaValue::Function => Ok(Manifest::default()),
            other => Err(FieldError::new(
                "mod",
                format!("`mod` must be a table, not {}", other.describe()),
            )),
        };
    };
    if let Some(check) = host.check_mod_table {
        check(stack, table, host)?;
    } else {
        check_for_typos(stack, table, "mod", &Vec::from_iter(field_names(FIELDS, script.api)))?;
    }
    let description = description(stack, table)?;
    let settings = settings(stack, table)?;
    let mut manifest = Manifest { description, settings, ..Manifest::default() };
    if ACTIONS.since <= script.api {
        let action = |name: String| match ActionName::new(&name) {
            None if name == Input::Action.name() => Ok(Input::Action),
            named => named.map(Input::Named).ok_or_else(|| {
                let message = format!("the action `{name}` must be {}", ActionName::RULE);
                FieldError::new("actions", message)
            }),
        };
        manifest.actions =
            names(stack, table, "actions")?.into_iter().map(action).collect::<Result<_, _>>()?;
    }
    if REQUIRES.since <= script.api {
        manifest.requires = names(stack, table, "requires")?;
    }
    Ok(manifest)
}

/// Reads a field that must be a list of texts.
fn names(stack: &mut Stack, manifest: Table, field: &str) -> Result<Vec<String>, FieldError> {
    let given = stack.get(manifest, field);
    if given.is_nil() {
        return Ok(Vec::new());
    }
    let is_list = |list: &Table| list.length() <= limits::MODS && stack.text_keys(*list).is_empty();
    let list = given.table().filter(is_list);
    let name = |place: usize| match stack.get(list?, place).value() {
        LuaValue::Text(name) => Some(short_text(name)),
        _ => None,
    };
    let names = list.and_then(|list| (1..=list.length()).map(name).collect());
    names.ok_or(FieldError::new(
        field,
        format!("`{field}` must be a list of names, like {{ \"one\", \"two\" }}"),
    ))
}

fn settings(stack: &mut Stack, manifest: Table) -> Result<Vec<Setting>, FieldError> {
    let wrong = |message: &str| FieldError::new("settings", message);
    let given = stack.get(manifest, "settings");
    if given.is_nil() {
        return Ok(Vec::new());
    }
    let table = given.table().filter(|table| table.length() == 0);
    let table = table.ok_or(wrong("`settings` must be a table like { step = { default = 5 } }"))?;
    let keys = stack.text_keys(table);
    let mut room = MAX_SETTINGS_BYTES;
    let setting = |key: String| {
        let setting = stack.scope(|stack| read_setting(stack, table, &key, &mut room));
        setting
            .map_err(|error| FieldError::new(&key, format!("setting `{key}`: {}", error.message)))
    };
    keys.into_iter().map(setting).collect()
}

/// Reads one setting's declaration, and subtracts its size in bytes from `room`.
fn read_setting(
    stack: &mut Stack,
    settings: Table,
    key: &str,
    room: &mut usize,
) -> Result<Setting, FieldError> {
    let wrong = |message: &str| FieldError::new(key, message);
    let given = stack.get(settings, key);
    let table = given.table().unwrap_or_else(|| {
        // `step = 5` is short for `step = { default = 5 }`.
        let table = stack.new_table(0, 1);
        stack.set(table, "default", given);
        table
    });
    check_for_typos(stack, table, key, &SETTING_FIELDS)?;
    let bound = |name| match stack.get(table, name).value() {
        LuaValue::Nil => Ok(None),
        given => value(given)
            .and_then(|value| value.as_number())
            .map(Some)
            .ok_or(wrong("`min` and `max` must be numbers")),
    };
    let min = bound("min")?;
    let max = bound("max")?;
    let mut take_room = |text_bytes: usize| {
        let left = room.checked_sub(32 + text_bytes);
        left.map(|left| *room = left).ok_or(wrong("past the limit of 16 MiB for a mod's settings"))
    };
    let text_bytes = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
    let listed = stack.get(table, "choices");
    let mut choices = Vec::new();
    if !listed.is_nil() {
        let unlisted = || wrong("`choices` must list numbers or texts");
        let list = listed.table().ok_or_else(unlisted)?;
        for position in 1..=list.length().max(1) {
            let choice = stack.scope(|stack| value(stack.get(list, position).value()));
            let choice = choice.ok_or_else(unlisted)?;
            take_room(text_bytes(&choice))?;
            choices.push(choice);
        }
    }
    let default = value(stack.get(table, "default").value()).or_else(|| choices.first().cloned());
    let default = default.ok_or(wrong("it needs a `default`: a number, true, false or a text"))?;
    let kind = match default {
        _ if !choices.is_empty() => SettingKind::Choice(choices),
        Value::Bool(_) => SettingKind::Switch,
        Value::Text(_) => SettingKind::Text,
        Value::Integer(_) | Value::Number(_) => SettingKind::Number { min, max },
    };
    let setting =
        Setting { key: key.into(), description: description(stack, table)?, default, kind };
    take_room(text_bytes(&setting.default) + setting.description.len())?;
    setting
        .accept(&setting.default)
        .map_err(|reason| wrong(&format!("its default does not fit: it {reason}")))?;
    Ok(setting)
}

fn description(stack: &Stack, table: Table) -> Result<String, FieldError> {
    match stack.get(table, "description").value() {
        LuaValue::Nil => Ok(String::new()),
        LuaValue::Text(text) => Ok(short_text(text)),
        other => {
            let message = format!("`description` must be a text, not {}", other.describe());
            Err(FieldError::new("description", message))
        }
    }
}

/// Fails if a table has a field that is within two letters of a known one. Other unknown fields,
/// such as `author`, are allowed.
pub fn check_for_typos(
    stack: &mut Stack,
    table: Table,
    owner: &str,
    known: &[&str],
) -> Result<(), FieldError> {
    for key in stack.text_keys(table).into_iter().filter(|key| !known.contains(&&**key)) {
        if let Some(meant) = closest(&key, known.iter().copied())
            && strsim::osa_distance(&key.to_ascii_lowercase(), meant) <= 2
        {
            let message = format!("`{owner}` has no field `{key}`; did you mean `{meant}`?");
            return Err(FieldError::new(&key, message));
        }
    }
    Ok(())
}

fn value(given: LuaValue) -> Option<Value> {
    match given {
        LuaValue::Bool(on) => Some(Value::Bool(on)),
        LuaValue::Integer(integer) => Some(Value::Integer(integer)),
        LuaValue::Float(number) if number.is_finite() => Some(Value::Number(number)),
        LuaValue::Text(text) => Some(Value::Text(short_text(text))),
        _ => None,
    }
}

fn short_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(super::arguments::MAX_TEXT_BYTES)]).into_owned()
}
