//! The question whether a pack that was just opened should replace its installed version.

use super::catalogue::{self, pack_label};
use super::stage::{Card, Painter, Show, Stage};
use super::widgets::{Hint, cycle};
use super::{Context, Event, Key, PlayOptions, Route, Screen, Spot, Transition, Ui};
use crate::engine::Dir;
use crate::store::{PackUpdate, Request};
use crate::text::Problem;

#[derive(Clone, Copy)]
enum Choice {
    Update,
    KeepBoth,
    Leave,
}

const CHOICES: [(Choice, Key, &str); 3] = [
    (Choice::Update, Key::Enter, "Update"),
    (Choice::KeepBoth, Key::Char('k'), "Keep both"),
    (Choice::Leave, Key::Escape, "Not now"),
];

struct UpdateQuestion {
    update: PackUpdate,
    command_line: Option<(Request, PlayOptions)>,
    /// The index of the choice that Enter takes.
    selected: usize,
}

pub fn open(update: PackUpdate, command_line: Option<(Request, PlayOptions)>) -> Box<dyn Screen> {
    Box::new(UpdateQuestion { update, command_line, selected: 0 })
}

impl UpdateQuestion {
    fn choose(&self, choice: Choice, ctx: &mut Context) -> Result<Transition, Problem> {
        let PackUpdate { installed, packed, origin } = &self.update;
        let pack = match choice {
            Choice::Leave => return Ok(Transition::Pop),
            Choice::KeepBoth => catalogue::install(ctx, packed, origin)?,
            Choice::Update => {
                ctx.store.apply_update(&self.update)?;
                ctx.notify_once_stored(format!("{} is updated", pack_label(installed)));
                installed.clone()
            }
        };
        let Some((request, options)) = &self.command_line else {
            return catalogue::enter_pack(ctx, &pack).map(Transition::Replace);
        };
        let request = catalogue::request_in_pack(&ctx.store, &pack, request, options.keeps_seed)?;
        Ok(Transition::Replace(Route::Play(request, options.clone())))
    }
}

impl Screen for UpdateQuestion {
    fn title(&self) -> String {
        format!("Update {}?", pack_label(&self.update.installed))
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let chosen = match (event, event.pressed()) {
            (Event::Click(Spot::Row(index)), _) => CHOICES.get(index),
            (_, Some(Key::Enter)) => CHOICES.get(self.selected),
            (_, Some(Key::Arrow(dir))) => {
                let step = if matches!(dir, Dir::Up | Dir::Left) { -1 } else { 1 };
                self.selected = cycle(self.selected, step, CHOICES.len());
                None
            }
            (_, pressed) => CHOICES.iter().find(|(_, key, _)| pressed == Some(*key)),
        };
        let Some(&(choice, ..)) = chosen else { return Transition::Stay };
        let result = self.choose(choice, ctx);
        ctx.or_warn(result).unwrap_or(Transition::Stay)
    }

    fn on_show(&self, _ctx: &Context) -> Option<Show<'_>> {
        let card = Card {
            heading: self.title(),
            detail: "You have another version of this pack. Updating keeps your progress.".into(),
            choices: CHOICES.iter().map(|&(_, key, label)| Hint::new(key, label)).collect(),
            selected: self.selected,
            ..Card::default()
        };
        Some(Show { card: Some(card), ..Show::default() })
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if let Some(show) = self.on_show(ctx) {
            Painter::default().draw(ui, &show, &Stage::default(), ctx);
        }
    }
}
