//! Tests that the sprites and figures of mods reach the frames.

use super::{scene, with_fields};
use crate::engine::{Cell, Color, Dir, RulesVersion};
use crate::frame::{Align, BoardLook, FigureKind, GameEvent, Mark};
use crate::runner::Game;
use crate::runner::machine::{Command, Machine, Outputs};
use crate::runner::testing::TestGame;
use crate::runner::timeline::Timeline;
use crate::runner::watchdog::Timer;
use crate::script::GameErrorKind::{Limit, Lua};
use std::sync::Arc;

const DOT: &str =
    "sprites = { dot = { rows = { 'a.', '1a' }, palette = { a = '#102030', ['1'] = 'red' } } }";

fn png(width: u32, color: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, 1);
    encoder.set_color(color);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

#[test]
fn a_sprite_can_be_declared_as_rows_or_as_an_image() {
    let game = scene("..>.", "")
        .with(&with_fields(DOT, ""))
        .with(&with_fields("sprites = { g = 'g.png', r = 'art/r.png' }", ""));
    let game = game.file("g.png", png(2, png::ColorType::Grayscale, &[7, 9]));
    let played = game.file("art/r.png", png(1, png::ColorType::Rgb, &[1, 2, 3])).run(0);
    let pixels: Vec<_> =
        played.frames()[0].sprites.sheets.iter().map(|it| it.pixels.concat()).collect();
    let dot = [[16, 32, 48, 255], [0; 4], [0xe5, 0x48, 0x4d, 255], [16, 32, 48, 255]].concat();
    assert_eq!(pixels, [dot, vec![7, 7, 7, 255, 9, 9, 9, 255], vec![1, 2, 3, 255]]);
}

#[test]
fn sprites_may_be_declared_below_the_first_use_of_a_setting() {
    let lua = format!("game.setting('n') mod.{DOT} snake.set_look {{ head = 'dot' }}");
    let played = scene("..>.", "").with(&with_fields("settings = { n = 1 }", &lua)).run(0);
    assert_eq!(played.frames()[0].snakes[0].state.skin.head, Some(0));
}

