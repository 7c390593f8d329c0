//! Tests that make random edits to level files with random layouts.

use super::super::brush::{Brush, BrushStroke, Paint, Tool};
use super::super::document::{Document, source};
use crate::engine::{Goal, Map};
use crate::frame::Palette;
use crate::level::samples::Dice;
use crate::level::settings::Value;
use crate::level::{self, Level, Measure, Trial};
use crate::store::{Memory, Store};
use std::path::Path;

const PATH: &str = "/levels/odd.ron";

/// Generates a level with random whitespace and comments between its tokens. Each comment is
/// numbered, and is marked if an edit must keep it.
fn odd_file(dice: &mut Dice) -> String {
    let mut fields: Vec<Vec<&str>> = [
        r###"map : [ ".####" , r"#>.V" , "" , r#"__*#1"# , "1\u{2e}a,é" ]"###,
        r#"name : "a//b\"],""#,
        "r#wrap : true",
        "interval_ms : 0x50",
        "goal : Eat ( 3 ) , trial : Trial ( seed : 7 , gold : 1.5 , silver : 2 , bronze : 3e0 )",
        r#"mods : [ "a" , "b" , "a" ]"#,
        r#"settings : { "a.x" : -1.0 , "b.y" : '"' , "b.z" : false }"#,
    ]
    .map(|field| field.split(' ').collect())
    .into_iter()
    .enumerate()
    .filter_map(|(index, field)| (index == 0 || dice.below(3) > 0).then_some(field))
    .collect();
    for index in 1..fields.len() {
        fields.swap(index, dice.below(index + 1));
    }
    let opening =
        dice.pick(&[&["("][..], &["Level", "("], &["#![enable(implicit_some)]", "Level", "("]]);
    let mut text = String::new();
    let mut depth = 0;
    for (number, token) in [opening, &fields.join(&","), &[")"]].concat().into_iter().enumerate() {
        if matches!(token, ")" | "]" | "}") && dice.flip() {
            text += ",";
        }
        text += &token.replace("__", "  ");
        depth += i32::from(matches!(token, "(" | "[" | "{"))
            - i32::from(matches!(token, ")" | "]" | "}"));
        let word = if token == "," && depth == 1 || depth == 0 { "keep" } else { "note" };
        text += &match dice.below(8) {
            0 => format!(" // {word}{number}; \"), 蛇\n  "),
            1 => format!("/* {word}{number}; /* ] */ */"),
            2 | 3 => "\n\t".into(),
            4 => " ".into(),
            _ => String::new(),
        };
    }
    let text = text.replace('\n', dice.pick(&["\n", "\n", "\r\n", "\r"]));
    String::from(dice.pick(&["", "\u{feff}", "// keep;\r\n\n"])) + &text
}

fn paint(dice: &mut Dice, document: &mut Document) {
    let brush = Brush {
        paint: dice.pick(&[
            Paint::Wall,
            Paint::Floor,
            Paint::Food,
            Paint::Start,
            Paint::Portal,
            Paint::Mark,
        ]),
        tool: dice.pick(&[Tool::Pen, Tool::Line, Tool::Rectangle, Tool::Fill]),
        is_solid: dice.flip(),
        mirrors: [dice.flip(), dice.flip()],
        letter: dice.pick(b"aZr"),
    };
    let mut place = || (dice.below(9) as i32 - 1, dice.below(9) as i32 - 1);
    if let Some(mut stroke) = BrushStroke::begin(brush, &mut document.map, place()) {
        (0..2).for_each(|_| stroke.extend(&mut document.map, place()));
        stroke.finish(&mut document.map);
        document.finish_stroke();
    }
}

fn change(dice: &mut Dice, level: &mut Level) {
    match dice.below(9) {
        0 => level.name = dice.text() + "!",
        1 => level.description = dice.text(),
        2 => level.rules.wrap ^= true,
        3 => level.rules.interval_ms = 10 + dice.below(200) as u32,
        4 => level.palette = dice.pick(&Palette::ALL),
        5 => {
            let trial =
                Trial { seed: dice.word(), measure: Measure::Time, targets: [3000, 2500, 100] };
            level.rules.goal = Goal::Length(9);
            level.trial = dice.flip().then_some(trial);
        }
        6 => level.mods = (0..dice.below(4)).map(|_| dice.pick(&["a", "b", "c/"]).into()).collect(),
        7 => level.settings.retain(|_, _| dice.flip()),
        _ => {
            let values = [Value::Text(dice.text()), Value::Number(2.0), Value::Integer(-3)];
            let value = values[dice.below(3)].clone();
            level.settings.insert(dice.pick(&["a.x", "b.y", "c.\"w"]).into(), value);
        }
    }
}

