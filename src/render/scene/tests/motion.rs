//! Tests of heads that are drawn with a lead, and of the timing of a bite.

use super::*;

const LEAD: f32 = 0.3;

fn leading(glide: f32, turn: Option<Dir>) -> View<'static> {
    let lead = [LEAD, 0.0, 0.0, 0.0];
    let steering = [turn, None, None, None];
    View { glide, lead, steering, ..View::new(THEME) }
}

impl Drawn {
    /// Returns the position at which player 1's head was drawn, in cells.
    fn head(&self, frame: &Frame) -> Point {
        let (x, y) = self.scene.head_motions.by_seat[0].place(&frame.snakes[0]);
        ((x * 100.0).round() / 100.0, (y * 100.0).round() / 100.0)
    }
}

/// Returns the head's position in each image, at ten images per tick. Up is pressed at the image
/// `pressed_at`, if given.
fn trace(frames: &[Frame], pressed_at: Option<usize>) -> Vec<Point> {
    let mut drawn = Drawn::of(&frames[0]);
    let picture = |at: usize| {
        let turn = pressed_at.filter(|&from| at >= from && at / 10 == from / 10).map(|_| Dir::Up);
        drawn.then(&frames[at / 10], leading((at % 10) as f32 / 10.0, turn));
        drawn.head(&frames[at / 10])
    };
    (0..frames.len() * 10).map(picture).collect()
}

fn longest_move(places: &[Point]) -> f32 {
    places.windows(2).map(|it| (it[1].0 - it[0].0).hypot(it[1].1 - it[0].1)).fold(0.0, f32::max)
}

#[test]
fn a_leading_head_crosses_each_tick_without_a_jump() {
    let moves = "....D..R..";
    let game =
        scene("..>1..../......../......1./......../......../........", "food: 0, wrap: true");
    let dressed = "mod = { sprites = { s = { rows = { 'a' }, palette = { a = 'red' } } } }
        function on_start() snake.set_look({ head = 's', body = 's' }) end";
    for frames in [played(game.clone(), moves), played(game.with(dressed), moves)] {
        assert_eq!(frames.len(), 11);
        for pair in frames.windows(2) {
            let before = Drawn::with(&pair[0], leading(1.0, Some(pair[1].snakes[0].motion.dir)));
            let jump = before.difference(&Drawn::with(&pair[1], leading(0.0, None)));
            assert!(jump < 30, "{jump} pixels jump into tick {}", pair[1].tick);
        }
    }
}

#[test]
fn a_leading_head_enters_only_a_free_cell_in_the_pressed_direction() {
    let rock = "function on_start() items.add(3, 2, { solid = true }) end";
    let frames = played(scene("...../..>.#/.....", "food: 0").with(rock), ".U");
    let head =
        |tick: usize, turn| Drawn::with(&frames[tick], leading(1.0, turn)).head(&frames[tick]);
    assert_eq!([head(0, None), head(1, Some(Dir::Up))], [(2.3, 1.0), (3.0, 0.7)]);
    assert_eq!(
        [head(1, None), head(1, Some(Dir::Down)), head(2, None)],
        [(3.0, 1.0), (3.0, 1.0), (3.0, 0.0)]
    );
    let reduced = View { reduced_motion: true, ..leading(1.0, None) };
    assert_eq!(Drawn::with(&frames[0], reduced).head(&frames[0]), (2.0, 1.0));
}

#[test]
fn a_turn_never_jumps_however_late_it_is_pressed() {
    for map in ["...../...../...../...../..>..", "...../...../...../...../..>.#"] {
        let frames = played(scene(map, "food: 0"), ".U.");
        for pressed_at in [12, 18, 19] {
            let places = trace(&frames, Some(pressed_at));
            assert!(longest_move(&places) < 0.17, "{places:?}");
            assert_eq!(places[30], (3.0, 2.7), "it has caught up");
        }
    }
}

#[test]
fn a_head_keeps_behind_the_crate_that_it_pushes() {
    let game = scene("..>c....", "food: 0").with(include_str!("../../../../scripts/sokoban.lua"));
    let places = trace(&played(game.set("a.crates", "0"), "..."), None);
    assert!(longest_move(&places) < 0.11, "{places:?}");
    assert_eq!(places[35], (4.6, 0.0));
}

#[test]
fn a_scrolling_board_keeps_a_leading_head_in_its_middle() {
    let frame = Frame { snakes: vec![snake([(99, 99), (98, 99)], Dir::Right)], ..board(512, 512) };
    let mut drawn = Drawn::with(&frame, leading(0.5, None));
    for (glide, turn) in [(0.9, None), (1.0, Some(Dir::Up))] {
        drawn.then(&frame, leading(glide, turn));
        let (x, y) = drawn.scene.grid.point(drawn.head(&frame));
        assert!((x - 320.0).hypot(y - 200.0) < 1.5, "{x}, {y}");
    }
}

#[test]
fn a_bite_shows_only_once_the_head_reaches_the_food() {
    let next = "function on_eat() items.add(6, 2, {}) end";
    let frames = played(scene("..>*.../......./.......", "food: 0").with(next), ".");
    assert_eq!(frames.iter().map(Effects::due_at).collect::<Vec<_>>(), [0.0, CONTACT]);
    let drawn = |progress: f32| Drawn::with(&frames[1], leading(progress - LEAD, None));
    let (before, after) = (drawn(CONTACT - 0.01), drawn(1.0));
    assert_eq!(before.at(3.32, 0.05), Drawn::of(&frames[0]).at(3.32, 0.05));
    assert!(!before.is_floor(3.32, 0.05) && before.is_floor(6.0, 2.0));
    assert_eq!(after.at(6.0, 2.0), THEME.food);
}

#[test]
fn drawings_on_a_snake_keep_up_with_its_lead() {
    let drawn = |draw: &str| {
        let lua = format!("function on_draw() local x, y = snake.head() {draw} end");
        let frames = played(scene("......../..>...../........", "food: 0").with(&lua), "..");
        Drawn::with(&frames[1], leading(1.0, None))
    };
    let red = Rgba::hex(0xff0000);
    let tinted = drawn("for dx = -1, 0 do draw.cell(x + dx, y, '#ff0000') end");
    assert!(tinted.at(3.75, 1.0) == red && tinted.at(3.85, 1.0) != red);
    assert_ne!(drawn("draw.cell(x, y, '#ff0000')").at(3.6, 1.0), red, "a lone cell stays put");
    let dot = drawn("draw.circle(x, y, 0.1, '#ff0000', { id = 1 })");
    assert!(dot.at(3.0 + LEAD, 1.0) == red && dot.at(3.0, 1.0) != red);
    assert_eq!(drawn("draw.circle(3, 1, 0.1, '#ff0000', { id = 1 })").at(3.0, 1.0), red);
}

#[test]
fn a_ghost_has_the_lead_of_the_player() {
    let frames = played(scene("..>.....", "food: 0"), "...");
    let ghost = |tick: usize, view: View| {
        let frame = Frame { snakes: Vec::new(), ..frames[1].clone() };
        Drawn::with(&frame, View { ghost: Some(&frames[tick]), ..view }).image
    };
    let led = |glide| View { lead: [0.25; 4], ..leading(glide, None) };
    assert!(ghost(1, led(0.5)) == ghost(1, View { glide: 0.75, ..View::new(THEME) }));
    assert!(ghost(2, led(1.0)) != ghost(1, led(1.0)), "it goes on into the next tick");
}
