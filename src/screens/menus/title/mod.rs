//! The title screen and its main menu.

mod backdrop;
mod logo;

use super::enter;
use crate::level::Medal;
use crate::platform::unix_seconds;
use crate::render::{Rect, Style};
use crate::screens::catalogue::{Group, MenuLevel, medals, next_level, read_pack_title};
use crate::screens::{Context, Edit, Route, Screen, ScreenResult, Transition};
use crate::store::{HallOfFame, LeaderboardKey, LoadRequest, daily_twist};
use crate::text::{Day, same_name};
use crate::ui::widgets::{Hint, List, ListEvent, columns, grid, split_bottom, split_right};
use crate::ui::{ActiveCommands, ClickTarget, Command, Event, Ui};
use backdrop::Backdrop;
use std::time::Duration;

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "the menu is a static, which cannot hold a box")]
enum Choice {
    Play,
    Daily,
    Open(Route),
    Quit,
}

/// The menu. Quit must stay last.
static MENU: &[(&str, Choice)] = &[
    ("Play", Choice::Play),
    ("Levels", Choice::Open(Route::Levels)),
    ("Daily game", Choice::Daily),
    ("Match", Choice::Open(Route::Match(None))),
    ("Make a level", Choice::Open(Route::Edit(Edit::Nothing))),
    ("Mods: new rules", Choice::Open(Route::Mods)),
    ("Replays", Choice::Open(Route::Replays)),
    ("Hall of fame", Choice::Open(Route::HallOfFame)),
    ("Options", Choice::Open(Route::Options)),
    ("How to play", Choice::Open(Route::Instructions)),
    ("Quit", Choice::Quit),
];
/// This many choices at the top of the menu have a row each. The rest are smaller, in two columns.
const LARGE_CHOICES: usize = 5;
/// The height of the logo and the large choices, measured in rows of the small choices.
const ROWS_ABOVE: i32 = 12;
const DAILY_HEIGHT: i32 = 96;

struct Title {
    menu: &'static [(&'static str, Choice)],
    list: List,
    summary: ProgressSummary,
    backdrop: Option<Backdrop>,
    /// False while the window has no focus or reduced motion is on. The background game then
    /// pauses.
    is_animated: bool,
}

/// What the menu shows about the player's progress: the next level, the medals and the daily game.
struct ProgressSummary {
    next: Option<MenuLevel>,
    /// The name of `next`, after that of its pack.
    next_name: String,
    /// The number of medals of each kind, indexed by [`Medal`].
    medals: [usize; 3],
    daily: Daily,
}

struct Daily {
    day: Day,
    game: String,
    /// The player's streak and the day's best score as text. It is empty if there are none.
    record: String,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    Box::new(Title::new(ctx, today()))
}

fn today() -> Day {
    Day::at(unix_seconds())
}

impl ProgressSummary {
    fn read(ctx: &mut Context, day: Day) -> Self {
        let hall = ctx.value_and_warn(ctx.store.profile.hall_of_fame());
        let medals = medals(&ctx.store, &hall, ctx.preferences.pace);
        let next = next_level(ctx);
        let name = |level: &MenuLevel| match &level.group {
            Group::Pack(pack) => match read_pack_title(&ctx.store, pack) {
                title if same_name(&title, level.name()) => level.name().into(),
                title => format!("{title}: {}", level.name()),
            },
            _ => level.name().into(),
        };
        let next_name = next.as_ref().map(name).unwrap_or_default();
        Self { next, next_name, medals, daily: Daily::read(ctx, &hall, day) }
    }
}

impl Daily {
    fn read(ctx: &mut Context, hall: &HallOfFame, day: Day) -> Self {
        let header =
            ctx.store.loader.load_game(&LoadRequest::daily(day)).game.ok().map(|game| game.header);
        let leaderboard_key =
            header.map(|header| LeaderboardKey::of(&header, ctx.preferences.pace));
        let level =
            leaderboard_key.as_ref().map(|it| format!("{}. ", it.level_name)).unwrap_or_default();
        let best =
            leaderboard_key.and_then(|it| hall.best(&it)).map(|it| format!("Best {}", it.score));
        let streak = ctx.value_and_warn(ctx.store.profile.progress()).streak(day);
        let mut parts = Vec::new();
        if streak > 0 {
            parts.push(format!("{streak}-day streak"));
        }
        parts.extend(best);
        let record = parts.join(" · ");
        Self { day, game: level + daily_twist(day), record }
    }
}

impl Title {
    fn new(ctx: &mut Context, day: Day) -> Self {
        Self {
            menu: MENU,
            list: List::new(MENU.len()),
            summary: ProgressSummary::read(ctx, day),
            backdrop: Backdrop::start(),
            is_animated: !ctx.preferences.reduced_motion,
        }
    }

    /// Returns how many of the menu's entries are offered. A page cannot be quit.
    fn length(&self, ctx: &Context) -> usize {
        self.menu.len() - usize::from(ctx.device.is_page)
    }

    /// Returns how many rows the two columns of smaller choices have.
    fn column_length(&self, ctx: &Context) -> usize {
        (self.length(ctx) - LARGE_CHOICES).div_ceil(2)
    }

