//! The commands that screens take. Their keys are in `keymap.rs`, and their gamepad buttons in
//! `pad_map.rs`.

use crate::engine::Dir;
use crate::text::capitalized;

/// Something that a person can ask a screen to do, on any device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    // Menus.
    /// Moves a selection or a cursor, or steps a value sideways.
    Move(Dir),
    PageUp,
    PageDown,
    First,
    Last,
    Confirm,
    /// A second way to confirm, for screens on which a slip does no harm.
    AltConfirm,
    Back,
    /// Goes to the screen's next tab or panel.
    NextPanel,
    Delete,
    Reset,
    Edit,
    Copy,
    Paste,
    OpenMods,
    CancelGif,

    // Only gamepads give these.
    OpenCommandMenu,
    /// Gives the pad a seat in a match.
    Join,
    LeaveSeat,

    // Text fields.
    Text(TextCommand),
    FinishTyping,
    CancelTyping,

    // The commands that players can rebind. Players and extra actions are counted from 0.
    Turn(usize, Dir),
    /// A player's plain action.
    Action(usize),
    /// A player, and the index of one of the actions that the game's mods have named.
    Extra(usize, usize),
    Pause,
    Restart,
    Mute,
    Debug,
    Step,
    Undo,

    // Before and after a game.
    /// Starts or resumes a game, or goes on from its result.
    Continue,
    /// Picks an option of a mod's question, counted from 0.
    Answer(usize),
    /// Shows the choices that a short card leaves out.
    MoreChoices,
    ToggleGhost,
    Race,
    RaceBest,
    Watch,
    OpenHallOfFame,
    BackToEditor,
    MakeGif,
    SavePage,
    SaveReplay,

    // Watching a replay.
    PlayOrPause,
    StepBack,
    StepForward,
    SkipBack,
    SkipForward,
    Slower,
    Faster,
    Rewind,
    TakeOver,
    MarkClipStart,
    MarkClipEnd,

    // The debugger.
    AddWatch,
    PreviousChange,
    NextChange,
    /// Switches between the variables and what was printed.
    TogglePrinted,
    /// Moves the pointer on the board by one cell.
    PointAt(Dir),

    // Choosing levels, mods, replays and players.
    NewLevel,
    EditCopy,
    /// Sets up a match on a level that is usually played alone, or the reverse.
    PlayOtherWay,
    ExportPack,
    ExportPage,
    ShowCover,
    DeletePack,
    KeepBoth,
    LoadEarlier,
    LoadLater,
    AllOff,
    Filter,
    Sort,
    Rename,
    ClearOut,
    NamePlayer,

    // Editing a level.
    PaintWall,
    PaintFloor,
    PaintFood,
    PaintStart,
    PaintPortal,
    PaintMark,
    PenTool,
    LineTool,
    RectangleTool,
    FillTool,
    SelectTool,
    HandTool,
    Mirror,
    ZoomOut,
    ZoomToFit,
    ZoomIn,
    MoveFar(Dir),
    PaintCell,
    /// Puts the pen down at the cursor, or lifts it.
    TogglePen,
    /// Clears the selection, or the cell at the cursor.
    EraseCell,
    SelectAll,
    CopyRegion,
    CutRegion,
    PasteRegion,
    UndoEdit,
    RedoEdit,
    Save,
    EditLevel,
    EditMods,
    Share,
    TestWithBot,
    TestPlay,
    NextProblem,
    ToggleCapitals,
    KeepMine,
    TakeTheirs,
    Discard,
}

/// What a text field does besides taking typed characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TextCommand {
    Left,
    Right,
    Start,
    End,
    SelectLeft,
    SelectRight,
    SelectToStart,
    SelectToEnd,
    SelectAll,
    DeleteBefore,
    DeleteAfter,
    Paste,
}

impl Command {
    pub const MOVES: [Self; 4] =
        [Self::Move(Dir::Up), Self::Move(Dir::Down), Self::Move(Dir::Left), Self::Move(Dir::Right)];

    /// Returns a player's four turns, in the order in which people say "WASD".
    pub fn steering(player: usize) -> [Self; 4] {
        [Dir::Up, Dir::Left, Dir::Down, Dir::Right].map(|dir| Self::Turn(player, dir))
    }

