use super::source;
use crate::level::{MAX_BYTES, parse, parse_with_errors};

#[track_caller]
pub fn assert_refused(text: &str, expected: &str) {
    let message = parse(&source(text)).unwrap_err().to_string();
    assert!(message.contains(expected), "wanted `{expected}`, got `{message}`");
}

/// Returns a level whose second line is `fields`.
pub fn with(fields: &str) -> String {
    format!("Level(map: [\">.\"],\n{fields}\n)")
}

fn with_rows(rows: &[&str]) -> String {
    format!("Level(map: [\n\"{}\"\n])", rows.join("\",\n\""))
}

#[test]
fn a_mistake_in_a_field_is_reported_at_its_position() {
    for (fields, expected) in [
        ("lenght: 4", "2:1: unknown name `lenght`; did you mean `length`?"),
        ("goal: eat(4)", "2:7: unknown name `eat`; did you mean `Eat`?"),
        ("goal: Eat,", "2:10: expected opening `(`"),
        ("goal: \"Endless\"", "2:7: expected a name, without quotes"),
        ("length: \"4\"", "2:9: expected a whole number"),
        ("length: 2.5", "2:10: expected a whole number"),
        ("interval_ms: 1,000", "write a number with no comma in it"),
        ("wrap: True", "2:7: expected true or false"),
        ("name: 'x'", "2:7: expected a text in double quotes"),
        ("name: “x”", "2:7: a curly quote"),
        ("name:\u{a0}\"x\"", "2:6: a no-break space"),
        ("\x1b[32mname: \"x\"", "2:1: a control character"),
        ("name: \"C:\\games\"", "write a backslash"),
        ("name: \"x,\nauthor: \"y\"", "2:7: this text has no closing quote"),
        ("name: \"x", "2:7: this text has no closing quote"),
        ("mods: \"a\"", "2:7: expected opening `[`"),
        ("food: 1 wrap: true", "2:9: expected comma"),
        ("food = 1", "2:6: expected colon"),
        ("# note", "2:1: this cannot stand here; a comment starts with //"),
        ("-- note", "a comment starts with //"),
        ("/* note", "2:1: this comment is never closed"),
        ("food: 1, food: 2", "2:14: the field `food` is given twice"),
        ("settings: {\"a.b\": 1, \"a.b\": 2}", "2:27: the setting `a.b` is given twice"),
        ("settings: {\"a.b\": [1]}", "expected a number, true, false or a quoted text"),
        ("settings: {\"a.b\": high}", "expected a number, true, false or a quoted text"),
        ("settings: {a: 1}", "2:12: expected a text in double quotes"),
        ("settings: {\"a.b\": NaN}", "2:22: a setting's number must be finite"),
        ("), (", "2:2: this comes after the level's last `)`"),
    ] {
        assert_refused(&with(fields), expected);
    }
    assert_refused("Level(name: \"x\")", "1:1: the field `map` is missing");
    assert_refused("level(map: [])", "1:6: expected struct `Level` but found `level`");
    assert_refused("Level(\nmap: [\">\"],\n", "2:12: a closing `)` is missing");
}

#[test]
fn a_field_that_is_hard_to_guess_gets_an_example() {
    let notes = |fields| parse(&source(&with(fields))).unwrap_err().notes.concat();
    assert!(notes("goal: Eat,").contains("`Eat(10)`"));
    assert!(notes("food: 1, mods: [a]").contains("speed_up"));
    assert_eq!(notes("goal: Endless, lenght: 4"), "");
}

#[test]
fn an_error_in_the_map_is_reported_at_its_cell() {
    for (rows, expected) in [
        (&[">.", "..%"][..], "3:4: `%` cannot stand in a map"),
        (&[">0"], "2:3: `0` cannot stand"),
        (&[">.", ".\t."], "3:3: a tab"),
        (&[">.", ".\\t."], "3:3: a tab"),
        (&[">”"], "2:3: a curly quote"),
        (&[">…"], "2:3: an ellipsis"),
        (&[">.7"], "2:4: portal 7 has no partner"),
        (&[">77", "7"], "3:2: portal 7 has 3 ends"),
        (&["..."], "1:12: the map has no start cell"),
    ] {
        assert_refused(&with_rows(rows), expected);
    }
    assert_refused("Level(map: [])", "no start");
    assert_refused("Level(map: [\n r#\">%\"#])", "2:6: `%`");
    assert_refused("Level(map: [\n“>.”])", "2:1: a curly quote");
    assert_refused("Level(map: [\n\">.”,\n\"..\"])", "2:4: a curly quote");
    assert_refused("Level(map: [\n\">.,\n\"##\"])", "2:1: this text has no closing quote");
}

