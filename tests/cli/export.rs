use crate::support::Sandbox;
use std::fs;
use std::io::Cursor;

const LEVEL: &str = r#"Level(
    name: "Lane",
    map: ["..........", "...>.*....", ".........."],
    interval_ms: 125,
    mods: ["paint"],
)"#;

/// A mod that draws the corner red, on tick 3 only.
const PAINT: &str = r##"function on_draw()
  if game.tick() == 3 then draw.cell(0, 0, "#ff0000") end
end"##;

/// Returns a sandbox with `game.replay`, in which the snake hits the edge on tick 7.
fn recorded() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lane.ron", LEVEL);
    sandbox.write("paint.lua", PAINT);
    sandbox.run("run lane.ron --moves .......... --record game.replay").ok();
    sandbox
}

/// Decodes a PNG into its size, and each pixel's red, green and blue.
fn png(sandbox: &Sandbox, name: &str) -> ((u32, u32), Vec<u8>) {
    let bytes = Cursor::new(fs::read(sandbox.path(name)).unwrap());
    let mut reader = png::Decoder::new(bytes).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    ((info.width, info.height), pixels)
}

fn centiseconds(sandbox: &Sandbox, name: &str) -> u16 {
    let file = fs::File::open(sandbox.path(name)).unwrap();
    let decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    decoder.into_iter().map(|picture| picture.unwrap().delay).sum()
}

#[test]
fn a_gif_lasts_as_long_as_its_ticks_and_a_pause() {
    let sandbox = recorded();
    let run = sandbox.run("export game.replay -o all.GIF --size 260x130").ok();
    assert!(run.stdout.contains("all.GIF") && run.stderr.is_empty(), "{run:?}");
    assert_eq!(centiseconds(&sandbox, "all.GIF"), 88 + 300, "it ends on a card");
    sandbox.run("export game.replay -o part.gif --from 2 --to 6 --size 64x64").ok();
    assert_eq!(centiseconds(&sandbox, "part.gif"), 50 + 150);
}

#[test]
fn a_png_shows_the_tick_asked_for_and_else_the_last() {
    let sandbox = recorded();
    let draw = |options: &str| {
        sandbox.run(&format!("export game.replay -o out.png {options}")).ok();
        png(&sandbox, "out.png")
    };
    let ticks = [2, 3, 4, 7].map(|tick| draw(&format!("--tick {tick}")).1);
    let has_red = |pixels: &Vec<u8>| pixels.chunks(3).any(|pixel| pixel == [255, 0, 0]);
    assert_eq!(ticks.each_ref().map(has_red), [false, true, false, false]);
    let (_, last) = draw("");
    assert!(last == ticks[3] && last != ticks[2]);

    let (size, light) = draw("--size 300x200 --theme light");
    assert_eq!(size, (300, 200));
    assert!(light[0] > 200 && last[0] < 50);
}

#[test]
fn a_refusal_says_why_and_leaves_the_output_alone() {
    let sandbox = recorded();
    sandbox.write("old.gif", "old");
    for (options, code, words) in [
        ("-o old.gif --to 8", 1, "tick 8 is past the end of this replay, whose last tick is 7"),
        ("-o new.png --tick 99", 1, "game.replay"),
        ("-o nowhere/new.png", 1, "cannot write"),
        ("-o new.jpg", 2, "must end in .html, .gif or .png"),
        ("-o new.png --from 1", 2, "--tick"),
        ("-o old.gif --from 5 --to 4", 2, "--from 5 is after --to 4"),
        ("-o old.gif --size 0x9", 2, "from 64 to 4096"),
        ("-o old.gif --theme neon", 2, "dark, light"),
    ] {
        sandbox.run(&format!("export game.replay {options}")).exits(code, &[words]);
    }
    assert_eq!(sandbox.read("old.gif"), "old");
    assert!(!sandbox.path("new.png").exists() && !sandbox.path("new.jpg").exists());
}

