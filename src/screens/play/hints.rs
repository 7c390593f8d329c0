//! The keys that a game lists along its foot.

use super::choices::watch_hint;
use super::game::Phase;
use super::round::Round;
use super::screen::{PlayScreen, RACE, RACE_BEST};
use super::seats;
use crate::engine::Input;
use crate::screens::Context;
use crate::text::label;
use crate::ui::widgets::Hint;
use crate::ui::{Action, Key};

impl PlayScreen {
    pub(super) fn leave_hint(&self, ctx: &Context) -> Hint {
        match self.play.source.is_test() {
            true => Hint::new(Key::Tab, "Edit"),
            false => Hint::new(Key::Escape, ctx.way_out("Leave")),
        }
    }

    pub(super) fn hints(&self, ctx: &Context) -> Vec<Hint> {
        let hint = |action, label| Hint::new(ctx.bindings.key(action), label);
        let steer =
            |set, label: &str| Hint::several(&ctx.bindings.steering(set), label).keys_only();
        let (is_test, leave) = (self.play.source.is_test(), self.leave_hint(ctx));
        let Some(round) = &self.play.rounds.current else { return vec![leave] };
        let people = seats::people(round, ctx);
        // One person has several sets of keys, and is shown the second's, which has Space.
        let sets =
            if people.len() == 1 { vec![1] } else { people.iter().map(|it| it.set).collect() };
        let actions = actions(round).into_iter().map(|(slot, input)| {
            let bound = |set| slot.map_or(Action::Player(set, input), |it| Action::Named(set, it));
            let keys: Vec<Key> = sets.iter().map(|&set| ctx.bindings.key(bound(set))).collect();
            Hint::several(&keys, label(input.name())).keys_only()
        });
        let can_undo = self.play.is_turn_based() && round.session.last_tick() > 0;
        let undo = if self.play.can_undo_restart() {
            Some(hint(Action::Undo, "Undo restart"))
        } else {
            can_undo.then(|| hint(Action::Undo, "Undo"))
        };
        let (restart, debug) = (hint(Action::Restart, "Restart"), hint(Action::Debug, "Debug"));
        match self.play.phase {
            phase if self.asked().is_some() => {
                let keys = [Hint::up_and_down(), Hint::new(Key::Enter, "Answer").keys_only()];
                let out =
                    if phase == Phase::Running { hint(Action::Pause, "Pause") } else { leave };
                keys.into_iter().chain(undo).chain([restart, out]).collect()
            }
            // A terminal has no name tags on its snakes.
            Phase::Ready if people.len() > 1 && ctx.is_terminal => {
                let sets =
                    people.iter().map(|it| steer(it.set, &format!("Player {}", it.seat + 1)));
                sets.chain([leave]).collect()
            }
            Phase::Ready if self.play.awaits_count_in() => {
                [Hint::new(Key::Enter, "Start")].into_iter().chain(actions).chain([leave]).collect()
            }
            Phase::Ready => {
                let best = self.can_race_best().then(|| Hint::new(RACE_BEST, "Race your best"));
                let ghost = match &self.play.ghost.race {
                    Some(race) if !race.is_chosen => Some(Hint::new(RACE, "Hide ghost")),
                    None if self.play.ghost.is_hidden => Some(Hint::new(RACE, "Show ghost")),
                    _ => None,
                };
                let rest = [undo, ghost, best, Some(leave)].into_iter().flatten();
                [steer(0, "Start")].into_iter().chain(actions).chain(rest).collect()
            }
            Phase::Held | Phase::Paused => {
                let rest = [hint(Action::Step, "Step"), debug, restart, leave];
                [hint(Action::Pause, "Resume")].into_iter().chain(undo).chain(rest).collect()
            }
            Phase::Over(_) if self.play.problem().is_some() => {
                undo.into_iter().chain([restart, watch_hint(), debug, leave]).collect()
            }
            Phase::Over(_) if self.is_settled() => {
                vec![Hint::up_and_down(), Hint::new(Key::Enter, "Confirm")]
            }
            Phase::Over(_) => Vec::from_iter(undo),
            Phase::Running | Phase::CountIn(_) => {
                let last = if is_test { leave } else { hint(Action::Mute, "Mute") };
                actions.chain(undo).chain([hint(Action::Pause, "Pause"), restart, last]).collect()
            }
        }
    }
}

/// The actions that the mods listen for, each with its slot if it is a named one.
pub fn actions(round: &Round) -> Vec<(Option<usize>, Input)> {
    let Some(frame) = round.frame().filter(|_| round.people() > 0) else { return Vec::new() };
    let slots = [None].into_iter().chain((0..).map(Some));
    slots.zip(frame.controls.actions()).skip((!frame.controls.uses_plain).into()).collect()
}