    fn choose(&self, ctx: &mut Context) -> Transition {
        let route = match (&self.menu[self.list.selected()].1, &self.summary.next) {
            (Choice::Play, Some(menu_level)) => menu_level.route(ctx),
            (Choice::Play, None) => Route::Levels,
            (Choice::Daily, _) => Route::play(LoadRequest::daily(self.summary.daily.day)),
            (Choice::Open(route), _) => route.clone(),
            (Choice::Quit, _) => return Transition::Quit,
        };
        enter(ctx, route)
    }

    fn draw_menu(&self, ui: &mut Ui, mut large: Rect, small_area: Rect, ctx: &Context) {
        let height = (large.h - DAILY_HEIGHT) / (LARGE_CHOICES as i32 - 1);
        let rows = self.menu[..LARGE_CHOICES].iter().map(|(_, choice)| {
            let row;
            let is_daily = matches!(choice, Choice::Daily);
            (row, large) = large.split_top(if is_daily { DAILY_HEIGHT } else { height });
            row
        });
        let cells = columns(small_area, 2, 0)
            .flat_map(|column| grid(column, self.column_length(ctx), 1, 0));
        for (index, place) in rows.chain(cells).take(self.length(ctx)).enumerate() {
            ui.clickable(place, ClickTarget::Row(index));
            let (mut label, mut note) = if index < LARGE_CHOICES {
                (Style { size: 24.0, ..ui.strong() }, ui.small())
            } else {
                (Style { size: 20.0, ..ui.body() }, ui.small())
            };
            if index == self.list.selected() {
                ui.round(place.inset(0, 1), 10.0, ui.theme.accent);
                label.color = ui.theme.on_accent;
                note.color = ui.theme.on_accent;
            }
            self.draw_choice(ui, place.inset(16, 0), &self.menu[index], label, note);
        }
    }

    fn draw_choice(
        &self,
        ui: &mut Ui,
        mut row: Rect,
        (name, choice): &(&str, Choice),
        label: Style,
        note: Style,
    ) {
        let ProgressSummary { next, next_name, medals, daily } = &self.summary;
        if let Choice::Daily = choice {
            let style = Style { size: 17.0, ..note };
            let height = ui.paragraph_size(&daily.game, style, row.w, 2).1;
            let (top, below) = row.centered(row.w, 38 + height).split_top(34);
            ui.paragraph(below, &daily.game, style);
            row = top;
        }
        ui.text(row, name, ui.fitted(name, label, row.w));
        let beside = row.split_left(ui.width(name, label) + 12).1;
        match (choice, next) {
            (Choice::Play, Some(_)) => ui.text(beside, next_name, note.right()),
            (Choice::Daily, _) => ui.text(beside, &daily.record, note.colored(label.color).right()),
            (Choice::Open(Route::Levels), _) => {
                let won = Medal::ALL.into_iter().zip(*medals).rev().filter(|&(_, count)| count > 0);
                won.fold(beside, |rest, (medal, count)| ui.medal_count(rest, medal, count, note));
            }
            _ => {}
        }
    }
}

impl Screen for Title {
    fn title(&self) -> String {
        "Title".into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::menu().with([Command::AltConfirm])
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        self.is_animated = event != Event::FocusLost && !ctx.preferences.reduced_motion;

        self.list.set_len(self.length(ctx));
        if let Some(place) = self.list.selected().checked_sub(LARGE_CHOICES)
            && event.sideways().is_some()
        {
            let rows = self.column_length(ctx);
            self.list.select(LARGE_CHOICES + (place + rows) % (2 * rows));
            ctx.play("click");
        }
        match (self.list.handle_as_menu(event, ctx), event.pressed()) {
            (Some(ListEvent::Chosen), _) | (_, Some(Command::AltConfirm)) => self.choose(ctx),
            _ if ctx.device.is_page => Transition::Stay,
            // The first Esc only selects Quit, so that one press too many after leaving a menu does
            // not close the window.
            (_, Some(Command::Back)) if self.list.selected() + 1 < self.menu.len() => {
                self.list.select(self.menu.len() - 1);
                Transition::Stay
            }
            (_, Some(Command::Back)) => Transition::Quit,
            _ => Transition::Stay,
        }
    }

    fn update(&mut self, elapsed: Duration, ctx: &mut Context) -> Transition {
        if self.summary.daily.day != today() {
            self.summary = ProgressSummary::read(ctx, today());
            ctx.redraw();
        }
        let elapsed = if self.is_animated { elapsed } else { Duration::ZERO };
        if self.backdrop.as_mut().is_some_and(|backdrop| backdrop.advance(elapsed)) {
            ctx.redraw();
        }
        Transition::Stay
    }

