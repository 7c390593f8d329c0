//! Tests that the sounds and the music of mods reach a session, and leave the game alone.

use super::{Played, at_start, scene, with_fields};
use crate::audio::measure::{RATE, amplitude_at, pcm, tone_file, wav_file};
use crate::audio::{GameSounds, Sound};
use crate::engine::RulesVersion;
use crate::runner::Session;
use crate::script::GameErrorKind::Lua;
use std::sync::Arc;

fn sounds_of(played: Played) -> GameSounds {
    assert_eq!(played.printed(), "");
    let mut session = Session::watch(played.replay.header, Arc::new(played.replay.log));
    session.wait_for(0);
    session.sounds().clone()
}

fn declared(sound: &str) -> Arc<Sound> {
    let game = scene("..>.", "").with(&with_fields(&format!("sounds = {{ a = {sound} }}"), ""));
    let played = game.file("a.wav", tone_file(pcm(16, 1, 8000), 440.0, 1.0)).run(0);
    sounds_of(played).find("a", 0).unwrap().clone()
}

/// Returns the amplitude of a frequency in a sound's first second, in percent.
fn level(sound: &Sound, hertz: f64) -> f64 {
    (amplitude_at(hertz, &sound.render().samples[..RATE]) * 100.0).round()
}

#[test]
fn the_tempo_is_in_notes_a_minute() {
    assert_eq!(declared("{ notes = 'c5 e5 - g#5', tempo = 480, wave = 'square' }").seconds(), 0.5);
}

#[test]
fn voices_can_be_listed_in_three_ways() {
    let texts = declared("{ notes = { 'c5', 'e5' }, wave = 'saw' }");
    assert_eq!(declared("{ 'c5', 'e5', wave = 'saw' }").id(), texts.id());
    assert_eq!(declared("{ notes = { 'c5', { notes = 'e5' } }, wave = 'saw' }").id(), texts.id());
    assert_ne!(declared("{ notes = 'c5', wave = 'saw' }").id(), texts.id());
}

#[test]
fn the_volume_of_a_voice_multiplies_that_of_its_tune() {
    let voices = "notes = { 'a4', { notes = 'a2', volume = 0.5 } }";
    let sound = declared(&format!("{{ {voices}, tempo = 60, wave = 'sine', volume = 0.5 }}"));
    assert_eq!([level(&sound, 440.0), level(&sound, 110.0)], [10.0, 5.0]);
}

#[test]
fn a_file_plays_at_half_of_full_scale() {
    assert_eq!(level(&declared("'a.wav'"), 440.0), 50.0);
}

#[test]
fn a_built_in_sound_can_be_written_in_a_mod() {
    let eat =
        "{ notes = 'c5 g5', wave = 'bell', tempo = 1333, fade = 0.12, slide = 2, volume = 1.3 }";
    assert_eq!(declared(eat).render(), Sound::built_in("eat").render());
}

#[test]
fn a_name_means_the_callers_own_sound_or_else_the_first_mods() {
    let game = scene("..>.", "")
        .with("mod = { sounds = { zap = { notes = 'c5', tempo = 60 } } }")
        .with("mod = { sounds = { zap = { notes = 'c5 c5', tempo = 60 } } }");
    let sounds = sounds_of(game.with("").run(0));
    assert_eq!([0, 1, 2].map(|caller| sounds.find("zap", caller).unwrap().seconds()), [1., 2., 1.]);
}

#[test]
fn each_frame_knows_its_music() {
    let lua = "game.music('go') function on_tick(e) game.music(e.tick < 4 and (e.tick > 1 and 'win' or 'go')) end";
    let frames = scene("..>.....", "food: 0").with(lua).run(4).frames();
    let music = frames.iter().map(|it| it.music.as_ref().map(|it| (&*it.sound.name, it.since)));
    let expected = [Some(("go", 0)), Some(("go", 0)), Some(("win", 2)), Some(("win", 2)), None];
    assert_eq!(Vec::from_iter(music), expected);
}

#[test]
fn sound_does_not_change_the_game() {
    let lua = "mod = { sounds = { a = { notes = 'c5' } } }
        function on_tick() game.sound('a') game.music('a') end";
    let log = |lua| scene("..>*....", "").with(lua).run(5).replay.log;
    assert_eq!(log(lua), log(""));
}

#[test]
fn earlier_rules_have_no_music_declarations_or_warnings() {
    let lua = "mod = { api = 2, sounds = 5 } print(rawget(game, 'music')) game.sound('coinn')
        function on_start() game.sound('coin' .. 's') end";
    assert_eq!(scene("..>.", "").rules(RulesVersion::V2).with(lua).run(0).printed(), "nil");
}

