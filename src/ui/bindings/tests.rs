use super::*;
use crate::ui::input::Layout;

fn load(saved: &[(&str, &str)]) -> Bindings {
    Bindings::load(&saved.iter().map(|&(action, key)| (action.into(), vec![key.into()])).collect())
}

#[test]
fn one_person_has_both_sets_of_keys_and_two_split_them() {
    let bindings = Bindings::default();
    assert_eq!(bindings.action(Key::typing('W'), 1), Some(turn(0, Dir::Up)));
    assert_eq!(bindings.action(Key::Space, 1), Some(Action::Player(0, Input::Action)));
    assert_eq!(bindings.action(Key::typing('w'), 2), Some(turn(1, Dir::Up)));
    assert_eq!(bindings.action(Key::Arrow(Dir::Up), 2), Some(turn(0, Dir::Up)));
    assert_eq!(bindings.action(Key::Escape, 1), None);
}

#[test]
fn the_third_and_fourth_sets_are_live_only_for_that_many_people() {
    let live = |key| (0..=4).map(move |people| Bindings::default().action(key, people));
    let (third, fourth) = (Some(turn(2, Dir::Left)), Some(turn(3, Dir::Down)));
    assert!(live(Key::Char('j')).eq([None, None, None, third, third]));
    assert!(live(Key::Pad(5)).skip(2).eq([None, None, fourth]));
}

#[test]
fn keys_saved_for_two_players_win_over_the_defaults_of_the_others() {
    let saved = [("player1.up", "I"), ("player2.up", "Pad8"), ("pause", "O"), ("mute", "P")];
    let bindings = load(&saved);
    for (action, key) in saved {
        assert_eq!(bindings.action(Key::from_name(key).unwrap(), 2).unwrap().name(), action);
    }
    assert_eq!(bindings.action(Key::Arrow(Dir::Up), 2), None);
    assert_eq!(bindings.action(Key::Arrow(Dir::Up), 3), Some(turn(2, Dir::Up)));
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
}

#[test]
fn keys_saved_before_there_were_extras_and_undo_keep_their_meaning() {
    let saved = [("player2.up", "Z"), ("player2.action", "X"), ("restart", "Space")];
    let bindings = load(&saved);
    for (action, key) in saved {
        assert_eq!(bindings.action(Key::from_name(key).unwrap(), 2).unwrap().name(), action);
    }
    assert_eq!(bindings.key(Action::Undo), Key::Char('w'));
    for action in Action::all() {
        assert_eq!(bindings.action(bindings.key(action), 4), Some(action));
    }
}

#[test]
fn taking_a_bound_key_swaps_the_two_and_survives_saving() {
    let mut bindings = Bindings::default();
    assert_eq!(bindings.bind(Action::Pause, Key::Char('r')), Some(Action::Restart));
    assert_eq!(bindings.key(Action::Restart), Key::Char('p'));
    bindings.bind(turn(1, Dir::Up), Key::Char('p'));
    bindings.bind(Action::Step, Key::Pad(5));
    assert_eq!(bindings.changes()["player2.up"], ["P", "KeyP"]);
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
}

#[test]
fn nonsense_in_the_saved_keys_is_passed_over() {
    let saved = [("pause", "Esc"), ("mute", "Wibble"), ("fly", "F")];
    assert_eq!(load(&saved), Bindings::default());
}

#[test]
fn keys_that_release_1_saved_on_x11_are_those_with_that_mark() {
    Layout::of(Layout::FRENCH).put_in_use();
    assert_eq!(load(&[("player2.up", "Z"), ("player2.left", "Q")]), Bindings::default());
    let bindings = load(&[("player2.action", "Q"), ("pause", "M"), ("mute", "P")]);
    let label = |action| bindings.key(action).label();
    let actions = [Action::Player(1, Input::Action), Action::Pause, Action::Mute];
    assert_eq!(actions.map(label), ["Q", "M", "P"]);
    assert_eq!(label(turn(1, Dir::Left)), "A", "its usual place is taken");
    assert_eq!(label(Action::Restart), "R");
    assert_eq!(label(turn(1, Dir::Up)), "Z");
    assert_eq!(load(&[("restart", "Z")]).key(turn(1, Dir::Up)).label(), "W");
    assert_eq!(Bindings::load(&bindings.changes()), bindings);
    Layout::of(Layout::RUSSIAN).put_in_use();
    assert_eq!(load(&[("pause", "Q")]).key(Action::Pause).label(), "Q/Й");
}

#[test]
fn keys_that_release_1_saved_elsewhere_are_places() {
    Layout { old_marks: [].into(), ..Layout::of(Layout::FRENCH) }.put_in_use();
    assert_eq!(load(&[("pause", "Q")]).key(Action::Pause).label(), "A");
}

#[test]
fn a_saved_key_keeps_its_place_in_any_layout_and_its_letter_in_a_terminal() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Pause, Key::Char('q'));
    Layout::of(Layout::FRENCH).put_in_use();
    let saved = bindings.changes();
    assert_eq!(saved["pause"], ["A", "KeyQ"]);
    for layout in [Layout::default(), Layout::of(Layout::RUSSIAN)] {
        layout.put_in_use();
        assert_eq!(Bindings::load(&saved), bindings);
    }
    let in_terminal = std::thread::spawn(move || Bindings::load(&saved)).join().unwrap();
    assert_eq!(in_terminal.key(Action::Pause), Key::Char('a'));
}

#[test]
fn the_number_pad_steers_one_alone_but_lends_no_other_key() {
    let turns = [8, 4, 5, 2, 6].map(|digit| Bindings::default().action(Key::Pad(digit), 1));
    let dirs = [Dir::Up, Dir::Left, Dir::Down, Dir::Down, Dir::Right];
    assert_eq!(turns, dirs.map(|dir| Some(turn(0, dir))));
    let bindings = load(&[("pause", "Pad5")]);
    assert_eq!([Key::Char('p'), Key::Pad(2)].map(|key| bindings.action(key, 1)), [None; 2]);
    assert!(load(&[("pause", "Q")]).has_usual_steering() && !bindings.has_usual_steering());
}
