//! Lays out a game or a replay in characters.

use super::buffer::{CharBuffer, width};
use super::{board, debugger};
use crate::frame::Frame;
use crate::render::{Rect, Rgba, Theme};
use crate::runner::MarkerKind;
use crate::screens::stage::{Card, GameView, PlaybackBar, QuestionView, symbol, wrap_columns};
use crate::screens::{Shell, describe};
use crate::text::printable;
use crate::ui::Command;
use crate::ui::input::{Key, Keymap, Trigger};
use crate::ui::widgets::{Hint, split_bottom, split_right};

/// The width of a gauge, in columns.
const GAUGE: usize = 8;

type ColoredText = (String, Rgba);

pub fn lay_out(size: (u16, u16), game: &GameView, shell: &Shell) -> CharBuffer {
    let ctx = &shell.ctx;
    let keymap = shell.keymap();
    let theme = ctx.theme().in_palette(game.frame.map(|it| it.palette).unwrap_or_default());
    let mut screen = CharBuffer::new(size, theme.background);
    let below = if game.playback_bar.is_some() { 4 } else { 2 };
    let above = game.frame.map_or(1, |frame| draw_hud(&mut screen, game, frame, theme));
    let area = Rect::new(0, above, screen.columns, screen.rows - above - below);
    let (area, panel) = match game.debugger {
        Some(_) => split_right(area, (area.w * 2 / 5).clamp(30, 60).min(area.w)),
        None => (area, Rect::default()),
    };
    let asked = game.question.map_or(Vec::new(), |asked| question_lines(&asked, area, theme));
    let height = if asked.is_empty() { 0 } else { (asked.len() as i32 + 2).min(area.h) };
    let (board, question) = split_bottom(area, height);
    if let Some(frame) = game.frame {
        board::draw(&mut screen, board, frame, game, theme);
    }
    draw_panel(&mut screen, question, &asked, theme);
    if let Some(playback_bar) = &game.playback_bar {
        draw_playback_bar(&mut screen, area.bottom(), playback_bar, theme);
    }
    let toast = ctx.toasts.showing().last().map(|toast| toast.text.as_str());
    let status =
        [&game.status, &game.caption].into_iter().map(String::as_str).find(|line| !line.is_empty());
    let about = game.playback_bar.as_ref().map(|playback_bar| playback_bar.about.as_str());
    let line = toast.or(status).or(game.frame.and_then(Frame::current_speech)).or(about);
    screen.write((1, screen.rows - 2), line.unwrap_or(""), theme.accent, None);
    if let Some(job) = &shell.jobs.gif {
        let text =
            format!(" {}  {} cancels ", job.progress(), key_label(Command::CancelGif, &keymap));
        screen.write((screen.columns - width(&text), 1), &text, theme.text, Some(theme.raised));
    }
    draw_hints(&mut screen, &game.hints, &keymap, theme);
    draw_over_board(&mut screen, area, game, &keymap, theme);
    if let Some(debugger) = game.debugger {
        debugger::draw(&mut screen, panel, debugger, game.frame, theme);
    }
    screen
}

/// Draws an error, the card of a paused or finished game, or the countdown.
fn draw_over_board(
    screen: &mut CharBuffer,
    area: Rect,
    game: &GameView,
    keymap: &Keymap,
    theme: &Theme,
) {
    let room = (area.w - 6).max(0) as usize;
    let lines = match (game.problem, &game.card, game.countdown) {
        (Some(problem), ..) => {
            let foreground = |row| if row == 0 { theme.danger } else { theme.text };
            let report = problem.report(false);
            report.lines().zip(0..).map(|(line, row)| (line.into(), foreground(row))).collect()
        }
        (_, Some(card), _) => card_lines(card, keymap, theme),
        (_, _, Some(count)) => vec![(count.to_string(), theme.accent)],
        _ => Vec::new(),
    };
    let wrapped = |(line, foreground): ColoredText| {
        wrap_columns(&line, room).into_iter().map(move |part| (part, foreground))
    };
    let lines = Vec::from_iter(lines.into_iter().flat_map(wrapped));
    // A card goes to the side that is away from the player's head.
    let head =
        game.frame.and_then(|it| Some((it.player_snakes().get(game.followed)?.body[0], it.width)));
    let needed = lines.iter().map(|(text, _)| width(text) + 4).max().unwrap_or(0);
    let place = match head {
        _ if game.problem.is_some() || game.card.is_none() => area,
        Some((head, columns)) if head.x < columns / 2 => split_right(area, needed).1,
        Some(_) => area.split_left(needed).0,
        None => area,
    };
    draw_panel(screen, place, &lines, theme);
}

