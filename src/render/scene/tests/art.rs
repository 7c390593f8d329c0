//! Tests of the art that mods ask for, from their Lua to the pixels.

use super::*;

const RED: Rgba = Rgba::hex(0xff0000);
const BLUE: Rgba = Rgba::hex(0x0000ff);
const OPEN: &str = "............/..>........./............/............/............/............";
/// The snake's parts are red bands through the middle third of a cell.
const SPRITES: &str = "local palette = { r = '#ff0000', b = '#0000ff' }
    local function sprite(...) return { rows = { ... }, palette = palette } end
    mod = { sprites = {
      red = sprite('r'), blue = sprite('b'), arrow = sprite('br'), post = sprite('r.'),
      blink = { rows = { 'rb' }, palette = palette, frames = 2, fps = 20 },
      band = sprite('...', 'rrr', '...'), bend = sprite('...', 'rr.', '.r.'),
      tip = sprite('...', '.rr', '...'), nose = sprite('...', 'rrb', '...'),
    } }";
const JOINED: &str =
    "snake.set_look { head = 'nose', body = 'band', corner = 'bend', tail = 'tip' }";

fn frames(map: &str, fields: &str, lua: &str, moves: &str) -> Vec<Frame> {
    let game = scene(map, &format!("food: 0, interval_ms: 100, {fields}"));
    played(game.with(&format!("{SPRITES} {lua}")), moves)
}

fn first_frame(lua: &str) -> Frame {
    frames(OPEN, "", lua, "").remove(0)
}

fn drawing(lua: &str) -> Drawn {
    Drawn::of(&first_frame(&format!("function on_draw() {lua} end")))
}

impl Drawn {
    /// Returns the positions of the pixels that have this colour.
    fn pixels_of(&self, color: Rgba) -> HashSet<(i32, i32)> {
        let pixels = (0..).zip(self.image.pixels());
        pixels.filter(|(_, it)| **it == color.pixel()).map(|(at, _)| (at % 640, at / 640)).collect()
    }

    /// Returns the left, top, right and bottom edges of all that has this colour, in cells.
    fn edges_of(&self, color: Rgba) -> [f32; 4] {
        let pixels = self.pixels_of(color);
        let (left, top) = self.scene.grid.point((0.0, 0.0));
        let xs = || pixels.iter().map(|it| it.0);
        let ys = || pixels.iter().map(|it| it.1);
        let edges = [(xs().min(), left), (ys().min(), top), (xs().max(), left), (ys().max(), top)];
        edges.map(|(pixel, origin)| (pixel.unwrap() as f32 - origin) / self.scene.grid.size())
    }

    /// Returns how many separate patches have this colour.
    fn patches_of(&self, color: Rgba) -> usize {
        let mut pixels = self.pixels_of(color);
        let mut patches = 0;
        while let Some(&start) = pixels.iter().next() {
            patches += 1;
            let mut queue = vec![start];
            while let Some((x, y)) = queue.pop() {
                if pixels.remove(&(x, y)) {
                    queue.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
                }
            }
        }
        patches
    }
}

#[test]
fn a_sprite_is_animated_between_ticks_wherever_it_is_shown() {
    for lua in [
        "function on_draw() draw.sprite(5, 3, 'blink') end",
        "items.add(5, 3, { sprite = 'blink' })",
        "board.set_look { floor = 'blink' }",
    ] {
        let frame = first_frame(lua);
        let mut drawn = Drawn::of(&frame);
        for (glide, color) in [(0.2, RED), (0.7, BLUE), (0.3, RED)] {
            drawn.then(&frame, View { glide, ..View::new(THEME) });
            assert_eq!(drawn.at(5.0, 3.0), color, "{lua}");
        }
    }
}

#[test]
fn an_animation_follows_a_screens_own_clock_unless_motion_is_reduced() {
    let frame = first_frame("items.add(5, 3, { sprite = 'blink' })");
    let view = View { animation_ms: Some(60.0), ..View::new(THEME) };
    assert_eq!(Drawn::with(&frame, view).at(5.0, 3.0), BLUE);
    assert_eq!(Drawn::with(&frame, View { reduced_motion: true, ..view }).at(5.0, 3.0), RED);
}

#[test]
fn a_snake_of_sprites_stays_in_one_piece_through_every_turn() {
    let lua = format!("{JOINED} snake.grow(2)");
    for frame in frames(OPEN, "", &lua, "RRDDRURDDLLLULURRRRR") {
        assert!(frame.snakes[0].state.alive);
        for glide in [0.0, 0.3, 0.6, 1.0] {
            let patches = Drawn::gliding(&frame, glide).patches_of(RED);
            assert_eq!(patches, 1, "tick {} at {glide}", frame.tick);
        }
    }
}

