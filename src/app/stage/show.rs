//! What a game or a replay has on show, in terms that the window and the terminal can both draw.

use crate::app::Key;
use crate::app::widgets::Hint;
use crate::engine::{Dir, Input, Question, limits};
use crate::frame::Frame;
use crate::level::Medal;
use crate::render::{Hud, Rgba, Theme};
use crate::replay::Press;
use crate::runner::Landmark;
use crate::text::Problem;

#[derive(Default)]
pub struct Show<'a> {
    pub frame: Option<&'a Frame>,
    pub ghost: Option<&'a Frame>,
    /// But for its note and caption, which are below.
    pub hud: Hud<'a>,
    /// Whose ghost it is, and how the race stands.
    pub race: Option<(String, String, Tone)>,
    /// From 0 to 1 as the picture goes from the tick before to this frame.
    pub glide: f32,
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// See `View::lead`.
    pub lead: [f32; limits::PLAYERS],
    /// The seat that a board too large to show whole keeps in view.
    pub followed: usize,
    /// A card beside or below the board.
    pub banner: Option<Banner>,
    /// A line beside the hints, which leaves the board in view.
    pub status: String,
    /// What the level is about, until the game begins.
    pub caption: String,
    pub countdown: Option<u32>,
    pub problem: Option<&'a Problem>,
    pub hints: Vec<Hint>,
    pub question: Option<Asked<'a>>,
    /// Who is who, until they set off.
    pub tags: Vec<Tag>,
    /// From left to right, each one's set of keys and seat. Each gets all of the action buttons.
    pub people: Vec<(usize, usize)>,
    pub action_buttons: Vec<Input>,
    pub transport: Option<Transport<'a>>,
    pub overlay: Option<Overlay>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
}

impl Tone {
    pub fn color(self, theme: &Theme) -> Rgba {
        match self {
            Self::Plain => theme.text,
            Self::Good => theme.success,
            Self::Bad => theme.danger,
        }
    }
}

/// A label on a snake.
pub struct Tag {
    pub seat: usize,
    pub name: String,
    pub keys: Vec<Key>,
}

#[derive(Default)]
pub struct Banner {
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

#[derive(Clone, Copy)]
pub struct Asked<'a> {
    pub question: &'a Question,
    /// The option that is selected or, in a replay, was picked. Counted from 0.
    pub marked: Option<usize>,
    /// Whether it can be answered.
    pub is_open: bool,
}

/// Where a replay stands.
pub struct Transport<'a> {
    pub tick: u32,
    pub loaded: u32,
    pub length: u32,
    /// The game's time at its end, if the replay says.
    pub length_ms: Option<u64>,
    pub is_playing: bool,
    /// Such as "2x" or "rewinding 2x".
    pub speed: String,
    pub landmarks: &'a [Landmark],
    /// The latest inputs, oldest first.
    pub presses: &'a [Press],
    pub verdict: (Tone, String),
    /// The players, the mods, and how the game came about.
    pub about: String,
}

pub struct Overlay {
    pub facts: Vec<String>,
    pub prints: Vec<String>,
}

pub fn symbol(input: Input) -> String {
    match input {
        Input::Turn(dir) => Key::Arrow(dir).label(),
        Input::Action => "●".into(),
        Input::Named(name) => name.as_str().into(),
        Input::Answer(index) => format!("#{index}"),
    }
}
