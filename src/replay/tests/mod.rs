mod pasted;

use super::*;
use crate::engine::{ActionName, Dir, Input};
use crate::level::notation::Place;
use crate::level::samples::Dice;
use crate::level::settings::Value;
use crate::text::decode_truncated;

const FROZEN: &str = include_str!("../../../tests/fixtures/formats/every_field.replay");
const FROZEN_2: &str = include_str!("../../../tests/fixtures/formats/every_field_2.replay");

fn random_mod(name: &str, dice: &mut Dice) -> Source {
    let files =
        ["a/b.lua", "é.LUA", "art.png"].map(|path| (path.into(), dice.text().as_bytes().into()));
    Source::lua_with(name, &dice.text(), files.into_iter().filter(|_| dice.below(3) == 0).collect())
}

fn random_replay(dice: &mut Dice) -> Replay {
    let rules = dice.pick(&[RulesVersion::V1, RulesVersion::V2, RulesVersion::V3]);
    let level = dice.level();
    let players = 1 + dice.below(rules.max_players().min(level.map.starts.len()));
    let header = Header {
        daily: dice.flip().then(|| Day(dice.below(40_000) as i32)),
        seed: dice.word() >> dice.below(64),
        rules,
        seats: (0..players).map(|_| dice.pick(&[Seat::Person, Seat::Bot])(dice.text())).collect(),
        level_id: dice.text(),
        level: Level { mods: Vec::new(), settings: Settings::new(), ..level },
        mods: (0..dice.below(3))
            .map(|n| random_mod(&format!("{n}{}", dice.text()), dice))
            .collect(),
        settings: dice.settings(),
        carry: match rules {
            RulesVersion::V3 => Carry::from_value(&serde_json::json!([dice.text()])).unwrap(),
            _ => Carry::default(),
        },
        origin: Origin { reloaded: dice.flip(), taken_over: dice.flip(), stepped: dice.flip() },
        pace: dice.pick(&super::Pace::ALL),
    };
    let mut log = Log::default();
    let mut tick = 1;
    for _ in 0..dice.below(20) {
        tick += dice.pick(&[0, 1, 64, 100_000]);
        let turn = Input::Turn(dice.pick(&Dir::ALL));
        let outcome = dice.pick(&Outcome::ALL);
        log.push(if dice.flip() {
            let player = dice.pick(&[1, header.players()]);
            let named = Input::Named(ActionName::new(dice.pick(&["up", "actions_2"])).unwrap());
            let input = dice.pick(&[turn, turn, Input::Action, named, Input::Answer(9)]);
            let player = if input == Input::Answer(9) { 1 } else { player };
            Entry::Press(Press { tick, player, input })
        } else if dice.below(3) == 0 {
            let score = |seat| (seat < players).then(|| dice.word() as i64 >> dice.below(64));
            Entry::FinalScores(FinalScores {
                tick,
                scores: std::array::from_fn(score),
                time_ms: dice.word(),
            })
        } else {
            let hash = dice.word() >> dice.below(64);
            Entry::Checkpoint(Checkpoint { tick, hash, outcome: dice.flip().then_some(outcome) })
        });
    }
    Replay { header, log }
}

/// Returns a header of three lines, so that entries begin on line 4.
fn header(players: u8, more: &str) -> String {
    let seats = "Bot(\"\"),".repeat(players.into());
    let level = "level: Level(map: [\">.>.>.>.>.\"])";
    format!("moonsnake replay 2\nReplay(rules: 2, seed: 0, {level}, players: [{seats}],\n{more})\n")
}

/// Parses `lines` as entries, and returns them written out again.
fn entries(players: u8, lines: &str) -> String {
    let replay = parse(&(header(players, "") + lines), "r").unwrap();
    replay.to_text().split_off(replay.header.to_text().len())
}

#[track_caller]
fn assert_refused(text: &str, expected: &str) {
    let message = parse(text, "r").unwrap_err().to_string();
    assert!(message.contains(expected), "wanted `{expected}`, got `{message}`");
}