#[test]
fn a_replay_that_differs_is_drawn_with_a_warning_that_names_the_tick() {
    let sandbox = Sandbox::new();
    sandbox.run("run open30 --bot greedy --ticks 100 --record a.replay").ok();
    assert_eq!(sandbox.run("export a.replay -o a.png --size 64x64").ok().stderr, "");
    sandbox.write("a.replay", sandbox.read("a.replay").replace("seed: 0", "seed: 99"));
    for options in ["", "--tick 10"] {
        sandbox
            .run(&format!("export a.replay -o a.png --size 64x64 {options}"))
            .exits(0, &["differs", "tick 64"]);
    }
}

#[test]
fn every_command_that_reads_a_replay_reads_a_page() {
    let sandbox = recorded();
    sandbox.run("export game.replay -o game.html").ok();
    let hash = |file| sandbox.run(&format!("verify {file} --json")).ok().json()["hash"].clone();
    assert_eq!(hash("game.html"), hash("game.replay"));

    sandbox.run("export game.html -o again.HTM").ok();
    assert_eq!(sandbox.read("again.HTM"), sandbox.read("game.html"));
    sandbox.run("export game.html -o page.png --size 99x99").ok();
    sandbox.run("export game.replay -o replay.png --size 99x99").ok();
    assert!(png(&sandbox, "page.png") == png(&sandbox, "replay.png"));
    sandbox.run("unpack game.html -o out").ok();
    assert_eq!(sandbox.read("out/paint.lua").trim_end(), PAINT);
}

#[test]
fn verify_finds_the_pages_in_a_folder_that_hold_a_replay() {
    let sandbox = recorded();
    sandbox.write("site/index.html", "<!doctype html><p>My games");
    for line in ["game.replay -o site/game.html", "lane.ron -o site/lane.html", "-o site/play.html"]
    {
        sandbox.run(&format!("export {line}")).ok();
    }
    let verdict = sandbox.run("verify site --json").ok().json();
    assert!(verdict["status"] == "ok" && verdict["file"].as_str().unwrap().ends_with("game.html"));
    sandbox.run("verify site/lane.html").fails(&["lane.html", "holds no replay"]);

    let page = sandbox.read("site/game.html");
    sandbox.write("site/cut.html", &page[..page.find("\"text\"").unwrap()]);
    sandbox.run("verify site").fails(&["cut.html", "cut short"]);
    sandbox.write("new.html", page.replacen("\"version\":1", "\"version\":99", 1));
    sandbox.run("verify new.html").fails(&["new.html", "version 99"]);
}

#[test]
fn a_game_cannot_add_markup_to_its_page() {
    let sandbox = recorded();
    sandbox.run("export -o blank.html").ok();
    let blank = sandbox.read("blank.html");
    assert!(blank.len() <= 3_000_000, "{}", blank.len());

    sandbox.write("paint.lua", "-- </script><!-- <script>");
    sandbox.run("run lane.ron --ticks 2 --record game.replay").ok();
    for file in ["lane.ron", "game.replay"] {
        sandbox.run(&format!("export {file} -o game.html")).ok();
        assert_eq!(sandbox.read("game.html").matches('<').count(), blank.matches('<').count());
    }
    sandbox.run("unpack game.html -o out").ok();
    assert_eq!(sandbox.read("out/paint.lua").trim_end(), "-- </script><!-- <script>");
}

#[test]
fn no_page_is_made_of_a_level_that_cannot_start() {
    let sandbox = recorded();
    sandbox.write("paint.lua", "\nx = = 1");
    sandbox.run("export lane.ron -o lane.html").fails(&["paint.lua:2"]);
    assert!(!sandbox.path("lane.html").exists());
}

#[test]
fn the_frozen_pages_read_as_they_always_have() {
    let sandbox = Sandbox::new();
    sandbox.write("replay.html", include_str!("../fixtures/formats/replay_page.html"));
    let verdict = sandbox.run("verify replay.html --json").ok().json();
    assert_eq!((&verdict["status"], &verdict["snakes"][0]["score"]), (&"ok".into(), &7.into()));
    sandbox.write("level.html", include_str!("../fixtures/formats/level_page.html"));
    sandbox.run("verify level.html").fails(&["holds no replay"]);
}
