//! The settings of one mod, inside the mod picker.

use super::{cycle, sideways};
use crate::app::widgets::{List, ListEvent, TextField, split_bottom, split_right};
use crate::app::{Context, Event, Key, Spot, Ui, describe};
use crate::render::Rect;
use crate::script::{Setting, SettingKind, Settings, Value};
use crate::text::Problem;

pub const RESET: Key = Key::Delete;
const TEXT_LIMIT: usize = 200;

pub struct ModSettings {
    /// The mod's name.
    owner: String,
    settings: Vec<Setting>,
    list: List,
    typing: Option<TextField>,
}

impl ModSettings {
    pub fn new(owner: &str, settings: &[Setting]) -> Self {
        let mut list = List::of_details();
        list.set_len(settings.len());
        Self { owner: owner.into(), settings: settings.into(), list, typing: None }
    }

    pub fn shows(&self, owner: &str, settings: &[Setting]) -> bool {
        self.owner == owner && self.settings == settings
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    pub fn is_typing(&self) -> bool {
        self.typing.is_some()
    }

    pub fn has_focus(&self) -> bool {
        self.list.focused
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.list.focused = focused && !self.is_empty();
    }

    fn key(&self, setting: &Setting) -> String {
        format!("{}.{}", self.owner, setting.key)
    }

    fn value(&self, setting: &Setting, values: &Settings) -> Value {
        values.get(&self.key(setting)).unwrap_or(&setting.default).clone()
    }

    /// Forgets saved values that the mod no longer takes, which would stop a game from starting.
    pub fn forget_stale(&self, values: &mut Settings, ctx: &mut Context) {
        let is_stale = |key: &String, value: &Value| {
            let setting = self.settings.iter().find(|setting| self.key(setting) == *key);
            key.rsplit_once('.').is_some_and(|(owner, _)| owner == self.owner)
                && setting.is_none_or(|setting| setting.accept(value).is_err())
        };
        if values.iter().any(|(key, value)| is_stale(key, value)) {
            values.retain(|key, value| !is_stale(key, value));
            ctx.notify(format!("{} has changed, so some of its settings were reset", self.owner));
        }
    }

    /// A default is not saved, so that it shares its hall of fame with games that never set it.
    fn set(&self, setting: &Setting, value: &Value, values: &mut Settings, ctx: &mut Context) {
        let key = self.key(setting);
        match setting.accept(value) {
            Ok(value) if value.to_string() == setting.default.to_string() => {
                drop(values.remove(&key))
            }
            Ok(value) => drop(values.insert(key, value)),
            Err(cause) => ctx.warn(Problem::error(format!("`{key}` {cause}"))),
        }
        ctx.play("click");
    }

    pub fn handle(&mut self, event: Event, values: &mut Settings, ctx: &mut Context) {
        if let (None, Event::Click(Spot::Adjust(row, _))) = (&self.typing, event) {
            self.list.select(row);
        }
        let Some(setting) = self.settings.get(self.list.selected()).cloned() else { return };
        let value = self.value(&setting, values);
        if let Some(field) = &mut self.typing {
            field.handle(event);
            if matches!(event, Event::Click(_)) || event.pressed() == Some(Key::Enter) {
                let typed = match setting.kind {
                    SettingKind::Text => Value::Text(field.text().into()),
                    _ => Value::parse(field.text()),
                };
                self.set(&setting, &typed, values, ctx);
                self.typing = None;
            }
            self.typing.take_if(|_| event.pressed() == Some(Key::Escape));
            return;
        }
        let is_typed = matches!(setting.kind, SettingKind::Text | SettingKind::Number { .. });
        let step = match (event, self.list.handle(event, ctx)) {
            (Event::Click(Spot::Adjust(_, step)), _) => Some(step),
            (_, Some(ListEvent::Chosen)) if is_typed => {
                return self.typing = Some(TextField::new(&value.to_string(), TEXT_LIMIT));
            }
            (_, Some(ListEvent::Chosen)) => Some(1),
            _ if event.pressed() == Some(RESET) => {
                return self.set(&setting, &setting.default, values, ctx);
            }
            _ => sideways(event),
        };
        if let Some(step) = step {
            self.set(&setting, &stepped(&setting, value, step), values, ctx);
        }
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect, values: &Settings) {
        let values: Vec<Value> = self.settings.iter().map(|it| self.value(it, values)).collect();
        let selected = self.list.selected();
        // On a small screen, a long description takes a second line.
        let is_long = |it: &Setting| ui.width(&it.description, ui.small()) > rect.w - 42;
        let wraps = ui.is_compact() && rect.h >= 98 && self.settings.iter().any(is_long);
        let more = if wraps { 26 } else { 0 };
        self.list.draw(ui, rect, 72 + more, |ui, index, row| {
            let (setting, value) = (&self.settings[index], &values[index]);
            let (top, help) = split_bottom(row.centered(row.w, 54 + more).offset(0, -1), 22 + more);
            let (label, control) = split_right(top, 170);
            let ink = if *value == setting.default { ui.theme.text } else { ui.theme.accent };
            ui.text(label, &describe::label(&setting.key), ui.strong().colored(ink));
            let kind = describe::label(&setting.kind.to_string());
            let words = if setting.description.is_empty() { &kind } else { &setting.description };
            if wraps {
                ui.paragraph(help.inset(0, -2).offset(0, 2), words, ui.small());
            } else {
                ui.text(help, words, ui.small());
            }
            match (self.typing.as_ref().filter(|_| index == selected), &setting.kind) {
                (Some(field), _) => field.draw(ui, control),
                (None, SettingKind::Switch) => {
                    ui.switch(control, *value == Value::Bool(true), Spot::Adjust(index, 1));
                }
                (None, SettingKind::Text) => {
                    ui.text(control, &value.to_string(), ui.body().right())
                }
                (None, _) => ui.stepper(control, &value.to_string(), index),
            }
        });
    }
}

/// The value after or before `value`. A number moves by a step that suits the size of its default.
fn stepped(setting: &Setting, value: Value, step: i8) -> Value {
    match &setting.kind {
        SettingKind::Text => value,
        SettingKind::Switch => Value::Bool(value != Value::Bool(true)),
        SettingKind::Choice(choices) => {
            let now = choices.iter().position(|choice| *choice == value).unwrap_or(0);
            choices.get(cycle(now, step, choices.len())).cloned().unwrap_or(value)
        }
        SettingKind::Number { min, max } => {
            let default = setting.default.as_number().unwrap_or(0.0);
            let is_whole = matches!(setting.default, Value::Integer(_));
            let stride = match default.abs() {
                1000.0.. => 100.0,
                100.0.. => 10.0,
                size if is_whole || size >= 10.0 => 1.0,
                size if size >= 0.5 || size == 0.0 => 0.1,
                _ => 0.01,
            };
            let moved = value.as_number().unwrap_or(default) + stride * f64::from(step);
            // Sums of tenths drift, and the drift would show.
            let rounded = (moved * 1e6).round() / 1e6;
            let number = rounded.max(min.unwrap_or(f64::MIN)).min(max.unwrap_or(f64::MAX));
            if is_whole { Value::parse(&number.to_string()) } else { Value::Number(number) }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_step_cleanly_and_stop_at_their_limits() {
        let walk = |default: Value, step| {
            let kind = SettingKind::Number { min: Some(0.0), max: Some(215.0) };
            let setting = Setting { key: "n".into(), description: String::new(), default, kind };
            (0..3).fold(setting.default.clone(), |value, _| stepped(&setting, value, step))
        };
        assert_eq!(walk(Value::Integer(2), 1), Value::Integer(5));
        assert_eq!(walk(Value::Integer(2), -1), Value::Integer(0));
        assert_eq!(walk(Value::Integer(200), 1), Value::Integer(215));
        assert_eq!(walk(Value::Number(0.6), 1), Value::Number(0.9));
    }
}
