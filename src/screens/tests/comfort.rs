//! Tests of what makes the game easy to start with and to look at.

use crate::render::{DRAWN_TEXT, SnakeColor, Theme};
use crate::screens::Route;
use crate::screens::testing::{Driver, PHONE, game};
use crate::ui::{ClickTarget, Device};

/// A mod that marks two corners of the test board, which are far from the snake's row.
const CORNERS: &str = "function on_draw()
    draw.rect(0, 4, 1, 1, '#ff00ff') draw.rect(7, 4, 1, 1, '#ff00ff') draw.rect(0, 1, 1, 1, '#ff00ff')
    draw.rect(7, 1, 1, 1, '#ff00ff')
end
function on_action() end";
const MARK: u32 = 0xff00ff;

fn screens() -> [(Device, (usize, usize)); 4] {
    [
        (Device::default(), (1280, 720)),
        (PHONE, (320, 568)),
        (PHONE, (390, 844)),
        (PHONE, (844, 346)),
    ]
}

/// Returns the indices of the pixels that have this colour.
fn pixels_of(driver: &mut Driver, color: u32) -> Vec<usize> {
    driver.draw();
    let pixels = driver.canvas.pixels().into_iter().enumerate();
    pixels.filter(|&(_, pixel)| pixel == color).map(|(at, _)| at).collect()
}

fn choices(driver: &Driver) -> Vec<String> {
    let card = driver.shell.game_view().unwrap().card.unwrap();
    card.choices.into_iter().map(|choice| choice.label).collect()
}

#[test]
fn the_board_keeps_its_size_under_a_card_and_moves_only_for_a_result_on_an_upright_phone() {
    for (device, size) in screens() {
        let mut driver = game("", CORNERS, 1);
        driver.shell.ctx.change_preferences(|it| it.reduced_motion = true);
        driver.on(device, size);
        driver.start("Right");
        let playing = pixels_of(&mut driver, MARK);
        driver.keys("P");
        let paused = pixels_of(&mut driver, MARK);
        driver.resume();
        driver.await_card();
        let over = pixels_of(&mut driver, MARK);
        let is_upright = size.0 < size.1;
        if is_upright {
            // The crash's ring covers a little of one mark, so the marks' extent is compared.
            let extent = |marks: &[usize]| marks[marks.len() - 1] - marks[0];
            assert_eq!(extent(&over), extent(&playing), "{size:?}");
            assert!(over[0] < playing[0], "{size:?}");
        }
        for in_view in [paused].into_iter().chain((!is_upright).then_some(over)) {
            assert!(in_view.len() > playing.len() / 5, "a corner is in view at {size:?}");
            assert!(in_view.iter().all(|at| playing.binary_search(at).is_ok()), "{size:?}");
        }
    }
}

#[test]
fn the_card_moves_aside_to_show_a_crash() {
    let mut driver = game("", "", 1);
    driver.keys("Down");
    driver.await_card();
    assert!(driver.middle_of(ClickTarget::Row(0)).0 > 640);

    let mut driver = game("", "", 1);
    driver.keys("Down Right");
    driver.await_card();
    assert!(driver.middle_of(ClickTarget::Row(0)).0 < 640);
}

#[test]
fn a_quick_death_offers_to_play_again() {
    let mut driver = game("", "", 1);
    driver.lose();
    assert_eq!(choices(&driver), ["Play again", "More…", "Quit"]);
    driver.keys("Enter");
    driver.await_tick(0);
}

#[test]
fn more_shows_the_other_choices_until_the_next_game() {
    let mut driver = game("", "", 1);
    driver.lose();
    driver.click(ClickTarget::Row(1));
    assert!(choices(&driver).contains(&"Watch it".into()));
    driver.click(ClickTarget::Row(0));
    driver.await_tick(0);
    driver.lose();
    assert_eq!(choices(&driver).len(), 3);
}

