//! How far the player has come in a group: levels won, and medals.

use super::card::LevelCard;
use crate::level::Medal;
use crate::render::Rect;
use crate::ui::Ui;
use crate::ui::widgets::split_right;

pub fn draw(ui: &mut Ui, mut rect: Rect, cards: &[LevelCard], is_series: bool) {
    if cards.iter().any(|card| card.standing.trial.is_some()) {
        for medal in Medal::ALL.into_iter().rev() {
            let count = cards.iter().filter(|card| card.standing.medal() == Some(medal)).count();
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
