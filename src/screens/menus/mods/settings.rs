//! The settings of one mod, inside the mod picker.

use super::available::AvailableMods;
use crate::render::Rect;
use crate::screens::Context;
use crate::screens::catalogue::owner_of_setting;
use crate::script::{Setting, SettingKind, Settings, Value};
use crate::text::{self, Problem};
use crate::ui::widgets::{Answer, Control, Form, List, cycle, split_bottom, split_right};
use crate::ui::{ActiveCommands, Command, Event, Ui};

/// The maximum length of a text setting, in characters.
const TEXT_LIMIT: usize = 200;

pub struct ModSettings {
    /// The mod's name.
    owner: String,
    settings: Vec<Setting>,
    form: Form,
}

impl ModSettings {
    pub fn new(owner: &str, settings: &[Setting]) -> Self {
        let mut form = Form::new(TEXT_LIMIT);
        form.list = List::of_details();
        Self { owner: owner.into(), settings: settings.into(), form }
    }

    pub fn shows(&self, owner: &str, settings: &[Setting]) -> bool {
        self.owner == owner && self.settings == settings
    }

    pub fn is_empty(&self) -> bool {
        self.settings.is_empty()
    }

    pub fn is_typing(&self) -> bool {
        self.form.is_typing()
    }

    pub fn commands(&self) -> ActiveCommands {
        let commands = self.form.commands();
        if self.is_typing() {
            commands
        } else {
            commands.with([Command::Reset, Command::NextPanel])
        }
    }

    pub fn has_focus(&self) -> bool {
        self.form.list.focused
    }

    pub fn set_focus(&mut self, focused: bool) {
        self.form.list.focused = focused && !self.is_empty();
    }

    fn key(&self, setting: &Setting) -> String {
        format!("{}.{}", self.owner, setting.key)
    }

    fn value(&self, setting: &Setting, values: &Settings) -> Value {
        values.get(&self.key(setting)).unwrap_or(&setting.default).clone()
    }

    /// Removes saved values that the mod no longer accepts, which would stop a game from starting.
    pub fn forget_stale(
        &self,
        values: &mut Settings,
        available: &AvailableMods,
        ctx: &mut Context,
    ) {
        let is_stale = |key: &String, value: &Value| {
            let setting = self.settings.iter().find(|setting| self.key(setting) == *key);
            owner_of_setting(key, |name| available.find(name).is_some()) == self.owner
                && setting.is_none_or(|setting| setting.accept(value).is_err())
        };
        if values.iter().any(|(key, value)| is_stale(key, value)) {
            values.retain(|key, value| !is_stale(key, value));
            let name = text::label(&self.owner);
            ctx.notify(format!("{name} has changed, so some of its settings were reset"));
        }
    }

    /// Sets a value. A default value is not stored, so that the game shares its leaderboard with
    /// games that never set it.
    fn set(&self, setting: &Setting, value: &Value, values: &mut Settings, ctx: &mut Context) {
        let key = self.key(setting);
        match setting.accept(value) {
            Ok(value) if value.to_string() == setting.default.to_string() => {
                drop(values.remove(&key))
            }
            Ok(value) => drop(values.insert(key, value)),
            Err(_) => {
                let message = format!("{} must be {}", text::label(&setting.key), setting.wanted());
                ctx.warn(Problem::error(message));
            }
        }
        ctx.play("click");
    }

    fn controls(&self, values: &Settings) -> Vec<Control> {
        let control = |setting: &Setting| {
            let value = self.value(setting, values);
            match setting.kind {
                SettingKind::Text => Control::Text(value.to_string()),
                SettingKind::Switch => Control::Switch(value == Value::Bool(true)),
                SettingKind::Choice(_) => Control::Choice(value.to_string()),
                SettingKind::Number { .. } => Control::Number(value.to_string(), value.to_string()),
            }
        };
        self.settings.iter().map(control).collect()
    }

    pub fn handle(&mut self, event: Event, values: &mut Settings, ctx: &mut Context) {
        let is_reset = event.pressed() == Some(Command::Reset);
        let answer = self.form.handle(&self.controls(values), event, ctx).map(|(_, it)| it);
        let Some(setting) = self.settings.get(self.form.selected()) else { return };
        let value = match answer {
            Some(Answer::Step(step)) => stepped(setting, self.value(setting, values), step),
            Some(Answer::Typed(text)) if setting.kind == SettingKind::Text => Value::Text(text),
            Some(Answer::Typed(text)) => Value::parse(&text),
            None if is_reset => setting.default.clone(),
            None => return,
        };
        self.set(setting, &value, values, ctx);
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect, values: &Settings) {
        let is_default = |it: &Setting| self.value(it, values) == it.default;
        let defaults = Vec::from_iter(self.settings.iter().map(is_default));
        // On a small screen, a long description takes a second line.
        let is_long = |it: &Setting| ui.width(&it.description, ui.small()) > rect.w - 42;
        let wraps = ui.is_compact() && rect.h >= 98 && self.settings.iter().any(is_long);
        let more = if wraps { 26 } else { 0 };
        self.form.draw(ui, rect, 72 + more, &self.controls(values), |ui, index, row| {
            let setting = &self.settings[index];
            let (top, help) = split_bottom(row.centered(row.w, 54 + more).offset(0, -1), 22 + more);
            let (label, control) = split_right(top, 170);
            let ink = if defaults[index] { ui.theme.text } else { ui.theme.accent };
            ui.text(label, &text::label(&setting.key), ui.strong().colored(ink));
            let kind = text::label(&setting.kind.to_string());
            let words = if setting.description.is_empty() { &kind } else { &setting.description };
            if wraps {
                ui.paragraph(help.inset(0, -2).offset(0, 2), words, ui.small());
            } else {
                ui.text(help, words, ui.small());
            }
            control
        });
    }
}

/// Returns the value after or before `value`. A number changes by a step that suits the size of its
/// default.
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
            // Round away the floating-point error, which would otherwise be displayed.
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
