//! Reads a script's `mod` table, and gives its settings their values.

use super::fault::{Fault, FaultKind};
use super::host::{Host, Script};
use super::lua::Lua;
use super::manifest::Manifest;
use super::stack::{Stack, Table};
use super::tokens::at_word;
use super::version::Api;
use crate::engine::{ActionName, Input, limits};
use crate::level::settings::{Setting, SettingKind, Settings, Value};
use crate::text::{Problem, closest, did_you_mean};

const FIELDS: [&str; 6] = ["description", "api", "settings", "actions", "requires", "sprites"];
const API_1_FIELDS: &[&str] = FIELDS.split_at(3).0;
pub const API_2_FIELDS: &[&str] = FIELDS.split_at(3).1;
const SETTING_FIELDS: [&str; 5] = ["default", "min", "max", "choices", "description"];
/// One Lua text or list may be named a million times, and each copy is outside Lua's limit.
const SETTINGS_BYTES: usize = 16 << 20;

/// The word to point at, and what is wrong there.
type Mistake = (String, String);

/// Does nothing once it has succeeded, since `game.setting` may need it before the top level ends.
pub fn resolve(stack: &mut Stack, host: &mut Host) -> Result<(), Fault> {
    if host.script().manifest.is_some() {
        return Ok(());
    }
    let manifest = stack.scope(|stack| read(stack, host.script(), host.newest_api));
    let script = host.script_mut();
    let manifest = manifest.map_err(|(word, message)| script.fault_at_field(&word, message))?;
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

fn read(stack: &mut Stack, script: &Script, newest: Api) -> Result<Manifest, Mistake> {
    let given = stack.get(stack.kept_table(script.globals), "mod");
    let Some(table) = given.table() else {
        return match given.value() {
            // A function of that name is somebody's modulo.
            Lua::Nil | Lua::Function => Ok(Manifest::default()),
            other => {
                Err(("mod".into(), format!("`mod` must be a table, not {}", other.describe())))
            }
        };
    };
    refuse_slips(stack, table, "mod", if script.api == Api::V1 { API_1_FIELDS } else { &FIELDS })?;
    match stack.get(table, "api").value() {
        Lua::Nil => {}
        Lua::Integer(asked) if (1..=newest as i64).contains(&asked) => {}
        other => {
            let (asked, newest) = (other.describe(), newest as u8);
            let message =
                format!("this mod asks for API {asked}, and this Moonsnake has API {newest}");
            return Err(("api".into(), message));
        }
    }
    let (description, settings) = (description(stack, table)?, settings(stack, table)?);
    let mut manifest = Manifest { description, settings, ..Manifest::default() };
    if script.api > Api::V1 {
        let action = |name: String| match ActionName::new(&name) {
            None if name == Input::Action.name() => Ok(Input::Action),
            named => named.map(Input::Named).ok_or_else(|| {
                let message = format!("the action `{name}` must be {}", ActionName::RULE);
                ("actions".into(), message)
            }),
        };
        manifest.actions =
            names(stack, table, "actions")?.into_iter().map(action).collect::<Result<_, _>>()?;
        manifest.requires = names(stack, table, "requires")?;
    }
    Ok(manifest)
}

fn names(stack: &mut Stack, manifest: Table, field: &str) -> Result<Vec<String>, Mistake> {
    let given = stack.get(manifest, field);
    if given.is_nil() {
        return Ok(Vec::new());
    }
    let is_list = |list: &Table| list.length() <= limits::MODS && stack.text_keys(*list).is_empty();
    let list = given.table().filter(is_list);
    let name = |place: usize| match stack.get(list?, place).value() {
        Lua::Text(name) => Some(short_text(name)),
        _ => None,
    };
    let names = list.and_then(|list| (1..=list.length()).map(name).collect());
    names.ok_or((
        field.into(),
        format!("`{field}` must be a list of names, like {{ \"one\", \"two\" }}"),
    ))
}

fn settings(stack: &mut Stack, manifest: Table) -> Result<Vec<Setting>, Mistake> {
    let wrong = |message: &str| ("settings".to_owned(), message.to_owned());
    let given = stack.get(manifest, "settings");
    if given.is_nil() {
        return Ok(Vec::new());
    }
    let table = given.table().filter(|table| table.length() == 0);
    let table = table.ok_or(wrong("`settings` must be a table like { step = { default = 5 } }"))?;
    let (keys, mut room) = (stack.text_keys(table), SETTINGS_BYTES);
    let setting = |key: String| {
        let setting = stack.scope(|stack| read_setting(stack, table, &key, &mut room));
        setting.map_err(|(_, why)| (key.clone(), format!("setting `{key}`: {why}")))
    };
    keys.into_iter().map(setting).collect()
}

fn read_setting(
    stack: &mut Stack,
    settings: Table,
    key: &str,
    room: &mut usize,
) -> Result<Setting, Mistake> {
    let wrong = |message: &str| (String::new(), message.to_owned());
    let given = stack.get(settings, key);
    let table = given.table().unwrap_or_else(|| {
        // `step = 5` is short for `step = { default = 5 }`.
        let table = stack.new_table(0, 1);
        stack.set(table, "default", given);
        table
    });
    refuse_slips(stack, table, key, &SETTING_FIELDS)?;
    let bound = |name| match stack.get(table, name).value() {
        Lua::Nil => Ok(None),
        given => value(given)
            .and_then(|value| value.as_number())
            .map(Some)
            .ok_or(wrong("`min` and `max` must be numbers")),
    };
    let (min, max) = (bound("min")?, bound("max")?);
    let mut take_room = |text_bytes: usize| {
        let left = room.checked_sub(32 + text_bytes);
        left.map(|left| *room = left).ok_or(wrong("past the limit of 16 MiB for a mod's settings"))
    };
    let text_bytes = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
    let (listed, mut choices) = (stack.get(table, "choices"), Vec::new());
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

fn description(stack: &Stack, table: Table) -> Result<String, Mistake> {
    match stack.get(table, "description").value() {
        Lua::Nil => Ok(String::new()),
        Lua::Text(text) => Ok(short_text(text)),
        other => {
            let message = format!("`description` must be a text, not {}", other.describe());
            Err(("description".into(), message))
        }
    }
}

/// Other fields, such as an author, are the mod's own business.
fn refuse_slips(
    stack: &mut Stack,
    table: Table,
    owner: &str,
    known: &[&str],
) -> Result<(), Mistake> {
    for key in stack.text_keys(table).into_iter().filter(|key| !known.contains(&&**key)) {
        if let Some(meant) = closest(&key, known.iter().copied())
            && strsim::osa_distance(&key.to_ascii_lowercase(), meant) <= 2
        {
            let message = format!("`{owner}` has no field `{key}`; did you mean `{meant}`?");
            return Err((key, message));
        }
    }
    Ok(())
}

fn value(given: Lua) -> Option<Value> {
    match given {
        Lua::Bool(on) => Some(Value::Bool(on)),
        Lua::Integer(integer) => Some(Value::Integer(integer)),
        Lua::Float(number) if number.is_finite() => Some(Value::Number(number)),
        Lua::Text(text) => Some(Value::Text(short_text(text))),
        _ => None,
    }
}

fn short_text(text: &[u8]) -> String {
    String::from_utf8_lossy(&text[..text.len().min(super::arguments::TEXT_BYTES)]).into_owned()
}
