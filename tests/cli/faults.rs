//! Closed pipes, full disks, folders that cannot be written, and escape codes in names.
#![cfg(unix)]

use crate::support::{Run, Sandbox};
use std::fs;
use std::process::Command;

/// Runs a line of shell, in which `$0` is the binary and no file can grow past `blocks`.
fn on_full_disk(sandbox: &Sandbox, blocks: u32, line: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit -f {blocks}; {line}"), env!("CARGO_BIN_EXE_moonsnake")]);
    Run::of(shell.current_dir(sandbox.path("")).env("MOONSNAKE_HOME", sandbox.path("home")))
}

#[test]
fn a_closed_pipe_changes_no_exit_status() {
    let sandbox = Sandbox::new();
    for (line, code) in [
        ("list", 0),
        ("list --json", 0),
        ("--help", 0),
        ("completions zsh", 0),
        ("run box --games 4294967295 --json", 0),
        ("new mod mine", 0),
        ("unpack missing -o out", 1),
        ("frobnicate", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = sandbox.command();
        command.args(line.split(' ')).stdout(writer.try_clone().unwrap()).stderr(writer);
        assert_eq!(Run::of(&mut command).code, Some(code), "{line}");
    }
}

#[test]
fn output_that_is_lost_is_an_error() {
    on_full_disk(&Sandbox::new(), 0, "$0 list > list.txt")
        .fails(&["cannot write to standard output"]);
}

#[test]
fn a_full_disk_leaves_no_part_of_a_new_file() {
    let sandbox = Sandbox::new();
    on_full_disk(&sandbox, 0, "$0 new level maze").fails(&["maze.ron", "cannot write"]);
    assert_eq!(fs::read_dir(sandbox.path("home/levels")).unwrap().count(), 0);

    let mods =
        format!(r#"Mod(name: "a", source: ""), Mod(name: "b", source: "{}")"#, " ".repeat(9999));
    let header = format!(r#"rules: 1, seed: 0, players: 1, level: (map: [">"]), mods: [{mods}]"#);
    sandbox.write("a.replay", format!("moonsnake replay 1\nReplay({header})\n"));
    on_full_disk(&sandbox, 1, "$0 unpack a.replay -o out").fails(&["b.lua", "cannot write"]);
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_users_folder_that_cannot_be_made_stops_only_what_must_write_there() {
    let sandbox = Sandbox::new();
    sandbox.write("home", "a file, so that even the superuser cannot write in it");
    assert!(sandbox.run("list").ok().stdout.contains("box"));
    sandbox.run("new mod mine").fails(&["cannot make this folder", "home"]);
}

#[test]
fn escape_codes_in_a_name_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new();
    let name = "a\x1b[2J\u{9b}b";
    sandbox.write(format!("replays/{name}.replay"), "");
    for line in ["list", "list --json", &format!("unpack {name} -o out"), &format!("list {name}")] {
        let run = sandbox.run(line);
        let shown = run.stdout + &run.stderr;
        assert!(!shown.is_empty() && !shown.contains(['\x1b', '\u{9b}']), "{shown:?}");
    }
}

#[test]
fn a_recording_can_go_to_standard_output() {
    let sandbox = Sandbox::new();
    on_full_disk(&sandbox, 99, "$0 run box --moves D --json --record /dev/stdout > both.txt").ok();
    let both = sandbox.read("both.txt");
    assert!(both.starts_with("moonsnake replay 3\n") && both.contains("\n1 down\n"), "{both}");
    assert!(both.lines().last().unwrap().starts_with('{'), "{both}");
}

#[test]
fn a_recording_that_does_not_fit_leaves_the_earlier_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.replay", "earlier");
    on_full_disk(&sandbox, 0, "$0 run box --record a.replay").fails(&["cannot save the replay"]);
    assert_eq!(sandbox.read("a.replay"), "earlier");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 1);
}

#[test]
fn a_refused_command_leaves_its_recording_s_target_whole() {
    let sandbox = Sandbox::new();
    sandbox.write("best.replay", "earlier");
    for (name, lua) in
        [("lint", "function on_eaten() end"), ("table", "mod = 5"), ("syntax", "x =")]
    {
        sandbox.write(format!("scripts/{name}.lua"), lua);
    }
    let flags =
        ["--mod speed_up --set speed_up.stp=3", "--mod lint", "--mod table", "--mod syntax"];
    for flag in flags.into_iter().chain(["--bot syntax", "--bot speed_up"]) {
        sandbox.run(&format!("run box {flag} --record best.replay")).fails(&[]);
        assert_eq!(sandbox.read("best.replay"), "earlier", "{flag}");
    }
}

#[test]
fn a_verdict_depends_on_its_own_file_alone() {
    let sandbox = Sandbox::new();
    let stuck = "function on_tick() ('a'):rep(200):find(('a*'):rep(20) .. 'b') end";
    let level = r#"level: (map: ["..>.."])"#;
    let header = format!(
        r#"rules: 1, seed: 0, players: 1, {level}, mods: [(name: "m", source: "{stuck}")]"#
    );
    sandbox.write("all/a.replay", format!("moonsnake replay 1\n({header})\n1 right\n"));
    sandbox.run("run box --ticks 3 --record all/b.replay").ok();
    let mut command = sandbox.command();
    let run = Run::of(command.args(["verify", "all"]).env("RAYON_NUM_THREADS", "1"));
    assert!(run.fails(&["5 seconds", "m.lua:1"]).stdout.contains("b.replay: ok"));
}

#[test]
fn a_recording_never_replaces_another_kind_of_file() {
    let sandbox = Sandbox::new();
    for name in ["x.pack", "x.HTML", "x.zip", "x.png", "scores.json", "moonsnake.d.lua"] {
        sandbox.write(name, "mine");
        sandbox.run(&format!("run box --record {name}")).exits(2, &["end it in .replay"]);
        assert_eq!(sandbox.read(name), "mine");
    }
}

#[test]
fn no_command_replaces_a_read_only_file() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    for (command, name) in [
        ("run box --record", "a.replay"),
        ("pack moonfall -o", "a.pack"),
        ("export bot_duel -o", "a.png"),
    ] {
        let path = sandbox.write(name, "mine");
        fs::set_permissions(path, fs::Permissions::from_mode(0o444)).unwrap();
        sandbox.run(&format!("{command} {name}")).fails(&[name, "it is read-only"]);
        assert_eq!(sandbox.read(name), "mine");
    }
}
