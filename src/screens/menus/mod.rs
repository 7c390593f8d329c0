//! The menu screens, and the helpers that they share.

pub mod backup;
mod deleting;
pub mod hall_of_fame;
pub mod instructions;
pub mod keys;
pub mod levels;
pub mod mods;
pub mod options;
mod preview;
pub mod replays;
#[cfg(test)]
mod tests;
pub mod title;
pub mod versus;

use super::{Context, Route, Transition};
use crate::screens::describe::NAME_LIMIT;
use crate::ui::widgets::cycle;
use crate::ui::{ClickTarget, Event};

const HOW_TO_OPEN: &str = "Drop a file on the page, or pick one with its Open button.";

fn enter(ctx: &mut Context, route: Route) -> Transition {
    ctx.play("select");
    Transition::Push(route)
}

/// Returns the tab that a click or an arrow key selects.
fn chosen_tab(event: Event, shown: usize, count: usize) -> Option<usize> {
    match event {
        Event::Click(ClickTarget::Tab(tab)) => Some(tab),
        _ => event.sideways().map(|step| cycle(shown, step, count)),
    }
}
