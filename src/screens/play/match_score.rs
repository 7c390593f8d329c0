//! The score of a match: how many rounds each seat has won.

use crate::engine::{Outcome, limits};
use crate::frame::{Frame, GameEvent};

#[derive(Clone, Copy)]
pub struct MatchScore {
    /// The rounds that each seat has won, including the current round if it is over.
    pub won: [u8; limits::PLAYERS],
    pub first_to: u8,
    /// The number of the current round, counted from 1.
    pub round: u32,
    /// The value of `won` before the current round. An undo or a reload can take back the round's
    /// result.
    won_before: [u8; limits::PLAYERS],
    is_round_over: bool,
}

impl MatchScore {
    pub fn new(first_to: u8) -> Self {
        Self {
            won: [0; limits::PLAYERS],
            first_to: first_to.max(1),
            round: 1,
            won_before: [0; limits::PLAYERS],
            is_round_over: false,
        }
    }

    /// Updates the score from the current round's latest frame.
    pub fn follow(&mut self, frame: &Frame) {
        self.is_round_over = matches!(frame.ending.outcome, Outcome::Won | Outcome::Lost);
        self.won = self.won_before;
        for id in round_winners(frame) {
            self.won[id as usize - 1] += 1;
        }
    }

    /// Goes on to the next round, or the next match. A round that was cut short is played again.
    pub fn restart(&mut self) {
        if !self.champions().is_empty() {
            *self = Self::new(self.first_to);
        } else if std::mem::take(&mut self.is_round_over) {
            self.won_before = self.won;
            self.round += 1;
        }
    }

    /// Returns the ids of the players who have won the match.
    pub fn champions(&self) -> Vec<u32> {
        (1..).zip(self.won).filter(|&(_, won)| won >= self.first_to).map(|(id, _)| id).collect()
    }
}

/// Returns the ids of the players who won the round, which are none in a draw. If the rules name no
/// winner, the top score wins, unless all players share it or the last ones died in the same tick.
pub fn round_winners(frame: &Frame) -> Vec<u32> {
    let players = frame.player_snakes();
    let is_player = |id: &u32| (1..=players.len() as u32).contains(id);
    let top = players.iter().map(|snake| snake.state.score).max();
    let leaders = players.iter().filter(|it| Some(it.state.score) == top).map(|it| it.id);
    let is_draw = leaders.clone().count() == players.len() || crashed_together(frame);
    match frame.ending.outcome {
        Outcome::Won => frame.ending.winners.iter().copied().filter(is_player).collect(),
        Outcome::Lost if !is_draw => leaders.collect(),
        _ => Vec::new(),
    }
}

/// Whether several players died in this frame's tick.
pub fn crashed_together(frame: &Frame) -> bool {
    let players = 1..=u32::from(frame.players);
    let dies =
        |it: &&GameEvent| matches!(it, GameEvent::Died { snake, .. } if players.contains(snake));
    frame.events.iter().filter(dies).count() > 1
}