#[test]
fn format_1_reads_as_it_always_has() {
    let replay = parse(FROZEN, "r").unwrap();
    assert_eq!((replay.header.seed, replay.header.players()), (u64::MAX, 2));
    let mods =
        [Source::lua("quotes", "-- \"#)\n--[[\n1 left\n]]\n"), Source::lua("bell", "-- \x07\n")];
    assert_eq!(replay.header.mods, mods);
    assert_eq!(
        replay.log.presses.get(1).unwrap(),
        Press { tick: 1, player: 2, input: Input::Action }
    );
    let end = Checkpoint { tick: 70, hash: 0xff, outcome: Some(Outcome::Running) };
    assert_eq!(replay.log.checkpoints.last(), Some(&end));
    assert_eq!(replay.header.rules, RulesVersion::V1);
    assert_eq!(replay.header.seats, [Seat::default(), Seat::Bot("greedy".into())]);
    let rewritten = (FROZEN.replace("replay 1", "replay 3"))
        .replace("2,\n    bot: \"greedy\"", "[Person(\"\"), Bot(\"greedy\")]");
    assert_eq!(replay.to_text(), rewritten);
}

#[test]
fn format_1_has_nothing_of_format_2() {
    for (old, new, expected) in [
        ("rules: 1", "rules: 2", "r:3:12: this format has no rules version 2"),
        ("players: 2", "players: 3", "r:5:14: rules version 1 has 1 to 2 players, not 3"),
        ("players: 2", "players: [Bot(\"a\")]", "r:5:14: expected a whole number"),
        ("64 left", "64 time 1 score 0 0", "r:35:4: expected an entry, not `time`"),
        ("64 left", "64 answer 1", "r:35:4: expected an entry, not `answer`"),
        ("64 left", "64 action fire", "r:35:11: expected a player"),
        ("name: \"bell\"", "files: [], name: \"bell\"", "unknown name `files`"),
    ] {
        assert_refused(&FROZEN.replace(old, new), expected);
    }
    let cut = parse(
        "moonsnake replay 1\n(rules: 1, seed: 0, players: 1, level: (map: [\">.\"]))\n1 action",
        "r",
    );
    assert_eq!(cut.unwrap().log.presses.len(), 1);
}

#[test]
fn format_2_reads_as_it_always_has() {
    let replay = parse(FROZEN_2, "r").unwrap();
    assert_eq!(replay.to_text(), FROZEN_2.replacen("replay 2", "replay 3", 1));
    let Header { rules, seed, seats, level_id, level, mods, settings, carry, origin, pace, daily } =
        replay.header;
    assert_eq!(pace, super::Pace::Normal);
    assert!(carry.is_empty());
    assert_eq!((rules, seed, &*level_id), (RulesVersion::V2, u64::MAX, "café"));
    let [zoe, nameless] = ["Zoë \"Z\"", ""].map(|name| Seat::Person(name.into()));
    assert_eq!(seats, [zoe, nameless, Seat::Bot("gunner".into()), Seat::Bot("idler".into())]);
    assert_eq!(
        (origin, daily),
        (Origin { reloaded: true, taken_over: true, stepped: false }, Some(Day(20_812)))
    );
    assert_eq!((&*level.name, level.rules.goal), ("Café", Goal::Survive(65)));
    assert_eq!(
        level.trial,
        Some(Trial { seed: 7, measure: Measure::Score, targets: [10, 20, 30] })
    );
    assert_eq!(settings, [("quotes.rate".into(), Value::Number(2.0))].into());

    let [Source { name, text, others, .. }] = &mods[..] else { panic!("{mods:?}") };
    assert!(name == "quotes" && text.starts_with("--[[\n```\nmoonsnake replay 2\n"));
    assert_eq!((others.len(), &*others["lib/one.lua"]), (2, &b"return 1 -- \"#\n"[..]));
    assert!(others["art/dot.png"].len() == 97 && others["art/dot.png"].starts_with(b"\x89PNG"));

    let Log { presses, checkpoints, final_scores, .. } = replay.log;
    let fire = Input::Named(ActionName::new("fire").unwrap());
    assert_eq!(
        Vec::from_iter(presses.iter().map(|it| (it.tick, it.player, it.input))),
        [
            (1, 1, Input::Answer(3)),
            (1, 1, fire),
            (1, 4, Input::Action),
            (2, 3, fire),
            (65, 1, Input::Turn(Dir::Up))
        ]
    );
    assert_eq!(checkpoints[0], Checkpoint { tick: 64, hash: 0x601957b277ff0587, outcome: None });
    assert_eq!((checkpoints[1].tick, checkpoints[1].outcome), (65, Some(Outcome::Won)));
    let scores = [13, 0, -2, limits::SCORE].map(Some);
    assert_eq!(final_scores, [FinalScores { tick: 65, time_ms: 7800, scores }]);
}