    fn is_animating(&self) -> bool {
        self.is_animated && self.backdrop.is_some()
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        if !self.backdrop.as_mut().is_some_and(|backdrop| backdrop.draw(ui)) {
            ui.fill(ui.bounds(), ui.theme.floor[0]);
        }
        let sound = if ctx.preferences.sound { "Mute" } else { "Sound on" };
        let hints = [
            Hint::up_and_down(),
            Hint::new(Command::Confirm, self.menu[self.list.selected()].0).keys_only(),
            Hint::new(Command::Mute, sound),
        ];
        let (area, edge) = ui.split_hints(ui.bounds(), &hints, (12, 11));
        if !ui.has_rail() {
            ui.fill(edge.split_top(4).1, ui.theme.background.fade(0.85));
        }
        ui.hints(edge.inset(12, 0).offset(0, 2), &hints);

        let rows = self.column_length(ctx) as i32;
        let tallest = (ROWS_ABOVE + rows) * if ui.has_touch { 132 } else { 118 } / 3;
        let is_wide = ui.is_short() || (!ui.is_narrow() && ui.has_touch && area.h < tallest);
        let width = (area.w - 16).min(440);
        let side = if ui.is_narrow() { area } else { area.split_left(width + area.w / 9).0 };
        let card = if is_wide {
            area.centered((area.w - 16).min(820), (area.h - 16).min(420))
        } else {
            side.centered(width, (side.h - 16).min(tallest))
        };
        ui.round(card, 24.0, ui.theme.background.fade(0.96));
        ui.outline(card, 24.0, 1.0, ui.theme.border);
        let inside = card.inset(16, 12);
        let (column, beside) = split_right(inside, if is_wide { inside.w * 54 / 100 } else { 0 });
        let row = ui.tappable(if is_wide { 44 } else { card.h / (ROWS_ABOVE + rows) });
        let (rest, small_area) = split_bottom(column, (row * rows).min(column.h * 2 / 3));
        let (rest, rule) = split_bottom(rest, 13);
        ui.fill(rule.centered(rule.w - 32, 1), ui.theme.border);
        let size = (column.w - 36) as f32 / logo::WIDTH;
        let (top, large) =
            if is_wide { (rest, beside) } else { rest.split_top((size * 3.0) as i32) };
        logo::draw(ui, ((top.x + 16) as f32, top.center().1 - size * 0.2), size);
        self.draw_menu(ui, large, small_area, ctx);
    }

    fn resume(&mut self, _: Option<ScreenResult>, ctx: &mut Context) {
        self.summary = ProgressSummary::read(ctx, today());
        self.is_animated = !ctx.preferences.reduced_motion;
    }

    fn refresh(&mut self, ctx: &mut Context) {
        self.summary = ProgressSummary::read(ctx, today());
        self.is_animated &= !ctx.preferences.reduced_motion;
        ctx.redraw();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::render::Canvas;
    use crate::screens::menus::tests::{enter_score, score};
    use crate::screens::testing::Driver;

    #[test]
    fn every_entry_of_a_longer_menu_has_a_place_of_its_own() {
        let ctx = &mut Driver::at(Route::Options).shell.ctx;
        let mut title = Title::new(ctx, today());
        for length in [10, 11, 12, 13, 16] {
            title.menu = Vec::from_iter(MENU.iter().cloned().cycle().take(length)).leak();
            for (width, height) in [(1280, 720), (390, 844), (844, 346)] {
                let mut canvas = Canvas::new(width, height);
                let screen = canvas.bounds();
                let mut ui = Ui::new(&mut canvas, ctx.theme(), ctx.device, None);
                title.draw(&mut ui, ctx);
                let mut rows = ui.into_hit_map().targets;
                rows.retain(|(_, target)| matches!(target, ClickTarget::Row(_)));
                assert_eq!(rows.len(), length);
                for (index, &(rect, _)) in rows.iter().enumerate() {
                    let is_apart = rows[..index].iter().all(|it| it.0.intersect(rect).is_empty());
                    let is_legible = rect.intersect(screen) == rect && rect.h >= 20;
                    assert!(is_apart && is_legible, "{index} of {length} is at {rect:?}");
                }
            }
        }
    }

    #[test]
    fn a_refresh_takes_in_a_win_from_another_window() {
        let ctx = &mut Driver::at(Route::Options).shell.ctx;
        let mut title = Title::new(ctx, today());
        assert_eq!(ctx.store.profile.mark_won("01_first_light"), None);
        title.refresh(ctx);
        assert!(title.summary.next.unwrap().file.name.starts_with("02_"));
    }

    #[test]
    fn the_daily_game_has_its_own_best_and_turns_with_the_day() {
        let ctx = &mut Driver::at(Route::Options).shell.ctx;
        let day = Day(today().0 - 1);
        for (day, points) in [(Day(day.0 - 1), 30), (day, 12)] {
            enter_score(ctx, &LoadRequest::daily(day), score(points));
            assert_eq!(ctx.store.profile.mark_played(day), None);
        }
        let mut title = Title::new(ctx, day);
        assert_eq!(title.summary.daily.record, "2-day streak · Best 12");
        assert!(title.summary.daily.game.ends_with(daily_twist(day)));

        _ = title.update(Duration::ZERO, ctx);
        let daily = &title.summary.daily;
        assert!(daily.day > day && daily.game.ends_with(daily_twist(daily.day)));
        assert!(!daily.record.contains("Best"), "{}", daily.record);
    }
}
