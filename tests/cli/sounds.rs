//! Which of a mod's WAV files go into replays, packs and pages.

use crate::support::Sandbox;

/// Returns a WAV file with this many samples of silence.
fn wav(samples: u32) -> Vec<u8> {
    let format = b"fmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\x80\xbb\0\0\x01\0\x08\0";
    let data = vec![128; samples as usize];
    let [whole, length] = [samples + 36, samples].map(u32::to_le_bytes);
    [&b"RIFF"[..], &whole, b"WAVE", format, b"data", &length, &data].concat()
}

/// Makes a level `game/01.ron`, whose mod has this Lua and the files `a1.wav` to `a3.wav`.
fn game(lua: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("game/01.ron", r#"(map: ["..>.*."], mods: ["band/"])"#);
    sandbox.write("game/band/init.lua", lua);
    for number in 1..=3 {
        sandbox.write(format!("game/band/a{number}.wav"), wav(100 * number));
    }
    sandbox
}

#[track_caller]
fn assert_sends(sandbox: &Sandbox, expected: &[&str]) {
    for (command, file) in [
        ("run game/01 --ticks 2 --record", "a.replay"),
        ("export a.replay -o", "replay.html"),
        ("pack game -o", "a.pack"),
        ("export game -o", "pack.html"),
    ] {
        sandbox.run(&format!("{command} {file}")).ok();
        let text = sandbox.read(file).replace("\\\"", "\"");
        let paths = text.split("Sound(path: \"").skip(1);
        let sent = Vec::from_iter(paths.map(|rest| rest.split_once('"').unwrap().0));
        assert_eq!(sent, expected, "{command}");
    }
    sandbox.run("verify a.replay").ok();
    sandbox.run("run a.pack --ticks 2").ok();
}

#[test]
fn only_a_declared_file_is_sent() {
    assert_sends(&game("mod = { sounds = { boom = 'a2.wav' } }"), &["a2.wav"]);
}

#[test]
fn a_file_with_a_computed_path_is_sent() {
    let lua = "mod = { sounds = { boom = 'a' .. math.random(2) .. '.wav' } }";
    assert_sends(&game(lua), &["a1.wav", "a2.wav"]);
}

#[test]
fn unused_recordings_do_not_count_against_the_mods_size() {
    let sandbox = game("mod = { sounds = { boom = 'a1.wav' } }");
    sandbox.write("game/band/take1.wav", wav(3 << 20));
    sandbox.write("game/band/take2.wav", wav(3 << 20));
    assert_sends(&sandbox, &["a1.wav"]);
}

#[test]
fn a_huge_file_is_refused_at_the_line_that_names_it() {
    let sandbox = game("mod = { sounds = {\ntheme = 'Theme.WAV',\nboom = 'a1.wav' } }");
    sandbox.write("game/band/Theme.WAV", wav(6 << 20));
    sandbox.run("run game/01").fails(&["init.lua:2", "`Theme.WAV` is 6.0 MiB", "limit of 4 MiB"]);
}

#[test]
fn unpacking_a_replay_gives_the_file_back() {
    let sandbox = game("mod = { sounds = { boom = 'a2.wav' } }");
    sandbox.run("run game/01 --ticks 2 --record a.replay").ok();
    sandbox.run("unpack a.replay -o out").ok();
    assert_eq!(std::fs::read(sandbox.path("out/band/a2.wav")).unwrap(), wav(200));
}
