//! How to play: the rules in four pictures, and the keys as they are now bound.

use super::back;
use super::preview::Preview;
use crate::app::widgets::{columns, split_bottom};
use crate::app::{Action, Context, Event, Key, Screen, Transition, Ui};
use crate::engine::{Input, Map};
use crate::level;
use crate::render::{Rect, Style};
use crate::text::Source;

const RULES: [(&str, &str, [&str; 4]); 4] = [
    ("Eat", "Each bite scores,\nand you grow.", [".......", "...>.*.", ".......", "..*...."]),
    ("Dodge", "A wall or a snake\nends the game.", ["#######", "......#", "...>..#", "......#"]),
    ("Warp", "Go in one portal,\nout of its twin.", ["....#..", "..>1#..", "....#1*", "....#.."]),
    ("Win", "Reach the goal\nshown at the top.", ["....*..", "..>...*", "....*..", ".*...*."]),
];

const SWIPES: &str = "Swipe anywhere to steer, and turn again without lifting your finger. \
                      When a mod has an action, it gets a large button.";

struct Instructions {
    pictures: Vec<(Map, Preview)>,
}

pub fn open() -> Box<dyn Screen> {
    let picture = |(_, _, rows): &(_, _, [&str; 4])| {
        let level = level::parse(&Source::new("", "", &format!("Level(map: {rows:?})")));
        (level.map(|level| level.map).unwrap_or_default(), Preview::default())
    };
    Box::new(Instructions { pictures: RULES.iter().map(picture).collect() })
}

fn draw_keys(ui: &mut Ui, rect: Rect, ctx: &Context) {
    let one = |action| vec![ctx.bindings.key(action)];
    let act = |player| ctx.bindings.key(Action::Player(player, Input::Action));
    let steering = |player| ctx.bindings.steering(player).to_vec();
    let lists = [
        vec![
            (steering(0), "Steer, or player 1"),
            (steering(1), "Steer, or player 2"),
            (vec![act(0), act(1)], "Action, for mods"),
        ],
        vec![
            (one(Action::Pause), "Pause"),
            (one(Action::Restart), "Restart"),
            (one(Action::Mute), "Mute"),
        ],
        vec![
            (one(Action::Debug), "Debug overlay"),
            (one(Action::Step), "Step one tick"),
            (vec![Key::Escape], "Back"),
        ],
    ];
    let (first, rest) =
        if ui.is_narrow() { rect.split_top(rect.h / 2) } else { rect.split_left(rect.w / 2) };
    let (second, third) = rest.split_left(rest.w * 42 / 100);
    for (list, column) in lists.iter().zip([first, second, third]) {
        let indent = list.iter().map(|(keys, _)| ui.caps_width(keys)).max().unwrap_or(0);
        let height = column.h / list.len() as i32;
        for ((keys, label), index) in list.iter().zip(0..) {
            let row = Rect { h: height, ..column }.offset(0, height * index);
            ui.key_caps(row, keys);
            ui.text(row.split_left(indent + 10).1, label, Style { size: 19.0, ..ui.body() });
        }
    }
}

impl Screen for Instructions {
    fn title(&self) -> String {
        "How to play".into()
    }

    fn handle(&mut self, event: Event, _ctx: &mut Context) -> Transition {
        match event.pressed() {
            Some(Key::Escape | Key::Enter) => Transition::Pop,
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let content = ui.page("How to play", &[back()]);
        let content =
            content.centered(content.w, content.h.min(if ui.is_narrow() { 900 } else { 600 }));
        let (more, keys) = match (ui.is_narrow(), ui.is_short(), ui.has_touch) {
            (true, _, true) => (120, 120),
            (true, _, false) => (120, 236),
            (_, true, true) => (60, 84),
            (_, true, false) => (0, 136),
            _ => (content.h / 7, content.h * 3 / 10 + 14),
        };
        let (rest, more) = split_bottom(content, more);
        let (cards, keys) = split_bottom(rest, keys);
        let cards: Vec<Rect> = if ui.is_narrow() {
            let upper = Rect { h: cards.h / 2 - 6, ..cards };
            [upper, upper.offset(0, upper.h + 12)]
                .into_iter()
                .flat_map(|row| columns(row, 2, 12))
                .collect()
        } else {
            columns(cards, 4, 14).collect()
        };
        let rules = RULES.iter().zip(&mut self.pictures);
        for (card, ((heading, words, _), (map, preview))) in cards.into_iter().zip(rules) {
            ui.panel(card);
            let (picture, below) = split_bottom(card.inset(14, ((card.h - 98) / 2).min(14)), 98);
            preview.draw(ui, picture, map);
            let (top, rest) = below.split_top(6).1.split_top(36);
            ui.text(top, heading, ui.strong().colored(ui.theme.accent).centered());
            ui.paragraph(rest, words, ui.small().colored(ui.theme.text).centered());
        }
        let keys = keys.split_top(14).1;
        ui.panel(keys);
        match ui.has_touch {
            true => {
                ui.wrapped(keys.inset(20, 4), SWIPES, ui.small().colored(ui.theme.text).centered())
            }
            false => draw_keys(ui, keys.inset(24, 14), ctx),
        }
        let modding = match ctx.device.is_page {
            true => "Levels, mods and replays can be dropped on the page, or picked with Open.",
            false => "To make your own rules, run “moonsnake new mod NAME” and edit the file.",
        };
        let advice =
            format!("Every game is recorded, to watch, race or send to a friend.\n{modding}");
        if !more.is_empty() {
            let more = more.split_top(if ui.is_short() { 6 } else { 14 }).1;
            ui.paragraph(more.centered(more.w.min(820), more.h), &advice, ui.small().centered());
        }
    }
}
