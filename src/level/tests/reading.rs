use super::source;
use crate::engine::{Cell, Dir, Goal, Rules, Start, Tile};
use crate::level::notation::Place;
use crate::level::samples::Dice;
use crate::level::settings::Value;
use crate::level::{TextKind, grid, lint, locate, parse, parse_with_errors};
use crate::text::Problem;

#[test]
fn only_the_map_is_required() {
    let text = "// mine\n\n( map: [\"  V  \", \"\", \"  *\"], /* no more */ ) // done";
    let level = parse(&source(text)).unwrap();
    assert_eq!(grid::rows(&level.map), ["..v..", ".....", "..*.."]);
    assert_eq!(
        (level.name.as_str(), level.rules, level.turn_based),
        ("sample", Rules::default(), false)
    );
}

#[test]
fn the_frozen_sample_reads_as_it_always_has() {
    let level =
        parse(&source(include_str!("../../../tests/fixtures/formats/every_field.ron"))).unwrap();
    assert_eq!(
        [&level.name, &level.author, &level.description],
        ["Café", "Moonsnake", "All \"fields\""]
    );
    let rules = Rules {
        length: 2,
        interval_ms: 90,
        food: 4,
        wrap: true,
        tail_chase: false,
        goal: Goal::Score(-7),
    };
    assert_eq!((level.rules, level.turn_based), (rules, true));
    assert_eq!(level.mods, ["speed_up", "more/own.lua"]);
    let values =
        [Value::Bool(true), Value::Number(2.0), Value::Text("x".into()), Value::Integer(10)];
    assert!(level.settings.into_values().eq(values));

    let map = level.map;
    let start = |x, y, dir| Start { cell: Cell::new(x, y), dir };
    assert_eq!((map.width, map.height), (5, 3));
    assert_eq!(map.starts, [start(3, 0, Dir::Left), start(0, 1, Dir::Up)]);
    assert_eq!((map.food, map.marks), (vec![Cell::new(2, 1)], vec![(b'k', Cell::new(1, 2))]));
    assert_eq!(
        [map.tiles[0], map.tiles[1], map.tiles[9]],
        [Tile::Wall, Tile::Portal(9), Tile::Portal(9)]
    );
}

#[test]
fn a_level_reads_back_as_it_was_written() {
    for seed in 0..500 {
        let level = Dice::new(seed).level();
        let text = level.to_ron();
        assert_eq!(parse(&source(&text)), Ok(level), "{text}");
        assert_eq!(crate::text::printable_lines(&text), text);
    }
}

#[test]
fn a_damaged_level_is_read_or_refused_at_a_line() {
    for seed in 0..3000 {
        let mut dice = Dice::new(seed);
        let text = dice.level().to_ron();
        let source = source(&dice.damage(&text));
        let problems = match parse_with_errors(&source) {
            Ok(parsed) => [lint(&parsed.level, &source), parsed.errors].concat(),
            Err(problem) => vec![problem],
        };
        for problem in problems {
            assert!(
                problem.line.is_some() && problem.report(false).contains("a.ron:"),
                "{problem}"
            );
        }
    }
}

#[test]
fn a_problem_is_pointed_at_the_mod_or_setting_that_it_is_about() {
    let source = source(
        "Level(name: \"lives\", // \"lives\"\nmap: [\">\"],\nmods: [\"a\",\n \"Lives\"],\n\
         settings: {\"a.x\": \"a.y\",\n\"a.\\u{79}\": 1})",
    );
    let place = |word, problem| locate(&source, word, problem).place();
    assert_eq!(place("lives", Problem::error("")).unwrap(), "a.ron:4:2");
    assert_eq!(place("a.y", Problem::error("")).unwrap(), "a.ron:6:1");
    assert_eq!(place("other", Problem::error("")), None);
    assert_eq!(
        place("a", Problem::error("").in_file("a.lua").at("x", 1, None)).unwrap(),
        "a.lua:1"
    );
}

#[test]
fn fields_are_found_past_look_alikes() {
    let text = r##"#![enable(implicit_some)] // map: 1
        A(/* map: /* 2 */ ) */ a: "map: \" 3)", b: r#"" map: 4"#, c: (map: 5), maps: 5, r#map: ["x", /**/ (6, 7), "y",], ?"##;
    let items = Place::start(text).field("map").unwrap().items();
    assert_eq!(Vec::from_iter(items.map(|item| &item.rest()[..3])), ["\"x\"", "(6,", "\"y\""]);
    assert!(Place::start("(a: 1) (b: 2)").field("b").is_none());
}

#[test]
fn a_level_that_quotes_a_replay_is_still_a_level() {
    let text = "/*\nmoonsnake replay 1\nReplay()\n*/ Level(map: [\">\"]) /* never closed";
    assert_eq!(TextKind::of(text), TextKind::Level);
    assert!(parse(&source(text)).is_ok());
}