#[test]
fn a_replay_reads_back_as_it_was_written() {
    for seed in 0..500 {
        let replay = random_replay(&mut Dice::new(seed));
        let text = replay.to_text();
        assert!(looks_like(&text));
        let (header, entries) = text.split_at(replay.header.to_text().len());
        let spaced = format!("{header}{}", entries.replace(' ', "  "));
        assert_eq!(parse(&spaced, "r").as_ref(), Ok(&replay), "{spaced}");
        assert_eq!(parse(&text, "r"), Ok(replay), "{text}");
        assert_eq!(crate::text::printable_lines(&text), text);
    }
}

#[test]
fn a_replay_cut_at_any_byte_gives_its_whole_entries_or_says_that_it_is_cut() {
    for seed in 0..12 {
        let replay = random_replay(&mut Dice::new(seed));
        let text = replay.to_text();
        let header = replay.header.to_text();
        for end in 1..=text.len() {
            let (cut, _) = decode_truncated(&text.as_bytes()[..end], "r");
            if end < header.trim_end().len() {
                assert_refused(&cut, "cut short inside its header");
                continue;
            }
            let read = parse(&cut, "r").unwrap().to_text();
            let whole_lines = cut.rfind('\n').unwrap() + 1;
            assert!(
                text.starts_with(&read) && (whole_lines..=end + 1).contains(&read.len()),
                "{cut}"
            );
        }
    }
}

#[test]
fn a_damaged_replay_is_read_or_refused_at_a_line() {
    for seed in 0..3000 {
        let mut dice = Dice::new(seed);
        let text = random_replay(&mut dice).to_text();
        match parse(&dice.damage(&text), "r") {
            Ok(replay) => assert_eq!(parse(&replay.to_text(), "r"), Ok(replay)),
            Err(problem) => assert!(problem.line.is_some() && problem.report(false).contains("r:")),
        }
    }
}

#[test]
fn comments_or_extra_whitespace_change_nothing() {
    let (header, lines) = FROZEN.split_at(FROZEN.find("0 check").unwrap());
    let header = header.replacen('\n', " // mine\n\n// more\n", 2);
    let lines = lines.replace(' ', " \t").replace('\n', "  // é\n\n  ");
    assert_eq!(parse(&format!("\n// hello\n{header}{lines}"), "r"), parse(FROZEN, "r"));
}

#[test]
fn edited_entries_are_stably_sorted_by_tick() {
    let lines = "9 up\n5 check 00000000000000AB\n5 left//x\n5 down 1\n02 action\n";
    assert_eq!(entries(1, lines), "2 action\n5 left\n5 down\n5 check 00000000000000ab\n9 up\n");
}

#[test]
fn a_last_line_without_a_newline_counts_only_if_it_cannot_be_a_cut_one() {
    for (players, line, kept) in [
        (1, "12 up", "12 up\n"),
        (1, "12 action", ""),
        (1, "12 action f", ""),
        (1, "12 action fire", ""),
        (1, "12 action 1", "12 action\n"),
        (2, "12 action fire ", ""),
        (2, "12 action fire 2", "12 action fire 2\n"),
        (2, "12 answer", ""),
        (2, "12 answer 3", "12 answer 3\n"),
        (2, "12 up", ""),
        (2, "12 up ", ""),
        (2, "12 up 2", "12 up 2\n"),
        (4, "12 up 4", "12 up 4\n"),
        (2, "12 time 5 score 1", ""),
        (2, "12 time 5 score 1 2", ""),
        (2, "12 time 5 score 1 2 // whole", "12 time 5 score 1 2\n"),
        (2, "12 up 2 /", ""),
        (2, "12 up // whole", "12 up\n"),
        (2, "12 end won 0123456789abcdef", "12 end won 0123456789abcdef\n"),
        (2, "12 end won 0123456789abcde", ""),
    ] {
        assert_eq!(entries(players, line), kept, "{line}");
    }
}

