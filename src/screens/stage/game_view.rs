//! A description of a game or a replay on screen, which both the window and the terminal can draw.

use super::debugger::Debugger;
use crate::engine::{Dir, Input, Question, limits};
use crate::frame::Frame;
use crate::level::Medal;
use crate::render::{Hud, Rgba, Theme};
use crate::replay::Press;
use crate::runner::Marker;
use crate::text::Problem;
use crate::ui::Command;
use crate::ui::widgets::Hint;

#[derive(Default)]
pub struct GameView<'a> {
    pub frame: Option<&'a Frame>,
    pub ghost: Option<&'a Frame>,
    /// The heads-up display. Its note and caption are left empty here, and are filled in from
    /// `race`, `status` and `caption`.
    pub hud: Hud<'a>,
    /// In a race, the ghost's label, the gap to it, and the tone of that gap.
    pub race: Option<(String, String, Tone)>,
    /// How far the animation from the previous tick to this one has got, from 0 to 1.
    pub glide: f32,
    /// See `View::steering`.
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// See `View::lead`.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that the camera follows when the board is too large to show whole.
    pub followed: usize,
    pub card: Option<Card>,
    /// A status line, which is shown beside the hints and does not cover the board.
    pub status: String,
    /// The level's description, which is shown until the game begins.
    pub caption: String,
    pub countdown: Option<u32>,
    pub problem: Option<&'a Problem>,
    pub hints: Vec<Hint>,
    pub question: Option<QuestionView<'a>>,
    pub name_tags: Vec<NameTag>,
    /// The human players, from left to right. Each gets a full set of action buttons.
    pub people: Vec<LocalPlayer>,
    /// The buttons of a touch screen: player 0's command for each action, and its name.
    pub action_buttons: Vec<(Command, String)>,
    pub playback_bar: Option<PlaybackBar<'a>>,
    /// Set while the debugger is open.
    pub debugger: Option<&'a Debugger>,
}

impl GameView<'_> {
    /// Returns a view of a card alone, with the hints for choosing on it.
    pub fn of_menu(card: Card) -> Self {
        let hints = vec![Hint::up_and_down(), Hint::new(Command::Confirm, "Confirm")];
        Self { card: Some(card), hints, ..Self::default() }
    }
}

/// The meaning of a piece of text, which decides its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// The colour of the player with this id.
    Player(u32),
}

impl Tone {
    pub fn color(self, theme: &Theme) -> Rgba {
        match self {
            Self::Plain => theme.text,
            Self::Good => theme.success,
            Self::Bad => theme.danger,
            Self::Player(id) => theme.player(id),
        }
    }
}

/// A human player at this device.
#[derive(Clone, Copy)]
pub struct LocalPlayer {
    /// The index of this player's set of keys, from 0 to 3.
    pub set: usize,
    pub seat: usize,
}

/// A label that says who steers a snake. It is shown until the game starts.
pub struct NameTag {
    pub seat: usize,
    pub name: String,
    /// The turn commands whose keys are shown on the label.
    pub steering: Vec<Command>,
    /// Whether the label shows a d-pad in place of those keys.
    pub has_pad: bool,
}

/// The menu panel of a paused or finished game, which lies over the board.
#[derive(Default)]
pub struct Card {
    pub heading: String,
    pub tone: Tone,
    pub detail: String,
    /// Labels and their values.
    pub figures: Vec<(String, String)>,
    /// Whether `figures` has one entry for each seat, to be drawn in that player's colour.
    pub is_by_seat: bool,
    /// A trial's medals, each with its target and whether it was reached.
    pub medals: Vec<(Medal, String, bool)>,
    /// Further lines about the result, such as a new record or the outcome of a race.
    pub news: Vec<(String, Tone)>,
    /// The menu items. The first has a row to itself and no shortcut key.
    pub choices: Vec<Hint>,
    /// The index of the highlighted choice.
    pub selected: usize,
    pub footnote: String,
    /// Whether the game is over, so that the board may move to make room for it.
    pub is_result: bool,
}

/// A mod's question.
#[derive(Clone, Copy)]
pub struct QuestionView<'a> {
    pub question: &'a Question,
    /// The option that is selected or, in a replay, was picked. Counted from 0.
    pub marked: Option<usize>,
    /// Whether it can be answered.
    pub is_open: bool,
}

/// The state of the replay viewer's timeline.
pub struct PlaybackBar<'a> {
    pub tick: u32,
    pub loaded: u32,
    pub length: u32,
    /// The first and the last tick of the part that is marked for a GIF.
    pub clip: Option<(u32, u32)>,
    /// The position as text, such as "1.4 s of 9.0 s" or "3 of 9 moves".
    pub time: String,
    pub is_playing: bool,
    /// The speed as text, such as "2x" or "rewinding 2x".
    pub speed: String,
    pub markers: &'a [Marker],
    /// The ticks at which the debugger's marked watch changes, in order.
    pub changes: &'a [u32],
    /// The latest inputs, oldest first.
    pub presses: Vec<Press>,
    pub verdict: (Tone, String),
    /// A line that names the players and mods, and says whether the game was reloaded or taken
    /// over.
    pub about: String,
}

/// Returns the shortest label for an input, such as an arrow.
pub fn symbol(input: Input) -> String {
    match input {
        Input::Turn(dir) => ["↑", "↓", "←", "→"][dir as usize].into(),
        Input::Action => "●".into(),
        Input::Named(name) => name.as_str().into(),
        Input::Answer(index) => format!("#{index}"),
    }
}
