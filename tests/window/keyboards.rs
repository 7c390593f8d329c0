//! Keyboards of other countries, and the number pad. Keys are pressed by their codes.

use crate::harness::{App, Desktop, HEIGHT, WIDTH, wait_until};
use crate::play::STEPWISE;

/// X key codes, named after what a US keyboard has at those positions.
const Q: &str = "24";
const W: &str = "25";
const P: &str = "33";
const A: &str = "38";
const S: &str = "39";
const D: &str = "40";
const Z: &str = "52";
const M: &str = "58";
const TWO: &str = "11";

fn play<'a>(desktop: &'a Desktop, more: &[&str]) -> App<'a> {
    desktop.write("levels/steps.ron", STEPWISE);
    let app = desktop.launch(&[&["play", "steps", "--record", "home/game.replay"], more].concat());
    app.wait_for_title("Steps (");
    wait_until("the game", || !app.title().contains("loading"));
    app
}

#[track_caller]
fn expect_moves(desktop: &Desktop, moves: &str) {
    let lines: String =
        (1..).zip(moves.split(' ')).map(|(at, it)| format!("{at} {it}\n")).collect();
    wait_until(moves, || desktop.read("game.replay").ends_with(&lines));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn steering_and_shortcuts_go_by_place_in_any_layout() {
    for layout in ["ru", "gr", "fr"] {
        let desktop = Desktop::new();
        desktop.set_layout(layout);
        desktop.write(
            "scripts/mine.lua",
            "function on_start() game.ask('How many?', { 'Ten', 'Twenty' }) end
             function on_choice(e) print(e.option) end",
        );
        let app = play(&desktop, &["--mod", "mine"]);
        app.wait_for_title("(question)");
        app.keys(TWO);
        app.wait_for_title("(ready)");
        app.keys(&[W, D, S, S, A].join(" "));
        wait_until("the moves", || {
            desktop.read("game.replay").ends_with("up\n2 right\n3 down\n4 down\n5 left\n")
        });
        assert!(app.output().contains("Twenty"), "{layout}");
        app.keys(M);
        wait_until("silence", || desktop.read("settings.json").contains("\"sound\": false"));
        app.keys(P);
        app.wait_for_title("(paused)");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn a_key_is_rebound_and_a_name_typed_in_any_layout() {
    // The Greek and French names each have a dead key.
    for (layout, presses, name, mark) in [
        ("ru", "shift+47 28 52", "Жея", "Q"),
        ("gr", "shift+38 57 57 47 38", "Αννά", ";"),
        ("fr", "shift+25 32 shift+34 26 ISO_Level3_Shift+19", "Zoë@", "A"),
    ] {
        let desktop = Desktop::new();
        desktop.set_layout(layout);
        let app = desktop.launch(&[]);
        app.keys(&format!("Up Up Up Return Return {presses} Return End Up Return Left Return {Q}"));
        wait_until("the key to be saved", || desktop.read("settings.json").contains("KeyQ"));
        let saved: serde_json::Value =
            serde_json::from_str(&desktop.read("settings.json")).unwrap();
        assert_eq!(saved["keys"]["pause"], serde_json::json!([mark, "KeyQ"]));
        assert_eq!(saved["player"], name);
        drop(app);

        desktop.set_layout("us");
        let app = play(&desktop, &[]);
        app.keys(&[D, Q].join(" "));
        app.wait_for_title("(paused)");
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn ctrl_z_is_on_the_key_marked_z_or_else_in_its_us_place() {
    for (layout, z) in [("fr", W), ("ru", Z)] {
        let desktop = Desktop::new();
        desktop.set_layout(layout);
        desktop.write("levels/steps.ron", STEPWISE);
        let app = desktop.launch(&["edit", "steps"]);
        app.wait_for_title("(saved)");
        app.click((WIDTH / 2, HEIGHT / 2));
        wait_until("the stroke", || desktop.read("levels/steps.ron") != STEPWISE);
        app.keys(&format!("ctrl+{z}"));
        wait_until("the undo", || desktop.read("levels/steps.ron") == STEPWISE);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn keys_saved_by_0_1_0_are_still_the_keys_with_that_label() {
    let desktop = Desktop::new();
    desktop.set_layout("fr");
    desktop.write(
        "settings.json",
        r#"{"version": 1, "keys": {"player1.up": ["A"], "player2.up": ["Z"]}}"#,
    );
    let app = play(&desktop, &[]);
    app.keys(&[S, D, W, D, Q].join(" "));
    expect_moves(&desktop, "down right up right up");
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn the_key_caps_follow_a_change_of_layout() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Up Up Up Return End Up Return");
    app.wait_for_title("Keys");
    let american = desktop.screenshot();
    desktop.set_layout("ru");
    wait_until("Russian caps", || desktop.screenshot() != american);
    desktop.set_layout("us");
    wait_until("the first caps", || desktop.screenshot() == american);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_number_pad_steers_one_alone_with_num_lock_off_or_on() {
    let desktop = Desktop::new();
    let app = play(&desktop, &[]);
    app.keys("80 85 88 Num_Lock 84 83 80");
    expect_moves(&desktop, "up right down down left up");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_letter_with_ctrl_steers_only_if_ctrl_is_a_player_s_key() {
    for (keys, moves) in [("", "right"), (r#""player2.action": ["LeftCtrl"]"#, "action up right")] {
        let desktop = Desktop::new();
        desktop.write("settings.json", &format!(r#"{{"version": 1, "keys": {{{keys}}}}}"#));
        let app = play(&desktop, &[]);
        app.keys("alt+s ctrl+w d");
        expect_moves(&desktop, moves);
    }
}
