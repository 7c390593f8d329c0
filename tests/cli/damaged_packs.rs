//! Tests of packs whose white space was changed by mail or chat. Such a pack is refused if the
//! change could affect a game, and otherwise opens.

use crate::support::Sandbox;

/// A pack of format 1, made by Moonsnake 0.2.0. Its mod loads a map that has spaces in it.
const FORMAT_1: &str = include_str!("../fixtures/formats/spaces.pack");
/// The same, with a comment that is too long for mail.
const LONG_LINE_1: &str = include_str!("../fixtures/formats/long_line.pack");
const FORMAT_2: &str = include_str!("../fixtures/formats/caves_2.pack");

/// Returns the pack as it is written today.
fn in_format_2(pack: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("old.pack", pack);
    sandbox.run("pack old.pack -o new.pack").ok();
    sandbox.read("new.pack")
}

fn squeezed(text: &str) -> String {
    if text.contains("  ") { squeezed(&text.replace("  ", " ")) } else { text.into() }
}

fn wrapped(text: &str) -> String {
    let wrap = |line: &str| match line.get(..76).and_then(|start| start.rfind(' ')) {
        Some(at) if line.len() > 77 => format!("{}\n{}", &line[..at], &line[at + 1..]),
        _ => line.into(),
    };
    text.split_inclusive('\n').map(wrap).collect()
}

fn with_each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("sent.pack", text);
    sandbox.run("run sent.pack --ticks 9").fails(&["damaged", cause]);
    sandbox.run("play sent.pack --terminal").fails(&["damaged", cause]);
    assert!(!sandbox.path("home").exists());
}

#[track_caller]
fn hash_of(text: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write("sent.pack", text);
    sandbox.run("run sent.pack --ticks 9 --json").ok().json()["hash"].to_string()
}

#[test]
fn squeezed_spaces_are_refused() {
    assert_refused(&squeezed(FORMAT_1), "squeezed");
    assert_refused(&squeezed(&in_format_2(FORMAT_1)), "spaces or line breaks");
}

#[test]
fn spaces_that_became_tabs_are_refused() {
    assert_refused(&FORMAT_1.replace("    ", "\t"), "replaced");
    assert_refused(&in_format_2(FORMAT_1).replace("    ", "\t"), "spaces or line breaks");
}

#[test]
fn wrapped_lines_are_refused() {
    assert_refused(&wrapped(LONG_LINE_1), "wrapped");
    assert_refused(&wrapped(&in_format_2(LONG_LINE_1)), "spaces or line breaks");
}

#[test]
fn blanks_added_in_a_long_string_are_refused() {
    let padded = |text: &str| with_each_line(text, |line| format!("{line} "));
    assert_refused(&padded(LONG_LINE_1), "blanks have been added");
    assert_refused(&in_format_2(LONG_LINE_1).replace("one\n", "one \n"), "spaces or line breaks");
}

#[test]
fn a_blank_added_to_a_levels_text_is_refused() {
    assert_refused(&FORMAT_2.replace("Two gems", "Two  gems"), "spaces or line breaks");
}

#[test]
fn a_change_of_layout_alone_opens() {
    for pack in [FORMAT_1.into(), in_format_2(FORMAT_1)] {
        let expected = hash_of(&pack);
        for changed in [
            pack.replace('\n', "\r\n"),
            with_each_line(&pack, |line| format!("> {line}")),
            with_each_line(&pack, |line| format!("{line}  ")),
            with_each_line(&pack, |line| line.trim_start().into()),
            pack.replace("\n    ", "\n\t"),
            pack.replace("\n    ", "\n "),
        ] {
            assert_eq!(hash_of(&changed), expected, "{changed}");
        }
    }
}

#[test]
fn the_frozen_packs_open_whole() {
    assert_eq!(hash_of(LONG_LINE_1), hash_of(&in_format_2(LONG_LINE_1)));
    let sandbox = Sandbox::new();
    sandbox.write("caves.pack", FORMAT_2);
    sandbox.run("unpack caves.pack -o caves").ok();
    assert_eq!(sandbox.run("check caves").ok().stderr, "");
    sandbox.run("verify caves/01.replay").ok();
    assert!(sandbox.read("caves/03_mods/tens.lua").contains("e.points = 30"));
}