    /// Returns its name in words, such as "Zoom to fit", for a command that has no hint to name it.
    pub fn name(self) -> String {
        let identifier = match self {
            Self::Text(command) => format!("{command:?}"),
            _ => format!("{self:?}"),
        };
        let mut words = String::new();
        for character in identifier.chars().filter(|character| character.is_alphanumeric()) {
            if !character.is_lowercase() {
                words.push(' ');
            }
            words.push(character.to_ascii_lowercase());
        }
        capitalized(words.trim()).replace(" gif", " GIF")
    }

    /// Returns the player whose snake this command controls, if it controls one.
    pub fn player(self) -> Option<usize> {
        match self {
            Self::Turn(player, _) | Self::Action(player) | Self::Extra(player, _) => Some(player),
            _ => None,
        }
    }

    /// Returns the same command for another player.
    pub fn for_player(self, player: usize) -> Self {
        match self {
            Self::Turn(_, dir) => Self::Turn(player, dir),
            Self::Action(_) => Self::Action(player),
            Self::Extra(_, index) => Self::Extra(player, index),
            _ => self,
        }
    }
}

/// The commands that a screen takes just now. Where two have the same key, the one that was added
/// first gets it. So a screen adds the commands that work its menu before any that can be rebound.
#[derive(Clone, Debug, Default)]
pub struct ActiveCommands {
    pub(super) list: Vec<Command>,
    /// How many people are steering. See [`Self::with_players`].
    pub(super) people: usize,
    /// In a game, the player of [`Command::Turn`] that each person is, in the order of their seats.
    /// A person's gamepad gives that player's commands.
    pub players_by_person: Vec<usize>,
    /// Gives the players' keys to their snakes, whatever comes earlier in the list. It is for the
    /// moment after a menu has come up in a game, when a key may still be meant for the snake.
    /// Hints take no notice of it, so that they do not flicker.
    pub players_come_first: bool,
    pub swipes: Option<SwipeSteering>,
    /// Whether a key that has no command arrives as [`super::Event::KeyCaptured`].
    pub captures_keys: bool,
    /// Whether to leave out the commands that work on every screen, such as [`Command::Mute`].
    pub is_exclusive: bool,
}

/// How swipes become [`Command::Turn`].
#[derive(Clone, Debug)]
pub struct SwipeSteering {
    /// The players from left to right. Each has an equal strip of the screen.
    pub players: Vec<usize>,
    /// Whether a finger can turn again without lifting.
    pub is_continuous: bool,
}

impl ActiveCommands {
    pub fn new(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::default().with(commands)
    }

    /// Returns the commands that move through a list, confirm, and go back.
    pub fn menu() -> Self {
        use Command::{Back, Confirm, First, Last, PageDown, PageUp};
        Self::new(Command::MOVES).with([PageUp, PageDown, First, Last, Confirm, Back])
    }

    /// Returns the commands that edit a text field. The screen adds those that leave it.
    pub fn text_field() -> Self {
        use TextCommand::*;
        let moves = [Left, Right, Start, End];
        let selections = [SelectLeft, SelectRight, SelectToStart, SelectToEnd, SelectAll];
        let edits = [DeleteBefore, DeleteAfter, Paste];
        Self::new(moves.into_iter().chain(selections).chain(edits).map(Command::Text)).exclusive()
    }

    pub fn with(mut self, commands: impl IntoIterator<Item = Command>) -> Self {
        self.list.extend(commands);
        self
    }

    /// Adds the turns and these actions of player 0, for each of so many people. If the screen also
    /// takes [`Command::Move`], their steering keys give that instead of a turn.
    pub fn with_players(mut self, people: usize, actions: &[Command]) -> Self {
        self.people = people;
        for player in 0..people {
            self.list.extend(Command::steering(player));
            self.list.extend(actions.iter().map(|action| action.for_player(player)));
        }
        self
    }

    /// Sets [`Self::is_exclusive`].
    pub fn exclusive(mut self) -> Self {
        self.is_exclusive = true;
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = Command> {
        self.list.iter().copied()
    }

    pub fn contains(&self, command: Command) -> bool {
        self.list.contains(&command)
    }

    /// Returns whether a text field has the focus.
    pub fn wants_text(&self) -> bool {
        self.list.iter().any(|command| matches!(command, Command::Text(_)))
    }
}
