use super::*;

/// Returns a frame that has something on every layer.
fn busy(width: u16, height: u16) -> Frame {
    let mut frame = Frame { goal: Goal::Score(-5), players: 2, ..board(width, height) };
    let (x, y) = (width - 1, height - 1);
    set_tile(&mut frame, (x, 0), Tile::Wall);
    set_tile(&mut frame, (0, y), Tile::Portal(9));
    frame.snakes = vec![snake([(0, 0), (x, 0), (x, y)], Dir::Right), snake([(0, y); 2], Dir::Up)];
    frame.snakes[1].id = 2;
    frame.snakes[1].state.score = -(1 << 53);
    frame.items.insert(1, food(x, y));
    frame.events.push(GameEvent::Ate { snake: 1, item: food(0, 0), points: 1 << 53 });
    frame.speech = Some(Speech { text: "long ".repeat(200).into(), time_ms: 0 });
    frame.drawing = Arc::new(Drawing {
        bars: Vec::new(),
        camera: Some(crate::frame::Camera { at: [-1e6, 0.5], before: [1e6, 3.0] }),
        marks: vec![text(0, 0, "1234"), text(x, y, &"wide".repeat(250)), text(0, 0, "")],
        lights: [0.0, 3.0, f32::MAX].map(|radius| Light { x: -radius, y: 0.0, radius }).into(),
        hud: vec![("label".into(), "value".repeat(200).into()); 16],
    });
    frame
}

#[test]
fn any_board_paints_exactly_its_area() {
    const UNPAINTED: Rgba = Rgba::hex(0xff00fe);
    let mut scene = Scene::default();
    for (width, height) in [(1, 1), (2, 2), (1, 512), (40, 20), (512, 512)] {
        let frame = busy(width, height);
        let ghost = busy(height, width);
        let mut effects = Effects::default();
        effects.start(&frame);
        effects.advance(100.0);
        for (w, h) in [(0, 0), (1, 1), (0, 90), (7, 3), (30, 500), (500, 30), (560, 360)] {
            let mut canvas = Canvas::new(w + 8, h + 8);
            let area = Rect::new(4, 4, w as i32, h as i32);
            canvas.fill(canvas.bounds(), UNPAINTED);
            let blank = Image::of(&canvas);
            let view = View {
                glide: 0.5,
                ghost: Some(&ghost),
                effects: Some(&effects),
                hud: Some(Hud::titled("Title")),
                coordinates: true,
                whole_board: w == 500,
                density: if h == 500 { 0.25 } else { 1.0 },
                ..View::new(THEME)
            };
            scene.draw(&mut canvas, area, &frame, &view);
            let is_painted = |&pixel: &u32| pixel >> 24 == 0 && pixel != UNPAINTED.pixel();
            let image = Image::of(&canvas);
            let mut rows = (area.y..area.bottom()).map(|y| image.row(area.x, y, area.w));
            assert!(rows.all(|row| row.iter().all(is_painted)), "{area:?}");
            canvas.fill(area, UNPAINTED);
            assert!(Image::of(&canvas) == blank, "{area:?}");
        }
    }
}

#[test]
fn the_floor_is_checkered() {
    let drawn = Drawn::of(&board(16, 10));
    assert_eq!([drawn.at(0.0, 0.0), drawn.at(1.0, 0.0)], THEME.floor);
}

#[test]
fn adjacent_walls_join() {
    let mut frame = board(16, 10);
    [(3, 3), (4, 3)].into_iter().for_each(|wall| set_tile(&mut frame, wall, Tile::Wall));
    let drawn = Drawn::of(&frame);
    assert_eq!([drawn.at(3.48, 2.62), drawn.at(3.52, 2.62)], [THEME.wall; 2]);
    assert!(drawn.is_floor(2.52, 2.52), "an outer corner is rounded");
}

