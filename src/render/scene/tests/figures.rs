use super::*;
use crate::engine::Skin;
use crate::frame::{Bar, Bitmap, Camera, Figure, FigureKind, SpriteSet};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const INK: Color = Color::Rgba(RED);

fn bitmap(width: u16, pixels: &[[u8; 4]]) -> Bitmap {
    Bitmap { width, height: pixels.len() as u16 / width, pixels: pixels.into() }
}

/// Adds two sprites. Sprite 0 has a green and a red texel in its top row, and is transparent below.
/// Sprite 1 is blue.
fn dressed(frame: Frame) -> Frame {
    let sprites = vec![bitmap(2, &[GREEN, RED, [0; 4], [0; 4]]), bitmap(1, &[BLUE])];
    Frame { sprites: Arc::new(SpriteSet::of_images(sprites)), ..frame }
}

fn figure(kind: FigureKind, geometry: [f32; 4]) -> Figure {
    Figure::new(kind, geometry)
}

fn sprite(sprite: u16, dir: Dir, [x, y, size]: [f32; 3]) -> Figure {
    figure(FigureKind::Sprite { sprite, dir }, [x, y, size, 0.0])
}

fn with(frame: &Frame, figures: impl IntoIterator<Item = Figure>) -> Frame {
    with_marks(frame, figures.into_iter().map(|it| Mark::Figure(it.into())).collect())
}

impl Drawn {
    fn is(&self, x: f32, y: f32, color: [u8; 4]) -> bool {
        self.at(x, y) == Rgba::from_bytes(color)
    }

    /// Returns the area that has this colour, in cells.
    fn cells_of(&self, color: [u8; 4]) -> f32 {
        let pixels = self.image.pixels().iter();
        let count = pixels.filter(|&&pixel| pixel == Rgba::from_bytes(color).pixel()).count();
        count as f32 / self.scene.grid.size().powi(2)
    }
}

#[test]
fn a_sprite_faces_its_direction_at_any_size() {
    for (dir, red, green) in [
        (Dir::Right, (1.0, -1.0), (-1.0, -1.0)),
        (Dir::Left, (-1.0, -1.0), (1.0, -1.0)),
        (Dir::Up, (-1.0, -1.0), (-1.0, 1.0)),
        (Dir::Down, (1.0, 1.0), (1.0, -1.0)),
    ] {
        for size in [1.0, 4.0, 1e6] {
            let drawn =
                Drawn::of(&with(&dressed(board(16, 10)), [sprite(0, dir, [8.0, 5.0, size])]));
            let is = |(x, y): (f32, f32), color| drawn.is(8.0 + x / 4.0, 5.0 + y / 4.0, color);
            assert!(is(red, RED) && is(green, GREEN), "{dir:?} at {size}");
            assert!(drawn.is_floor(8.0 - red.0 / 4.0, 5.0 - red.1 / 4.0));
        }
    }
}

#[test]
fn a_scaled_sprite_keeps_its_look() {
    let drawn = |bitmap, size| {
        let frame =
            Frame { sprites: Arc::new(SpriteSet::of_images(vec![bitmap])), ..board(16, 10) };
        Drawn::of(&with(&frame, [sprite(0, Dir::Right, [8.0, 5.0, size])]))
    };
    let wide = drawn(bitmap(2, &[RED, GREEN]), 4.0);
    assert_eq!([wide.cells_of(RED), wide.cells_of(GREEN)], [4.0; 2]);

    let stripes = |other| bitmap(256, &[RED, other].repeat(128 * 256));
    let is_near = |drawn: Drawn, color| {
        let parts = drawn.at(8.0, 5.0).0.to_be_bytes().into_iter().zip(u32::to_be_bytes(color));
        parts.skip(1).all(|(a, b)| a.abs_diff(b) < 24)
    };
    assert!(is_near(drawn(stripes(BLUE), 1.0), 0x800080));
    let half = THEME.floor[1].mix(Rgba::from_bytes(RED), 0.5).0;
    assert!(is_near(drawn(stripes([0, 255, 0, 0]), 1.0), half), "clear dots have no colour");
    assert!(is_near(drawn(bitmap(1, &[[255, 0, 0, 128]]), 1.0), half));
}

#[test]
fn shapes_cover_what_they_measure() {
    let drawn = |kind, geometry| Drawn::of(&with(&board(16, 10), [figure(kind, geometry)]));
    let rect = drawn(FigureKind::Rect(INK), [2.0, 3.0, 4.0, 2.0]);
    assert!(rect.cells_of(RED) == 8.0 && rect.is(1.55, 2.55, RED) && rect.is(5.45, 4.45, RED));
    assert!(
        (12.1..12.6).contains(&drawn(FigureKind::Circle(INK), [8.0, 5.0, 2.0, 0.0]).cells_of(RED))
    );
    let far = drawn(FigureKind::Circle(INK), [-999_992.0, 5.0, 1e6, 0.0]);
    assert!(far.is(7.9, 5.0, RED) && far.is_floor(8.1, 5.0));
    for ends in [[2.0, 2.0, 6.0, 6.0], [1e6, 1e6, -1e6, -1e6]] {
        let line = drawn(FigureKind::Line { color: INK, width: 0.14 }, ends);
        assert!(line.is(2.0, 2.0, RED) && line.is(5.5, 5.5, RED) && line.is_floor(4.3, 4.0));
    }
    let inked = |size| {
        drawn(
            FigureKind::Text { text: "Large".into(), color: Some(INK), align: None },
            [8.0, 5.0, size, 0.0],
        )
        .cells_of(RED)
    };
    assert!(inked(1.0) > 0.0 && inked(3.0) > inked(1.0) * 8.0);
}