#[test]
fn a_bad_entry_is_named_where_it_is() {
    for (line, expected) in [
        ("up 3", "r:4:1: expected a tick"),
        ("-3 up", "r:4:1: expected a tick"),
        ("0 up", "r:4:3: inputs begin at tick 1"),
        ("3 lfet", "r:4:3: expected an entry, not `lfet`; did you mean `left`?"),
        ("3", "r:4:2: expected an entry, not the end of the line"),
        ("3 up 2", "r:4:6: expected player 1"),
        ("3 up 1 1", "r:4:8: expected the end of the line"),
        ("3 action fi-re", "r:4:10: expected an action's name"),
        ("3 action fire 2", "r:4:15: expected player 1"),
        ("3 answer 10", "r:4:10: expected an answer from 1 to 9"),
        ("0 answer 1", "inputs begin at tick 1"),
        ("```\n3 action fire", "more entries follow it"),
        ("3 time soon", "r:4:8: expected a time"),
        ("3 time 5 7", "r:4:10: expected `score`"),
        ("3 time 5 score", "r:4:15: expected a whole score for each player"),
        ("3 time 5 score 1 2", "r:4:18: expected the end of the line"),
        ("3 check abc", "r:4:9: expected a hash of 16"),
        ("3 check +123456789abcdef", "expected a hash"),
        ("3 end win 0123456789abcdef", "did you mean `won`?"),
        ("3\u{a0}up", "a no-break space"),
        ("moonsnake replay 1", "r:4:1: a second replay"),
        ("10000001 up", "past the limit of 10,000,000 ticks"),
        ("99999999999999999999999 up", "past the limit of 10,000,000 ticks"),
    ] {
        assert_refused(&format!("{}{line}\n", header(1, "")), expected);
    }
    assert_refused(&(header(3, "") + "3 up 4\n"), "r:4:6: expected a player from 1 to 3");
    assert_eq!(entries(1, "10000000 up\n"), "10000000 up\n");
}

#[test]
fn carried_data_needs_format_3_rules_3_and_json() {
    let format_2 = header(1, "carry: \"[1]\"");
    assert_refused(&format_2, "r:3:1: unknown name `carry`");
    let rules_2 = format_2.replace("replay 2", "replay 3");
    assert_refused(&rules_2, "r:3:8: rules version 2 has no carried data");
    let good = rules_2.replace("rules: 2", "rules: 3");
    assert_eq!(parse(&good, "r").unwrap().header.carry.as_json(), "[1]");
    assert_refused(&good.replace("[1]", "[1"), "r:3:8: carried data must be JSON");
}

#[test]
fn a_newer_version_is_refused_by_naming_both() {
    assert_refused(
        "moonsnake replay 27\n{ anything }",
        "r:1:18: this replay has format version 27, and this Moonsnake knows only up to version 3",
    );
    let both = "version 27, and this Moonsnake knows only up to version 3";
    let newer = header(1, "").replace("rules: 2", "weather: Rain((1, 2)), rules: 27");
    assert_refused(&newer, &format!("rules {both}"));
    assert_refused(&header(1, "").replace("rules: 2", "rules: 0x1b"), &format!("rules {both}"));
    assert_refused(&newer.replace("27", &"9".repeat(30)), "knows only up to version 3");
}

#[test]
fn a_bad_header_is_named_where_it_is() {
    let mods = |names: &[String], bytes| {
        let source = "-".repeat(bytes);
        let items =
            names.iter().map(|name| format!("Mod(name: \"{name}\", source: \"{source}\"),"));
        header(1, &format!("mods: [{}]", String::from_iter(items)))
    };
    let names: Vec<String> = (0..65).map(|n| n.to_string()).collect();
    assert!(
        parse(&mods(&names[..64], 0), "r").is_ok()
            && parse(&mods(&names[..1], 1 << 20), "r").is_ok()
    );
    for (text, expected) in [
        (mods(&names, 0), "r:3:7: 65 mods are past the limit of 64"),
        (mods(&names[..1], (1 << 20) + 1), "r:3:8: the mod `0` is past the limit of 1 MiB"),
        (mods(&["é".into(), "É".into()], 0), "r:3:35: the mod `É` is given twice"),
        (mods(&["n".repeat(1025)], 0), "limit of 1 KiB"),
        (header(0, ""), "r:2:71: rules version 2 has 1 to 4 players, not 0"),
        (header(5, ""), "has 1 to 4 players, not 5"),
        (header(3, "").replace("rules: 2", "rules: 1"), "has 1 to 2 players, not 3"),
        (header(3, "").replace(">.>.>.", ""), "3 players need 3 start cells, and the map has 2"),
        (header(1, "").replace("Bot", "bot"), "did you mean `Bot`?"),
        (header(1, "bot: \"x\""), "r:3:1: unknown name `bot`"),
        (header(1, "").replace(">.", ">%"), "r:2:48: `%` cannot stand in a map"),
        (header(1, "").replace("map:", "mods: [\"m\"], map:"), "`mods` belongs after the level"),
        (header(1, "").replace("seed: 0", "seed: -1"), "r:2:26: this number is past the limit"),
        (header(1, "").replace("seed: 0,", ""), "the field `seed` is missing"),
        (header(1, "setings: {}"), "r:3:1: unknown name `setings`; did you mean `settings`?"),
        (
            header(1, "level_id: \"x,\nmods: \"y") + "1 up\n",
            "r:3:11: this text has no closing quote",
        ),
        ("Level(map: [\">\"])".into(), "r:1:1: this is a level, not a replay"),
        ("moonsnake replay one\n".into(), "it has no line `moonsnake replay 3`"),
        ("hello\n".into(), "not a replay"),
        (String::new(), "empty"),
    ] {
        assert_refused(&text, expected);
    }
}