#[test]
fn a_bad_sprite_is_named_with_its_line() {
    for (sprite, words) in [
        ("{ rows = { 'bq' }, palette = { b = 'teal' } }", "`q` has no colour"),
        ("{ rows = { '1' }, palette = { 'teal' } }", r#"`["1"] = "red"`"#),
        ("{ rows = { 'b', 'bb' }, palette = { b = 'teal' } }", "row 2 is 2 wide"),
        ("{ rows = { 'b' }, palette = { b = 'teel' } }", "did you mean `teal`"),
        ("{ rows = { 'b b' }, palette = { b = 'teal' } }", "write `.`"),
        ("{ rows = { 'b' }, palette = { b = 'taal' } }", "in its palette, `b`"),
        ("{ rows = { 'b' }, palette = { b = 'floor' } }", "cannot be `floor`"),
        ("{ rows = { ('.'):rep(257) }, palette = {} }", "256 x 256"),
        ("{ row = {} }", "did you mean `rows`"),
        ("5", "an image's name"),
        ("'../wide.png'", "has no image"),
        ("'wide.png'", "`wide.png` is 2049 x 1 pixels, past the limit of 2048 x 2048"),
        ("'cut.png'", "not a good PNG"),
        ("'photo.png'", "`photo.png` is not a PNG image, despite its name"),
        ("{ image = 'cut.png' }", "`cut.png` is not a good PNG"),
        ("{ image = 'wide.png', w = 1 }", "2048 x 2048"),
        (
            "{ image = 'six.png', x = 5, w = 2 }",
            "a part of 2 x 1 pixels at (5, 0) goes outside the 6 x 1 of `six.png`",
        ),
        ("{ image = 'six.png', y = 1 }", "goes outside"),
        ("{ image = 'six.png', w = 2, frames = 4 }", "a row of 4 frames of 2 x 1"),
        ("{ image = 'six.png', w = 1 << 62, frames = 1 << 62 }", "goes outside"),
        ("{ image = 'six.png', frames = 4 }", "6 pixels do not divide into 4 frames"),
        ("{ image = 'six.png', frames = 0 }", "`frames` must be 1 or more"),
        ("{ image = 'six.png', x = -1 }", "`x` must be 0 or more"),
        ("{ image = 'six.png', w = 1.5 }", "`w` must be a whole number"),
        ("{ image = 'six.png', fps = 0 }", "`fps` must be above 0"),
        ("{ image = 'six.png', fps = 121 }", "at most 120"),
        ("{ image = 'six.png', width = 2 }", "no field `width`"),
        ("{ image = 'six.png', rows = { '.' } }", "cannot have `rows`"),
        ("{ image = 5 }", "`image` must be an image's name"),
        ("{ w = 5 }", "needs `rows`, or an image"),
    ] {
        let wide = png(2049, png::ColorType::Grayscale, &[0; 2049]);
        let game =
            scene("..>.", "").with(&with_fields(&format!("sprites = {{\nwisp = {sprite} }}"), ""));
        let game = game.file("cut.png", &wide[..20]).file("wide.png", wide);
        let game = game.file("photo.png", b"\xff\xd8\xff\xe0 and the rest of a JPEG");
        let game = game.file("six.png", png(6, png::ColorType::Grayscale, &[0; 6]));
        game.run(0).fails(Lua, &["a/init.lua:2", "sprite `wisp`", words]);
    }
    let many = |count| {
        let lua = format!(
            "for i = 1, {count} do mod.sprites['s' .. i] = {{ rows = {{ '.' }}, palette = {{}} }} end"
        );
        scene("..>.", "").with(&with_fields("sprites = {}", &lua)).run(0)
    };
    assert_eq!(many(1024).printed(), "");
    many(1025).fails(Lua, &["1,024 sprites"]);
}

#[test]
fn a_frame_knows_the_previous_position_of_what_moved() {
    let lua = "local item, me = items.add(0, 1, { kind = 'pet', sprite = 'dot' }), {}
        snake.set_look { head = 'dot' }
        function on_tick(e) if e.tick == 1 then items.move(item, 1, 1) print(items.get(item).sprite) end end
        function on_draw()
          draw.sprite(math.min(game.tick(), 1), 0.5, 'dot', { id = me, size = 2, dir = 'up', layer = 'under' })
          draw.circle(game.tick(), 0, 1, 'red')
          draw.bar('Life', 1, 4)
        end";
    let played = scene("..>.../......", "food: 0").with(&with_fields(DOT, lua)).run(2);
    let frames = played.frames();
    let figure = |tick: usize, index: usize| match &frames[tick].drawing.marks[index] {
        Mark::Figure(figure) => figure.clone(),
        other => panic!("{other:?}"),
    };
    assert_eq!(
        (figure(1, 0).kind, figure(1, 0).is_under),
        (FigureKind::Sprite { sprite: 0, dir: Dir::Up }, true)
    );
    assert_eq!(
        (figure(1, 0).before, figure(1, 0).geometry),
        (Some([0.0, 0.5, 2.0, 0.0]), [1.0, 0.5, 2.0, 0.0])
    );
    assert_eq!((figure(2, 0).before, figure(1, 1).before), (None, None));
    assert_eq!(
        (frames[1].moved_items.get(&1), frames[2].moved_items.len()),
        (Some(&Cell::new(0, 1)), 0)
    );
    assert_eq!(
        (frames[0].items[&1].sprite, frames[0].snakes[0].state.skin.head),
        (Some(0), Some(0))
    );
    assert_eq!((frames[0].drawing.bars[0].share, played.printed()), (0.25, "dot".into()));
}

#[test]
fn an_invalid_draw_call_is_an_error() {
    let draws = |lua: &str| {
        scene("..>.", "").with(&with_fields(DOT, &format!("function on_draw()\n{lua} end"))).run(0)
    };
    for (lua, words) in [
        ("draw.sprite(0, 0, 'dto')", "did you mean `dot`"),
        ("draw.sprite(snake.head(), 'dot')", "only as the last argument"),
        ("draw.rect(0, 0, -1, 1, 'red')", "0 or more"),
        ("draw.line(0, 0, 0 / 0, 1, 'red')", "`x2`"),
        ("draw.cell(0, 0, 'red', { layer = 'undr' })", "did you mean `under`"),
        ("draw.circle(0, 0, 1, 'red', { angle = 9 })", "no option `angle`"),
        ("draw.line(0, 0, 1, 1, 'red', { width = -1 })", "`width` must be 0 or more"),
        ("draw.text(0, 0, 'a', nil, { align = 'centre' })", "did you mean `center`"),
        ("draw.sprite(0, 0, 'dot', { opacity = 'half' })", "`opacity` must be a finite number"),
        ("game.burst(0, 0, 'red', -1)", "`count` must be 0 or more"),
        ("game.shake(0 / 0)", "`cells` must be a finite number"),
        ("board.set_look { floor = 'dot' }", "may not change the game"),
        ("draw.circle(0, 0, 1, 'red', { dir = 'up' })", "no option `dir`"),
    ] {
        draws(lua).fails(Lua, &["a.lua:2", words]);
    }
    draws("for i = 1, 17 do draw.bar('a', i, 9) end").fails(Limit, &["16 HUD lines"]);
    draws("for _ = 1, 300001 do draw.circle(0, 0, 1, 'red') end").fails(Limit, &["300,000"]);
}

/// A game with these sprites, whose mod has an image `s.png` with the greys 0 to 5 in a row.
fn with_sheet(sprites: &str, lua: &str) -> TestGame {
    let game = scene("..>...", "food: 0, wrap: true");
    let game = game.with(&with_fields(&format!("api = 2, sprites = {{ {sprites} }}"), lua));
    game.file("s.png", png(6, png::ColorType::Grayscale, &[0, 1, 2, 3, 4, 5]))
}

#[test]
fn sprites_of_one_image_share_its_sheet() {
    let sprites =
        "a = { image = 's.png', x = 4, w = 1 }, b = { image = 's.png', x = 1 }, c = 's.png'";
    let set = with_sheet(sprites, "").run(0).frames().remove(0).sprites;
    let pictures = [0, 1, 2].map(|id| set.picture(id, 0).unwrap());
    assert_eq!(set.sheets.len(), 1);
    assert_eq!(pictures.map(|it| (it.pixel(0, 0)[0], it.width)), [(4, 1), (1, 5), (0, 6)]);
}

#[test]
fn an_animation_loops_through_the_parts_to_its_right() {
    let sprite = "a = { image = 's.png', x = 1, w = 2, frames = 2, fps = 10 }";
    let set = with_sheet(sprite, "").run(0).frames().remove(0).sprites;
    let grey_at = |ms| set.picture(0, set.frame_at(0, ms)).unwrap().pixel(0, 0)[0];
    assert_eq!([0.0, 99.0, 100.0, 200.0].map(grey_at), [1, 1, 3, 1]);
}

#[test]
fn an_image_is_refused_by_its_header_before_it_is_decoded() {
    let mut header_only = Vec::new();
    drop(png::Encoder::new(&mut header_only, 60_000, 60_000).write_header());
    let game = with_sheet("a = 'huge.png'", "").file("huge.png", header_only);
    game.run(0).fails(Lua, &["a/init.lua:1", "60000 x 60000 pixels, past the limit"]);
}

#[test]
fn a_mod_cannot_have_a_bad_declaration_read_over_and_over() {
    let lua = "for _ = 1, 20 do pcall(snake.set_look, { head = 'a' }) end mod.sprites.b = nil";
    with_sheet("a = 's.png', b = 5", lua).run(0).fails(Limit, &["instructions"]);
}

#[test]
fn only_the_first_keyframe_brings_the_sprites_to_a_timeline() {
    let lua = "function on_draw() for i = 1, 200 do draw.circle(i, game.tick(), 1, 'red') end end";
    let played = with_sheet("a = 's.png'", lua).run(40);
    let game = Game::of(played.replay.header);
    let outputs = Outputs { frames: true, entries: None };
    let (mut machine, first) = Machine::start(&game, outputs, Timer::new(&Default::default()));
    let mut timeline = Timeline::default();
    timeline.extend(first.chunk, 0);
    let mut sent = String::new();
    for _ in 0..40 {
        machine.give(Command::Step(Default::default()));
        let report = machine.advance();
        sent += &serde_json::to_string(&report.chunk).unwrap();
        timeline.extend(report.chunk, report.tick);
    }
    assert!(sent.contains("keyframe") && !sent.contains("pixels"));
    timeline.seek(40);
    assert!(Arc::ptr_eq(&timeline.frame().unwrap().sprites, &machine.frame().unwrap().sprites));
}

#[test]
fn the_look_of_the_board_lasts_until_it_is_set_again() {
    let lua = "board.set_look { floor = 'a', wall = 'a' }
        function on_tick(e)
          if e.tick == 1 then board.load { '..>.....' } end
          if e.tick == 2 then board.set_look { wall = 'a' } end
        end";
    let frames = with_sheet("a = 's.png'", lua).run(2).frames();
    let both = BoardLook { floor: Some(0), wall: Some(0), joined_walls: None };
    let looks = Vec::from_iter(frames.iter().map(|frame| frame.board_look));
    assert_eq!(looks, [both, both, BoardLook { floor: None, ..both }]);
}

#[test]
fn a_list_of_walls_must_have_sixteen_still_sprites() {
    let sprites = "a = 's.png', b = { image = 's.png', frames = 2 }";
    for (last, words) in [
        ("nil", "this list has 15"),
        ("'b'", "`wall[16]` is animated"),
        ("'c'", "there is no sprite `c`"),
    ] {
        let lua = format!("board.set_look {{ wall = {{ {}{last} }} }}", "'a', ".repeat(15));
        with_sheet(sprites, &lua).run(0).fails(Lua, &[words]);
    }
}

#[test]
fn an_items_dir_reads_back() {
    let lua = "local id = items.add(0, 0, { dir = 'up' })
        items.set(id, { points = 2 })
        print(items.get(id).dir, items.get(items.add(5, 0)).dir)";
    let played = with_sheet("", lua).run(0);
    assert_eq!(played.printed(), "up nil");
    assert_eq!(played.frames()[0].items[&1].dir, Dir::Up);
}

#[test]
fn bursts_and_shakes_are_kept_within_their_limits() {
    let lua = "function on_tick()
          for _ = 1, 99 do game.burst(1, 0.5, '#010203', 1e9) end
          game.shake(50) game.shake(0.1)
        end";
    let burst =
        GameEvent::Burst { at: [1.0, 0.5], color: Color::Rgba([1, 2, 3, 255]), sparks: 100 };
    let expected = [vec![burst; 16], vec![GameEvent::Shake(2.0)]].concat();
    assert_eq!(with_sheet("", lua).run(1).frames()[1].events, expected);
}

#[test]
fn art_does_not_change_the_hash() {
    let lua =
        "board.set_look { floor = 'a', wall = 'a' } snake.set_look { corner = 'a', tail = 'a' }
        function on_tick() game.burst(1, 0, 'red') game.shake(1) items.set(1, { dir = 'up' }) end";
    let hash = |lua: &str| {
        let game = with_sheet("a = 's.png'", &format!("items.add(0, 0) {lua}"));
        game.run(2).replay.log.checkpoints
    };
    assert_eq!(hash(lua), hash(""));
}

#[test]
fn rules_2_know_nothing_of_the_new_art() {
    let old = |sprites, lua| with_sheet(sprites, lua).rules(RulesVersion::V2);
    old("a = { image = 's.png' }", "").run(0).fails(Lua, &["no field `image`"]);
    let wide = png(257, png::ColorType::Grayscale, &[0; 257]);
    old("a = 'w.png'", "").file("w.png", wide).run(0).fails(Lua, &["it is 257 x 1", "256 x 256"]);
    for (lua, words) in [
        ("game.shake(1)", "there is no `game.shake`"),
        ("game.burst(1, 1, 'red')", "there is no `game.burst`"),
        ("board.set_look {}", "there is no `board.set_look`"),
        ("snake.set_look { tail = 'a' }", "no option `tail`"),
        ("items.add(0, 0, { dir = 'up' })", "no option `dir`"),
        ("function on_draw() draw.cell(0, 0, 'red', { opacity = 1 }) end", "no option `opacity`"),
    ] {
        old("a = 's.png'", lua).run(0).fails(Lua, &[words]);
    }
}

#[test]
fn a_text_is_fitted_only_if_it_is_short_and_has_no_size() {
    let align = |rules, arguments: &str| {
        let lua = format!("function on_draw() draw.text(1, 0, {arguments}) end");
        match &with_sheet("", &lua).rules(rules).run(0).frames()[0].drawing.marks[0] {
            Mark::Figure(figure) => match figure.kind {
                FigureKind::Text { align, .. } => align,
                _ => None,
            },
            _ => None,
        }
    };
    assert_eq!(align(RulesVersion::V3, "9999"), None);
    for arguments in ["10000", "'a\\nb'", "9999, nil, { size = 3 }"] {
        assert_eq!(align(RulesVersion::V3, arguments), Some(Align::Center));
        assert_eq!(align(RulesVersion::V2, arguments), None);
    }
}

#[test]
fn mods_share_a_hud_line_with_the_same_label() {
    let game = scene("..>.", "")
        .with("function on_draw() draw.hud('Lives', 3) draw.hud('Key', 1) draw.hud('Key', 2) end")
        .with("function on_draw() draw.hud('Lives', 2) end");
    let drawing = game.run(0).frames().remove(0).drawing;
    let lines = Vec::from_iter(drawing.hud.iter().map(|(label, value)| format!("{label} {value}")));
    assert_eq!(lines, ["Lives 3 + 2", "Key 1", "Key 2"]);
}