#[test]
fn figures_are_painted_in_their_layers() {
    let mut frame = rightward();
    set_tile(&mut frame, (3, 3), Tile::Wall);
    let cover =
        |is_under| Figure { is_under, ..figure(FigureKind::Rect(INK), [0.0, 0.0, 16.0, 10.0]) };
    let under = Drawn::of(&with(&frame, [cover(true)]));
    assert!(under.is(3.0, 3.0, RED) && under.at(4.0, 2.0) == Drawn::of(&frame).at(4.0, 2.0));
    assert_eq!(Drawn::of(&with(&frame, [cover(false), cover(true)])).cells_of(RED), 160.0);
    let hole = figure(FigureKind::Circle(Color::Floor), [4.0, 2.0, 2.5, 0.0]);
    let holed = Drawn::of(&with(&frame, [cover(false), hole]));
    let bare = Drawn::of(&Frame { snakes: vec![], ..frame });
    assert!(holed.cell(4, 2) == bare.cell(4, 2) && holed.cell(3, 3) == bare.cell(3, 3));
    assert!(holed.is(8.0, 2.0, RED));
}

#[test]
fn a_move_is_interpolated_unless_it_is_long() {
    let mut frame = dressed(board(16, 10));
    frame.items.insert(1, ItemView { sprite: Some(1), ..food(14, 7) });
    for (from, halfway) in [(12, 13.0), (0, 14.0)] {
        frame.moved_items.insert(1, Cell::new(from, 7));
        let before = Some([from.into(), 2.0, 1.0, 0.0]);
        let frame = with(&frame, [Figure { before, ..sprite(1, Dir::Up, [14.0, 2.0, 1.0]) }]);
        let still = View { glide: 0.5, reduced_motion: true, ..View::new(THEME) };
        for (drawn, x) in
            [(Drawn::gliding(&frame, 0.5), halfway), (Drawn::with(&frame, still), 14.0)]
        {
            assert!(
                drawn.is(x, 2.0, BLUE) && drawn.is(x, 7.0, BLUE) && drawn.cells_of(BLUE) == 2.0
            );
        }
    }
}

#[test]
fn an_eaten_sprite_shrinks() {
    let item = ItemView { sprite: Some(1), ..food(9, 7) };
    let events = vec![GameEvent::Ate { snake: 1, item, points: 1 }];
    let frame = dressed(Frame { events, ..board(16, 10) });
    let [a, b, c] = [CONTACT, 0.65, 1.0].map(|glide| Drawn::gliding(&frame, glide).cells_of(BLUE));
    assert!(a == 1.0 && (0.2..0.3).contains(&b) && c == 0.0);
}

#[test]
fn a_skin_moves_with_its_snake_across_an_edge() {
    let skinned = |head, body| {
        let mut frame = dressed(with_snake(snake([(15, 2), (0, 2), (1, 2), (2, 2)], Dir::Left)));
        frame.snakes[0].state.skin = Skin { head, body, ..Skin::default() };
        frame
    };
    let drawn = Drawn::gliding(&skinned(Some(0), Some(1)), 0.5);
    assert!(drawn.is(15.25, 1.75, RED) && drawn.is(-0.25, 1.75, GREEN));
    assert!(drawn.cells_of(BLUE) == 2.0 && drawn.is(1.9, 2.0, BLUE) && drawn.is_floor(2.1, 2.0));
    let usual = Drawn::of(&skinned(None, None));
    assert!(Drawn::of(&skinned(Some(0), None)).cell(1, 2) == usual.cell(1, 2));
    assert!(Drawn::of(&skinned(None, Some(1))).at(15.0, 2.0) == usual.at(15.0, 2.0));
}

#[test]
fn a_hidden_snake_leaves_no_trace() {
    let events = vec![GameEvent::Ate { snake: 1, item: food(5, 2), points: 10 }];
    let mut frame = Frame { events, ..rightward() };
    let ghost = rightward();
    frame.snakes[0].state.skin.hidden = true;
    let mut effects = Effects::default();
    effects.start(&frame);
    effects.advance(200.0);
    let view = View { ghost: Some(&ghost), effects: Some(&effects), ..View::new(THEME) };
    assert_eq!(Drawn::with(&frame, view).difference(&Drawn::of(&board(16, 10))), 0);
}