#[test]
fn all_errors_are_collected() {
    let errors = parse_with_errors(&source("Level(map: [\"%.%?3\"], length: 0, interval_ms: 1)"))
        .unwrap()
        .errors;
    let columns: Vec<usize> = errors.iter().filter_map(|error| error.column).collect();
    assert_eq!(columns, [14, 17, 18, 12, 31, 47]);
}

#[test]
fn another_kind_of_file_is_named() {
    for (text, expected) in [
        ("moonsnake replay 1\nReplay()", "1:1: this is a replay, not a level"),
        ("-- mine\nfunction on_eat(e) end", "this is a Lua mod or bot, not a level"),
        ("function on_eat(e) end", "Lua"),
        ("Hi!\n```\nmoonsnake replay 2\nReplay()", "this is a replay, not a level"),
        (".....\n..>..\n", "1:1: expected opening `(` for struct `Level`"),
        ("┏━━━┓\n┃.▶.┃\n", "GNOME Nibbles"),
        ("name=x\nstart\n#@#\nend\n", "nSnake"),
        ("\n<!DOCTYPE html>\n<html>", "2:1: this is a web page, not a level"),
        (" \n", "empty"),
        ("/* never closed\nLevel(map: [\">\"])", "all comments"),
    ] {
        assert_refused(text, expected);
    }
}

#[test]
fn each_limit_is_exact() {
    let row = ">".repeat(512);
    let mods = |count| with(&format!("mods: [{}]", "\"m\",".repeat(count)));
    let padded = |bytes| with("") + &" ".repeat(bytes - with("").len());
    for (allowed, past, expected) in [
        (
            with_rows(&[&row]),
            with_rows(&[&format!("{row}.")]),
            "2:514: this map is 513 x 1 cells, past the limit of 512 x 512",
        ),
        (with_rows(&[">"; 512]), with_rows(&[">"; 513]), "514:2: this map is 1 x 513"),
        (
            with("length: 1048576"),
            with("length: 1048577"),
            "2:9: 1048577 is past the limit: `length` takes a whole number from 1 to 1048576",
        ),
        (with("length: 1"), with("length: 0"), "from 1 to"),
        (with("interval_ms: 10"), with("interval_ms: 9"), "from 10 to 10000"),
        (with("interval_ms: 10000"), with("interval_ms: 10001"), "from 10 to 10000"),
        (with("food: 0"), with("food: -1"), "`food` takes a whole number from 0"),
        (mods(64), mods(65), "2:7: 65 mods are past the limit of 64"),
        (padded(MAX_BYTES as usize), padded(MAX_BYTES as usize + 1), "limit of 4 MiB"),
    ] {
        assert!(parse(&source(&allowed)).is_ok(), "{expected}");
        assert_refused(&past, expected);
    }
}

#[test]
fn huge_numbers_are_refused() {
    let huge = "9".repeat(100_000);
    for field in [format!("length: {huge}"), format!("goal: Eat({huge})")] {
        assert_refused(&with(&field), "this number is past the limit");
    }
    assert_refused(&with(&format!("settings: {{\"a.b\": {huge}}}")), "must be finite");
}

#[test]
fn deep_nesting_is_refused() {
    for opening in ["[", "(", "{", "Some(", "A(a:"] {
        let deep = opening.repeat(100_000);
        assert_refused(&with(&format!("settings: {{\"a.b\": {deep}")), "a.ron:2:");
        assert_refused(&with(&format!("mods: [{deep}")), "a.ron:2:8");
        assert_refused(&deep, "a.ron:1:");
    }
}