#[test]
fn a_corner_joins_only_the_two_sides_that_the_body_crosses() {
    for frame in frames(OPEN, "", JOINED, "RDRURDDLDRRULU") {
        let body = &frame.snakes[0].body;
        let drawn = Drawn::of(&frame);
        for dir in Dir::ALL {
            let ((x, y), (dx, dy)) = (middle(body[1]), vector(dir));
            let is_crossed = [body[0], body[2]].contains(&frame.beside(body[1], dir));
            assert_eq!(drawn.at(x + dx * 0.4, y + dy * 0.4) == RED, is_crossed);
        }
    }
}

#[test]
fn a_tail_slides_between_ticks() {
    let frame = frames(OPEN, "", JOINED, "RR").remove(2);
    let tip = |glide| Drawn::gliding(&frame, glide).edges_of(RED)[0];
    assert!((tip(0.5) - tip(0.0) - 0.5).abs() < 0.05 && (tip(1.0) - tip(0.5) - 0.5).abs() < 0.05);
}

#[test]
fn a_snake_of_sprites_is_in_two_pieces_across_a_portal_or_an_edge() {
    for map in ["....>1....../......1.....", "...........>/............"] {
        let frame = frames(map, "wrap: true, length: 5", JOINED, "RR").remove(2);
        assert_eq!(Drawn::gliding(&frame, 0.5).patches_of(RED), 2, "{map}");
    }
}

#[test]
fn walls_and_portals_lie_on_the_floor_tile() {
    let lua = "board.set_look { floor = 'blue', wall = 'post' }";
    let drawn = Drawn::of(&frames("..>.#.1.1", "", lua, "")[0]);
    assert_eq!([3.0, 3.75, 4.25].map(|x| drawn.at(x, 0.0)), [BLUE, RED, BLUE]);
    assert_eq!(drawn.at(5.55, -0.45), BLUE);
    assert_eq!(drawn.at(5.55, 0.0), THEME.portal(1));
}

#[test]
fn each_of_sixteen_walls_is_chosen_by_the_neighbours_that_it_has_now() {
    // Only a wall that is joined to the right and below is blue.
    let lua = "local walls = {}
        for sides = 0, 15 do walls[sides + 1] = sides == 2 + 4 and 'blue' or 'red' end
        board.set_look { wall = walls }
        function on_tick() board.set_wall(6, 1, false) end";
    let frames = frames("..>......../.....##...#/.....#....#/...........", "", lua, ".");
    let [before, after] = [0, 1].map(|tick| Drawn::of(&frames[tick]));
    assert_eq!([before.at(5.0, 1.0), before.at(6.0, 1.0), before.at(5.0, 2.0)], [BLUE, RED, RED]);
    assert_eq!(before.at(10.0, 1.0), BLUE, "the edge counts as a wall");
    assert_eq!(after.at(5.0, 1.0), RED);
}

#[test]
fn the_colour_floor_shows_a_floor_that_a_mod_has_made() {
    for floor in [
        "board.set_look { floor = 'blue' } local function pave() end",
        "local function pave() draw.rect(0, 0, 12, 6, '#0000ff', { layer = 'under' }) end",
    ] {
        let lua = format!("{floor} function on_draw() pave() draw.cell(1, 1, 'floor') end");
        assert_eq!(Drawn::of(&first_frame(&lua)).at(1.0, 1.0), BLUE);
    }
}

#[test]
fn an_item_faces_its_dir() {
    let drawn = Drawn::of(&first_frame("items.add(5, 3, { sprite = 'arrow', dir = 'up' })"));
    assert_eq!([drawn.at(5.0, 2.75), drawn.at(5.0, 3.25)], [RED, BLUE]);
}

#[test]
fn opacity_blends_each_kind_of_figure() {
    let half = drawing("").at(6.0, 4.0).mix(RED, 0.5);
    for call in [
        "draw.cell(6, 4, '#ff0000', { opacity = 0.5 })",
        "draw.circle(6, 4, 1, '#ff0000', { opacity = 0.5 })",
        "draw.line(5, 4, 7, 4, '#ff0000', { opacity = 0.5 })",
        "draw.sprite(6, 4, 'red', { opacity = 0.5 })",
        "draw.sprite(6, 4, 'red', { opacity = 0.5, size = 99 })",
        "draw.sprite(6, 4, 'red', { opacity = 0.5, angle = 30 })",
        "draw.cell(6, 4, '#ff0000') draw.cell(6, 4, 'floor', { opacity = 0.5 })",
    ] {
        let channels = drawing(call).at(6.0, 4.0).bytes().into_iter().zip(half.bytes());
        assert!(channels.into_iter().all(|(a, b)| a.abs_diff(b) <= 3), "{call}");
    }
}