#[test]
fn an_edge_that_kills_differs_in_shape_from_one_that_wraps() {
    let kills = Drawn::of(&board(16, 10));
    let wraps = Drawn::of(&Frame { wrap: true, ..board(16, 10) });
    let Grid { board, rail, .. } = kills.scene.grid;
    let outermost = |drawn: &Drawn| drawn.image.pixel(board.x - rail, board.y + 20).unwrap();
    assert_eq!(outermost(&wraps), THEME.background);
    assert_eq!(outermost(&kills), THEME.wall.mix(THEME.danger, 0.75));
}

#[test]
fn a_large_board_scrolls_smoothly_with_a_million_segments_on_it() {
    let mut frame = board(512, 512);
    frame.snakes = vec![touring(&frame, 1 << 20, 100 * 511 + 200)];
    let [start, half, end] = [0.0, 0.5, 1.0].map(|glide| Drawn::gliding(&frame, glide));
    assert_eq!(end.scene.cell_at(320, 200), Some(frame.snakes[0].body[0]));
    assert_eq!(start.scene.cell_at(320, 200), Some(frame.snakes[0].body[1]));
    assert_eq!(half.scene.grid.board.x * 2, start.scene.grid.board.x + end.scene.grid.board.x);
    assert_eq!(end.scene.cell_at(0, 0), None);
}

#[test]
fn a_thumbnail_keeps_the_shape_of_the_map() {
    for (width, height) in [(20, 10), (512, 256)] {
        let tile = |index: usize| if index % width < width / 2 { Tile::Wall } else { Tile::Floor };
        let map = Map {
            width: width as u16,
            height: height as u16,
            tiles: (0..width * height).map(tile).collect(),
            starts: vec![Start { cell: Cell::new(width as u16 - 1, 0), dir: Dir::Left }],
            ..Map::default()
        };
        let mut canvas = Canvas::new(100, 100);
        for side in [0, 1, 100] {
            thumbnail(&mut canvas, Rect::new(0, 0, side, side), &map, THEME);
        }
        let near = |x, y, color: Rgba| canvas.pixel(x, y).unwrap().contrast(color) < 1.15;
        assert!(near(20, 50, THEME.wall) && near(80, 50, THEME.floor[0]));
        assert_eq!([canvas.pixel(50, 24), canvas.pixel(50, 75)], [Some(Rgba::hex(0)); 2]);
    }
}

#[test]
fn a_thumbnail_has_the_boards_palette_without_its_darkness() {
    let dark = "function on_draw() draw.light(0, 0, 1) end function on_start() board.set_wall(7, 1, true) end";
    let frame =
        &played(scene(">......./......../........", r#"palette: "ember""#).with(dark), ".")[0];
    let ember = THEME.in_palette(crate::frame::Palette::Ember);
    let drawn = Drawn::of(frame);
    assert_eq!(
        [drawn.image.pixel(0, 0).unwrap(), drawn.at(7.0, 1.0)],
        [ember.background, ember.darkness]
    );
    let mut small = Canvas::new(80, 30);
    frame_thumbnail(&mut small, Rect::new(0, 0, 80, 30), frame, THEME);
    assert!(small.pixel(72, 13).unwrap().contrast(ember.wall) < 1.15);
}

#[test]
fn a_placed_board_is_redrawn_in_part_just_as_it_is_whole() {
    let mut frame = rightward();
    set_tile(&mut frame, (4, 3), Tile::Wall);
    for cell in [1, 3, 50] {
        let view =
            View { placed: Some(Rect::new(-2, 5, 16 * cell, 10 * cell)), ..View::new(THEME) };
        let mut drawn = Drawn::with(&rightward(), view);
        let whole = Drawn::with(&frame, view);
        let wall = drawn.scene.cell_rect(Cell::new(4, 3));
        assert_eq!(wall, Rect::new(4 * cell - 2, 3 * cell + 5, cell, cell));
        let area = drawn.image.bounds();
        assert!(drawn.image != whole.image);
        let mut canvas = Canvas::new(640, 400);
        canvas.blit(&Arc::new(drawn.image), 0, 0);
        let near = wall.inset(-cell, -cell);
        canvas.clipped(near, |canvas| drawn.scene.draw(canvas, area, &frame, &view));
        assert!(Image::of(&canvas) == whole.image);
    }
}
