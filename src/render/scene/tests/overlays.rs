use super::*;

#[test]
fn a_floor_mark_paints_exactly_what_is_under_the_cell() {
    let mut frame = rightward();
    set_tile(&mut frame, (3, 2), Tile::Wall);
    let marks = [3, 4].map(|x| Mark::Cell { cell: Cell::new(x, 2), color: Color::Floor });
    let hidden = Drawn::of(&with_marks(&frame, marks.into()));
    let bare = Drawn::of(&Frame { snakes: vec![], ..frame });
    assert!(hidden.cell(3, 2) == bare.cell(3, 2) && hidden.cell(4, 2) == bare.cell(4, 2));
    assert!(hidden.cell(5, 2) != bare.cell(5, 2));
}

#[test]
fn marks_are_painted_in_order_however_many_there_are() {
    let mark = |color| Mark::Cell { cell: Cell::new(1, 1), color: Color::parse(color).unwrap() };
    let mut marks = vec![mark("#00ff0010"); 299_998];
    marks.extend([mark("#ff0000"), mark("#0000ff80")]);
    assert_eq!(Drawn::of(&with_marks(&board(16, 10), marks)).at(1.0, 1.0), Rgba::hex(0x7e0080));
}

#[test]
fn numbers_fit_their_cell() {
    for side in [10, 24, 30] {
        let frame = board(side, side);
        let bare = Drawn::of(&frame);
        let mut seen = HashSet::new();
        for number in ["7", "42", "43", "365", "1024", "1025"] {
            let drawn = Drawn::of(&with_marks(&frame, vec![text(3, 3, number)]));
            assert!(seen.insert(drawn.cell(3, 3)) && drawn.difference(&bare) > 5);
            assert!(drawn.cell(2, 3) == bare.cell(2, 3) && drawn.cell(4, 3) == bare.cell(4, 3));
        }
    }
}

#[test]
fn long_text_stays_on_the_board() {
    let inked = |x| {
        let marks = vec![text(x, 4, "far too long for one cell")];
        Drawn::of(&with_marks(&board(16, 10), marks))
            .image
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == 0xffffff)
            .count()
    };
    assert!(inked(8) > 100 && inked(0) == inked(8) && inked(15) == inked(8));
}

#[test]
fn darkness_falls_softly_where_no_light_reaches() {
    let lights = [(4.0, 3.0), (13.0, 1.0)].map(|(x, radius)| Light { x, y: 4.0, radius }).into();
    let drawing = Arc::new(Drawing { lights, ..Drawing::default() });
    let frame = Frame { drawing, ..board(16, 10) };
    let drawn = Drawn::of(&frame);
    assert!(drawn.is_floor(4.0, 4.0) && drawn.is_floor(5.0, 5.0) && drawn.is_floor(13.0, 4.0));
    assert_eq!([drawn.at(9.0, 4.0), drawn.at(7.0, 7.0), drawn.at(13.0, 6.0)], [THEME.darkness; 3]);
    assert!(!drawn.is_floor(7.0, 4.0) && drawn.at(7.0, 4.0) != THEME.darkness);
    let shades = |drawn: &Drawn| drawn.cell(7, 4).into_iter().collect::<HashSet<_>>().len();
    let banded = Drawn::with(&frame, View { banded_light: true, ..View::new(THEME) });
    assert!(shades(&drawn) > 8 && shades(&banded) <= 4);
}

#[test]
fn an_effect_shows_briefly_unless_motion_is_reduced() {
    let events = vec![GameEvent::Ate { snake: 1, item: food(5, 2), points: 10 }];
    let frame = Frame { events, ..rightward() };
    let shows = |effects: &Effects, reduced_motion| {
        let view = View { effects: Some(effects), reduced_motion, ..View::new(THEME) };
        Drawn::with(&frame, view).image != Drawn::of(&frame).image
    };
    let mut effects = Effects::default();
    effects.start(&frame);
    effects.advance(200.0);
    assert!(effects.is_busy() && shows(&effects, false) && !shows(&effects, true));
    effects.advance(800.0);
    assert!(!effects.is_busy() && !shows(&effects, false));
    effects.start(&frame);
    effects.clear();
    assert!(!effects.is_busy());
}

#[test]
fn the_hud_shows_each_of_its_parts() {
    let hud = Hud { best: Some(3), ..Hud::titled("Box") };
    let frame = Frame { goal: Goal::Eat(10), ..rightward() };
    let drawn =
        |frame: &Frame, hud| Drawn::with(frame, View { hud: Some(hud), ..View::new(THEME) });
    let plain = drawn(&frame, hud);
    let changes: [fn(&mut Frame, &mut Hud); 6] = [
        |_, hud| hud.title = "Maze",
        |_, hud| hud.best = Some(4),
        |frame, _| frame.snakes[0].state.score = 1,
        |frame, _| frame.snakes[0].state.eaten = 5,
        |frame, _| frame.speech = Some(Speech { text: "Hello".into(), time_ms: 0 }),
        |frame, _| Arc::make_mut(&mut frame.drawing).hud.push(("Lives".into(), "3".into())),
    ];
    for change in changes {
        let mut frame = frame.clone();
        let mut hud = hud;
        change(&mut frame, &mut hud);
        let changed = drawn(&frame, hud);
        assert!(changed.difference(&plain) > 10);
        assert_eq!(changed.scene.board_rect(), plain.scene.board_rect());
    }
}

#[test]
fn only_long_texts_use_up_the_drawing_budget() {
    let everywhere = |words: &str| {
        let marks = (0..100 * 60).map(|at| text(at % 100, at / 100, words));
        Drawn::of(&with_marks(&board(100, 60), marks.collect()))
    };
    let bare = everywhere("");
    let short = everywhere("7");
    let long = everywhere(&"i".repeat(1000));
    assert!(short.cell(0, 0) != bare.cell(0, 0) && short.cell(99, 59) != bare.cell(99, 59));
    assert!(long.cell(50, 0) == bare.cell(50, 0) && long.cell(50, 59) != bare.cell(50, 59));
}

#[test]
fn a_matchs_dots_overlap_nothing() {
    let drawn = |won: &[u8]| {
        let hud = Some(Hud { rounds: Some((won, 3)), ..Hud::default() });
        Drawn::with(&rightward(), View { hud, ..View::new(THEME) })
    };
    let none = drawn(&[0]);
    let one = drawn(&[1]);
    let row = |drawn: &Drawn, y| drawn.image.row(0, y, 640).to_vec();
    let dot = Vec::from_iter((0..400).filter(|&y| row(&none, y) != row(&one, y)));
    let Grid { viewport, rail, .. } = one.scene.grid;
    assert!(dot.len() >= 6 && dot[dot.len() - 1] < viewport.y - rail);
    assert!(dot.iter().all(|&y| !row(&one, y).contains(&THEME.panel.pixel())));
}
