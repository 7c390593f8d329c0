//! Builds the card (the menu panel) of a paused or finished game, and carries out its choices.

use super::game::NewEntry;
use super::game::Phase;
use super::screen::PlayScreen;
use super::source::GameSource;
use super::{result, seats};

use crate::replay::Replay;
use crate::screens::catalogue::{level_after, series_of};
use crate::screens::saving::{save_game, save_hints};
use crate::screens::stage::Card;
use crate::screens::{Context, Route, Transition};
use crate::store::{LoadRequest, Store};
use crate::text::printable;
use crate::ui::Command;
use crate::ui::widgets::Hint;
use std::path::PathBuf;

/// What "Continue" leads to after a win.
pub enum NextStep {
    Level(LoadRequest),
    /// The finale of the campaign or pack. The path is that of its last level.
    Finale(PathBuf),
    /// The same, for a pack that describes itself. A terminal can show that one too.
    OwnEnding(PathBuf),
    /// Back to the editor, which offers to make the game the level's trial.
    Editor,
}

impl NextStep {
    pub fn of(source: &GameSource, store: &Store) -> Option<Self> {
        if source.is_test() {
            return Some(Self::Editor);
        }
        let level = &source.request().filter(|it| it.daily.is_none())?.level;
        if let Some(next) = level_after(store, level) {
            return Some(Self::Level(next));
        }
        let series = series_of(store, level)?;
        if series.info.is_some() {
            return Some(Self::OwnEnding(level.clone()));
        }
        // A level that is shared alone is a pack of one level, which gets no finale.
        (series.levels.len() > 1).then(|| Self::Finale(level.clone()))
    }
}

pub fn watch_hint() -> Hint {
    Hint::new(Command::Watch, "Watch it")
}

impl PlayScreen {
    fn next_step(&self, ctx: &Context) -> Option<&NextStep> {
        let has_won = self.play.frame().is_some_and(|it| it.is_won() && it.players == 1);
        self.next_step.as_ref().filter(|next_step| match next_step {
            NextStep::Level(_) | NextStep::OwnEnding(_) => has_won,
            NextStep::Finale(_) => has_won && !ctx.is_terminal,
            NextStep::Editor => self.play.can_set_medals(),
        })
    }

    /// Whether the card keeps its rarer choices behind "More…". It does after a quick death, and on
    /// a small phone. Their keys work all the same.
    pub(super) fn has_short_card(&self, ctx: &Context) -> bool {
        let play = &self.play;
        if self.shows_all_choices || ctx.is_terminal || play.source.is_test() {
            return false;
        }
        if play.phase == Phase::Paused {
            return ctx.device.has_touch;
        }
        self.is_on_small_phone || self.is_quick_death()
    }

    /// Whether the game ended in such a way that the player most likely wants to try again.
    fn is_quick_death(&self) -> bool {
        let play = &self.play;
        let is_contest = play.match_score.is_some()
            || play.ghost.race.as_ref().is_some_and(|race| race.is_chosen);
        !is_contest
            && play.frame().is_some_and(|it| it.players == 1 && !result::deserves_praise(it))
    }

    pub(super) fn card(&self, ctx: &Context) -> Option<Card> {
        let play = &self.play;
        let round = self.play.rounds.current.as_ref()?;

        let leave = self.leave_hint(ctx);
        let selected = self.selected;
        let more = Hint::new(Command::MoreChoices, "More…");
        if play.phase == Phase::Paused {
            let mut choices =
                vec![Hint::new(Command::Continue, "Resume"), self.restart_hint(), leave];
            if self.has_short_card(ctx) {
                choices.push(more);
            } else if ctx.device.has_touch {
                // A touch screen has no keys for these commands.
                choices
                    .extend([Hint::new(Command::Step, "Step"), Hint::new(Command::Debug, "Debug")]);
            }
            let heading = "Paused".into();
            return Some(Card { heading, choices, selected, ..Card::default() });
        }
        if !self.is_settled() {
            return None;
        }
        let frame = round.frame()?;
        let first = match (self.next_step(ctx), play.match_score) {
            (Some(NextStep::Level(_)), _) => "Next level",
            (Some(NextStep::Finale(_) | NextStep::OwnEnding(_)), _) => "See the ending",
            (Some(NextStep::Editor), _) => "Set the medals",
            (_, Some(match_score)) if match_score.champions().is_empty() => "Next round",
            (_, Some(_)) => "Play another match",
            _ => "Play again",
        };
        let can_save = !play.source.is_test();
        let can_race = self.can_race();
        let is_new_best = play.scoring.new_entry.as_ref().is_some_and(|it| it.place == 0);
        let wants_name = play
            .scoring
            .new_entry
            .as_ref()
            .is_some_and(|it| !seats::has_name(&ctx.preferences, it.person));
        let hall = if wants_name { "Add your name" } else { "Hall of fame" };
        let choices = [
            (true, Hint::new(Command::Continue, first)),
            (play.is_turn_based(), Hint::new(Command::Undo, "Undo")),
            (self.next_step(ctx).is_some(), Hint::new(Command::Restart, "Play again")),
            (true, watch_hint()),
            (can_race, Hint::new(Command::Race, "Race this run")),
            (self.can_race_best() && !is_new_best, Hint::new(Command::RaceBest, "Race your best")),
            (can_save, Hint::new(Command::MakeGif, "Make a GIF")),
            (
                !ctx.is_terminal && (can_race || play.scoring.new_entry.is_some()),
                Hint::new(Command::OpenHallOfFame, hall),
            ),
        ];
        let choices =
            choices.into_iter().filter_map(|(is_offered, hint)| is_offered.then_some(hint));
        let saving = if can_save { save_hints(ctx) } else { Vec::new() };
        let header = round.header();
        let footnote = match (play.recording.path(), play.unranked_reason()) {
            (None, _) => "This game could not be saved.".into(),
            // A terminal has no list of replays to find it in.
            (Some(path), _) if ctx.is_terminal => {
                printable(&format!("Saved as {}", path.display()))
            }
            (_, Some(kind)) if can_race => format!("{kind} game sets no record."),
            _ if can_race && header.level.trial.is_some() && header.trial().is_none() => {
                "For medals, start this level from the menus.".into()
            }
            _ => String::new(),
        };
        let mut card = result::card(play, round, frame);
        let mut choices = Vec::from_iter(choices.chain(saving));
        if self.has_short_card(ctx) {
            choices.retain(|it| matches!(it.commands[..], [Command::Continue | Command::Undo]));
            choices.push(more);
        }
        // A low card leaves the crash in view on a phone.
        if self.has_short_card(ctx) && self.is_quick_death() {
            card.medals.clear();
            if header.daily.is_none() {
                card.news.clear();
            }
        }
        choices.push(leave);
        Some(Card { choices, selected, footnote, is_result: true, ..card })
    }

