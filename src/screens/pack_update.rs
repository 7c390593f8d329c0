//! The screen that asks whether a newly opened pack should replace its installed version.

use super::catalogue::{self, pack_title};
use super::score_review::ScoreReviewer;
use super::{Context, PlayOptions, Screen, Transition};
use crate::screens::stage::{Card, GameView, Painter, Stage, choose_on_card};
use crate::store::{LoadRequest, Pack, PackUpdate};
use crate::text::Problem;
use crate::ui::widgets::Hint;
use crate::ui::{ActiveCommands, Command, Event, Ui};
use std::time::Duration;

#[derive(Clone, Copy)]
enum Choice {
    Update,
    KeepBoth,
    Play,
    Leave,
}

const CHOICES: [(Choice, Command, &str); 3] = [
    (Choice::Update, Command::Confirm, "Update"),
    (Choice::KeepBoth, Command::KeepBoth, "Keep both"),
    (Choice::Leave, Command::Back, "Not now"),
];
const CHOICES_ONCE_UPDATED: [(Choice, Command, &str); 2] =
    [(Choice::Play, Command::Confirm, "Play now"), (Choice::Leave, Command::Back, "Leave")];

struct UpdateQuestion {
    update: PackUpdate,
    command_line: Option<(LoadRequest, PlayOptions)>,
    /// The index of the choice that Enter takes.
    selected: usize,
    /// After the update, this replays the player's wins on the new levels. The screen waits for it,
    /// since only then is it known which level is the first not yet won.
    review: Option<ScoreReviewer>,
}

pub fn open(
    update: PackUpdate,
    command_line: Option<(LoadRequest, PlayOptions)>,
) -> Box<dyn Screen> {
    Box::new(UpdateQuestion { update, command_line, selected: 0, review: None })
}

impl UpdateQuestion {
    fn choices(&self) -> &'static [(Choice, Command, &'static str)] {
        if self.review.is_some() { &CHOICES_ONCE_UPDATED } else { &CHOICES }
    }

    fn choose(&mut self, choice: Choice, ctx: &mut Context) -> Result<Transition, Problem> {
        let PackUpdate { installed, contents: packed, origin } = &self.update;
        match choice {
            Choice::Leave => Ok(Transition::Pop),
            Choice::Play => self.play(installed, ctx),
            Choice::KeepBoth => {
                let pack = catalogue::install(ctx, packed, origin)?;
                self.play(&pack, ctx)
            }
            Choice::Update => {
                ctx.store.packs.apply_update(&self.update)?;
                ctx.notify_once_stored(format!("{} is updated", self.name()));
                self.review = Some(ScoreReviewer::new(&ctx.store));
                Ok(Transition::Stay)
            }
        }
    }

    fn play(&self, pack: &Pack, ctx: &mut Context) -> Result<Transition, Problem> {
        catalogue::enter_pack(ctx, pack, self.command_line.as_ref()).map(Transition::Replace)
    }

    fn name(&self) -> String {
        pack_title(&self.update.installed, self.update.contents.info.as_ref())
    }
}

impl Screen for UpdateQuestion {
    fn title(&self) -> String {
        let name = self.name();
        if self.review.is_some() { format!("Updating {name}") } else { format!("Update {name}?") }
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::menu().with([Command::KeepBoth])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        let choices = self.choices();
        let commands = Vec::from_iter(choices.iter().map(|choice| choice.1));
        let Some(index) = choose_on_card(event, &commands, &mut self.selected) else {
            return Transition::Stay;
        };
        self.selected = 0;
        let result = self.choose(choices[index].0, ctx);
        ctx.or_warn(result).unwrap_or(Transition::Stay)
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        let Some(review) = &mut self.review else { return Transition::Stay };
        ctx.warn(review.update());
        if !review.is_idle() {
            return Transition::Stay;
        }
        let result = self.choose(Choice::Play, ctx);
        ctx.or_warn(result).unwrap_or(Transition::Pop)
    }

    fn game_view(&self, _ctx: &Context) -> Option<GameView<'_>> {
        let detail = if self.review.is_some() {
            "Your wins and medals are being carried over."
        } else {
            "You have another version of this pack. Updating keeps your progress."
        };
        let card = Card {
            heading: self.title(),
            detail: detail.into(),
            choices: self
                .choices()
                .iter()
                .map(|&(_, command, label)| Hint::new(command, label))
                .collect(),
            selected: self.selected,
            ..Card::default()
        };
        Some(GameView::of_menu(card))
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if let Some(view) = self.game_view(ctx) {
            Painter::default().draw(ui, &view, &Stage::default(), ctx);
        }
    }
}