/// Draws the scores and the gauges, and returns how many rows they took.
fn draw_hud(screen: &mut CharBuffer, game: &GameView, frame: &Frame, theme: &Theme) -> i32 {
    let (title_length, word) = if frame.players > 2 { (12, "") } else { (24, "goal ") };
    let mut parts: Vec<ColoredText> =
        vec![(game.hud.title.chars().take(title_length).collect(), theme.text)];
    for snake in frame.player_snakes() {
        let label = if frame.players == 1 { "Score".into() } else { format!("P{}", snake.id) };
        let goal = frame.progress(snake).map(|(done, wanted)| format!(" ({word}{done}/{wanted})"));
        let won = game.hud.rounds.map_or(0, |(won, _)| won[snake.id as usize - 1]);
        let dots = "●".repeat(won.into());
        let text = format!("{dots}{label} {}{}", snake.state.score, goal.unwrap_or_default());
        parts.push((text, theme.player(snake.id)));
    }
    if let Some(clock) = game.hud.clock
        && frame.players < 3
    {
        parts.push((clock.show_in(game.hud.trial, describe::figure(clock, frame)), theme.text));
    }
    let target = game
        .hud
        .target
        .map(|it| format!("{} {}", it.medal.name(), it.measure.show_in(game.hud.trial, it.value)));
    let target = target.or(game.hud.best.map(|best| format!("Best {best}")));
    parts.extend(target.map(|text| (text, theme.muted)));
    if !frame.goal_text.is_empty() {
        parts.push((frame.goal_text.chars().take(40).collect(), theme.text));
    }
    parts.extend(game.race.iter().map(|(_, gap, tone)| (gap.clone(), tone.color(theme))));
    parts.extend(
        frame.drawing.hud.iter().map(|(label, value)| (format!("{label} {value}"), theme.text)),
    );
    let mut x = parts
        .iter()
        .fold(1, |x, (text, foreground)| screen.write((x, 0), text, *foreground, None) + 3);
    let mut y = 0;
    for bar in &frame.drawing.bars {
        if x + width(&bar.label) + 1 + GAUGE as i32 > screen.columns && y < screen.rows / 6 {
            x = 1;
            y += 1;
        }
        // Only an empty gauge looks empty, and only a full one full.
        let full = match bar.share {
            ..=0.0 => 0,
            1.0.. => GAUGE,
            share => ((share * GAUGE as f32).round() as usize).clamp(1, GAUGE - 1),
        };
        let foreground = bar.color.map_or(theme.accent, |color| theme.solid(color));
        x = screen.write((x, y), &bar.label, theme.text, None) + 1;
        x = screen.write((x, y), &("█".repeat(full) + &"░".repeat(GAUGE - full)), foreground, None)
            + 3;
    }
    y + 1
}

/// A terminal does not tell the number pad from the top row, so both show as a plain digit.
fn key_label(command: Command, keymap: &Keymap) -> String {
    match keymap.trigger_for(command) {
        Some(Trigger::Key(Key::Numpad(digit))) => digit.to_string(),
        _ => keymap.label(command),
    }
}

fn draw_hints(screen: &mut CharBuffer, hints: &[Hint], keymap: &Keymap, theme: &Theme) {
    let keys =
        |hint: &Hint| String::from_iter(hint.commands.iter().map(|&it| key_label(it, keymap)));
    let needed = |hints: &[&Hint]| {
        hints.iter().map(|hint| width(&keys(hint)) + width(&hint.label) + 3).sum::<i32>()
    };
    // The last hint is the way out, so the others are dropped first.
    let mut hints: Vec<&Hint> = hints.iter().collect();
    while hints.len() > 1 && needed(&hints) - hints.len() as i32 > screen.columns {
        hints.remove(hints.len() - 2);
    }
    let y = screen.rows - 1;
    let gap = if needed(&hints) < screen.columns { 2 } else { 1 };
    hints.iter().fold(1, |x, hint| {
        let x = screen.write((x, y), &keys(hint), theme.text, Some(theme.raised));
        screen.write((x + 1, y), &hint.label, theme.muted, None) + gap
    });
}

