use super::*;
use crate::level::parse;

fn imported(file: &str, text: &str) -> (Level, Vec<String>, String) {
    let Imported { level, warnings } = import(&Source::new("sample", file, text)).unwrap();
    assert_eq!(parse(&Source::new("out", "out.ron", &level.to_ron())).unwrap(), level);
    let rows = grid::rows(&level.map);
    (level, rows, warnings.iter().map(|warning| format!("{warning}\n")).collect())
}

fn refusal(file: &str, text: &str) -> String {
    import(&Source::new("sample", file, text)).unwrap_err().to_string()
}

#[test]
fn a_nibbles_board_is_converted_cell_for_cell() {
    let (level, rows, warnings) = imported("a.txt", "┏━━..━┓\n┃▲◀▼▶+┃\n┗━━..━┛\n");
    assert_eq!(rows, ["###..##", "#^<v>.#", "###..##"]);
    assert_eq!((level.name.as_str(), level.rules.wrap), ("sample", true));
    assert!(!warnings.contains("starts") && warnings.contains("7 x 3"));
}

#[test]
fn too_many_nibbles_starts_give_a_warning() {
    let crowded = imported("a.gnl", "▶.▶.▶.▶.▶.▶.\n").2;
    assert!(crowded.contains("a.gnl:1:9: of the 6 starts, only the first 4"), "{crowded}");
}

#[test]
fn a_walled_nibbles_board_does_not_wrap() {
    assert!(!imported("a.gnl", "┏━━━┓\n┃.▶.┃\n┗━━━┛\n").0.rules.wrap);
}

#[test]
fn a_whole_nibbles_board_with_nothing_to_lose_gives_no_warning() {
    let row = ".".repeat(92) + "\n";
    let (level, _, warnings) = imported("a.gnl", &(row.replacen('.', "▶", 1) + &row.repeat(65)));
    assert_eq!((level.map.width, level.map.height, warnings.as_str()), (92, 66, ""));
}

#[test]
fn old_nibbles_letters_mean_the_same() {
    let old = imported("a.GNL", "bcdaaef\ngmnopah\nijkaalb\n").0;
    assert_eq!(old, imported("a.gnl", "┏━━..━┓\n┃▲◀▼▶+┃\n┗━━..━┛\n").0);
}

#[test]
fn each_kind_of_warp_is_converted_or_warned_of() {
    let (_, rows, warnings) =
        imported("a.gnl", "▶.++.++.++.++....\n..+Q.+Q.+R.+S.r.t\n.U.U.U...........\n");
    assert_eq!(rows[1..], ["...1..1..2....2..", ".3.3............."]);
    for part in [
        "a.gnl:2:4: the warp Q is 2 x 2",
        "a.gnl:2:10: the warp R is one-way",
        "a.gnl:2:13: the warp S leads to a random place",
        "a.gnl:2:17: the warp T has no way in",
        "a.gnl:3:2: the warp U has more than two ends",
    ] {
        assert!(warnings.contains(part), "{warnings}");
    }
    let (_, rows, warnings) = imported("a.gnl", "▶QRSTUVWXYZ\n.QRSTUVWXYZ\n");
    assert_eq!(rows[1], ".123456789.");
    assert!(warnings.contains("the warp Z is left out"), "{warnings}");
}

const YARD: &str = "; a sample\nname = Yard # not the name\nauthor=Moonsnake\ndate = today\n\
    comment = a = b\n\nstart\n######\n# @  #\n#  # #\n######\nend\n; done\n";

#[test]
fn an_nsnake_file_is_converted_with_its_fields() {
    let (level, rows, warnings) = imported("a", YARD);
    assert_eq!(rows, ["######", "#.>..#", "#..#.#", "######"]);
    assert_eq!([level.name, level.author, level.description], ["Yard", "Moonsnake", "a = b"]);
    assert!(!level.rules.wrap);
    assert_eq!(warnings, "a:4: a level has no `date`, so it is left out\n");
}

#[test]
fn extra_whitespace_changes_nothing() {
    for (file, text) in [("a.nsnake", YARD), ("a.gnl", "┏━━━┓\n┃.▶.┃\n┗━━━┛\n")]
    {
        for saved in [text.replace('\n', " \t \n"), text.replace('\n', "\n\n"), text.trim().into()]
        {
            assert_eq!(imported(file, &saved).0, imported(file, text).0);
        }
    }
    assert_eq!(imported("a", "start\n@  \n   \nend").1, [">..", "..."]);
}

#[test]
fn an_nsnake_board_that_needs_wrapping_gets_it() {
    let (level, rows, warnings) = imported("a", "start\n#######\n#@ #  #\n#######\nend\n");
    assert_eq!((rows, level.rules.wrap), (vec![">.#..".to_owned()], true));
    assert!(warnings.contains("only by wrapping"), "{warnings}");
    assert!(!imported("a", "start\n#######\n#@ # ##\n#######\nend\n").0.rules.wrap);
}

#[test]
fn an_unknown_nsnake_character_is_floor_with_a_warning() {
    let (_, rows, warnings) = imported("a", "start\n#@*1#\nend\n");
    assert_eq!(rows, ["#>..#"]);
    assert!(warnings.starts_with("a:2:3: `*` becomes floor"), "{warnings}");
}

#[test]
fn what_cannot_be_imported_is_refused_with_its_cause() {
    let wide = "▶".repeat(513);
    let tall = format!("start\n{}end", "#@#\n".repeat(513));
    for (file, text, expected) in [
        ("a.gnl", "┏━━┓\n┃▶%┃\n", "a.gnl:2:3: `%` has no meaning"),
        ("a.gnl", "┏━━┓\n┃..┃\n", "no start"),
        ("a.gnl", &wide, "a.gnl:1: this board is past the limit of 512 x 512"),
        ("a.gnl", "\n", "empty"),
        ("a.nsnake", &tall, "a.nsnake:514: this board is past the limit"),
        ("a.nsnake", "start\n#@\t#\nend", "a.nsnake:2:3: a tab"),
        ("a.nsnake", "name=x\nstart\n#@ #\n", "a.nsnake:2: this board has no line `end`"),
        ("a.nsnake", "name=x\n", "no line `start`"),
        ("a.nsnake", "start\nend\n", "no start"),
        ("a.ron", "Level(map: [\">\"])", "this is a level, not"),
        ("a.txt", "hello", "not a GNOME Nibbles or nSnake board"),
    ] {
        let message = refusal(file, text);
        assert!(message.contains(expected), "{message}");
    }
}