#[test]
fn a_win_offers_every_choice_at_once() {
    let mut driver = game("goal: Eat(1)", "", 1);
    driver.keys("Right");
    driver.await_card();
    assert!(choices(&driver).contains(&"Add your name".into()));
}

#[test]
fn a_snake_colour_is_chosen_in_the_options_and_saved() {
    let mut driver = Driver::at(Route::Options);
    driver.keys("End Up Up Left");
    assert_eq!(driver.store().profile.preferences().value.snake_color.unwrap(), "grey");
    driver.keys("Right");
    assert_eq!(driver.shell.ctx.theme(), &Theme::DARK);
}

#[test]
fn a_snake_colour_changes_the_picture_but_not_the_game() {
    let pink = Theme::DARK.with_snake_color(Some(SnakeColor::Pink)).player(1).pixel();
    let play = |color: Option<&str>| {
        let mut driver = game("", "", 1);
        driver.shell.ctx.change_preferences(|it| it.snake_color = color.map(String::from));
        let is_pink = pixels_of(&mut driver, pink).len() > 100;
        driver.lose();
        let replay = driver.shell.replay().unwrap().to_text();
        // Each game has a seed of its own, which the hash on the last line depends on.
        let lines = replay.lines().filter(|line| !line.contains("seed") && !line.contains(" end "));
        (is_pink, Vec::from_iter(lines.map(String::from)), driver.shell.status())
    };
    let (usual, chosen) = (play(None), play(Some("pink")));
    assert!(!usual.0 && chosen.0);
    assert_eq!((usual.1, usual.2), (chosen.1, chosen.2));
}

/// Calls `visit` with each screen that a new player sees first, in order.
fn first_screens(device: Device, size: (usize, usize), mut visit: impl FnMut(&str, &mut Driver)) {
    let mut driver = Driver::at(Route::Title);
    driver.on(device, size);
    visit("title", &mut driver);
    driver.keys("Enter");
    driver.wait_until(|it| it.shell.title().ends_with("(ready)"));
    visit("first level", &mut driver);
    driver.start("Right");
    driver.keys("P");
    visit("pause", &mut driver);
    driver.resume();
    driver.await_card();
    visit("first death", &mut driver);

    driver.keys("R");
    driver.await_tick(0);
    let ghost = driver.store().loader.ghost_of("01_first_light".as_ref()).unwrap().unwrap();
    driver.start("Right");
    for press in ghost.log.presses.iter() {
        driver.run_to(press.tick - 1);
        driver.keys(&crate::text::label(press.input.name()));
    }
    assert!(driver.await_card().contains("medal"), "{}", driver.shell.status());
    visit("first win", &mut driver);
    driver.shell.open(Route::Levels);
    driver.wait_until(|it| it.shell.status().contains("Levels - "));
    visit("level picker", &mut driver);
}

#[test]
fn the_first_screens_explain_each_special_word_before_they_rely_on_it() {
    const WORDS: [&str; 8] = ["trial", "ghost", "seed", "tick", "mod", "bot", "debug", "lua"];
    const EXPLANATIONS: [(&str, &str); 2] =
        [("mod", "mods: new rules"), ("ghost", "a ghost: a harmless recording.")];
    for (device, size) in screens() {
        let mut met = Vec::new();
        first_screens(device, size, |name, driver| {
            DRAWN_TEXT.set(Some(Vec::new()));
            driver.draw();
            let text = DRAWN_TEXT.take().unwrap().join(" ").to_lowercase();
            assert!(!text.is_empty());
            met.extend(EXPLANATIONS.iter().filter(|it| text.contains(it.1)).map(|it| it.0));
            for word in text.split(|it: char| !it.is_alphabetic()) {
                let word = word.trim_end_matches('s');
                let is_new = WORDS.contains(&word) && !met.contains(&word);
                assert!(!is_new, "the {name} at {size:?} does not explain “{word}”: {text}");
            }
        });
    }
}
