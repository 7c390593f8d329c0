//! Draws a level in the level picker, as a row of the list and as a panel of details.

use crate::engine::Goal;
use crate::level::{Level, Medal};
use crate::render::Rect;
use crate::screens::catalogue::{Group, MenuLevel, PersonalBests};
use crate::screens::describe;
use crate::screens::menus::preview::{GamePreview, PreviewImage};
use crate::screens::story::CoverImage;
use crate::store::{HallOfFame, LoadRequest, Preferences, Progress, Store};
use crate::text::{counted, label, printable, same_name};
use crate::ui::widgets::{Emphasis, split_bottom, split_right};
use crate::ui::{ClickTarget, Command, Ui};
use std::path::Path;

pub struct LevelCard {
    pub menu_level: MenuLevel,
    pub id: String,
    /// The game whose records and preview are shown.
    request: LoadRequest,
    pub is_won: bool,
    pub is_locked: bool,
    pub bests: PersonalBests,
    /// How many of the player's chosen mods would be added to the level's own.
    added_mods: usize,
    thumbnail: PreviewImage,
    /// A built-in game's own cover, which is shown in place of its board.
    cover: CoverImage,
}

impl LevelCard {
    pub fn new(
        store: &Store,
        preferences: &Preferences,
        progress: &Progress,
        hall: &HallOfFame,
        mut menu_level: MenuLevel,
    ) -> Self {
        let mut request = menu_level.request(store, preferences);
        if menu_level.group == Group::Arenas {
            request.players = menu_level.starts().min(2) as u8;
        }
        let is_own = |name: &str| menu_level.own_mods().any(|own| same_name(own, name));
        let added_mods = request.mods.iter().filter(|it| !is_own(&it.to_string_lossy())).count();
        let mut bests = PersonalBests::default();
        match store.loader.load_game(&request).game {
            Ok(game) => bests = PersonalBests::of(&game.header, hall, preferences.pace),
            Err(mut problem) => {
                // Show a path in the user's directory relative to that directory.
                if let Some(file) = &mut problem.file
                    && let Ok(short) = Path::new(file).strip_prefix(store.files.home())
                {
                    *file = short.display().to_string();
                }
                menu_level.level = Err(problem);
            }
        }
        let mut cover = CoverImage::default();
        if menu_level.group == Group::Games
            && let Some(info) = store.finder.info_of_level(&menu_level.file).value
        {
            cover = CoverImage::of(&info);
        }
        Self {
            is_locked: false,
            cover,
            id: store.finder.level_id(&menu_level.file),
            is_won: store.profile.is_won(&menu_level.file, progress),
            bests,
            thumbnail: PreviewImage::default(),
            menu_level,
            request,
            added_mods,
        }
    }

    /// Loads the game again for a preview. The card does not keep it, so that a long list does not
    /// hold every level's mods in memory.
    pub fn preview(&self, store: &Store) -> Option<GamePreview> {
        Some(GamePreview::of(store.loader.load_game(&self.request).game.ok()?.header))
    }

    /// Returns whether the level can be played both alone and as a match.
    pub fn is_multiplayer(&self) -> bool {
        self.menu_level.starts() > 1
    }

    pub fn is_for_matches(&self) -> bool {
        self.menu_level.group == Group::Arenas && self.is_multiplayer()
    }

    /// Returns the labels of [`Command::Confirm`] and of [`Command::PlayOtherWay`].
    pub fn play_labels(&self) -> (&'static str, Option<&'static str>) {
        if self.is_for_matches() {
            ("Match", Some("Alone"))
        } else if self.is_multiplayer() {
            ("Play", Some("Match"))
        } else {
            ("Play", None)
        }
    }

