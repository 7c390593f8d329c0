//! One level as the picker shows it: in a row, and at large.

use super::preview::{Preview, draw_facts, draw_problem, draw_two_lines, inside};
use crate::app::catalogue::{Offer, Seating};
use crate::app::widgets::{Emphasis, split_bottom, split_right};
use crate::app::{Key, Spot, Ui, describe};
use crate::engine::{Goal, limits};
use crate::level::Level;
use crate::render::Rect;
use crate::store::{Contest, HallOfFame, Preferences, Score, Store};
use crate::text::{counted, same_name};

pub struct Card {
    pub offer: Offer,
    /// The tables that one player, two and so on would enter with the present mods and pace.
    contests: Vec<Contest>,
    /// The player's mods that the game would add to the level's own.
    added_mods: usize,
    small: Preview,
}

impl Card {
    pub fn new(store: &Store, preferences: &Preferences, mut offer: Offer) -> Self {
        let request = offer.request(store, preferences, Seating::ALONE);
        let is_own = |name: &str| offer.own_mods().any(|own| same_name(own, name));
        let added_mods = request.mods.iter().filter(|it| !is_own(&it.to_string_lossy())).count();
        let mut contests = Vec::new();
        match store.load_game(&request).game {
            Ok(mut game) => {
                contests.extend((1..=limits::PLAYERS).map(|players| {
                    game.header.seats.resize(players, Default::default());
                    Contest::of(&game.header, preferences.pace)
                }));
            }
            Err(problem) => offer.level = Err(problem),
        }
        Self { offer, contests, added_mods, small: Preview::default() }
    }

    /// Games with a bot set no record.
    pub fn best<'a>(&self, hall: &'a HallOfFame, wanted: Seating) -> Option<&'a Score> {
        let Seating { people, bots, .. } = self.offer.seated(wanted);
        hall.best(self.contests.get(usize::from(people) - 1).filter(|_| bots == 0)?)
    }

    pub fn draw_row(
        &mut self,
        ui: &mut Ui,
        row: Rect,
        number: Option<usize>,
        best: Option<&Score>,
        is_won: bool,
    ) {
        let (picture, rest) = row.split_left(72);
        let (words, mark) = split_right(rest.split_left(14).1, if is_won { 34 } else { 0 });
        let number = number.map(|number| format!("{number}. ")).unwrap_or_default();
        let name = number + self.offer.name();
        let below = self.offer.level.as_ref().map(|level| summary(level, best));
        draw_two_lines(ui, words, &name, below.as_deref().map_err(|&problem| problem));
        match &self.offer.level {
            Ok(level) => self.small.draw(ui, picture.inset(0, 7), &level.map),
            Err(_) => ui.text(picture, "!", ui.heading().colored(ui.theme.danger).centered()),
        }
        if is_won {
            ui.circle(mark.center(), 12.0, ui.theme.success);
            ui.check_mark(mark, ui.theme.panel);
        }
    }

    pub fn draw_details(
        &self,
        ui: &mut Ui,
        rect: Rect,
        large: &mut Preview,
        seating: Seating,
        best: Option<&Score>,
    ) {
        ui.panel(rect);
        let level = match &self.offer.level {
            Ok(level) => level,
            Err(problem) => {
                return draw_problem(ui, rect.inset(22, 16), "This level has a fault", problem);
            }
        };
        let (rest, controls) = split_bottom(inside(ui, rect), ui.tappable(48));
        let (picture, words) = split_bottom(rest, 180);
        large.draw(ui, picture, &level.map);

        let (top, rest) = words.split_top(10).1.split_top(42);
        ui.text(top, &level.name, ui.fitted(&level.name, ui.heading(), top.w));
        if !level.author.is_empty() {
            let beside = top.split_left(ui.width(&level.name, ui.heading()) + 16).1;
            ui.text(beside, &format!("by {}", level.author), ui.small().right());
        }
        let (facts, description) = rest.split_top(40);
        ui.paragraph(description.split_top(6).1.split_top(78).0, &level.description, ui.small());
        let mut known = Vec::from_iter(has_goal(level).then(|| describe::goal(level)));
        known.extend(
            (self.added_mods > 0)
                .then(|| format!("+ {} of yours", counted(self.added_mods as u64, "mod"))),
        );
        known.extend(self.offer.own_mods().map(describe::label));
        known.extend(describe::traits(level));
        draw_facts(ui, facts, &known);

        let (left, button) = split_right(controls, 130.min(controls.w * 3 / 10));
        ui.button(button, "Play", Spot::Key(Key::Enter), Emphasis::Primary);
        let left = split_right(left, 14).0;
        if self.offer.seats_several() {
            let stepper = left.split_left(250).0;
            ui.round(stepper, 12.0, ui.theme.raised);
            ui.stepper(stepper.inset(6, 0), self.offer.seated(seating).label, 0);
        } else if let Some(best) = best {
            let text = format!("Best {}, by {}", best.score, best.player);
            ui.text(left, &text, ui.strong().colored(ui.theme.accent));
        } else {
            ui.text(left, "No score yet", ui.small());
        }
    }
}

fn has_goal(level: &Level) -> bool {
    level.rules.goal != Goal::Endless
}

/// The goal and the best score; where there is neither, whatever else is worth knowing.
fn summary(level: &Level, best: Option<&Score>) -> String {
    let goal = has_goal(level).then(|| describe::goal(level));
    let parts = Vec::from_iter(goal.into_iter().chain(best.map(|it| format!("Best {}", it.score))));
    if parts.is_empty() { describe::traits(level) } else { parts }.join(" · ")
}
