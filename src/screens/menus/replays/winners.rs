//! Finds out who won the games that had rivals in them.
//!
//! A replay's file says that its game was won, but not by whom. So each such replay is played
//! through in the background, one at a time, and its summary remembers the answer.

use crate::frame::Frame;
use crate::replay::{Header, Replay};
use crate::runner::Session;
use crate::store::{BackgroundRead, ListedReplay, Store};
use std::sync::Arc;
use std::time::Duration;

#[derive(Default)]
pub struct WinnerSearch {
    /// The replays still to be played. The next one is last.
    waiting: Vec<ListedReplay>,
    current: Option<(ListedReplay, SearchStep)>,
}

enum SearchStep {
    Reading(BackgroundRead<Option<Replay>>),
    Playing(Box<Session>),
}

impl WinnerSearch {
    /// Queues the replays that need it, in this order, in place of those that were waiting.
    pub fn set_replays(&mut self, replays: &[ListedReplay]) {
        self.waiting = replays.iter().rev().filter(|listed| is_unknown(listed)).cloned().collect();
    }

    /// Does a little more of the work. Returns whether another replay's winner is now known.
    pub fn update(&mut self, store: &Store) -> bool {
        let Some((listed, step)) = &mut self.current else {
            self.start_next(store);
            return false;
        };
        let has_player_won = match step {
            SearchStep::Reading(reading) => match reading.finish(Duration::ZERO) {
                None => return false,
                Some(Ok(Some(replay))) => {
                    *step = SearchStep::Playing(Box::new(play_to_end(replay)));
                    return false;
                }
                Some(_) => false,
            },
            SearchStep::Playing(session) => {
                session.poll(Duration::ZERO);
                if session.is_busy() {
                    return false;
                }
                session.frame().is_some_and(|frame| has_player_won(session.header(), frame))
            }
        };
        if let Ok(summary) = &listed.summary {
            _ = summary.has_player_won.set(has_player_won);
        }
        self.current = None;
        true
    }

    fn start_next(&mut self, store: &Store) {
        if let Some(listed) = self.waiting.pop().filter(is_unknown) {
            let file = listed.file.clone();
            let reading = store.read_in_background(move |_| file.replay().ok());
            self.current = Some((listed, SearchStep::Reading(reading)));
        }
    }
}

fn is_unknown(listed: &ListedReplay) -> bool {
    listed.summary.as_ref().is_ok_and(|summary| summary.has_player_won.get().is_none())
}

fn play_to_end(replay: Replay) -> Session {
    let mut session = Session::watch(replay.header, Arc::new(replay.log)).with_budget(0);
    session.seek(u32::MAX);
    session
}

/// Returns whether a person is among the winners or, if all players were bots, whether one of them
/// is.
fn has_player_won(header: &Header, frame: &Frame) -> bool {
    let is_all_bots = header.bots().count() == header.seats.len();
    let mut seats = header.seats.iter().zip(1..);
    seats.any(|(seat, id)| {
        frame.ending.winners.contains(&id) && (is_all_bots || seat.bot().is_none())
    })
}