    pub fn draw_row(&mut self, ui: &mut Ui, row: Rect, number: Option<usize>) {
        let has_mark = self.is_won || self.is_locked || self.bests.trial.is_some();
        let (picture, rest) = row.split_left(72);
        let (words, mark) = split_right(rest.split_left(14).1, if has_mark { 34 } else { 0 });
        let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
        let name = number + self.menu_level.name();
        let below = self.menu_level.level.as_ref().map(|level| self.summary(level, ui, words.w));
        ui.two_lines(words, &name, below.as_deref().map_err(|&problem| problem));
        match &self.menu_level.level {
            Ok(_) if self.is_locked => {
                ui.round(picture.inset(0, 7), 8.0, ui.theme.border.fade(0.5))
            }
            Ok(level) => self.thumbnail.draw_level(ui, picture.inset(0, 7), level),
            Err(_) => ui.text(picture, "!", ui.heading().colored(ui.theme.danger).centered()),
        }
        match self.bests.medal() {
            _ if self.is_locked => ui.padlock(mark, ui.theme.muted),
            None if self.is_won => {
                ui.circle(mark.center(), 12.0, ui.theme.success);
                ui.check_mark(mark, ui.theme.panel);
            }
            medal if has_mark => ui.medal(mark.centered(30, 30), medal),
            _ => {}
        }
    }

    /// Returns the row's second line: the best result and the next target or, if there are none,
    /// the level's traits.
    fn summary(&self, level: &Level, ui: &Ui, room: i32) -> String {
        let parts = match (self.bests.trial, &self.bests.best_score) {
            (Some(_), _) => [self.best_figure().or_else(|| goal(level)), self.target()],
            (None, best) => [goal(level), best.as_ref().map(|best| format!("Best {}", best.score))],
        };
        let mut parts = Vec::from_iter(parts.into_iter().flatten());
        if parts.is_empty() {
            parts = describe::traits(level);
        }
        while parts.len() > 1 && ui.width(&parts.join(" · "), ui.small()) > room {
            parts.pop();
        }
        parts.join(" · ")
    }

    fn best_figure(&self) -> Option<String> {
        Some(self.bests.trial?.show(self.bests.best_trial.as_ref()?.1))
    }

    fn target(&self) -> Option<String> {
        let (medal, target) = self.bests.next_medal()?;
        Some(format!("{} at {target}", label(medal.name())))
    }

    pub fn draw_details(&mut self, ui: &mut Ui, rect: Rect, preview: Option<&mut GamePreview>) {
        ui.panel(rect);
        let level = match &self.menu_level.level {
            Ok(level) => level,
            Err(problem) => {
                let what = if self.menu_level.is_broken_pack() { "pack" } else { "level" };
                let heading = format!("This {what} has a fault");
                return ui.problem(rect.inset(22, 16), &heading, problem);
            }
        };
        if self.is_locked {
            let (lock, words) = rect.centered(rect.w, 190).split_top(40);
            ui.padlock(lock, ui.theme.muted);
            return ui.notice(words, &level.name, "Win the level before it to unlock it.");
        }
        let (rest, controls) = split_bottom(ui.inside(rect), ui.tappable(48));
        let (rest, targets) = split_bottom(rest, if self.bests.trial.is_some() { 44 } else { 0 });
        let (_, lines) = ui.paragraph_size(&level.description, ui.small(), rest.w, 3);
        let (picture, words) = split_bottom(rest, 102 + lines.max(48));
        if let Some(cover) = self.cover.picture() {
            let place = ui.pixels(picture);
            cover.draw(ui.canvas, place);
        } else if let Some(preview) = preview {
            preview.draw(ui, picture);
        }

        let (top, rest) = words.split_top(10).1.split_top(42);
        ui.text(top, &level.name, ui.fitted(&level.name, ui.heading(), top.w));
        if !level.author.is_empty() {
            let beside = top.split_left(ui.width(&level.name, ui.heading()) + 16).1;
            ui.text(beside, &format!("by {}", level.author), ui.small().right());
        }
        let (facts, description) = rest.split_top(40);
        ui.paragraph(description.split_top(6).1, &level.description, ui.small());
        ui.facts(facts, &self.facts(level));
        self.draw_targets(ui, split_bottom(targets, 8).0);
        self.draw_controls(ui, controls);
    }

