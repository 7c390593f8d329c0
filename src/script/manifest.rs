//! Reads a script's `mod` table, and gives its settings their values.

use super::host::Script;
use super::lint::{at_word, text_keys};
use super::stack::{Slot, Stack, TOP};
use super::{Fault, FaultKind, Manifest, Setting, SettingKind, Settings, Value};
use crate::text::{Problem, closest, did_you_mean};
use std::ffi::c_int;

const API_VERSION: i64 = 1;
const FIELDS: [&str; 3] = ["description", "api", "settings"];
const SETTING_FIELDS: [&str; 5] = ["default", "min", "max", "choices", "description"];

/// The word to point at, and what is wrong there.
type Mistake<'a> = (&'a str, String);

/// Does nothing once it has succeeded, since `game.setting` may need it before the top level ends.
pub(super) fn resolve(stack: Stack, script: &mut Script) -> Result<(), Fault> {
    if script.manifest.is_some() {
        return Ok(());
    }
    let height = stack.height();
    stack.push_kept(script.globals);
    let manifest = read(stack, height + 1).map_err(|(word, message)| Fault {
        kind: FaultKind::Lua,
        problem: at_word(Problem::error(message), &script.source, word),
    });
    stack.set_height(height);
    let manifest = manifest?;
    let refused = |problem| Fault { kind: FaultKind::Setup, problem };
    script.settings = values(&manifest, script).map_err(refused)?;
    script.manifest = Some(manifest);
    Ok(())
}

fn values(manifest: &Manifest, script: &Script) -> Result<Settings, Problem> {
    let name = &script.source.name;
    let defaults = manifest.settings.iter().map(|one| (one.key.clone(), one.default.clone()));
    let mut values: Settings = defaults.collect();
    for (key, given) in &script.settings {
        let Some(setting) = manifest.settings.iter().find(|setting| setting.key == *key) else {
            let hint = did_you_mean(key, values.keys().map(String::as_str));
            let message = format!("mod `{name}` has no setting `{key}`; {hint}");
            return Err(at_word(Problem::error(message), &script.source, "settings"));
        };
        let value = setting.accept(given).map_err(|reason| {
            at_word(Problem::error(format!("setting `{name}.{key}` {reason}")), &script.source, key)
        })?;
        values.insert(key.clone(), value);
    }
    Ok(values)
}

fn read<'a>(stack: Stack<'a>, globals: c_int) -> Result<Manifest, Mistake<'a>> {
    match stack.push_field(globals, "mod") {
        Slot::Table => {}
        // A function of that name is somebody's modulo.
        Slot::Nil | Slot::Function => return Ok(Manifest::default()),
        other => return Err(("mod", format!("`mod` must be a table, not {}", other.describe()))),
    }
    let table = stack.height();
    refuse_slips(stack, table, "mod", &FIELDS)?;
    match stack.field(table, "api") {
        Slot::Nil | Slot::Integer(API_VERSION) => {}
        other => {
            let asked = other.describe();
            let message =
                format!("this mod asks for API {asked}, and this Moonsnake has API {API_VERSION}");
            return Err(("api", message));
        }
    }
    let mut manifest = Manifest { description: description(stack, table)?, settings: Vec::new() };
    let settings = table + 1;
    match stack.push_field(table, "settings") {
        Slot::Nil => return Ok(manifest),
        Slot::Table if stack.length(settings) == 0 => {}
        _ => {
            return Err((
                "settings",
                "`settings` must be a table like { step = { default = 5 } }".into(),
            ));
        }
    }
    for key in text_keys(stack, settings) {
        let setting = read_setting(stack, settings, key);
        manifest
            .settings
            .push(setting.map_err(|(_, why)| (key, format!("setting `{key}`: {why}")))?);
        stack.set_height(settings);
    }
    Ok(manifest)
}

fn read_setting<'a>(stack: Stack<'a>, settings: c_int, key: &str) -> Result<Setting, Mistake<'a>> {
    let wrong = |message: &str| ("", message.to_owned());
    let plain = stack.push_field(settings, key);
    if plain != Slot::Table {
        // `step = 5` is short for `step = { default = 5 }`.
        let table = stack.push_table(0, 1);
        stack.set_field(table, "default", plain);
    }
    let table = stack.height();
    refuse_slips(stack, table, key, &SETTING_FIELDS)?;
    let bound = |name| match stack.field(table, name) {
        Slot::Nil => Ok(None),
        slot => value(slot)
            .and_then(|value| value.as_number())
            .map(Some)
            .ok_or(wrong("`min` and `max` must be numbers")),
    };
    let (min, max) = (bound("min")?, bound("max")?);
    let choices = choices(stack, table).ok_or(wrong("`choices` must list numbers or texts"))?;
    let default = value(stack.field(table, "default")).or_else(|| choices.first().cloned());
    let default = default.ok_or(wrong("it needs a `default`: a number, true, false or a text"))?;
    let kind = match default {
        _ if !choices.is_empty() => SettingKind::Choice(choices),
        Value::Bool(_) => SettingKind::Switch,
        Value::Text(_) => SettingKind::Text,
        Value::Integer(_) | Value::Number(_) => SettingKind::Number { min, max },
    };
    let setting =
        Setting { key: key.into(), description: description(stack, table)?, default, kind };
    setting
        .accept(&setting.default)
        .map_err(|reason| wrong(&format!("its default does not fit: it {reason}")))?;
    Ok(setting)
}

fn choices(stack: Stack, setting: c_int) -> Option<Vec<Value>> {
    match stack.push_field(setting, "choices") {
        Slot::Nil => return Some(Vec::new()),
        Slot::Table => {}
        _ => return None,
    }
    let list = stack.height();
    let choice = |position| {
        stack.push_item(list, position);
        let choice = value(stack.get(TOP));
        stack.pop();
        choice
    };
    (1..=stack.length(list).max(1) as i64).map(choice).collect()
}

fn description<'a>(stack: Stack, table: c_int) -> Result<String, Mistake<'a>> {
    match stack.field(table, "description") {
        Slot::Nil => Ok(String::new()),
        Slot::Text(text) => Ok(short_text(text)),
        other => {
            Err(("description", format!("`description` must be a text, not {}", other.describe())))
        }
    }
}

/// Other fields, such as an author, are the mod's own business.
fn refuse_slips<'a>(
    stack: Stack<'a>,
    table: c_int,
    owner: &str,
    known: &[&str],
) -> Result<(), Mistake<'a>> {
    for key in text_keys(stack, table).into_iter().filter(|key| !known.contains(key)) {
        if let Some(meant) = closest(key, known.iter().copied())
            && strsim::osa_distance(&key.to_ascii_lowercase(), meant) <= 2
        {
            return Err((key, format!("`{owner}` has no field `{key}`; did you mean `{meant}`?")));
        }
    }
    Ok(())
}

fn value(slot: Slot) -> Option<Value> {
    match slot {
        Slot::Bool(on) => Some(Value::Bool(on)),
        Slot::Integer(integer) => Some(Value::Integer(integer)),
        Slot::Float(number) if number.is_finite() => Some(Value::Number(number)),
        Slot::Text(text) => Some(Value::Text(short_text(text))),
        _ => None,
    }
}

// One long Lua string may be named a million times, and each copy would be outside Lua's limit.
fn short_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(super::arguments::TEXT_BYTES)]).into_owned()
}
