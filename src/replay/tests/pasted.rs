use super::{FROZEN, FROZEN_2, assert_refused, header};
use crate::replay::{looks_like, parse};

fn with_margin(margin: &str, text: &str) -> String {
    String::from_iter(
        text.lines().map(|line| format!("{margin}{line}").trim_end().to_owned() + "\n"),
    )
}

#[test]
fn a_replay_in_a_message_reads_as_the_clean_file() {
    let greetings = [
        "",
        "Hi Ada,\n\nhere is my moonsnake replay 2 days late:\n\n",
        "---------- Forwarded message ---------\nSubject: moonsnake replay 1\n\n",
        "moonsnake replay of Level(3), as promised\n",
        "(PS: sorry) /* \"\n",
    ];
    let signatures =
        ["", "Cheers", "\n-- \nBo\n12 Down Street\n555 0100\n", "12:41 PM\n1 reaction"];
    for clean in [FROZEN, FROZEN_2] {
        let pastes = [
            clean.to_owned(),
            format!("```\n{clean}```\n"),
            format!("~~~replay\n{clean}~~~\n"),
            format!("look: ```{}``` wow\n", clean.trim_end()),
            with_margin("    ", clean),
            with_margin("> ", clean),
            with_margin("> > ", &format!("```\n{clean}```")),
        ];
        for (greeting, signature) in greetings.iter().flat_map(|g| signatures.map(|s| (g, s))) {
            for paste in &pastes {
                let text = format!("{greeting}{paste}{signature}");
                assert!(looks_like(&text), "{text}");
                assert_eq!(parse(&text, "r"), parse(clean, "r"), "{text}");
            }
        }
    }
    assert!(!looks_like("Hi, my moonsnake replay 2 is lost.\nTry `moonsnake replay 1`.\n"));
}

#[test]
fn an_unfinished_game_may_be_signed_too() {
    let clean = header(2, "") + "3 up\n";
    for below in ["Bye for now", "\n-- \nBo\n", "```\n555 0100\n"] {
        assert_eq!(parse(&format!("{clean}{below}"), "r"), parse(&clean, "r"), "{below}");
    }
}

#[test]
fn a_slip_in_a_message_is_an_error_at_the_line_of_the_file() {
    const END: &str = "9 end won 0123456789abcdef\n";
    for (lines, expected) in [
        (format!("oops\n{END}"), "r:7:1: expected a tick"),
        (format!("l2 up\n{END}"), "r:7:1: expected a tick"),
        (format!("{END}Bye\n3 up\n"), "r:8:1: expected a tick"),
        (format!("{END}3 lfet\n"), "r:8:3: expected an entry"),
        ("3up\n".into(), "r:7:1: expected a tick"),
        ("left\n".into(), "r:7:1: expected a tick"),
        (END.replace('9', "g"), "r:7:1: expected a tick"),
        (format!("```\nPart two:\n```\n{END}"), "r:7:1: a code block ends here"),
        (format!("{END}```\n```\n{}", header(1, "")), "r:10:1: a second replay"),
    ] {
        let message = format!("Hi\n```\n{}1 up\n{lines}```\nBye\n", header(1, ""));
        assert_refused(&message, expected);
        assert_refused(&with_margin("> ", &message), expected);
    }
    assert_refused(
        &format!("Hi\n```\n{}```\n", header(1, "sede: 1")),
        "r:5:1: unknown name `sede`",
    );
    assert_refused(
        "Hi\n```\nmoonsnake replay 9\n{ anything }\n```",
        "r:3:18: this replay has format",
    );
}

#[test]
fn lost_line_ends_are_named() {
    let short = header(1, "") + "1 end won 0123456789abcdef\n";
    let [noted_header, noted_entries] =
        ["Replay(\n", ")\n0"].map(|at| FROZEN.replacen(at, &at.replace('\n', " // mine\n"), 1));
    for clean in [FROZEN, FROZEN_2, &short, &noted_header, &noted_entries] {
        for glue in [" ", ""] {
            let joined = clean.replace('\n', glue);
            for text in [format!("{joined}\n"), format!("Hi\n{joined}\nBye\n"), joined] {
                assert_refused(&text, "has lost its line ends");
            }
        }
    }
    for lines in ["1 up 2 down 3 left", "1 up 2 down\n3 left\n"] {
        assert_refused(&(header(2, "") + lines), "r:4:1: this replay has lost its line ends");
    }
    let typed = header(1, "").replace('\n', " ") + "// mine\n1 up\n";
    assert_eq!(parse(&typed, "r").unwrap().log.presses.len(), 1);
}
