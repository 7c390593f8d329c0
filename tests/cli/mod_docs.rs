//! The modding pages: their examples run, and the reference leaves nothing out.

use crate::support::{Run, Sandbox};

const TUTORIAL: &str = include_str!("../../docs/first-mod.md");
const RECIPES: &str = include_str!("../../docs/recipes.md");
const GUIDE: &str = include_str!("../../docs/modding.md");
const REFERENCE: &str = include_str!("../../docs/lua-api.md");
const BUNDLED: &str = include_str!("../../docs/bundled-mods.md");

/// Returns the language and the text of each fenced block.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap()).collect()
}

/// Runs a line of a `sh` block. A bot plays in place of the reader, and `verify` runs in place of
/// the viewer.
#[track_caller]
fn follow(sandbox: &Sandbox, line: &str) -> Run {
    let line = match line.strip_prefix("moonsnake ").unwrap().split_once(' ').unwrap() {
        ("play", rest) => format!("run {rest} --bot greedy --ticks 25 --json"),
        ("replay", file) => format!("verify {file}"),
        (command, rest) => format!("{command} {rest}"),
    };
    let words = line.split('\'').enumerate().flat_map(|(place, part)| match place % 2 {
        0 => part.split_whitespace().collect(),
        _ => vec![part],
    });
    sandbox.run_args(words).ok()
}

/// Returns the file that describes the API to editors.
fn definitions() -> String {
    let sandbox = Sandbox::new();
    sandbox.run("new mod any").ok();
    sandbox.read("home/scripts/moonsnake.d.lua")
}

/// Returns the text of a bundled mod's main file.
fn source_of(name: &str) -> String {
    let root = env!("CARGO_MANIFEST_DIR");
    let paths = ["scripts", "scripts/for_levels", "levels/moonfall"]
        .map(|group| [".lua", "/init.lua"].map(|end| format!("{root}/{group}/{name}{end}")));
    paths.iter().flatten().find_map(|path| std::fs::read_to_string(path).ok()).unwrap()
}

/// Returns the row of the reference's tables whose first cell starts with `start`.
#[track_caller]
fn row(start: &str) -> &'static str {
    let found = REFERENCE.lines().find(|line| line.starts_with(&format!("| `{start}")));
    found.unwrap_or_else(|| panic!("docs/lua-api.md has no row for `{start}"))
}

/// An example that is followed by an error message must give that error. Any other must play.
#[test]
fn every_example_runs() {
    let sandbox = Sandbox::new();
    let blocks = [blocks(TUTORIAL), blocks(GUIDE)].concat();
    let examples: Vec<_> = (0..blocks.len()).filter(|&at| blocks[at].0 == "lua").collect();
    assert!(examples.len() >= 10);
    for at in examples {
        let code = blocks[at].1;
        sandbox.write("example.lua", code);
        if let Some(("text", shown)) = blocks.get(at + 1) {
            sandbox.run("run box --mod example.lua").fails(&[shown.lines().next().unwrap()]);
            continue;
        }
        let games: &[&str] = match code.contains("function steer") {
            true => &["--bot example.lua"],
            // The bot eats, and a snake left to itself crashes.
            false => &["--mod example.lua --bot greedy", "--mod example.lua --moves AULU"],
        };
        for game in games {
            let run = sandbox.run(&format!("run box {game} --ticks 100"));
            let is_quiet = run.stderr.is_empty() || code.contains("print(");
            assert!(run.code == Some(0) && is_quiet, "{code}\n{}", run.stderr);
        }
    }
}

#[test]
fn the_tutorial_can_be_followed_to_the_end() {
    let sandbox = Sandbox::new();
    let mut game = serde_json::Value::Null;
    for (language, text) in blocks(TUTORIAL) {
        if language == "lua" {
            sandbox.write("home/scripts/gems.lua", text);
        }
        if language != "sh" {
            continue;
        }
        for line in text.lines() {
            let run = follow(&sandbox, line);
            if line.starts_with("moonsnake play") {
                game = run.json();
            }
        }
    }
    assert!(game["snakes"][0]["score"].as_i64().unwrap() > 50, "no gem was eaten: {game}");
    assert_eq!(sandbox.read("gems/gems.lua"), sandbox.read("home/scripts/gems.lua"));
    assert!(sandbox.path("gems.gif").exists());
}

/// A `text` block must be part of the output of the command before it.
#[test]
fn every_recipe_can_be_followed() {
    let recipes: Vec<_> = RECIPES.split("\n## ").skip(1).collect();
    assert!(recipes.len() >= 5);
    for recipe in recipes {
        let sandbox = Sandbox::new();
        let mut printed = String::new();
        if let Some((_, rest)) = recipe.split_once("(sheet.png) as `") {
            let sheet = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/sheet.png"));
            sandbox.write(rest.split('`').next().unwrap(), sheet.unwrap());
        }
        for (language, text) in blocks(recipe) {
            match language {
                // The first line is a comment with the file's name.
                "lua" | "ron" => _ = sandbox.write(&text.lines().next().unwrap()[3..], text),
                "text" => assert!(printed.contains(text.trim()), "{recipe}\n{printed}"),
                _ => text.lines().for_each(|line| {
                    let run = follow(&sandbox, line);
                    assert_eq!(run.stderr, "", "{line}");
                    printed = run.stdout;
                }),
            }
        }
        assert!(!printed.is_empty(), "no command runs this recipe: {recipe}");
    }
}