#[test]
fn a_bad_sound_is_named_with_its_line_and_cause() {
    for (sound, words) in [
        ("{ notes = 'c5 x9' }", "`x9` is not a note"),
        ("{ notes = 'c9' }", "an octave from 0 to 8"),
        ("{ notes = 'c5 e' }", "as in `e4`"),
        ("{ notes = 'c5, e5' }", "only spaces"),
        ("{ notes = 'c5 - ~' }", "`~` holds a note"),
        ("{ notes = ' ' }", "`notes` is empty"),
        ("{ notes = 5 }", "`notes` must be a text"),
        ("{ notes = 'c5', 'e5' }", "need braces"),
        ("{ notes = { 'c5', tempo = 90 } }", "`tempo` belongs beside"),
        ("{ note = 'c5' }", "did you mean `notes`"),
        ("{ notes = 'c5', tempo = 0 }", "from 10 to 6000, not 0"),
        ("{ notes = 'c5', volume = 0/0 }", "from 0 to 2"),
        ("{ notes = 'c5', wave = 'sqare' }", "did you mean `square`"),
        ("{ notes = ('c5 '):rep(481) }", "121 seconds, past the limit of 120"),
        ("{ notes = (' '):rep(1 << 20) }", "256 KiB"),
        ("{ notes = ('c5 '):rep(400), fade = 10 }", "one hour"),
        ("{ '-', '-', '-', '-', '-', '-', '-', '-', '-' }", "8 voices"),
        ("{}", "a WAV file's name"),
        ("'c5 e5'", "like { notes ="),
        ("'long.mp3'", "does not end in .wav"),
        ("'lng.wav'", "did you mean `long.wav`"),
        ("{ file = 'long.wav' }", "no field `file`"),
        ("'long.wav'", "121 seconds"),
        ("'cut.wav'", "`cut.wav` is damaged: it is cut short"),
        ("'empty.wav'", "holds no sound"),
        ("'ogg.wav'", "is not a WAV file"),
        ("'adpcm.wav'", "save it as 16-bit PCM"),
        ("'slow.wav'", "a sample rate of 5 Hz"),
    ] {
        let long = wav_file(pcm(8, 1, 1000), vec![0.0; 121_000]);
        // A sprite and another sound have the same name and fields.
        let fields = format!(
            "sprites = {{ zap = {{ rows = {{ '.' }}, palette = {{}} }} }}, sounds = {{
            ok = {{ notes = 'c5 ~', tempo = 99, wave = 'saw', volume = 1 }},\nzap = {sound} }}"
        );
        let game = (scene("..>.", "").with(&with_fields(&fields, "")))
            .file("cut.wav", &long[..99])
            .file("empty.wav", wav_file(pcm(8, 1, 8000), []))
            .file("ogg.wav", "OggS")
            .file("adpcm.wav", [&long[..20], &[2], &long[21..]].concat())
            .file("slow.wav", wav_file(pcm(8, 1, 5), [0.0]));
        game.file("long.wav", long).run(0).fails(Lua, &["a/init.lua:3", "sound `zap`", words]);
    }
}

#[test]
fn a_wrong_note_is_found_on_its_own_line_in_another_file() {
    let tunes = "local melody = [[\nc5 e5\ng5 h5\n]]\nreturn { theme = { notes = melody } }";
    let game = scene("..>.", "").with("mod = { sounds = require('tunes') }");
    game.file("tunes.lua", tunes).run(0).fails(Lua, &["a/tunes.lua:3:4", "`h5`"]);
}

#[test]
fn the_sounds_of_a_game_have_limits_together() {
    for (count, sound, limit) in [
        (129, "{ notes = 'c5' }", "256 sounds"),
        (3, "{ notes = ('- '):rep(480) }", "10 minutes"),
        (17, "'a.wav'", "32 MiB"),
    ] {
        let lua = format!(
            "mod = {{ sounds = {{}} }} for i = 1, {count} do mod.sounds['s' .. i] = {sound} end"
        );
        let mut file = wav_file(pcm(8, 1, 8000), [0.0; 2]);
        file.resize(1 << 20, 0);
        let game = scene("..>.", "").with(&lua).file("a.wav", &file);
        assert_eq!(game.clone().run(0).printed(), "");
        game.with(&lua).file("a.wav", &file).run(0).fails(Lua, &[limit]);
    }
}

#[test]
fn a_mistyped_name_is_warned_of_even_if_its_line_never_runs() {
    let played = scene("..>.", "").with("function on_death()\ngame.sound('coinn') end").run(0);
    assert_eq!(played.printed(), "a.lua:2:12: there is no sound `coinn`; did you mean `coin`?");
}

#[test]
fn a_computed_name_is_warned_of_once() {
    let lua = "mod = { sounds = { zap = { notes = 'c5' } } }
        function on_tick() game.sound('bo' .. 'om') end";
    let played = scene("..>.....", "").with(lua).run(3);
    assert_eq!(played.printed(), "a.lua:2: there is no sound `boom`; declare it in `mod.sounds`");
}

#[test]
fn a_made_up_name_is_a_valid_effect_but_no_music() {
    assert_eq!(at_start("game.sound('splash')").printed(), "");
    assert!(at_start("game.music('splash')").printed().contains("no sound `splash`"));
}

#[test]
fn a_sound_may_be_used_before_it_is_declared() {
    let game = scene("..>.", "").with("game.music('theme')");
    assert_eq!(game.with("mod = { sounds = { theme = { notes = 'c5' } } }").run(0).printed(), "");
}

#[test]
fn a_field_that_resembles_sounds_is_no_error() {
    let printed = |fields| scene("..>.", "").with(&with_fields(fields, "")).run(0).printed();
    assert_eq!(printed("rounds = {}, sound = true"), "");
    assert!(printed("sound = {}").contains("did you mean `sounds`?"));
}

#[test]
fn music_needs_a_name_or_false() {
    at_start("game.music()").fails(Lua, &["a.lua:1", "or false to stop"]);
}