fn draw_playback_bar(screen: &mut CharBuffer, y: i32, playback_bar: &PlaybackBar, theme: &Theme) {
    let PlaybackBar { tick, length, time, speed, verdict: (tone, verdict), .. } = playback_bar;
    let room = (screen.columns - 3).max(0) as u64;
    let column =
        |tick: u32| 1 + (u64::from(tick.min(*length)) * room / u64::from(*length).max(1)) as i32;
    for x in 1..screen.columns - 1 {
        let (line, foreground) = match x {
            _ if x <= column(*tick) => ("━", theme.accent),
            _ if x <= column(playback_bar.loaded) => ("─", theme.muted),
            _ => ("┄", theme.border),
        };
        screen.write((x, y), line, foreground, None);
    }
    for (kind, mark, foreground) in
        [(MarkerKind::Bite, "·", theme.success), (MarkerKind::Death, "x", theme.danger)]
    {
        let markers = playback_bar.markers.iter().filter(|it| it.kind == kind);
        let mut columns = Vec::from_iter(markers.map(|it| column(it.tick)));
        columns.dedup();
        columns.into_iter().for_each(|x| _ = screen.write((x, y), mark, foreground, None));
    }
    let mut changes = playback_bar.changes;
    while let Some(&first) = changes.first() {
        changes = &changes[changes.partition_point(|&tick| column(tick) == column(first))..];
        screen.write((column(first), y), "▲", theme.accent, None);
    }
    if let Some((start, end)) = playback_bar.clip {
        screen.write((column(start), y), "[", theme.text, None);
        screen.write((column(end), y), "]", theme.text, None);
    }
    screen.write((column(*tick), y), "█", theme.text, None);
    let place = format!("{time}  {speed}  ");
    let x = screen.write((1, y + 1), &place, theme.text, None);
    let end = playback_bar.presses.iter().fold(x, |x, press| {
        let label: String = symbol(press.input).chars().take(5).collect();
        let gap = i32::from(width(&label) > 1);
        screen.write((x, y + 1), &label, theme.player(press.player.into()), None) + gap
    });
    screen.write(((x + 7).max(end + 1), y + 1), verdict, tone.color(theme), None);
}

/// Returns the lines of a question, which may take all of `area`. If that is too small, the longest
/// texts are cut.
fn question_lines(asked: &QuestionView, area: Rect, theme: &Theme) -> Vec<ColoredText> {
    let columns = area.w - 6;
    let mut texts = vec![(wrap_words(&asked.question.title, columns), theme.text)];
    for (index, text) in asked.question.options.iter().enumerate() {
        let (mark, foreground) =
            if asked.marked == Some(index) { ('>', theme.accent) } else { (' ', theme.text) };
        let mut lines = wrap_words(text, columns - 5);
        lines[0].insert_str(0, &format!("{mark} {}. ", index + 1));
        lines[1..].iter_mut().for_each(|line| line.insert_str(0, "     "));
        texts.push((lines, foreground));
    }
    let height = |most: usize| texts.iter().map(|(lines, _)| lines.len().min(most)).sum::<usize>();
    let rows = (area.h - 2).max(0) as usize;
    let most = (1..=rows).rfind(|&most| height(most) <= rows).unwrap_or(1);
    let mut shown = Vec::new();
    for (mut lines, foreground) in texts {
        if lines.len() > most {
            lines[most - 1].push('…');
        }
        shown.extend(lines.into_iter().take(most).map(|line| (line, foreground)));
    }
    shown
}

/// Splits a text at its line breaks, and between words, into at least one line of `columns`.
fn wrap_words(text: &str, columns: i32) -> Vec<String> {
    let mut lines = Vec::new();
    for paragraph in text.split('\n') {
        let mut line = String::new();
        for word in printable(paragraph.trim_end()).split_inclusive(' ') {
            if !line.is_empty() && width(&line) + width(word.trim_end()) > columns {
                lines.push(std::mem::take(&mut line));
            }
            for letter in word.chars() {
                line.push(letter);
                // A word that is longer than a line goes on in the next.
                if width(line.trim_end()) > columns.max(2) {
                    line.pop();
                    lines.push(std::mem::replace(&mut line, letter.into()));
                }
            }
        }
        lines.push(line);
    }
    lines
}

fn card_lines(card: &Card, keymap: &Keymap, theme: &Theme) -> Vec<ColoredText> {
    let figures: Vec<String> =
        card.figures.iter().map(|(label, value)| format!("{label} {value}")).collect();
    let mut lines = vec![
        (card.heading.clone(), card.tone.color(theme)),
        (card.detail.clone(), theme.muted),
        (figures.join("   "), theme.text),
    ];
    lines.extend(card.news.iter().map(|(text, tone)| (text.clone(), tone.color(theme))));
    lines.push((" ".into(), theme.text));
    lines.extend(card.choices.iter().enumerate().map(|(index, choice)| {
        let (key, foreground) = match index {
            _ if index == card.selected => (key_label(Command::Confirm, keymap), theme.accent),
            0 => (String::new(), theme.text),
            _ => (key_label(choice.commands[0], keymap), theme.text),
        };
        (format!("{key:5} {}", choice.label), foreground)
    }));
    lines.push((card.footnote.clone(), theme.muted));
    lines.retain(|(text, _)| !text.is_empty());
    lines
}

fn draw_panel(screen: &mut CharBuffer, area: Rect, lines: &[ColoredText], theme: &Theme) {
    let Some(widest) = lines.iter().map(|(text, _)| width(text)).max() else { return };
    let panel = area.centered(widest + 4, (lines.len() as i32 + 2).min(area.h));
    for y in panel.y..panel.bottom() {
        screen.write((panel.x, y), &" ".repeat(panel.w as usize), theme.text, Some(theme.panel));
    }
    for (y, (text, foreground)) in (panel.y + 1..panel.bottom()).zip(lines) {
        screen.write((panel.x + 2, y), text, *foreground, None);
    }
}