#[test]
fn gauges_fill_by_their_share_on_a_phone_too() {
    for (width, is_compact) in [(640, false), (360, true)] {
        let filled = |share| {
            let bars = vec![Bar { label: "Health of the boss".into(), share, color: Some(INK) }; 3];
            let hud = vec![("Room".into(), "3".into())];
            let drawing = Arc::new(Drawing { bars, hud, ..Drawing::default() });
            let view = View { hud: Some(Hud::default()), is_compact, ..View::new(THEME) };
            let mut canvas = Canvas::new(width, 640);
            let frame = Frame { drawing, ..rightward() };
            let area = canvas.bounds();
            Scene::default().draw(&mut canvas, area, &frame, &view);
            canvas.pixels().iter().filter(|&&pixel| pixel == 0xff0000).count() as f32
        };
        assert!(filled(0.0) == 0.0 && filled(1.0) > 900.0);
        assert!((filled(0.5) / filled(1.0) - 0.5).abs() < 0.03);
    }
}

#[test]
fn the_topmost_of_any_number_of_figures_shows() {
    let sizes = [0.0, 1e-9, 0.3, 2.0, 13.0, 700.0, 1e6, f32::NAN];
    let places = [-1e6, -3.0, 0.0, 4.4, 9.0, 1e6];
    let any = |index: u32| {
        let pick = |from: &[f32], n| from[(noise(index, n) * from.len() as f32) as usize];
        let kind = match index % 6 {
            0 => FigureKind::Rect(Color::Rgba([9; 4])),
            1 => FigureKind::Circle(Color::Floor),
            2 => FigureKind::Line { color: INK, width: 0.14 },
            3 => FigureKind::Text { text: index.to_string().into(), color: None, align: None },
            _ => FigureKind::Sprite {
                sprite: (index % 5) as u16,
                dir: Dir::ALL[index as usize / 6 % 4],
            },
        };
        let geometry = [pick(&places, 0), pick(&places, 1), pick(&sizes, 2), pick(&sizes, 3)];
        Figure { is_under: index % 7 < 3, ..figure(kind, geometry) }
    };
    let figures = (0..10_000).map(any).chain([sprite(1, Dir::Up, [3.0, 3.0, 1.0])]);
    assert!(Drawn::of(&with(&dressed(board(16, 10)), figures)).is(3.0, 3.0, BLUE));
}

#[test]
fn an_image_does_not_depend_on_earlier_ones() {
    let first = with(&dressed(rightward()), [sprite(1, Dir::Up, [1.0, 1.0, 1.0])]);
    let mut walled = first.clone();
    set_tile(&mut walled, (8, 8), Tile::Wall);
    let other = Frame {
        sprites: Arc::new(SpriteSet::of_images(vec![bitmap(1, &[RED]); 2])),
        ..first.clone()
    };
    let narrower = Frame { width: 8, tiles: board(8, 10).tiles, ..first.clone() };
    let mut drawn = Drawn::with(&first, View::new(&Theme::LIGHT));
    for frame in [&first, &walled, &other, &narrower, &first] {
        drawn.then(frame, View::new(THEME));
        assert!(drawn.image == Drawn::of(frame).image);
    }
}

#[test]
fn a_camera_rolls_only_a_board_that_wraps() {
    for (wrap, x, y) in [(true, 7.0, 4.0), (false, 14.0, 1.0)] {
        let dot = figure(FigureKind::Rect(INK), [14.0, 1.0, 1.0, 1.0]);
        let mut frame = with(&Frame { wrap, ..board(15, 9) }, [dot]);
        Arc::make_mut(&mut frame.drawing).camera =
            Some(Camera { at: [14.0, 1.0], before: [0.0, 1.0] });
        let drawn = Drawn::of(&frame);
        assert!(drawn.is(x, y, RED) && (drawn.cells_of(RED) - 1.0).abs() < 0.1, "{wrap}");
        let (left, top) = drawn.scene.grid.point((x, y));
        let pixel = (left as i32, top as i32);
        assert_eq!(drawn.scene.cell_at(pixel.0, pixel.1), Some(Cell::new(14, 1)));
        assert!(drawn.scene.cell_rect(Cell::new(14, 1)).contains(pixel.0, pixel.1));
    }
}

#[test]
fn an_effect_stays_around_its_cell_on_a_board_that_rolls() {
    let camera = Some(Camera { at: [14.0, 0.0], before: [14.0, 0.0] });
    let events = vec![GameEvent::Ate { snake: 1, item: food(14, 0), points: 0 }];
    let drawing = Arc::new(Drawing { camera, ..Drawing::default() });
    let frame = Frame { wrap: true, events, drawing, ..board(15, 9) };
    let mut effects = Effects::default();
    effects.start(&frame);
    effects.advance(200.0);
    let drawn = Drawn::with(&frame, View { effects: Some(&effects), ..View::new(THEME) });
    let plain = Drawn::of(&frame);
    let side = drawn.scene.cell_size();
    let near = drawn.scene.cell_rect(Cell::new(14, 0)).inset(-2 * side, -2 * side);
    let pixels = (0..).zip(drawn.image.pixels().iter().zip(plain.image.pixels()));
    let changed = Vec::from_iter(pixels.filter(|(_, (a, b))| a != b).map(|(at, _)| at));
    assert!(changed.len() > 100 && changed.iter().all(|at| near.contains(at % 640, at / 640)));
}