    fn facts(&self, level: &Level) -> Vec<String> {
        let mut facts = Vec::from_iter(goal(level));
        let beside_trial = self.bests.trial.and(self.bests.best_score.as_ref());
        facts.extend(beside_trial.map(|best| format!("Best score {}", best.score)));
        if self.added_mods > 0 {
            facts.push(format!("+ {} of yours", counted(self.added_mods as u64, "mod")));
        }
        facts.extend(self.menu_level.own_mods().map(label));
        facts.extend(describe::traits(level));
        facts
    }

    /// Draws each medal with its target. Those not yet earned are faint, and the next one is in
    /// bold.
    fn draw_targets(&self, ui: &mut Ui, mut rect: Rect) {
        let Some(trial) = self.bests.trial else { return };
        let next = self.bests.next_medal().map(|(medal, _)| medal);
        let width = (rect.w / 3).min(170);
        for medal in Medal::ALL {
            let place;
            (place, rect) = rect.split_left(width);
            let (mark, words) = place.split_left(34);
            let mark = mark.centered(28, 28).offset(-3, 0);
            ui.medal(mark, Some(medal));
            if Some(medal) > self.bests.medal() {
                ui.round(mark.inset(-1, -1), 0.0, ui.theme.panel.fade(0.55));
            }
            let text = trial.show_target(medal);
            let style = if Some(medal) == next { ui.strong() } else { ui.small() };
            ui.text(words, &text, ui.fitted(&text, style, words.w - 4));
        }
    }

    fn draw_controls(&self, ui: &mut Ui, rect: Rect) {
        let (usual, other) = self.play_labels();
        let width = 130.min(rect.w * if other.is_some() { 24 } else { 30 } / 100);
        let (mut left, button) = split_right(rect, width);
        ui.button(button, usual, ClickTarget::Command(Command::Confirm), Emphasis::Primary);
        if let Some(other) = other {
            let button;
            (left, button) = split_right(split_right(left, 8).0, width);
            ui.button(button, other, ClickTarget::Command(Command::PlayOtherWay), Emphasis::Plain);
        }
        let left = split_right(left, 14).0;
        let PersonalBests { best_trial, best_score, trial } = &self.bests;
        let best = match trial {
            Some(_) => self.best_figure().zip(best_trial.as_ref().map(|(best, _)| best)),
            None => best_score.as_ref().map(|best| (format!("score {}", best.score), best)),
        };
        if let Some((figure, best)) = best {
            let text = format!("Best {figure}, by {}", printable(&best.player));
            ui.text(left, &text, ui.fitted(&text, ui.strong().colored(ui.theme.accent), left.w));
        } else {
            let text = if trial.is_some() { "No medal yet" } else { "No score yet" };
            ui.text(left, text, ui.small());
        }
    }
}

fn goal(level: &Level) -> Option<String> {
    if level.rules.goal == Goal::Endless { None } else { Some(describe::goal(level)) }
}

/// Draws the player's progress in a group of levels: the medals earned, and the levels won.
pub fn draw_group_progress(ui: &mut Ui, mut rect: Rect, cards: &[LevelCard], is_series: bool) {
    if cards.iter().any(|card| card.bests.trial.is_some()) {
        for medal in Medal::ALL.into_iter().rev() {
            let count = cards.iter().filter(|card| card.bests.medal() == Some(medal)).count();
            rect = ui.medal_count(rect, medal, count, ui.small());
        }
    }
    if is_series {
        let won = cards.iter().filter(|card| card.is_won).count();
        let text = format!("{won} of {} won", cards.len());
        let (words, bar) = rect.split_left(ui.width(&text, ui.small()) + 10);
        ui.text(words, &text, ui.small());
        let bar = split_right(bar, 8).0;
        let bar = bar.centered(if bar.w < 30 { 0 } else { bar.w }, 8);
        ui.round(bar, 4.0, ui.theme.raised);
        let done = Rect { w: bar.w * won as i32 / cards.len().max(1) as i32, ..bar };
        ui.round(done, 4.0, ui.theme.success);
    }
}
