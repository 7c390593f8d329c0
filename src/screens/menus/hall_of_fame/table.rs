//! Draws one leaderboard, either as a row in the list of leaderboards or in full.

use crate::level::{Measure, Medal, Trial};
use crate::render::{Face, Rect, Style};
use crate::store::{HighScore, Leaderboard, LeaderboardKey, Pace};
use crate::text::{counted, label};
use crate::ui::Ui;
use crate::ui::widgets::{List, SCROLL_BAR, TextField, columns, split_right};

const PLACES: i32 = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    Score,
    Time,
    Moves,
    Length,
    Date,
}

impl Column {
    /// Returns the columns that fit in `room`. The one that the table is ranked by comes first.
    fn of(table: &Leaderboard, room: i32) -> Vec<Self> {
        let mut all = match table.leaderboard_key.measure() {
            _ if table.leaderboard_key.daily.is_some() => {
                vec![Self::Score, Self::Time, Self::Length]
            }
            Measure::Time => vec![Self::Time, Self::Score, Self::Date],
            Measure::Moves => vec![Self::Moves, Self::Date],
            Measure::Score => vec![Self::Score, Self::Time, Self::Date, Self::Length],
        };
        let has_times = table.scores.iter().any(|entry| entry.time_ms.is_some());
        let mut left = room;
        all.retain(|&column| {
            if column == Self::Time && !has_times {
                return false;
            }
            left -= column.width();
            left >= 0
        });
        all.sort_by_key(|&column| column == Self::Date);
        all
    }

    fn width(self) -> i32 {
        [84, 92, 84, 80, 134][self as usize]
    }

    fn caption(self) -> &'static str {
        ["Score", "Time", "Moves", "Length", "Date"][self as usize]
    }

    fn text(self, entry: &HighScore, trial: Option<Trial>) -> String {
        match self {
            Self::Score => entry.score.to_string(),
            Self::Time => match entry.time_ms {
                Some(time_ms) => Measure::Time.show_in(trial, time_ms.cast_signed()),
                None => "–".into(),
            },
            Self::Moves => entry.ticks.to_string(),
            Self::Length => entry.length.to_string(),
            Self::Date => format!("{:.10}", entry.date),
        }
    }
}

fn heading(leaderboard_key: &LeaderboardKey) -> String {
    leaderboard_key.daily.map_or(leaderboard_key.level_name.clone(), |day| day.to_string())
}

/// Describes what distinguishes this leaderboard from others with the same heading, such as its
/// pace and mods.
fn conditions(table: &Leaderboard) -> String {
    let leaderboard_key = &table.leaderboard_key;
    let mut parts = Vec::new();
    if leaderboard_key.daily.is_some() {
        parts.push(leaderboard_key.level_name.clone());
    } else if leaderboard_key.trial.is_none() {
        parts.extend(leaderboard_key.mods.iter().map(|name| label(name)));
        let setting = |(key, value): (&String, _)| format!("{key} {value}").replacen('.', " ", 1);
        parts.extend(leaderboard_key.settings.iter().map(setting).map(|it| label(&it)));
        if leaderboard_key.players > 1 {
            parts.push(counted(leaderboard_key.players.into(), "player"));
        }
    }
    if leaderboard_key.pace != Pace::Normal || parts.is_empty() && !table.is_earlier_version {
        parts.insert(0, label(&format!("{} pace", leaderboard_key.pace.name())));
    }
    if table.is_earlier_version {
        parts.insert(0, "Earlier version".into());
    }
    parts.join(" · ")
}

pub fn draw_row(ui: &mut Ui, row: Rect, table: &Leaderboard) {
    let Leaderboard { leaderboard_key, scores, is_earlier_version } = table;
    let own_best = scores.iter().find(|score| score.is_own());
    let best = if leaderboard_key.trial.is_some() && !is_earlier_version { own_best } else { None };
    let (words, medal) = split_right(row, if best.is_some() { 34 } else { 0 });
    let leading_friend = scores.first().filter(|leader| !leader.is_own());
    let mut below = match best {
        Some(best) if leaderboard_key.pace == Pace::Normal => {
            leaderboard_key.format_result(leaderboard_key.result_of(best))
        }
        _ => conditions(table),
    };
    if let Some(friend) = leading_friend {
        let is_own_result = best.is_some() && leaderboard_key.pace == Pace::Normal;
        let whose = if is_own_result { "You: " } else { "" };
        below = format!("{whose}{below} · {} leads", friend.player);
    } else if let Some(own_best) = own_best
        && leaderboard_key.daily.is_some()
    {
        below += &format!(" · Best {}", own_best.score);
    }
    ui.two_lines(words, &heading(leaderboard_key), Ok(&below));
    if let Some(best) = best {
        ui.medal(medal, leaderboard_key.medal(best));
    }
}

