//! Help, wrong usage and completions.

use crate::support::Sandbox;

const COMMANDS: &str = "play run replay verify export unpack check new import list completions";

#[test]
fn help_names_every_command_and_each_shows_examples() {
    let sandbox = Sandbox::new();
    let overview = sandbox.run("--help").ok().stdout;
    for command in COMMANDS.split(' ') {
        assert!(overview.contains(&format!("\n  {command} ")), "{overview}");
        let help = sandbox.run(&format!("{command} --help")).ok().stdout;
        assert!(help.contains(&format!("Examples:\n  moonsnake {command}")), "{help}");
    }
}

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
fn the_manual_mentions_every_flag() {
    let (sandbox, manual) = (Sandbox::new(), include_str!("../../docs/commands.md"));
    for command in COMMANDS.split(' ') {
        assert!(manual.contains(&format!("## {command}")), "{command}");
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
