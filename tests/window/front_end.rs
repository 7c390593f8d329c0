//! The window itself, whatever it shows.

use crate::harness::{Desktop, wait_for, wait_until};
use crate::play::STEPWISE;

pub const DARK_PANEL: u32 = 0x181e3d;

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_closes_it_cleanly_and_no_missing_device_is_complained_of() {
    let desktop = Desktop::new();
    for signal in [libc::SIGINT, libc::SIGTERM] {
        let mut command = desktop.command(&[]);
        command.env("XMODIFIERS", "@im=not-running");
        let mut app = desktop.launch_command(command);
        for saved in ["\"sound\": false", "\"sound\": true"] {
            app.keys("m");
            wait_until(saved, || desktop.read("settings.json").contains(saved));
        }
        app.signal(signal);
        assert_eq!((app.wait_for_exit().code(), app.output()), (Some(0), String::new()));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_still_menu_is_painted_again_after_being_hidden() {
    let desktop = Desktop::new();
    let app = desktop.launch(&[]);
    app.keys("Up Up Return");
    wait_until("the menu", || desktop.screenshot().count(DARK_PANEL) > 100_000);
    desktop.xdotool(&["windowunmap", "--sync", &app.window]);
    assert_eq!(desktop.screenshot().count(DARK_PANEL), 0);
    desktop.xdotool(&["windowmap", "--sync", &app.window]);
    wait_until("the menu again", || desktop.screenshot().count(DARK_PANEL) > 100_000);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_click_shorter_than_a_frame_counts() {
    let desktop = Desktop::new();
    let mut app = desktop.launch(&[]);
    app.keys("Up Up Return");
    app.wait_for_title("How to play");
    app.click((62, 40));
    app.wait_for_title("Title");
    app.keys("Escape Escape");
    assert!(app.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn it_opens_at_the_size_at_which_it_was_closed_if_that_fits() {
    let desktop = Desktop::new();
    desktop.write("settings.json", r#"{"version": 1, "window": [9000, 0]}"#);
    for expected in ["1280x360", "800x600"] {
        let mut app = desktop.launch(&["play", "box"]);
        assert!(desktop.xdotool(&["getwindowgeometry", &app.window]).ends_with(expected));
        desktop.xdotool(&["windowsize", &app.window, "800", "600"]);
        desktop.xdotool(&["windowmove", &app.window, "0", "0"]);
        wait_until("the new size", || desktop.pixel((799, 599)) != 0);
        app.close();
        assert!(app.wait_for_exit().success());
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_window_that_was_updated_in_parts_looks_the_same_after_it_was_hidden() {
    let desktop = Desktop::new();
    let level =
        r#"(map: ["........", ".>......", "........"], length: 5, food: 0, turn_based: true)"#;
    desktop.write("levels/steps.ron", level);
    let app = desktop.launch(&["play", "steps"]);
    app.wait_for_title("(ready)");
    app.keys("Right Right Down Right Right p");
    app.wait_for_title("(paused)");
    let mut patched = desktop.screenshot();
    wait_until("the picture to stand still", || {
        std::thread::sleep(std::time::Duration::from_millis(700));
        std::mem::replace(&mut patched, desktop.screenshot()) == patched
    });
    desktop.xdotool(&["windowunmap", "--sync", &app.window]);
    assert!(desktop.screenshot() != patched);
    desktop.xdotool(&["windowmap", "--sync", &app.window]);
    wait_until("the same picture", || desktop.screenshot() == patched);
}

#[test]
#[ignore = "needs Xvfb, xdotool and a font for Chinese, Japanese and Korean"]
fn text_in_other_scripts_is_drawn_from_the_system_s_fonts() {
    let desktop = Desktop::new();
    desktop.write("levels/steps.ron", STEPWISE);
    let ink = |text: &str| {
        let draw = format!("draw.text(6, 2, '{text}', '#ff00ff', {{ size = 2 }})");
        desktop.write("scripts/mine.lua", &format!("function on_draw() {draw} end"));
        wait_until("the last window to go", || desktop.screenshot().count(0xff00ff) == 0);
        let _app = desktop.launch(&["play", "steps", "--mod", "mine"]);
        wait_for("the text", || Some(desktop.screenshot().count(0xff00ff)).filter(|&it| it > 0))
    };
    // If these glyphs were missing, they would all be drawn as the same box.
    for (plain, crowded) in [("一", "蛇"), ("く", "ぬ"), ("느", "뱀")] {
        assert!(ink(crowded) > ink(plain) * 5 / 4, "{crowded}");
    }
}

/// Exports a picture of `text`, and returns its columns from the first with ink to the last.
fn inked_columns(desktop: &Desktop, text: &str) -> Vec<Vec<bool>> {
    let draw = format!("draw.text(12, 3, '{text}', '#ff00ff', {{ size = 4, align = 'center' }})");
    desktop.write("scripts/mine.lua", &format!("function on_draw() {draw} end"));
    let replay = desktop.path("text.replay");
    let image = desktop.path("text.png");
    let (replay, image) = (replay.to_str().unwrap(), image.to_str().unwrap());
    let record = ["run", "box", "--mod", "mine", "--ticks", "1", "--record", replay];
    for args in [&record[..], &["export", replay, "-o", image]] {
        assert!(desktop.command(args).output().unwrap().status.success(), "{args:?}");
    }
    let file = std::io::Cursor::new(std::fs::read(image).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut bytes).unwrap();
    let column = |x: usize| {
        let at = x * info.color_type.samples();
        Vec::from_iter(bytes.chunks(info.line_size).map(|row| row[at] > 160 && row[at + 1] < 40))
    };
    let mut columns = Vec::from_iter((0..info.width as usize).map(column));
    let first = columns.iter().position(|it| it.contains(&true)).unwrap();
    let last = columns.iter().rposition(|it| it.contains(&true)).unwrap();
    columns.drain(first..=last).collect()
}

#[test]
#[ignore = "needs Xvfb and fonts for Arabic, Hebrew, Hindi and Thai"]
fn other_scripts_are_shaped_in_an_export() {
    let desktop = Desktop::new();
    let columns = |text| inked_columns(&desktop, text);
    let ink = |columns: &[Vec<bool>]| columns.concat().into_iter().filter(|&it| it).count();

    assert!(columns("ببب").iter().all(|it| it.contains(&true)), "Arabic letters are joined");
    let hebrew = columns("שי");
    let (left, right) = hebrew.split_at(hebrew.len() / 4);
    assert!(ink(left) * 3 < ink(right), "the large first letter of the Hebrew is at the right");
    assert!(columns("क्ष").len() < columns("कष").len() * 3 / 4, "Hindi letters form a conjunct");
    let thai = ["น", "นี", "นี่"].map(columns);
    assert!(ink(&thai[0]) < ink(&thai[1]) && ink(&thai[1]) < ink(&thai[2]), "Thai marks are drawn");
    assert!(thai[2].len() < thai[0].len() * 3 / 2, "Thai marks are stacked on their letter");
}

#[test]
#[ignore = "needs Xvfb, xdotool and openbox"]
fn alt_enter_fills_the_screen_without_changing_the_saved_size() {
    let mut desktop = Desktop::new();
    desktop.start_window_manager();
    desktop.write("settings.json", r#"{"version": 1, "window": [800, 600]}"#);
    let mut app = desktop.launch(&["play", "box"]);
    wait_until("the window manager's focus", || {
        desktop.xdotool(&["getactivewindow"]) == app.window
    });
    for (press, expected) in (1..).zip(["1280x720", "800x600", "1280x720"]) {
        app.keys("alt+Return");
        let geometry = || desktop.xdotool(&["getwindowgeometry", &app.window]);
        wait_until(&format!("{expected} after press {press}"), || geometry().ends_with(expected));
        let is_full = expected == "1280x720";
        wait_until("a frame at that size", || (desktop.pixel((1279, 719)) != 0) == is_full);
    }
    app.signal(libc::SIGTERM);
    assert!(app.wait_for_exit().success());
    let settings: serde_json::Value = serde_json::from_str(&desktop.read("settings.json")).unwrap();
    assert_eq!(settings["window"], serde_json::json!([800, 600]));
}
