//! Compares each frame that is repainted in part with the same frame painted from nothing.

use super::*;
use crate::render::Framebuffer;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const TICKS: usize = 40;
const FRAMES_OF_EACH_GAME: usize = 120;
const SIZES: [(usize, usize); 4] = [(520, 330), (521, 330), (300, 470), (130, 90)];

const SPRITES: &str = "local palette = { r = '#ff0000', b = '#0000ff80' }
    mod = { sprites = {
      bead = { rows = { '.r.', 'rbr', '.r.' }, palette = palette },
      blink = { rows = { 'rb', '.r' }, palette = palette, frames = 2, fps = 9 },
    } }";
const LIGHTS: &str = "function on_draw()
      local x, y = snake.head()
      draw.light(x, y, 2 + game.tick() % 3)
      draw.light(9, 5, 1)
    end";
const FIGURES: &str = "function on_draw()
      local t = game.tick()
      draw.rect(0, 0, 6, 3, '#30608080', { layer = 'under' })
      draw.circle(t % 9, 1, 1.2, 'floor', { id = 'hole', layer = 'under' })
      draw.line(0, t % 7, 11, 2, 'floor', { id = 'cut', width = 0.4 })
      draw.line(t % 5, 0, 3, 7, 'red', { id = 'line' })
      draw.sprite(5, 4, 'bead', { id = 'wheel', size = 3, angle = t * 20 })
      draw.sprite(t % 12, 6, 'blink', { id = 'walker', size = 1 + t % 2 * 30, opacity = 0.4 })
      draw.cell(t % 12, 3, t % 2 == 0 and 'white' or '#ff000040')
      for x = 0, 11 do draw.text(x, 3, x + t // 4) end
      draw.text(4, 1, 'over the snake')
    end";
const EFFECTS: &str = "function on_tick()
      local t = game.tick()
      if t % 7 == 0 then game.shake(0.6) end
      if t % 5 == 0 then game.burst(t % 12, 4, 'yellow') end
      if t % 3 == 0 then board.set_wall(t % 12, 7, t % 2 == 0) end
    end";
const CAMERA: &str = "function on_draw() draw.camera(snake.head()) end";
const TILES: &str = "function on_start()
      board.set_look { floor = 'blink', wall = 'bead' }
      snake.set_look { head = 'bead', body = 'blink' }
    end";

/// Returns the frames of a game on a wrapping board of this width. The snake eats, takes a portal,
/// turns, and at last hits a wall.
fn game(width: usize, mods: &[&str]) -> Vec<Frame> {
    let rows = ["", "..>..*..1", "", "", ".1.*", "......#", "", ""];
    let map = rows.map(|row| format!("{row:.<width$}")).join("/");
    let game = scene(&map, "food: 0, wrap: true, length: 8");
    let game = mods.iter().fold(game, |game, lua| game.with(&format!("{SPRITES} {lua}")));
    played(game, &format!("{:.<TICKS$}", ".........D.R...............U...L"))
}

fn compare_redraws(seed: u64, frames: &[Frame]) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut framebuffer = Framebuffer::default();
    let mut scene = Scene::default();
    let mut effects = Effects::default();
    let mut view = View { hud: Some(Hud::titled("Redraw")), ..View::new(THEME) };
    let mut size = SIZES[0];
    let mut has_ghost = false;
    let mut time = 0.0;
    let mut partial_redraws = 0;
    for number in 0..FRAMES_OF_EACH_GAME {
        let before = time as usize;
        match random.random_range(0..40) {
            0..3 => time = random.random_range(0.0..frames.len() as f32),
            3 => size = SIZES[random.random_range(..SIZES.len())],
            4 => view.theme = if view.theme.is_dark { &Theme::LIGHT } else { THEME },
            5 => view.coordinates ^= true,
            6 => view.whole_board ^= true,
            7..9 => has_ghost ^= true,
            _ => time = (time + 0.3) % frames.len() as f32,
        }
        let frame = &frames[time as usize];
        if time as usize != before {
            effects.start(frame);
        }
        effects.advance(45.0);
        let ghost = frames.get(time as usize + 3).filter(|_| has_ghost);
        let view = View { glide: time.fract(), effects: Some(&effects), ghost, ..view };

        let draw = |canvas: &mut Canvas| scene.draw(canvas, canvas.bounds(), frame, &view);
        let changes = framebuffer.draw(size.0, size.1, draw);
        let mut whole = Canvas::new(size.0, size.1);
        let area = whole.bounds();
        Scene::default().draw(&mut whole, area, frame, &view);
        let is_same = framebuffer.image().pixels() == whole.pixels_painted_plainly();
        assert!(is_same, "seed {seed}, frame {number}");
        partial_redraws += usize::from(changes != [area]);
    }
    assert!(partial_redraws > FRAMES_OF_EACH_GAME / 4, "only {partial_redraws} were partial");
}

#[test]
fn a_plain_game_is_the_same_when_redrawn_in_part() {
    compare_redraws(1, &game(12, &[]));
}

#[test]
fn lights_over_figures_are_the_same_when_redrawn_in_part() {
    compare_redraws(2, &game(12, &[FIGURES, LIGHTS]));
}

#[test]
fn effects_over_animated_tiles_are_the_same_when_redrawn_in_part() {
    compare_redraws(3, &game(12, &[TILES, EFFECTS]));
}

#[test]
fn a_rolling_board_is_the_same_when_redrawn_in_part() {
    compare_redraws(4, &game(12, &[CAMERA, FIGURES, EFFECTS, LIGHTS]));
}

#[test]
fn a_scrolling_board_is_the_same_when_redrawn_in_part() {
    compare_redraws(5, &game(150, &[EFFECTS, LIGHTS]));
}

#[test]
fn a_step_of_a_long_snake_repaints_only_its_ends() {
    let mut frame = board(40, 30);
    frame.snakes = vec![touring(&frame, 600, 5)];
    let mut framebuffer = Framebuffer::default();
    let mut scene = Scene::default();
    let mut repainted_at = |glide| -> i32 {
        let view = View { glide, ..View::new(THEME) };
        let draw = |canvas: &mut Canvas| scene.draw(canvas, canvas.bounds(), &frame, &view);
        framebuffer.draw(1600, 1200, draw).iter().map(|rect| rect.w * rect.h).sum()
    };
    assert_eq!(repainted_at(0.2), 1600 * 1200);
    assert!((1..1600 * 1200 / 15).contains(&repainted_at(0.4)));
    assert_eq!(repainted_at(0.4), 0);
}
