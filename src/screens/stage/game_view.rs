//! What a game or a replay has on show, in terms that the window and the terminal can both draw.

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
    /// Its note and caption are left empty: they come from `race`, `status` and `caption`.
    pub hud: Hud<'a>,
    /// Whose ghost it is, and how the race stands.
    pub race: Option<(String, String, Tone)>,
    /// From 0 to 1 as the picture goes from the tick before to this frame.
    pub glide: f32,
    /// See `View::steering`.
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// See `View::lead`.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that a board too large to show whole keeps in view.
    pub followed: usize,
    pub card: Option<Card>,
    /// A line beside the hints, which leaves the board in view.
    pub status: String,
    /// What the level is about, until the game begins.
    pub caption: String,
    pub countdown: Option<u32>,
    pub problem: Option<&'a Problem>,
    pub hints: Vec<Hint>,
    pub question: Option<QuestionView<'a>>,
    pub name_tags: Vec<NameTag>,
    /// From left to right. Each gets all of the action buttons.
    pub people: Vec<LocalPlayer>,
    /// The buttons of a touch screen: player 0's command for each action, and its name.
    pub action_buttons: Vec<(Command, String)>,
    pub playback_bar: Option<PlaybackBar<'a>>,
    pub overlay: Option<DebugOverlay>,
}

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

/// Someone who is playing here.
#[derive(Clone, Copy)]
pub struct LocalPlayer {
    /// Which of the four sets of keys is theirs.
    pub set: usize,
    pub seat: usize,
}

/// Says who steers a snake, until it sets off.
pub struct NameTag {
    pub seat: usize,
    pub name: String,
    /// The turns whose keys it shows.
    pub steering: Vec<Command>,
}

/// The card of a paused or finished game, beside or below the board.
#[derive(Default)]
pub struct Card {
    pub heading: String,
    pub tone: Tone,
    pub detail: String,
    /// Labels and their values.
    pub figures: Vec<(String, String)>,
    /// Whether the figures are the players', by seat.
    pub is_by_seat: bool,
    /// A trial's medals, each with its target and whether it was reached.
    pub medals: Vec<(Medal, String, bool)>,
    /// Lines of good news and of bad.
    pub news: Vec<(String, Tone)>,
    /// The first has a row to itself, and no key but Enter.
    pub choices: Vec<Hint>,
    /// The choice that Enter takes.
    pub selected: usize,
    pub footnote: String,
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

/// Where a replay stands.
pub struct PlaybackBar<'a> {
    pub tick: u32,
    pub loaded: u32,
    pub length: u32,
    /// Such as "1.4 s of 9.0 s" or "3 of 9 moves".
    pub time: String,
    pub is_playing: bool,
    /// Such as "2x" or "rewinding 2x".
    pub speed: String,
    pub markers: &'a [Marker],
    /// The latest inputs, oldest first.
    pub presses: &'a [Press],
    pub verdict: (Tone, String),
    /// The players, the mods, and how the game came about.
    pub about: String,
}

/// The debug overlay's two lists of lines.
pub struct DebugOverlay {
    pub facts: Vec<String>,
    pub prints: Vec<String>,
}

/// An input, as short as it can be written.
pub fn symbol(input: Input) -> String {
    match input {
        Input::Turn(dir) => ["↑", "↓", "←", "→"][dir as usize].into(),
        Input::Action => "●".into(),
        Input::Named(name) => name.as_str().into(),
        Input::Answer(index) => format!("#{index}"),
    }
}
