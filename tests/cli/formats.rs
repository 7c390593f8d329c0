//! Levels, mods and replays as people save them, and the examples in their docs.

use crate::support::Sandbox;

const LEVEL: &str = "Level(\n  name: \"Café 蛇\",\n  map: [\"..>*..\"],\n  mods: [\"señor\"],\n)\n";
const MOD: &str = "-- café\nfunction on_eat(e)\n  e.points = #[[a\\\nb]]\nend\n";

fn ways_to_save(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        windows.into(),
        text.replace('\n', "\r").into(),
        text.trim_end().into(),
        format!("{text}\n \n").into(),
    ]
}

#[test]
fn however_files_are_saved_the_game_and_its_replay_are_the_same() {
    let sandbox = Sandbox::new();
    let play = |level: &[u8], lua: &[u8]| {
        sandbox.write("蛇/Café.RON", level);
        sandbox.write("蛇/señor.LUA", lua);
        sandbox.run("run 蛇/Café.RON --ticks 2 --json --record a.replay").ok().json()
    };
    let clean = play(LEVEL.as_bytes(), MOD.as_bytes());
    let replay = sandbox.read("a.replay");
    assert_eq!(clean["snakes"][0]["score"], 4);
    for (level, lua) in ways_to_save(LEVEL).iter().zip(ways_to_save(MOD)) {
        assert_eq!(play(level, &lua), clean);
    }
    for saved in ways_to_save(&replay) {
        sandbox.write("sent.REPLAY", saved);
        let verdict = sandbox.run("verify sent.REPLAY --json").ok().json();
        assert_eq!((&verdict["status"], &verdict["hash"]), (&"ok".into(), &clean["hash"]));
    }
}

#[test]
fn a_pasted_replay_verifies_unless_it_has_lost_its_line_ends() {
    let sandbox = Sandbox::new();
    sandbox.run("run hero --mod combo --bot greedy --ticks 99 --record a.replay").ok();
    let replay = sandbox.read("a.replay");
    sandbox.write("mail.txt", format!("Hi,\r\n\r\n```\r\n{replay}```\r\n\r\n-- \r\nBo\r\n"));
    assert_eq!(sandbox.run("verify mail.txt --json").ok().json()["status"], "ok");
    sandbox.write("joined.replay", replay.replace('\n', " "));
    let verdict = sandbox.run("verify joined.replay --json").fails(&[]).json();
    assert!(verdict["error"].as_str().unwrap().contains("lost its line ends"), "{verdict}");
}

#[test]
fn one_kind_of_file_given_for_another_is_named_whatever_its_ending() {
    let sandbox = Sandbox::new();
    sandbox.write("level.replay", LEVEL);
    sandbox.write("mod.ron", MOD);
    sandbox.run("run box --ticks 1 --record game.replay").ok();
    sandbox.write("replay.ron", sandbox.read("game.replay"));
    sandbox.run("run mod.ron").fails(&["mod.ron:1", "Lua mod"]);
    sandbox.run("run replay.ron").fails(&["replay.ron:1", "this is a replay"]);
    let verdict = sandbox.run("verify level.replay --json").fails(&[]).json();
    assert!(verdict["error"].as_str().unwrap().contains("this is a level"), "{verdict}");
}

fn examples<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).collect()
}

#[test]
fn each_level_in_the_docs_passes_check_without_a_warning() {
    let sandbox = Sandbox::new();
    let levels = examples(include_str!("../../docs/levels.md"), "ron");
    assert!(!levels.is_empty());
    for level in levels {
        sandbox.write("example.ron", level);
        assert_eq!(sandbox.run("check example.ron").ok().stderr, "", "{level}");
    }
}

#[test]
fn each_replay_in_the_docs_verifies() {
    let sandbox = Sandbox::new();
    let status = |replay| {
        sandbox.write("example.replay", replay);
        sandbox.run("verify example.replay --json").ok().json()["status"].clone()
    };
    let replays = examples(include_str!("../../docs/replay-format.md"), "replay");
    assert_eq!(Vec::from_iter(replays.into_iter().map(status)), ["ok", "incomplete", "incomplete"]);
}

#[test]
fn the_pack_in_the_docs_passes_check_without_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("a.pack", examples(include_str!("../../docs/packs.md"), "pack")[0]);
    assert_eq!(sandbox.run("check a.pack").ok().stderr, "");
}

#[test]
fn a_page_is_known_when_much_was_added_to_its_head() {
    let sandbox = Sandbox::new();
    let added = format!("<style>{}</style><script", "p {}".repeat(10_000));
    for page in [
        include_str!("../fixtures/formats/pack_page.html"),
        include_str!("../fixtures/formats/level_page.html"),
    ] {
        let run = |text: &str| {
            sandbox.write("a.html", text);
            sandbox.run("run a.html --ticks 1").ok().stdout
        };
        assert_eq!(run(&page.replacen("<script", &added, 1)), run(page));
    }
}
