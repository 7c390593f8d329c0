//! What players can press, and what they pressed in one tick.

use super::{Dir, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One press, as it is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Turn(Dir),
    /// The plain action key.
    Action,
    Named(ActionName),
    /// Player 1's, to the question that waits. Counted from 1.
    Answer(u8),
}

impl Input {
    pub fn name(&self) -> &str {
        match self {
            Self::Turn(dir) => dir.name(),
            Self::Action => "action",
            Self::Named(name) => name.as_str(),
            Self::Answer(_) => "answer",
        }
    }
}

/// The name of an action that a mod declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionName([u8; 14]);

impl ActionName {
    pub const RULE: &str = "2 to 14 letters, digits and underscores, beginning with a letter";

    /// `None` for a name that breaks the rule, and for `action`, which is the plain key's.
    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; 14];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let is_good = is_word && name.len() > 1 && bytes[0].is_ascii_alphabetic();
        (is_good && name != Input::Action.name()).then_some(Self(bytes))
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

/// All that the players gave for one tick. Build it with [`Controls::add`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// By seat, as is `actions`.
    pub turns: [Option<Dir>; limits::PLAYERS],
    /// Bit 0 is the plain key, and the named actions follow in their order.
    pub actions: [u8; limits::PLAYERS],
    pub answer: Option<u8>,
}

/// The keys that a game's mods take.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// Whether any mod uses the plain key. It can be pressed all the same.
    pub uses_plain: bool,
    pub named: Vec<ActionName>,
    /// Whether a player's turn and actions may share a tick, as they may with an API 2 mod.
    pub shares_ticks: bool,
}

/// What a mod has asked player 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The mod's place in the load order.
    pub asker: usize,
    pub title: Arc<str>,
    pub options: Vec<Arc<str>>,
}

impl Controls {
    /// Every action, in the order of its bit.
    pub fn actions(&self) -> impl Iterator<Item = Input> {
        [Input::Action].into_iter().chain(self.named.iter().copied().map(Input::Named))
    }

    /// Of presses that cannot share a tick, the last counts. An unknown action is dropped.
    #[inline]
    pub fn add(&self, inputs: &mut Inputs, seat: usize, input: Input) {
        if !self.shares_ticks && !matches!(input, Input::Answer(_)) {
            (inputs.turns[seat], inputs.actions[seat]) = (None, 0);
        }
        match input {
            Input::Turn(dir) => inputs.turns[seat] = Some(dir),
            Input::Answer(index) => inputs.answer = Some(index),
            action => {
                let bit = self.actions().position(|known| known == action);
                inputs.actions[seat] |= bit.map_or(0, |bit| 1 << bit);
            }
        }
    }

    /// The presses that make up `inputs`, each with its seat.
    pub fn presses(&self, inputs: Inputs) -> impl Iterator<Item = (usize, Input)> {
        let of_seat = move |seat: usize| {
            let turn = inputs.turns[seat].map(Input::Turn);
            turn.into_iter().chain(self.pressed(inputs.actions[seat])).map(move |it| (seat, it))
        };
        let answer = inputs.answer.map(|index| (0, Input::Answer(index)));
        answer.into_iter().chain((0..limits::PLAYERS).flat_map(of_seat))
    }

    /// The actions whose bits are set.
    pub fn pressed(&self, bits: u8) -> impl Iterator<Item = Input> {
        let is_set = move |(bit, action)| (bits >> bit & 1 != 0).then_some(action);
        self.actions().enumerate().take(8 - bits.leading_zeros() as usize).filter_map(is_set)
    }
}