    /// Starts the race on this screen and not a new one, so that `--record` and `--pace` still
    /// apply.
    fn race(&mut self, replay: Replay, whose: &str, ctx: &mut Context) {
        // A trial or a daily game keeps its seed on a restart, so its source can stay.
        let is_fixed =
            self.play.source.request().is_some_and(|it| it.is_trial || it.daily.is_some());
        let seed = self.play.rounds.current.as_ref().map(|round| round.header().seed);
        if !is_fixed || seed != Some(replay.header.seed) {
            self.play.source = GameSource::race(&replay.header, &ctx.store);
        }
        self.play.choose_ghost(replay, Some(whose));
        self.play.start_chosen_game(ctx);
    }

    /// Returns false in the editor's test game, and in a match, which a race would end.
    fn can_race(&self) -> bool {
        !self.play.source.is_test() && self.play.match_score.is_none()
    }

    pub(super) fn can_race_best(&self) -> bool {
        self.can_race() && self.play.scoring.best.as_ref().is_some_and(|best| best.replay.is_some())
    }

    pub(super) fn race_best(&mut self, ctx: &mut Context) {
        if self.can_race_best() {
            self.play.ask_for_best_replay(ctx);
            self.race_best_once_read(ctx);
        }
    }

    pub(super) fn race_best_once_read(&mut self, ctx: &mut Context) {
        if let Some(replay) = self.play.take_best_replay(ctx) {
            self.race(replay, "your best", ctx);
        }
    }

    pub(super) fn choose_after_game(&mut self, command: Command, ctx: &mut Context) -> Transition {
        let Some(round) = &self.play.rounds.current else { return Transition::Stay };
        let path = self.play.recording.path();
        match (command, self.next_step(ctx), &self.play.scoring.new_entry) {
            (Command::Continue, Some(NextStep::Level(next)), _) => {
                let carry = round.frame().map(|frame| frame.ending.carry.clone());
                self.play.source =
                    GameSource::files(LoadRequest { carry, ..next.clone() }, false, &ctx.store);
                self.play.ghost.race = None;
                self.next_step = NextStep::of(&self.play.source, &ctx.store);
                self.play.start_chosen_game(ctx);
            }
            (Command::Continue, Some(NextStep::Finale(level) | NextStep::OwnEnding(level)), _) => {
                let route = Route::Finale(level.clone());
                self.is_done = true;
                return Transition::Push(route);
            }
            (Command::Continue, None, _) => self.play.restart(ctx),
            (Command::Watch, ..) => {
                // The file may have gone, or have been a pipe.
                let saved = path.filter(|it| ctx.store.loader.load_replay(it).is_ok());
                let unsaved = || Route::WatchUnsaved(round.replay().into());
                return Transition::Push(saved.map_or_else(unsaved, |it| Route::Watch(it.into())));
            }
            (Command::Continue, Some(NextStep::Editor), _) | (Command::Back, ..) => {
                return Transition::Pop;
            }
            _ if self.play.source.is_test() || round.session.failed_to_start() => {}
            (Command::Race, ..) if self.can_race() => {
                self.race(round.replay(), "your last game", ctx)
            }
            (Command::RaceBest, ..) => self.race_best(ctx),
            (Command::OpenHallOfFame, ..) if ctx.is_terminal => {}
            (Command::OpenHallOfFame, _, Some(NewEntry { leaderboard_key, entry, person, .. })) => {
                let route =
                    Route::NameEntry(leaderboard_key.clone().into(), entry.clone(), *person);
                return Transition::Push(route);
            }
            (Command::OpenHallOfFame, _, None) => return Transition::Push(Route::HallOfFame),
            _ => return save_game(command, self, ctx),
        }
        Transition::Stay
    }
}
