//! Tests that the sprites and figures of mods reach the frames.

use super::{scene, with_fields};
use crate::engine::{Cell, Dir};
use crate::frame::{FigureKind, Mark};
use crate::script::GameErrorKind::{Limit, Lua};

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
    ] {
        let wide = png(2049, png::ColorType::Grayscale, &[0; 2049]);
        let game =
            scene("..>.", "").with(&with_fields(&format!("sprites = {{\nwisp = {sprite} }}"), ""));
        let game = game.file("cut.png", &wide[..20]).file("wide.png", wide);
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
        ("draw.circle(0, 0, 1, 'red', { dir = 'up' })", "no option `dir`"),
    ] {
        draws(lua).fails(Lua, &["a.lua:2", words]);
    }
    draws("for i = 1, 17 do draw.bar('a', i, 9) end").fails(Limit, &["16 HUD lines"]);
    draws("for _ = 1, 300001 do draw.circle(0, 0, 1, 'red') end").fails(Limit, &["300,000"]);
}
