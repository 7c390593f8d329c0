use super::{LEVEL, Scene};
use crate::engine::Input;
use crate::replay::{Log, Press, Replay, Seat};
use crate::store::{Kind, LoadRequest, Pack, PackContents};
use crate::text::{Problem, decode};
use std::path::Path;

const TRIAL: &str = r#"Level(map: ["..>.*.."], goal: Eat(1), mods: ["big", "lives"],
    settings: { "LIVES.lives": 2 }, trial: (seed: 7, gold: 1, silver: 2, bronze: 3))"#;

impl Scene {
    /// Adds a folder `caves` with two levels, a mod of its own, a built-in mod and a ghost.
    fn with_caves(self) -> Self {
        self.write("caves/01.ron", TRIAL);
        self.write("caves/02.ron", LEVEL);
        self.write("caves/big/init.lua", "-- café \"#\n");
        self.write("caves/big/art/a.png", [0, 13, 255]);
        let trial = LoadRequest { is_trial: true, ..LoadRequest::new("caves/01") };
        let mut header = self.store.loader.load_game(&trial).game.unwrap().header;
        header.seats[0] = Seat::Bot("fox".into());
        let log = Log::of_presses(vec![Press { tick: 2, player: 1, input: Input::Action }]);
        self.write("caves/01.replay", Replay { header, log }.to_text());
        self
    }

    fn pack(&self, given: &str) -> Pack {
        self.store.finder.find_pack(Path::new(given)).unwrap()
    }

    fn pack_contents(&self, given: &str) -> Result<PackContents, Problem> {
        Ok(self.store.packs.contents_of(&self.pack(given))?.0)
    }

    fn id_of(&self, given: &str) -> String {
        self.store.loader.load_game(&LoadRequest::new(given)).game.unwrap().header.level_id
    }
}

fn caves() -> String {
    Scene::new().with_caves().pack_contents("caves").unwrap().to_text()
}

/// Returns a pack's text with one change, made as the manual says.
fn edited_caves(old: &str, new: &str) -> String {
    let text = caves().replace(old, new);
    text.split_inclusive('\n').filter(|line| !line.contains("checksum:")).collect()
}

fn refusal(text: &str) -> String {
    PackContents::read(text.as_bytes(), "a").unwrap_err().to_string()
}

#[test]
fn a_packs_file_gives_the_games_and_the_ghost_of_its_folder() {
    let maker = Scene::new().with_caves();
    let player = Scene::new();
    player.write("home/levels/caves.pack", caves());
    for name in ["big", "lives"] {
        player.write(format!("scripts/{name}.lua"), "error('not from the pack')");
    }
    let text = |scene: &Scene, given: &str| {
        let mut header =
            scene.store.loader.load_game(&LoadRequest::new(given)).game.unwrap().header;
        header.level_id.clear();
        header.to_text()
    };
    for given in ["caves", "caves/01", "CAVES/01.ron", "home/levels/caves.pack/01"] {
        assert_eq!(text(&player, given), text(&maker, "caves/01"), "{given}");
        assert_eq!(player.id_of(given), "caves/01");
    }
    let ghost = |scene: &Scene, level| {
        scene.store.loader.ghost_of(Path::new(level)).map(|ghost| ghost.unwrap().to_text())
    };
    assert_eq!(ghost(&player, "caves/01"), Some(maker.read("caves/01.replay")));
    assert_eq!(ghost(&player, "caves/02"), None);
    let missing = player.store.finder.find(Kind::Level, Path::new("caves/03")).unwrap_err();
    assert!(missing.message.contains("in its pack"), "{missing}");
}