#[test]
fn the_reference_has_every_function_with_its_parameters() {
    let definitions = definitions();
    let signatures: Vec<_> = (definitions.lines())
        .filter_map(|line| line.strip_prefix("function ")?.strip_suffix(" end"))
        .collect();
    assert!(signatures.len() >= 62);
    for signature in signatures {
        let (name, _) = signature.split_once('(').unwrap();
        let written = row(&format!("{name}(")).split('`').nth(1).unwrap();
        assert_eq!(written.replace(['[', ']'], ""), signature);
    }
}

#[test]
fn the_reference_has_every_field_of_the_mod_table_and_every_option() {
    let definitions = definitions();
    for class in
        ["Manifest", "ItemOptions", "DrawOptions", "LineOptions", "TextOptions", "SpriteOptions"]
    {
        let (_, rest) = definitions.split_once(&format!("---@class {class}")).unwrap();
        let fields = rest.lines().skip(1).map_while(|line| line.strip_prefix("---@field "));
        let names: Vec<_> = fields.filter_map(|field| Some(field.split_once('?')?.0)).collect();
        assert!(!names.is_empty());
        names.iter().for_each(|name| _ = row(&format!("{name}`")));
    }
}

#[test]
fn the_reference_has_every_hook_with_each_field_in_the_right_column() {
    let definitions = definitions();
    let mut fields = Vec::new();
    let mut hooks = 0;
    let lines = definitions.lines().skip_while(|line| !line.starts_with("steer"));
    for line in lines {
        fields.extend(line.strip_prefix("---@field "));
        let Some(hook) = line.strip_suffix(" = nil").filter(|name| name.starts_with("on_")) else {
            continue;
        };
        let columns: Vec<_> = row(&format!("{hook}(")).split('|').collect();
        for field in fields.drain(..) {
            let column = columns[if field.contains("may change") { 4 } else { 3 }];
            let (name, _) = field.split_once(' ').unwrap();
            assert!(column.contains(&format!("`{name}`")), "{hook} lacks `{name}`");
        }
        hooks += 1;
    }
    assert!(hooks >= 11);
}

#[test]
fn the_reference_has_every_colour_shape_and_sound() {
    let definitions = definitions();
    let is_list = |line: &&str| line.starts_with("---@alias") && !line.contains("Direction");
    let tunes = include_str!("../../src/audio/built_in.rs").lines();
    let lines = definitions.lines().filter(is_list);
    let mut names: Vec<_> = lines.flat_map(|line| line.split('"').skip(1).step_by(2)).collect();
    names.extend(tunes.filter_map(|line| line.strip_prefix("    (\"")?.split('"').next()));
    assert!(["gold", "star", "coin"].iter().all(|name| names.contains(name)));
    let section = REFERENCE.split("\n## ").find(|part| part.starts_with("Colours")).unwrap();
    for name in names {
        assert!(section.contains(&format!("`{name}`")), "docs/lua-api.md lacks `{name}`");
    }
}

#[test]
fn every_bundled_script_is_listed_with_its_settings() {
    const TELL: &str = "
        for key, setting in pairs(mod.settings or {}) do
          if type(setting) == 'table' then setting = setting.default end
          print(('`%s` = %s'):format(key, setting))
        end
        error('told', 0)";
    let sandbox = Sandbox::new();
    let listed = sandbox.run("list --json").ok().json();
    let of_kind = |kind| {
        let entries = listed.as_array().unwrap().iter().filter(move |entry| entry["kind"] == kind);
        entries.map(|entry| entry["name"].as_str().unwrap())
    };
    let row_of = |name: &str| {
        let row = BUNDLED.lines().find(|line| line.starts_with(&format!("| `{name}` |")));
        row.unwrap_or_else(|| panic!("docs/bundled-mods.md has no row for `{name}`"))
    };
    of_kind("bot").for_each(|name| _ = row_of(name));
    for name in of_kind("mod") {
        let row = row_of(name);
        // A mod may fail after it has set `mod`, because its other files or its own level are
        // missing here.
        sandbox.write(
            "told.lua",
            format!("require = function() end pcall(function() {}\nend){TELL}", source_of(name)),
        );
        let told = sandbox.run("run box --mod told.lua").fails(&["error: told"]).stderr;
        for setting in told.lines().filter(|line| line.starts_with('`')) {
            let after = row.split_once(setting).map(|(_, after)| after);
            assert!(
                after.is_some_and(|after| after.starts_with([' ', ',', ';'])),
                "{name}: {setting}"
            );
        }
    }
}