/// Draws the full leaderboard. If `naming` is given, that field replaces the selected entry's name.
pub fn draw(
    ui: &mut Ui,
    rect: Rect,
    table: &Leaderboard,
    list: &mut List,
    naming: Option<&TextField>,
) {
    let leaderboard_key = &table.leaderboard_key;
    ui.panel(rect);
    let (top, mut rest) = rect.inset(12, 10).split_top(38);
    let top = top.inset(14, 0);
    let name = heading(leaderboard_key);
    let style = Style { size: 24.0, ..ui.strong() };
    ui.text(top, &name, style);
    let beside = top.split_left(ui.width(&name, style) + 20).1;
    ui.text(beside, &conditions(table), ui.small().right());
    if let Some(trial) = leaderboard_key.trial {
        let targets;
        (targets, rest) = rest.split_top(50);
        draw_targets(ui, targets.inset(0, 5), trial);
    }

    let (captions, rows) = rest.split_top(28);
    let height = ui.tappable((rows.h / PLACES).max(34));
    let scroll_bar = if table.scores.len() as i32 > rows.h / height { SCROLL_BAR } else { 0 };
    let captions = split_right(captions, scroll_bar).0.inset(14, 0);
    let medal_width = if leaderboard_key.trial.is_some() { 36 } else { 0 };
    let shown = Column::of(table, captions.w - medal_width - 150);
    // Splits a row into the cells for its rank, medal, name and figures.
    let cells = |row: Rect| {
        let (rank, rest) = row.split_left(40);
        let (medal, mut name) = rest.split_left(medal_width);
        let figures = shown.iter().rev().map(|&column| {
            let cell;
            (name, cell) = split_right(name, column.width() * row.w.max(700) / 700);
            (column, cell)
        });
        let figures = Vec::from_iter(figures);
        (Rect { w: 26, ..rank }, Rect { w: 28, ..medal }, name, figures)
    };
    let caption = Style { size: 16.0, ..ui.small() };
    let rank_style = ui.small().right();
    let (_, _, name, figures) = cells(captions);
    ui.text(name, "Name", caption);
    figures.into_iter().for_each(|(column, cell)| ui.text(cell, column.caption(), caption.right()));
    for place in table.scores.len() as i32..(rows.h / height).min(PLACES) {
        let (rank, _, name, _) =
            cells(Rect { h: height, ..rows }.offset(0, height * place).inset(14, 0));
        ui.text(rank, &(place + 1).to_string(), rank_style);
        ui.round(Rect { w: 18, ..name }.centered(18, 2), 1.0, ui.theme.border);
    }
    let selected = list.selected();
    list.draw(ui, rows, height, |ui, place, row| {
        let entry = &table.scores[place];
        let (rank, medal, name, figures) = cells(row);
        ui.text(rank, &(place + 1).to_string(), Style { face: Face::Bold, ..rank_style });
        if leaderboard_key.trial.is_some() {
            ui.medal(medal, leaderboard_key.medal(entry));
        }
        match naming {
            Some(field) if place == selected => field.draw(ui, name.offset(-6, 0).inset(0, 4)),
            _ if entry.is_own() => ui.text(name, &entry.player, ui.body()),
            _ => draw_received_name(ui, name, &entry.player),
        }
        for (column, cell) in figures {
            let text = column.text(entry, leaderboard_key.trial);
            let style = if column == shown[0] { ui.strong() } else { ui.small() };
            ui.text(cell, &text, ui.fitted(&text, style, cell.w).right());
        }
    });
}

/// Draws a name with the word "received": beside it or, if there is little room, below it.
fn draw_received_name(ui: &mut Ui, cell: Rect, player: &str) {
    const MARK: &str = "received";
    let style = Style { size: 14.0, ..ui.small() }.colored(ui.theme.accent);
    let mark_width = ui.width(MARK, style) + 18;
    let name_width = ui.width(player, ui.body()) + 10;
    if name_width + mark_width > cell.w {
        let (top, bottom) = cell.centered(cell.w, 34).split_top(20);
        ui.text(top, player, Style { size: 18.0, ..ui.body() });
        return ui.text(bottom, MARK, style);
    }
    let (name, rest) = cell.split_left(name_width);
    let mark = Rect { w: mark_width, ..rest }.centered(mark_width, 22);
    ui.text(name, player, ui.body());
    ui.outline(mark, 11.0, 1.0, ui.theme.accent);
    ui.text(mark, MARK, style.centered());
}

fn draw_targets(ui: &mut Ui, rect: Rect, trial: Trial) {
    for (cell, medal) in columns(rect, 3, 6).zip(Medal::ALL) {
        ui.round(cell, 10.0, ui.theme.background);
        let text = trial.show_target(medal);
        let style = ui.fitted(&text, ui.small().colored(ui.theme.text), cell.w - 36);
        let both = cell.centered((ui.width(&text, style) + 32).min(cell.w), cell.h);
        let (picture, words) = both.split_left(32);
        ui.medal(picture.centered(28, 28), Some(medal));
        ui.text(words, &text, style);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::screens::Route;
    use crate::screens::menus::tests::{enter_score, score};
    use crate::screens::testing::Driver;
    use crate::store::LoadRequest;

    #[test]
    fn time_has_a_column_where_it_is_known_and_leads_in_a_trial() {
        use Column::{Date, Length, Score, Time};
        let ctx = &Driver::at(Route::Options).shell.ctx;
        let (_, old) = enter_score(ctx, &LoadRequest::new("box"), score(7));
        let mut table = ctx.store.profile.hall_of_fame().value.leaderboards().remove(0);
        assert_eq!(Column::of(&table, 600), [Score, Length, Date]);
        table.scores.push(super::HighScore { time_ms: Some(61_250), ..score(3) });
        assert_eq!(Column::of(&table, 600), [Score, Time, Length, Date]);
        assert_eq!([&old, &table.scores[1]].map(|it| Time.text(it, None)), ["–", "1:01.3"]);
        table.leaderboard_key.trial =
            Some(Trial { seed: 0, measure: Measure::Time, targets: [9, 8, 7] });
        assert_eq!(Column::of(&table, 200), [Time, Score]);
    }
}