#[test]
fn a_win_of_format_1_goes_to_the_level_that_its_bare_name_finds() {
    let scene = Scene::new();
    scene.write("levels/a/01.ron", LEVEL);
    scene.write("home/levels/b/01.ron", LEVEL.replace('*', "."));
    scene.write("elsewhere/01.ron", LEVEL);
    let ids = ["01", "a/01", "b/01", "elsewhere/01", "01_first_light"].map(|it| scene.id_of(it));
    assert_eq!(ids, ["a/01", "a/01", "b/01", "01", "01_first_light"]);
    let won = || {
        let progress = scene.store.profile.progress().value;
        let level = |name| scene.store.finder.find(Kind::Level, Path::new(name)).unwrap();
        ["a/01", "b/01"].map(|name| scene.store.profile.is_won(&level(name), &progress))
    };
    scene.write("home/progress.json", r#"{"version": 1, "won": ["01"]}"#);
    assert_eq!(won(), [true, false]);
    assert_eq!(scene.store.profile.mark_won("b/01"), None);
    assert_eq!(won(), [true, true]);
}

#[test]
fn a_pack_takes_no_name_from_anything_else() {
    let scene = Scene::new();
    scene.write("levels/box.pack", edited_caves("id: \"02\"", "id: \"pocket\""));
    assert_eq!(
        ["box", "pocket", "box/pocket"].map(|it| scene.id_of(it)),
        ["box", "pocket", "box/pocket"]
    );
    assert!(scene.store.finder.find(Kind::Mod, Path::new("big")).is_err());
    scene.write("box/pocket.ron", LEVEL);
    assert_eq!(scene.id_of("box/pocket"), "pocket");
}

#[test]
fn a_folder_mod_in_a_pack_comes_before_any_file_outside() {
    let scene = Scene::new();
    scene.write("levels/a/twin/init.lua", "-- own");
    scene.write("levels/a/01.ron", r#"(map: ["..>."], mods: ["twin"])"#);
    let game = scene.store.loader.load_game(&LoadRequest::new("a/01")).game.unwrap();
    assert_eq!(&*game.header.mods[0].text, "-- own");
}

#[test]
fn a_saved_pack_is_read_again() {
    let scene = Scene::new();
    scene.write("sent.pack", caves());
    let request = LoadRequest::new("sent.pack/02");
    let mut watcher = scene.store.files.watcher();
    watcher.watch_files(&scene.store.loader.load_game(&request).files);
    scene.write("sent.pack", edited_caves("name: \"02\"", "name: \"Second\""));
    assert!(watcher.changed());
    assert_eq!(scene.store.loader.load_game(&request).game.unwrap().header.level.name, "Second");
    scene.write("sent.pack", &caves()[..200]);
    let loaded = scene.store.loader.load_game(&request);
    assert!(loaded.game.is_err() && loaded.files.contains(&scene.path("sent.pack")));
}

#[test]
fn opening_a_pack_installs_it_once_under_a_free_name() {
    let mut scene = Scene::new();
    let mut take_in = |path: &str, text: &str| {
        scene.write(path, text);
        let (pack, copy) = scene.store.open_pack(&scene.pack(path)).unwrap();
        let name = |path: &Path| path.to_string_lossy().replace('\\', "/");
        (name(pack.file().unwrap()), copy.as_deref().map(name))
    };
    let first = "/home/levels/caves.pack";
    let second = "/home/levels/caves_2.pack";
    let changed = edited_caves("gold: 1", "gold: 2");
    assert_eq!(take_in("caves.pack", &caves()), ("caves.pack".into(), Some(first.into())));
    assert_eq!(take_in("caves.pack", &caves()), ("caves.pack".into(), None));
    assert_eq!(take_in("caves.pack", &changed), (second.into(), Some(second.into())));
    assert_eq!(take_in("mail.txt", &format!("Try this:\n\n{changed}")), (second.into(), None));
    assert_eq!(take_in("levels/other.pack", &changed), ("levels/other.pack".into(), None));
    assert_eq!(scene.read(first), caves());
}

#[test]
fn a_folder_is_a_pack_while_it_is_played() {
    let mut scene = Scene::new().with_caves();
    assert_eq!(scene.id_of("caves/02"), "02");
    assert_eq!(scene.store.open_pack(&scene.pack("./caves")).unwrap().1, None);
    assert_eq!(scene.id_of("/caves/02.ron"), "caves/02");
}

#[test]
fn it_reads_the_same_from_chat_or_mail() {
    let text = caves();
    let clean = PackContents::parse(&caves()).unwrap();
    let with_margin = |margin: &str| {
        let line = |line: &str| {
            if line.is_empty() { margin.trim_end().into() } else { format!("{margin}{line}") }
        };
        String::from_iter(text.lines().map(|it| line(it) + "\r\n"))
    };
    for sent in [
        format!("A moonsnake pack 1 made:\n```\n{text}```\nHave fun (1 of 2)!"),
        format!("You wrote:\n{}\nThanks", with_margin("> ")),
        with_margin("    "),
        format!("\u{feff}{}", text.trim_end()),
    ] {
        assert!(Pack::looks_like(Path::new("mail.txt"), &decode(sent.as_bytes(), "").0));
        assert_eq!(PackContents::read(sent.as_bytes(), "a").as_ref(), Ok(&clean), "{sent}");
    }
    assert_eq!(PackContents::read(&[b"Ol\xe1!\n", text.as_bytes()].concat(), "a"), Ok(clean));
    let latin = Vec::from_iter(text.chars().map(|c| c as u8));
    assert!(PackContents::read(&latin, "a").is_err_and(|it| it.is_error() && it.line.is_some()));
    assert!(refusal(&text.replace('\n', " ")).contains("lost its line ends"));
}

#[test]
fn a_page_reads_the_same_after_mail_has_broken_its_lines() {
    let page = include_str!("../../../tests/fixtures/formats/pack_page.html");
    let clean = PackContents::read(page.as_bytes(), "a").unwrap();
    for at in [998, page.rfind("script>").unwrap()] {
        let lower_case_name = Vec::from_iter(page.as_bytes().chunks(at)).join(&b"\r\n"[..]);
        assert_eq!(PackContents::read(&lower_case_name, "a").as_ref(), Ok(&clean));
    }
}

#[test]
fn wherever_it_is_cut_it_is_refused_as_that() {
    let text = caves();
    for end in 1..text.trim_end().len() {
        let problem = PackContents::read(&text.as_bytes()[..end], "a").unwrap_err();
        assert!(problem.message.contains("cut short"), "{end}: {problem}");
        assert!(problem.line.is_some());
    }
}

#[test]
fn damage_is_named_with_its_line() {
    let text = caves();
    for (old, new, words) in [
        ("pack 2", "pack 3", "format version 3"),
        ("pack 2", "pack 0", "no line `moonsnake pack 2`"),
        ("..>.*..\",\n            ],\n            goal", "..>.%..\",\n],\ngoal", "`%`"),
        ("id: \"02\"", "id: \"01\"", "two levels"),
        ("id: \"02\"", "id: \"../02\"", "cannot name a level"),
        ("[\"big\", ", "[\"gone\", ", "`gone` is missing"),
        ("Mod(name: \"big\"", "Mod(name: \"a/b\"", "cannot name a mod"),
        ("art/a.png", "../a.png", "begins with a dot"),
        ("rules: 3", "rules: 9", "rules version 9"),
        ("2 action", "2 acton", "action"),
    ] {
        let line = text[..text.find(old).expect(old)].matches('\n').count() + 1;
        let said = refusal(&text.replacen(old, new, 1));
        assert!(said.starts_with(&format!("a:{line}:")) && said.contains(words), "{said}");
    }
    assert!(refusal(&text.repeat(2)).contains("after the pack's last"));
    assert!(refusal(LEVEL).contains("this is a level, not a pack"));
    assert!(PackContents::parse(&edited_caves("\"\n2 action\n\"", "\"\"")).is_ok());
}

#[test]
fn a_change_that_leaves_it_valid_is_refused_too() {
    let text = caves();
    let line = text.lines().count() - 1;
    for (old, new) in [("..>.*", "..>#*"), ("2 action", ""), ("café", "cafe"), ("AA3/", "AA4/")] {
        let said = refusal(&text.replacen(old, new, 1));
        assert!(said.starts_with(&format!("a:{line}:")) && said.contains("has changed"), "{said}");
        assert!(PackContents::parse(&edited_caves(old, new)).is_ok());
    }
    assert!(PackContents::parse(&text.replace("    ", "\t").replace(",\n", ", \n")).is_ok());
}

#[test]
fn each_limit_is_met_and_one_past_it_is_refused() {
    let text = |levels: usize, mods: usize| {
        let levels = (0..levels).map(|n| format!("(id: \"{n}\", level: (map: [\"..>.\"])),"));
        let mods = (0..mods).map(|n| format!("(name: \"m{n}\", source: \"\"),"));
        let [levels, mods] = [String::from_iter(levels), String::from_iter(mods)];
        format!("moonsnake pack 1\n(name: \"a\",\nlevels: [{levels}],\nmods: [{mods}])\n")
    };
    assert!(PackContents::parse(&text(1, 0).replace("mods: []", "")).is_ok());
    assert!(PackContents::parse(&text(500, 256)).is_ok());
    assert_eq!(refusal(&text(501, 0)), "a:3:9: 501 levels are past a pack's limit of 500");
    assert_eq!(refusal(&text(1, 257)), "a:4:7: 257 mods are past a pack's limit of 256");
    assert!(refusal(&text(0, 0)).contains("needs a level"));

    let scene = Scene::new();
    let mut largest = text(1, 0);
    largest += &"-".repeat((64 << 20) - largest.len());
    scene.write("a.pack", &largest);
    assert!(scene.pack_contents("a.pack").is_ok());
    scene.write("a.pack", largest + "-");
    assert!(scene.pack_contents("a.pack").unwrap_err().message.contains("a pack is 64 MiB"));

    (0..501).for_each(|n| _ = scene.write(format!("many/{n}.ron"), LEVEL));
    assert!(scene.pack_contents("many").unwrap_err().message.contains("limit of 500"));
}

#[test]
fn a_ghost_of_another_seed_is_left_out() {
    let scene = Scene::new().with_caves();
    scene.write("caves/01.ron", TRIAL.replace("seed: 7", "seed: 8"));
    let (contents, warnings) = scene.store.packs.contents_of(&scene.pack("caves")).unwrap();
    assert!(contents.levels[0].ghost.is_none() && warnings[0].message.contains("another seed"));
}

#[test]
fn unpacking_gives_the_same_pack_or_leaves_nothing() {
    for scene in Scene::both() {
        let mut contents = PackContents::parse(&caves()).unwrap();
        scene.store.authoring.unpack_pack(&contents, Path::new("out/caves")).unwrap();
        assert_eq!(scene.pack_contents("out/caves").as_ref(), Ok(&contents));

        // The mod's folder takes the place of the level's file only once it is written.
        contents.mods[0].name = "02.ron".into();
        assert!(scene.store.authoring.unpack_pack(&contents, Path::new("new/deep")).is_err());
        assert!(!scene.store.files.fs.is_taken(&scene.path("new")));
    }
}

#[test]
fn packing_more_levels_lists_no_more_folders() {
    let listing_cache = |levels: usize| {
        let scene = Scene::new();
        for n in 0..levels {
            let level = format!(r#"(map: ["..>."], mods: ["M{n}", "lives"])"#);
            scene.write(format!("levels/a/{n}.ron"), level);
            scene.write(format!("levels/a/m{n}.lua"), "");
        }
        assert_eq!(scene.pack_contents("a").unwrap().mods.len(), levels + 1);
        scene.memory.take_listings()
    };
    assert_eq!(listing_cache(20), listing_cache(2));
}