#[test]
fn an_angle_turns_a_sprite_clockwise() {
    let drawn = drawing("draw.sprite(6, 3, 'arrow', { size = 4, angle = 45 })");
    assert_eq!([drawn.at(7.0, 4.0), drawn.at(5.0, 2.0)], [RED, BLUE]);
    assert!(drawn.is_floor(7.0, 2.0));
}

#[test]
fn an_angle_is_interpolated_the_shorter_way_round() {
    let lua = "function on_draw()
        draw.sprite(6, 3, 'arrow', { size = 4, angle = 40 * game.tick() - 20, id = 1 }) end";
    assert_eq!(Drawn::gliding(&frames(OPEN, "", lua, "R")[1], 0.5).at(7.5, 3.0), RED);
}

#[test]
fn a_line_has_its_width() {
    let [_, top, _, bottom] =
        drawing("draw.line(4, 3, 8, 3, '#ff0000', { width = 2 })").edges_of(RED);
    assert!((top - 2.0).abs() < 0.05 && (bottom - 4.0).abs() < 0.05);
}

fn text_edges(x: i32, text: &str, options: &str) -> [f32; 4] {
    drawing(&format!("draw.text({x}, 3, {text}, '#ff0000', {options})")).edges_of(RED)
}

#[test]
fn a_text_keeps_its_size_whatever_its_length() {
    let height = |text| {
        let [_, top, _, bottom] = text_edges(6, text, "{ size = 3 }");
        bottom - top
    };
    assert_eq!(height("9999"), height("99999"));
}

#[test]
fn a_text_is_placed_by_its_alignment() {
    assert!((text_edges(6, "'Moon'", "{ align = 'left' }")[0] - 6.0).abs() < 0.1);
    assert!((text_edges(6, "'Moon'", "{ align = 'right' }")[2] - 6.0).abs() < 0.1);
}

#[test]
fn a_text_is_not_moved_at_the_edge() {
    let right = |x| text_edges(x, "'centred here'", "nil")[2];
    assert!((right(6) - right(0) - 6.0).abs() < 0.01);
}

#[test]
fn a_line_break_starts_a_new_line() {
    let [left, top, right, bottom] = text_edges(6, "'HHHHH'", "nil");
    let two = text_edges(6, "'HHHHH\\r\\nHHHHH'", "nil");
    assert!(two[0] == left && two[2] == right && two[1] < top - 0.3 && two[3] > bottom + 0.3);
}

/// Draws the last frame of a game, this long after its effects began.
fn with_effects(frames: &[Frame], ms: f32, reduced_motion: bool) -> Drawn {
    let frame = frames.last().unwrap();
    let mut effects = Effects::default();
    effects.start(frame);
    effects.advance(ms);
    Drawn::with(frame, View { effects: Some(&effects), reduced_motion, ..View::new(THEME) })
}

#[test]
fn a_burst_runs_on_after_the_last_tick_unless_motion_is_reduced() {
    let lua =
        "function on_tick() game.win() end function on_end() game.burst(8, 3, '#ff0000', 40) end";
    let frames = frames(OPEN, "", lua, "R");
    let sparks = |ms, reduced_motion| with_effects(&frames, ms, reduced_motion).patches_of(RED);
    assert!(sparks(200.0, false) >= 10);
    assert_eq!([sparks(200.0, true), sparks(700.0, false)], [0, 0]);
}

#[test]
fn a_shake_moves_the_board_for_a_moment_unless_motion_is_reduced() {
    let lua = "items.add(8, 3, { sprite = 'red' }) function on_tick() game.shake(0.5) end";
    let frames = frames(OPEN, "", lua, "R");
    let left = |ms, reduced_motion| with_effects(&frames, ms, reduced_motion).edges_of(RED)[0];
    assert!((left(0.0, false) - 8.0).abs() < 0.03);
    assert_eq!([left(0.0, true), left(400.0, false)], [7.5; 2]);
}

#[test]
fn nothing_round_is_cut_at_the_seam_of_a_board_that_rolls() {
    for call in [
        "draw.light(X, 3, 1.5)",
        "draw.circle(X, 3, 1.5, 'red')",
        "draw.sprite(X, 3, 'arrow', { size = 3 })",
        "draw.text(X, 3, 'Moonsnake')",
    ] {
        // The camera is on the figure each time, so the two images should be alike.
        let drawn = |x: &str| {
            let lua = format!(
                "snake.set_look {{ hidden = true }} function on_draw() draw.camera(X, 3) {call} end"
            );
            Drawn::of(&frames(OPEN, "wrap: true", &lua.replace('X', x), "")[0])
        };
        assert!(drawn("0").difference(&drawn("6")) < 20, "{call}");
    }
}
