//! Help, wrong usage and completions.

use crate::support::Sandbox;

#[test]
fn the_version_is_the_crates() {
    let version = Sandbox::new().run("--version").ok().stdout;
    assert_eq!(version, format!("moonsnake {}\n", env!("CARGO_PKG_VERSION")));
}

#[test]
fn wrong_usage_exits_with_2_and_says_what_was_meant() {
    let sandbox = Sandbox::new();
    for (line, hint) in [
        ("verfy a.replay", "did you mean `verify`?"),
        ("bax", "did you mean `box`?"),
        ("frobnicate", "not a command"),
        ("run", "<LEVEL>"),
        ("run box --sead 1", "--seed"),
        ("run box --seed -1", "--seed"),
        ("run box --seed 18446744073709551616", "--seed"),
        ("run box --players 5", "--players"),
        ("run box --set step=1", "MOD.KEY=VALUE"),
        ("run --daily 26-3-14", "YYYY-MM-DD"),
        ("play box --pace warp", "slow, normal, fast"),
        ("box --pace warp", "slow, normal, fast"),
    ] {
        assert_eq!(sandbox.run(line).exits(2, &[hint]).stdout, "");
    }
}

#[test]
fn completions_cover_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Sandbox::new().run(&format!("completions {shell}")).ok().stdout;
        assert!(script.contains("unpack") && script.contains("players"), "{shell}");
    }
}

#[test]
fn the_manual_has_every_command_and_flag() {
    let sandbox = Sandbox::new();
    let manual = include_str!("../../docs/commands.md");
    let overview = sandbox.run("--help").ok().stdout;
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let commands = Vec::from_iter(names.take_while(|&name| name != "help"));
    assert_eq!(commands.len(), 15, "{overview}");
    for command in commands {
        assert!(manual.contains(&format!("## {command}\n")), "{command}");
        let help = sandbox.run(&format!("{command} --help")).ok().stdout;
        let words = help.split(|c: char| !c.is_alphanumeric() && c != '-');
        for flag in
            words.filter(|word| word.starts_with("--") && !["--help", "--output"].contains(word))
        {
            assert!(manual.contains(flag), "{command} {flag}");
        }
    }
}

#[test]
fn the_licences_of_lua_the_fonts_and_the_crates_are_printed() {
    let printed = Sandbox::new().run("licenses").ok().stdout;
    for words in ["Lua.org, PUC-Rio", "UBUNTU FONT LICENCE", "Source Foundry", "\ntiny-skia\n"] {
        assert!(printed.contains(words), "{words}");
    }
    // Once for all the crates that use it, and once more within the file of `libm`.
    assert_eq!(printed.matches("TERMS AND CONDITIONS FOR USE").count(), 2);
}

#[test]
fn edit_refuses_a_name_that_no_file_can_have() {
    Sandbox::new().run("edit a?b").fails(&["cannot be a file's name"]);
}

#[test]
#[cfg_attr(any(windows, target_os = "macos"), ignore = "a window always opens there")]
fn edit_says_why_it_cannot_start() {
    let sandbox = Sandbox::new();
    sandbox.run("edit maze").fails(&["cannot open a window", "moonsnake new level"]);
    sandbox.run("export box -o box.html").ok();
    sandbox.run("edit box.html").fails(&["cannot open a window"]);
    assert!(!sandbox.path("home").exists());
}

#[test]
#[cfg_attr(any(windows, target_os = "macos"), ignore = "a window always opens there")]
fn with_no_window_and_no_terminal_it_says_so() {
    let sandbox = Sandbox::new();
    sandbox.run("run box --record game.replay").ok();
    for line in ["", "play box", "game.replay"] {
        sandbox.run(line).fails(&["cannot open a window", "no terminal"]);
    }
    sandbox.run("play box --terminal").fails(&["needs a terminal"]);
    sandbox.run("play box --mod sped_up").fails(&["did you mean `speed_up`"]);
}
