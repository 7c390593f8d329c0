//! The inputs that players can give, and how those of one tick are combined.

use super::{Dir, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One key press, as a replay records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Input {
    Turn(Dir),
    /// The general action key, which has no name of its own.
    Action,
    Named(ActionName),
    /// Player 1's answer to the pending question, counted from 1.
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

    /// Returns `None` if the name breaks [`Self::RULE`], or is `action`, which is reserved for the
    /// general action key.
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

/// The inputs of all players for one tick. Build it with [`Controls::add`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Inputs {
    /// Each player's turn. This array and `actions` are indexed by seat.
    pub turns: [Option<Dir>; limits::PLAYERS],
    /// Each player's actions as a bit set. Bit 0 is the general action key, and the named actions
    /// follow in order.
    pub actions: [u8; limits::PLAYERS],
    pub answer: Option<u8>,
}

/// The action keys that a game's mods use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Controls {
    /// Whether any mod uses the general action key. Players can press it even if none does.
    pub uses_plain: bool,
    pub named: Vec<ActionName>,
    /// Whether a player's turn and actions may share a tick. It is false only under old rules.
    pub shares_ticks: bool,
}

/// A multiple-choice question that a mod has asked player 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Question {
    /// The index, in load order, of the mod that asked.
    pub asker: usize,
    pub title: Arc<str>,
    pub options: Vec<Arc<str>>,
}

impl Controls {
    /// Returns every action, in the order of its bit in [`Inputs::actions`].
    pub fn actions(&self) -> impl Iterator<Item = Input> {
        [Input::Action].into_iter().chain(self.named.iter().copied().map(Input::Named))
    }

    /// Adds a key press to `inputs`. If it cannot share the tick with an earlier press, it replaces
    /// that one. An unknown action is ignored.
    #[inline]
    pub fn add(&self, inputs: &mut Inputs, seat: usize, input: Input) {
        if !self.shares_ticks && !matches!(input, Input::Answer(_)) {
            inputs.turns[seat] = None;
            inputs.actions[seat] = 0;
        }
        match input {
            Input::Turn(dir) => inputs.turns[seat] = Some(dir),
            Input::Answer(index) => inputs.answer = Some(index),
            action => inputs.actions[seat] |= self.bit_of(action),
        }
    }

    #[cold]
    fn bit_of(&self, action: Input) -> u8 {
        self.actions().position(|known| known == action).map_or(0, |bit| 1 << bit)
    }

    /// Splits `inputs` back into single key presses, each with its seat.
    pub fn presses(&self, inputs: Inputs) -> impl Iterator<Item = (usize, Input)> {
        let of_seat = move |seat: usize| {
            let turn = inputs.turns[seat].map(Input::Turn);
            turn.into_iter().chain(self.pressed(inputs.actions[seat])).map(move |it| (seat, it))
        };
        let answer = inputs.answer.map(|index| (0, Input::Answer(index)));
        answer.into_iter().chain((0..limits::PLAYERS).flat_map(of_seat))
    }

    /// Returns the actions whose bits are set in `bits`.
    pub fn pressed(&self, bits: u8) -> impl Iterator<Item = Input> {
        let is_set = move |(bit, action)| (bits >> bit & 1 != 0).then_some(action);
        self.actions().enumerate().take(8 - bits.leading_zeros() as usize).filter_map(is_set)
    }
}