#[test]
fn settings_past_the_limit_are_refused() {
    let settings: String = (0..=1 << 20).map(|n| format!("\"{n}\":0,")).collect();
    assert_refused(&header(1, &format!("settings: {{{settings}}}")), "limit of 1,048,576 settings");
}

#[test]
fn a_bad_file_of_a_mod_is_named_where_it_is() {
    let with = |files: &str| {
        header(1, &format!("mods: [Mod(name: \"m\", source: \"-\", files: [\n{files}])]"))
    };
    let lua = |path: &str| format!("Lua(path: {path:?}, source: \"\"),\n");
    let image = |path: &str, base64: &str| format!("Image(path: {path:?}, base64: {base64:?}),\n");
    for path in ["", "/a.lua", "../a.lua", "a//b.lua", ".a.lua", "c:a.lua", "a\\b.lua", "INIT.lua"]
    {
        assert_refused(&with(&lua(path)), "r:4:1: this file's path");
    }
    for (files, expected) in [
        (lua("a.sh"), "r:4:1: the path `a.sh` must end in .lua"),
        (image("a.lua", ""), "must end in .png"),
        (image("a.png", "AA!A"), "r:4:1: the file `a.png` is damaged"),
        (lua("a.lua").repeat(2), "r:5:1: the path `a.lua` is taken"),
        (lua("a.lua") + &lua("a.lua/b.lua"), "r:5:1: the path `a.lua/b.lua` is taken"),
        (lua("a.lua").repeat(256), "r:3:8: the mod `m` is past the limit of 256"),
        (image("a.png", &"AAAA".repeat((4 << 20) / 3 + 1)), "past the limit of 4 MiB"),
    ] {
        assert_refused(&with(&files), expected);
    }
    assert_eq!(parse(&with(&lua("a.lua")), "r").unwrap().header.mods[0].file, "m/init.lua");
}

#[test]
fn an_unknown_pace_is_refused_at_its_line() {
    let text = r#"moonsnake replay 3
        (rules: 3, seed: 0, players: [Person("")], level: (map: ["..>."]),
        pace: "brisk")"#;
    let error = parse(text, "r").unwrap_err();
    assert_eq!(error.message, r#"`pace` must be "slow", "normal" or "fast""#);
    assert_eq!(error.line, Some(3));
}

#[test]
fn a_turn_reads_the_same_with_and_without_the_fast_path() {
    let read = |line: &str| {
        let text = format!("{line}\n// The fast path leaves the last few bytes alone.\n");
        parse_entries(Place::start(&text), 3, 2).ok()
    };
    let digits = "9876543210";
    let lengths = (0..=digits.len()).flat_map(|count| [&digits[..count], &digits[count..]]);
    let others = ["1", "007", "1203045", "9999999", "10000000", "10000001", "1:", "1/", "1é", "-1"];
    for tick in lengths.chain(others) {
        for verb in ["up", "down", "left", "right", "upp", "righ"] {
            for player in ["", " 0", " 1", " 2", " 3", " 12"] {
                // Only the general parser takes a space at the end of a line.
                let line = format!("{tick} {verb}{player}");
                assert_eq!(read(&line), read(&format!("{line} ")), "{line}");
            }
        }
    }
    let press = Press { tick: 1_203_045, player: 2, input: Input::Turn(Dir::Right) };
    assert_eq!(read("1203045 right 2").unwrap(), Log::of_presses([press]));
}

#[test]
fn a_long_stop_reason_is_shortened_once() {
    let stopped = include_str!("../../../tests/fixtures/formats/stopped_3.replay");
    let kept = "a".repeat(MAX_STOP_REASON - 1);
    let replay = parse(&format!("{stopped}{}", stop_line(&format!("{kept} b"))), "a").unwrap();
    assert_eq!(replay.log.stop_reason, Some(kept));
    assert_eq!(parse(&replay.to_text(), "a"), Ok(replay));
}
