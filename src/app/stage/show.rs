//! What a game or a replay has on show, in terms that the window and the terminal can both draw.

use crate::app::Key;
use crate::app::widgets::Hint;
use crate::engine::{Dir, Input, Question, limits};
use crate::frame::Frame;
use crate::render::{Rgba, Theme};
use crate::replay::Press;
use crate::runner::Landmark;
use crate::text::Problem;

#[derive(Default)]
pub struct Show<'a> {
    pub frame: Option<&'a Frame>,
    pub ghost: Option<&'a Frame>,
    pub title: &'a str,
    pub best: Option<i64>,
    /// From 0 to 1 as the picture goes from the tick before to this frame.
    pub glide: f32,
    pub steering: [Option<Dir>; limits::PLAYERS],
    /// The seat that a board too large to show whole keeps in view.
    pub followed: usize,
    /// A panel over the board.
    pub banner: Option<Banner>,
    /// A line beside the hints, which leaves the board in view.
    pub status: String,
    /// What the level is about, until the game begins.
    pub caption: String,
    pub countdown: Option<u32>,
    pub problem: Option<&'a Problem>,
    pub hints: Vec<Hint>,
    pub question: Option<Asked<'a>>,
    /// From left to right. Each gets all of the action buttons.
    pub people: Vec<usize>,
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

#[derive(Default)]
pub struct Banner {
    pub heading: String,
    pub tone: Tone,
    pub detail: String,
    /// Labels and their values.
    pub figures: Vec<(String, String)>,
    /// Worth celebrating.
    pub news: String,
    /// The first is the one that Enter takes.
    pub choices: Vec<Hint>,
    /// Lesser choices, in a row of their own.
    pub extras: Vec<Hint>,
    pub footnote: String,
    /// Where the game was saved.
    pub file: String,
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

/// `1:05`, or `1:01:05`.
pub fn clock_time(ms: u64) -> String {
    let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}
