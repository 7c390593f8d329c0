//! `moonsnake import`.

use crate::support::Sandbox;
use serde_json::json;

const WARPS: &str = include_str!("../fixtures/formats/warps.gnl");
const HALVES: &str = include_str!("../fixtures/formats/halves.nsnake");

#[test]
fn an_imported_level_passes_check_and_plays() {
    for (file, text, warning, moves, head) in [
        ("warps.gnl", WARPS, "warps.gnl:6:4", "DL...U.", json!([14, 1])),
        ("halves.NSNAKE", HALVES, "wrapping", "DL..", json!([9, 1])),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write(file, text);
        sandbox.run(&format!("import {file} -o out.ron")).exits(0, &[warning, "play out.ron"]);
        assert_eq!(sandbox.run("check out.ron").ok().stdout, "out.ron: ok\n");
        let result = sandbox.run(&format!("run out.ron --json --moves {moves}")).ok().json();
        assert_eq!(
            (&result["outcome"], &result["snakes"][0]["body"][0]),
            (&json!("running"), &head)
        );
    }
}

#[test]
fn a_failed_import_loses_no_file() {
    let sandbox = Sandbox::new();
    sandbox.write("warps.gnl", WARPS);
    sandbox.write("bad.gnl", WARPS.replace('Q', "?"));
    sandbox.write("out.ron", "mine");
    sandbox.run("import bad.gnl -o out.ron").fails(&["bad.gnl:3:4"]);
    sandbox.run("import none.gnl -o out.ron").fails(&["none.gnl"]);
    sandbox.run("import warps.gnl -o ./warps.gnl").fails(&["would replace"]);
    sandbox.run("import warps.gnl -o no/folder.ron").fails(&["cannot write"]);
    assert_eq!([sandbox.read("out.ron"), sandbox.read("warps.gnl")], ["mine", WARPS]);
}
