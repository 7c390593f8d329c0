//! The "How to play" screen: the rules in four pictures, the current keys, and the game modes.

use super::chosen_tab;
use super::preview::PreviewImage;

use crate::engine::Dir;
use crate::level::{self, Level, Medal};
use crate::render::{Rect, Rgba, Style, Theme};
use crate::screens::{Context, Screen, Transition};
use crate::text::Source;
use crate::ui::input::{PadButton, PadKind, Trigger};
use crate::ui::widgets::{Hint, grid, split_bottom};
use crate::ui::{ActiveCommands, Command, Event, Ui};

const RULES: [(&str, &str, [&str; 4]); 4] = [
    ("Eat", "Each bite scores,\nand you grow.", [".......", "...>.*.", ".......", "..*...."]),
    ("Dodge", "A wall or a snake\nends the game.", ["#######", "......#", "...>..#", "......#"]),
    ("Warp", "Go in one portal,\nout of its twin.", ["....#..", "..>1#..", "....#1*", "....#.."]),
    ("Win", "Reach the goal\nshown at the top.", ["....*..", "..>...*", "....*..", ".*...*."]),
];

const TABS: [&str; 2] = ["The basics", "What to play for"];

const AIMS: [(&str, &str); 4] = [
    ("Medals", "A trial is the same each time. Beat its targets for bronze, silver and gold."),
    ("Ghosts", "Race any replay: your best, a bot's or a friend's. Its ghost touches nothing."),
    ("Daily game", "One game a day, the same for everyone. Play each day to keep your streak."),
    ("Matches", "Up to four people or bots play round after round, until one wins."),
];
const MATCH: [&str; 4] = ["..>...<..", "....*....", ".........", "..>...<.."];

const SWIPES: &str = "Swipe anywhere to steer, and turn again without lifting your finger. \
                      When a mod has an action, it gets a large button.";

struct Instructions {
    tab: usize,
    /// One picture for each rule, followed by one of a match.
    pictures: Vec<(Level, PreviewImage)>,
}

pub fn open() -> Box<dyn Screen> {
    let picture = |rows: [&str; 4]| {
        let level = level::parse(&Source::new("", "", &format!("Level(map: {rows:?})")));
        Some((level.ok()?, PreviewImage::default()))
    };
    let maps = RULES.map(|(_, _, rows)| rows).into_iter().chain([MATCH]);
    Box::new(Instructions { tab: 0, pictures: maps.filter_map(picture).collect() })
}

/// Draws a card with `lines` lines of text at the bottom, and returns the area for its picture.
fn draw_card(ui: &mut Ui, card: Rect, heading: &str, words: &str, lines: i32) -> Rect {
    ui.panel(card);
    let height = 48 + 25 * lines;
    let (picture, below) = split_bottom(card.inset(14, ((card.h - height) / 2).min(14)), height);
    let (top, rest) = below.split_top(6).1.split_top(36);
    ui.text(top, heading, ui.strong().colored(ui.theme.accent).centered());
    ui.paragraph(rest, words, ui.small().colored(ui.theme.text).centered());
    picture
}

fn cards(ui: &Ui, rect: Rect) -> Vec<Rect> {
    grid(rect, 4, if ui.is_narrow() { 2 } else { 4 }, 12).collect()
}

fn draw_medals(ui: &mut Ui, rect: Rect) {
    let side = rect.h.min(rect.w / 3);
    for (cell, medal) in grid(rect.centered(side * 3, side), 3, 3, 4).zip(Medal::ALL) {
        ui.medal(cell, Some(medal));
    }
}

/// Draws a snake that is slightly ahead of its ghost.
fn draw_ghost(ui: &mut Ui, rect: Rect) {
    let unit = rect.h.min(rect.w / 2) as f32 / 4.0;
    let (x, y) = rect.center();
    let own = ui.theme.players[0];
    let pale = ui.theme.panel.mix(ui.theme.text, 0.3);
    for (color, (x, y)) in [(pale, (x - unit * 0.8, y - unit)), (own, (x + unit * 0.8, y + unit))] {
        ui.stroke((x, y), &[(unit * -2.4, 0.0), (unit * 2.2, 0.0)], unit, color);
        ui.circle((x + unit * 2.2, y), unit * 0.66, color);
        for side in [-0.3, 0.3] {
            ui.circle((x + unit * 2.3, y + unit * side), unit * 0.22, Rgba::WHITE);
            ui.circle((x + unit * 2.38, y + unit * side), unit * 0.11, Theme::DARK.background);
        }
    }
}

/// Draws five days, of which four have been played.
fn draw_streak(ui: &mut Ui, rect: Rect) {
    let side = rect.h.min(rect.w / 5);
    for (day, cell) in grid(rect.centered(side * 5, side - 4), 5, 5, 4).enumerate() {
        if day < 4 {
            ui.round(cell, 8.0, ui.theme.success);
            ui.check_mark(cell, ui.theme.panel);
        } else {
            ui.outline(cell, 8.0, 2.0, ui.theme.accent);
        }
    }
}