#[test]
fn any_edits_save_to_a_file_that_reads_back_the_same_and_undo_to_the_first_bytes() {
    let store = Store::in_memory(&Memory::default());
    let path = Path::new(PATH);
    for seed in 0..120 {
        let dice = &mut Dice::new(seed);
        let first = odd_file(dice);
        let mut document = Document::new(path, &first).unwrap_or_else(|it| panic!("{it}\n{first}"));
        let mut wanted = document.level().clone();
        let mut texts = vec![first.clone()];
        for _ in 0..12 {
            match dice.below(5) {
                0 => document.resize(1 + dice.below(8) as i32, 1 + dice.below(8) as i32),
                1 | 2 => paint(dice, &mut document),
                _ => {
                    change(dice, &mut wanted);
                    let changed = document.change(|level| *level = wanted.clone());
                    assert_eq!(changed, Ok(()), "{seed}: {}", document.text());
                }
            }
            store.files.write_verbatim(path, document.text()).unwrap();
            let text = store.files.read_verbatim(path).unwrap().unwrap();
            let read =
                Document::new(path, &text).unwrap_or_else(|it| panic!("{seed}: {it}\n{text}"));
            let cells = |it: &Document| (it.map.width, it.map.cells().to_vec());
            assert_eq!(cells(&read), cells(&document), "{seed}: {text}");
            let level = level::parse_with_errors(&source(path, &text)).unwrap().level;
            assert_eq!(Level { map: Map::default(), ..level }, wanted, "{seed}: {text}");
            for comment in first.split("keep").skip(1).map(|it| it.split(';').next().unwrap()) {
                assert!(text.contains(&format!("keep{comment};")), "{seed}: {comment} in {text}");
            }
            let ends = |it: &str| (it.contains('\r'), it.replace("\r\n", "").contains('\n'));
            assert!(!first.contains('\r') || !ends(&text).1 || ends(&first).1, "{seed}: {text:?}");
            texts.extend((texts.last() != Some(&text)).then_some(text));
        }
        for text in texts.iter().rev().skip(1) {
            assert!(document.undo() && **document.text() == **text, "{seed}");
        }
        assert!(!document.undo());
        for text in &texts[1..] {
            assert!(document.redo() && **document.text() == **text, "{seed}");
        }
    }
}

#[test]
fn an_edit_reads_as_if_a_person_had_made_it() {
    let edited = |text: &str, change: fn(&mut Level)| {
        let mut document = Document::new(PATH.as_ref(), text).unwrap();
        document.change(change).unwrap();
        document.text().to_string()
    };
    let wrap = |level: &mut Level| level.rules.wrap = true;
    assert_eq!(edited(r#"(map: [">"])"#, wrap), r#"(map: [">"], wrap: true)"#);
    assert_eq!(
        edited("(\r\n\tmap: [\">\"] // one\r\n\t// two\r\n)", wrap),
        "(\r\n\tmap: [\">\"], // one\r\n\twrap: true,\r\n\t// two\r\n)"
    );
    let drop_b = |level: &mut Level| level.mods.retain(|name| name != "b");
    assert_eq!(edited(r#"(map: [">"], mods: ["a", "b"])"#, drop_b), r#"(map: [">"], mods: ["a"])"#);
    assert_eq!(
        edited("(map: [\">\"], mods: [\n  \"b\",\n  \"c\", // sea\n])", drop_b),
        "(map: [\">\"], mods: [\n  \"c\", // sea\n])"
    );

    let mut document = Document::new(PATH.as_ref(), r#"(map: ["V  #", " ", ""])"#).unwrap();
    [((3, 0), b'.'), ((1, 2), b'*')].into_iter().for_each(|(at, c)| document.map.set(at, c));
    document.finish_stroke();
    assert_eq!(&**document.text(), r#"(map: ["V   ", " ", " *"])"#);
}

#[test]
fn a_wall_around_the_board_stays_around_it() {
    let mut document =
        Document::new(PATH.as_ref(), r#####"(map: ["####", "#>*#", "####"])"#####).unwrap();
    document.resize(5, 4);
    assert_eq!(document.map.cells(), b"######>*.##...######");
    document.resize(3, 3);
    assert_eq!(document.map.cells(), b"####>####");
}