/// Three columns of controls, each with what it does.
type ControlLists = [[(Vec<Trigger>, &'static str); 3]; 3];

fn pad_lists(kind: PadKind) -> ControlLists {
    use PadButton::*;
    let buttons = |all: &[PadButton]| Vec::from_iter(all.iter().map(|&it| Trigger::Pad(it, kind)));
    [
        [
            (buttons(&Dir::ALL.map(Dpad)), "Steer, or use the stick"),
            (buttons(&[South]), "Action, for mods"),
            (buttons(&[West, North, LeftBumper, RightBumper]), "More actions"),
        ],
        [(buttons(&[Start]), "Pause"), (buttons(&[Select]), "More"), (buttons(&[East]), "Back")],
        [
            (buttons(&[LeftTrigger]), "Undo"),
            (buttons(&[RightTrigger]), "One move"),
            (buttons(&[South]), "Join a match"),
        ],
    ]
}

fn key_lists(ui: &Ui) -> ControlLists {
    let keys = |commands: &[Command]| {
        Vec::from_iter(commands.iter().filter_map(|&command| ui.keymap.usual_trigger(command)))
    };
    [
        [
            (keys(&Command::steering(0)), "Steer"),
            (keys(&Command::steering(1)), "Steer, too"),
            (keys(&[Command::Action(0), Command::Action(1)]), "Action, for mods"),
        ],
        [
            (keys(&[Command::Pause]), "Pause"),
            (keys(&[Command::Restart]), "Restart"),
            (keys(&[Command::Mute]), "Mute"),
        ],
        [
            (keys(&[Command::Debug]), "Debugger"),
            (keys(&[Command::Step]), "One move"),
            (keys(&[Command::Back]), "Back"),
        ],
    ]
}

fn draw_keys(ui: &mut Ui, rect: Rect) {
    let lists = ui.keymap.pad.map_or_else(|| key_lists(ui), |pad| pad_lists(pad.kind));
    let (first, rest) =
        if ui.is_narrow() { rect.split_top(rect.h / 2) } else { rect.split_left(rect.w / 2) };
    let (second, third) = rest.split_left(rest.w * 42 / 100);
    for (list, column) in lists.iter().zip([first, second, third]) {
        let widths = list.iter().map(|(keys, _)| keys.iter().map(|&key| ui.cap_width(key)).sum());
        let indent: i32 = widths.max().unwrap_or(0);
        let height = column.h / list.len() as i32;
        for ((keys, label), index) in list.iter().zip(0..) {
            let row = Rect { h: height, ..column }.offset(0, height * index);
            keys.iter().fold(row, |rest, &key| ui.key_cap(rest, key));
            ui.text(row.split_left(indent + 10).1, label, Style { size: 19.0, ..ui.body() });
        }
    }
}

impl Instructions {
    fn draw_basics(&mut self, ui: &mut Ui, content: Rect) {
        let keys = match (ui.is_narrow(), ui.is_short(), ui.has_touch) {
            (true, _, true) => 120,
            (true, _, false) => 236,
            (_, true, true) => 84,
            (_, true, false) => 136,
            _ => content.h * 3 / 10 + 24,
        };
        let (rest, keys) = split_bottom(content, keys);
        let rules = RULES.iter().zip(&mut self.pictures);
        for (card, ((heading, words, _), (level, preview))) in
            cards(ui, rest).into_iter().zip(rules)
        {
            let picture = draw_card(ui, card, heading, words, 2);
            preview.draw_level(ui, picture, level);
        }
        let keys = keys.split_top(12).1;
        ui.panel(keys);
        if ui.has_touch {
            ui.wrapped(keys.inset(20, 4), SWIPES, ui.small().colored(ui.theme.text).centered())
        } else {
            draw_keys(ui, keys.inset(24, 14))
        }
    }

    fn draw_aims(&mut self, ui: &mut Ui, content: Rect, ctx: &Context) {
        let modding = if ctx.device.is_page {
            "Levels, mods and replays can be dropped on the page, or picked with Open."
        } else {
            "To make your own rules, run “moonsnake new mod NAME” and edit the file."
        };
        let advice = format!("Every game is recorded, to watch or share.\n{modding}");
        let height = ui.paragraph_size(&advice, ui.small(), content.w, 4).1;
        let content =
            content.centered(content.w, content.h.min(if ui.is_narrow() { 800 } else { 440 }));
        let (rest, foot) = split_bottom(content, height + 12);
        ui.paragraph(foot.split_top(12).1, &advice, ui.small().centered());
        for (index, (card, (heading, words))) in cards(ui, rest).into_iter().zip(AIMS).enumerate() {
            let picture = draw_card(ui, card, heading, words, if card.w < 240 { 5 } else { 4 });
            match (index, self.pictures.last_mut()) {
                _ if picture.h < 30 => {}
                (0, _) => draw_medals(ui, picture),
                (1, _) => draw_ghost(ui, picture),
                (2, _) => draw_streak(ui, picture),
                (_, Some((level, preview))) => preview.draw_level(ui, picture, level),
                _ => {}
            }
        }
    }
}

impl Screen for Instructions {
    fn title(&self) -> String {
        "How to play".into()
    }

    fn commands(&self, _ctx: &Context) -> ActiveCommands {
        ActiveCommands::menu()
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(tab) = chosen_tab(event, self.tab, TABS.len()) {
            self.tab = tab;
            ctx.play("click");
        }
        match event.pressed() {
            Some(Command::Back | Command::Confirm) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let hints = [Hint::sideways(TABS[1 - self.tab]), Hint::back()];
        let (beside, content) = ui.page_with_bar("How to play", &hints);
        ui.tabs(beside, &TABS, self.tab);
        let content =
            content.centered(content.w, content.h.min(if ui.is_narrow() { 900 } else { 520 }));
        match self.tab {
            0 => self.draw_basics(ui, content),
            _ => self.draw_aims(ui, content, ctx),
        }
    }
}
