//! Renders a [`GameView`] to pixels.

use super::debugger::split_panel;
use super::question_scroll::QuestionScroll;
use super::{GameView, LocalPlayer, NameTag, Stage, card, playback_bar, problem, question};
use crate::engine::Dir;
use crate::render::{Face, Hud, Rect, Scene, Style, View, sky};
use crate::screens::Context;
use crate::ui::widgets::{Emphasis, columns, grid, split_bottom, split_right};
use crate::ui::{ClickTarget, Ui};

/// The minimum height of the action buttons, or their width on a phone in landscape.
const ACTION_SIZE: i32 = 130;
/// The height that is reserved for toasts when there is no row of hints for them to cover.
const TOAST_HEIGHT: i32 = 44;
/// The space above and below the viewer's hints.
const BUTTON_MARGIN: i32 = 5;

/// The state that rendering changes. It is separate from [`Stage`], which stays borrowed while a
/// [`GameView`] is drawn.
#[derive(Default)]
pub struct Painter {
    scene: Scene,
    /// Where the timeline was last drawn.
    pub track: playback_bar::Track,
    /// How many of a card's choices were last drawn in a row.
    pub choices_across: usize,
    /// The place that was last left for the debugger, which the screen draws afterwards.
    pub debugger_area: Rect,
    /// Which page of the viewer's buttons is shown, on a touch screen that they do not all fit.
    button_page: usize,
    button_pages: usize,
    pub question_scroll: QuestionScroll,
    /// The tick of the question that was last drawn.
    question_tick: Option<u32>,
}

impl Painter {
    pub fn show_more_buttons(&mut self) {
        self.button_page = (self.button_page + 1) % self.button_pages.max(1);
    }

    pub fn draw(&mut self, ui: &mut Ui, game: &GameView, stage: &Stage, ctx: &Context) {
        ui.theme = game.frame.map_or(ui.theme, |frame| ui.theme.in_palette(frame.palette));
        let margin = if ui.is_compact() { 12 } else { 20 };
        let card = if game.problem.is_some() { None } else { game.card.as_ref() };
        // Neither a card nor a question changes this layout, so that the board keeps its size.
        let (rest, edge) = split_edge(ui, game, margin);
        let (rest, timeline, edge) = split_timeline(ui, game, (rest, edge), margin);
        let (rest, debugger_area) = match game.debugger {
            Some(_) => split_panel(ui, rest),
            None => (rest, Rect::default()),
        };
        self.debugger_area = debugger_area;
        let usual_area = draw_actions(ui, rest, game);
        let question = game.question.map(|it| (it, question::lay_out(ui, rest, &it)));
        // On a narrow screen a result would hide most of the board, so the board moves up.
        let result_below = card
            .filter(|card| card.is_result && ui.is_narrow())
            .map(|card| card::lay_out(ui, ui.bounds(), card, Some(Rect::default())));
        let area = match (&question, &result_below) {
            (Some((_, (board, _))), _) => *board,
            (_, Some(layout)) => usual_area.intersect(layout.uncovered),
            _ => usual_area,
        };
        if result_below.is_some() {
            ui.fill(rest.split_top(area.h).1, ui.theme.background);
        }
        // If the hints need the whole footer, the status goes under the board.
        let is_crowded = ui.has_touch || ui.is_narrow();
        // On a small screen, a card takes the place of the hints.
        let hides_hints = is_crowded && card.is_some();
        ui.fill(edge, if hides_hints { ui.theme.background } else { ui.theme.panel });
        ui.fill(timeline, ui.theme.panel);
        let (beside, under) = if is_crowded { ("", &*game.status) } else { (&*game.status, "") };
        // The card has the result of the race, so the gap is no longer shown.
        let race = if card.is_some() { None } else { game.race.as_ref() };
        let note = race.map(|(whose, gap, tone)| (&**whose, &**gap, tone.color(ui.theme)));
        // A small board beside the debugger has no room for the HUD.
        let has_hud = game.debugger.is_none() || area.h >= 400;

        // Toasts must not hide a cell or a button, so they cover the hints, the scores or the
        // caption.
        let has_footer = edge.x == 0 && edge.h > 0;
        let (above_toasts, strip) = match (has_footer, ui.has_touch) {
            (true, false) => (area, edge),
            (true, true) => (area, area.split_top(TOAST_HEIGHT).0),
            (false, _) => split_bottom(area, TOAST_HEIGHT),
        };
        ui.toast_strip = Some(strip).filter(|it| !it.is_empty());
        let caption = match under {
            _ if !has_footer && !ctx.toasts.showing().is_empty() => "",
            "" => &game.caption,
            status => status,
        };
        let hud = has_hud.then_some(Hud { note, caption, ..game.hud });
        ui.fill(area.split_top(above_toasts.h).1, ui.theme.background);
        let board = if has_hud { [area, usual_area] } else { [above_toasts; 2] };
        self.draw_board(ui, board, game, hud, stage, ctx);

        let question_tick = game.question.and(game.frame).map(|frame| frame.tick);
        if std::mem::replace(&mut self.question_tick, question_tick) != question_tick {
            self.question_scroll = QuestionScroll::default();
        }
        if let Some((asked, (_, layout))) = &question {
            question::draw(ui, layout, asked, &mut self.question_scroll);
        }
        if let Some(playback_bar) = &game.playback_bar {
            self.track = playback_bar::draw(ui, timeline.inset(margin, 0), playback_bar);
        }
        if game.playback_bar.is_some() && ui.has_touch {
            let buttons = edge.inset(margin, BUTTON_MARGIN);
            self.button_pages = ui.paged_buttons(buttons, &game.hints, self.button_page);
        } else if !edge.is_empty() && !hides_hints {
            draw_footer(ui, edge.inset(margin, 0), beside, game);
        }
        if let Some(card) = card {
            let room = if hides_hints { ui.bounds() } else { rest };
            let layout = result_below
                .unwrap_or_else(|| card::lay_out(ui, room, card, self.around_head(ui, game)));
            card::draw(ui, &layout, card);
            self.choices_across = layout.across;
            if hides_hints {
                let strip = split_bottom(layout.uncovered, TOAST_HEIGHT).1;
                ui.toast_strip = Some(strip).filter(|it| !it.is_empty());
            }
        }
        draw_name_tags(ui, &self.scene, area, game);
        if let Some((debugger, frame)) = game.debugger.zip(game.frame) {
            debugger.draw_pointed_cell(ui, &self.scene, frame, area);
        }
        if let Some(count) = game.countdown {
            // The number is translucent, so that the board stays visible.
            let style = Style::new(Face::Bold, 150.0, ui.theme.accent.fade(0.6));
            ui.text(area, &count.to_string(), style.centered());
        }
        if let Some(error) = game.problem {
            problem::draw(ui, above_toasts, &ctx.with_display_name(error));
        }
    }

    /// Returns the followed snake's head and the cells around it, where a crash shows. It is `None`
    /// if there is no board.
    fn around_head(&self, ui: &Ui, game: &GameView) -> Option<Rect> {
        let snake = game.frame?.player_snakes().get(game.followed);
        let Some(&head) = snake.and_then(|snake| snake.body.front()) else {
            return Some(Rect::default());
        };
        let cell = in_units(ui, self.scene.cell_rect(head));
        Some(cell.inset(-cell.w, -cell.h))
    }

    fn draw_board(
        &mut self,
        ui: &mut Ui,
        [board, usual_area]: [Rect; 2],
        game: &GameView,
        hud: Option<Hud>,
        stage: &Stage,
        ctx: &Context,
    ) {
        let area = ui.pixels(board);
        let Some(frame) = game.frame else { return sky(ui.canvas, area, ui.theme) };
        let view = View {
            glide: game.glide,
            lead: game.lead,
            reduced_motion: ctx.preferences.reduced_motion,
            steering: game.steering,
            followed: game.followed,
            ghost: game.ghost,
            effects: Some(&stage.effects),
            animation_ms: stage.animation_ms,
            hud,
            usual_area: Some(ui.pixels(usual_area)),
            coordinates: game.debugger.is_some(),
            density: ctx.device.density,
            is_compact: ui.is_compact(),
            ..View::new(ui.theme)
        };
        self.scene.draw(ui.canvas, area, frame, &view);
    }
}

fn in_units(ui: &Ui, pixels: Rect) -> Rect {
    let units = |pixels: i32| (pixels as f32 / ui.scale) as i32;
    Rect::new(units(pixels.x), units(pixels.y), units(pixels.w), units(pixels.h))
}

/// Splits the screen into the main area and the edge that holds the hints. In a live game the
/// edge's size does not depend on the hints, so that the board never moves, unless the debugger is
/// open.
fn split_edge(ui: &Ui, game: &GameView, margin: i32) -> (Rect, Rect) {
    match (ui.has_rail(), ui.has_touch, ui.is_narrow()) {
        _ if game.playback_bar.is_some() => split_viewer_edge(ui, game, margin),
        _ if game.debugger.is_some() => ui.split_hints(ui.bounds(), &game.hints, (margin, 5)),
        (true, ..) => split_right(ui.bounds(), 150 + 2 * margin),
        (_, true, _) => split_bottom(ui.bounds(), ui.tappable(0) + 16),
        (_, _, is_narrow) => split_bottom(ui.bounds(), if is_narrow { 82 } else { 46 }),
    }
}

/// Like [`split_edge`], for the viewer. Its many buttons get only a part of a touch screen.
fn split_viewer_edge(ui: &Ui, game: &GameView, margin: i32) -> (Rect, Rect) {
    let bounds = ui.bounds();
    if ui.has_rail() {
        return split_right(bounds, bounds.w * 2 / 5);
    }
    let (rest, edge) = ui.split_hints(bounds, &game.hints, (margin, BUTTON_MARGIN));
    let max_height = bounds.h * 3 / 10;
    if ui.has_touch && edge.h > max_height {
        split_bottom(bounds, max_height)
    } else {
        (rest, edge)
    }
}

/// Returns the main area, the viewer's timeline and the edge. The timeline goes under the board, or
/// at the top of a rail, where the board needs all of the height.
fn split_timeline(
    ui: &Ui,
    game: &GameView,
    (main, edge): (Rect, Rect),
    margin: i32,
) -> (Rect, Rect, Rect) {
    let height = |area: Rect| match game.playback_bar {
        Some(_) => playback_bar::height(ui, area.w - 2 * margin),
        None => 0,
    };
    if ui.has_rail() {
        let (timeline, edge) = edge.split_top(height(edge));
        (main, timeline, edge)
    } else {
        let (main, timeline) = split_bottom(main, height(main));
        (main, timeline, edge)
    }
}

/// Draws a touch screen's action buttons, and returns what is left of `room`.
fn draw_actions(ui: &mut Ui, room: Rect, game: &GameView) -> Rect {
    const GAP: i32 = 8;
    let people = game.people.len();
    let actions = game.action_buttons.len();
    if people * actions == 0 {
        return room;
    }
    let row = ui.tappable(0) + GAP;
    let (board, area, places): (_, _, Vec<Rect>) = if ui.has_rail() {
        let across = (people * actions).div_ceil(((room.h - 16) / row).max(1) as usize);
        let (area, board) = room.split_left((ACTION_SIZE * across as i32).min(room.w / 2));
        (board, area, grid(area.inset(12, 12), people * actions, across, GAP).collect())
    } else {
        let rows = actions.div_ceil((4 / people).min(3));
        let (board, area) = split_bottom(room, ACTION_SIZE.max(rows as i32 * row + 16));
        let own = |strip| grid(strip, actions, actions.div_ceil(rows), GAP);
        (board, area, columns(area.inset(12, 12), people, 12).flat_map(own).collect())
    };
    ui.fill(area, ui.theme.background);
    if game.card.is_some() || game.question.is_some() {
        return board;
    }
    for (index, place) in places.into_iter().enumerate() {
        let LocalPlayer { set, seat } = game.people[index / actions];
        let (command, name) = &game.action_buttons[index % actions];
        let words = if people == 1 { name.clone() } else { format!("P{} {name}", seat + 1) };
        ui.button(place, "", ClickTarget::Command(command.for_player(set)), Emphasis::Primary);
        let style = ui.strong().colored(ui.theme.on_accent).centered();
        ui.text(place.inset(4, 0), &words, ui.fitted(&words, style, place.w - 8));
    }
    board
}

fn draw_footer(ui: &mut Ui, footer: Rect, words: &str, game: &GameView) {
    let style = Style { size: 18.0, ..ui.strong() }.colored(ui.theme.accent);
    let wanted = if words.is_empty() { 0 } else { ui.width(words, style) + 16 };
    let (status, hints) = footer.split_left(wanted.min(footer.w * 2 / 3));
    ui.text(status, words, style);
    ui.hints(hints, &game.hints);
}

/// Draws each player's name above or below their snake's head, where it does not hide the way
/// ahead.
fn draw_name_tags(ui: &mut Ui, scene: &Scene, area: Rect, game: &GameView) {
    // Those who play on the keyboard need their keys, whichever device was used last.
    let pad_in_use = ui.keymap.pad.take();
    for NameTag { seat, name, steering, has_pad } in &game.name_tags {
        let Some(snake) = game.frame.and_then(|it| it.player_snakes().get(*seat)) else {
            continue;
        };
        let cell = scene.cell_rect(snake.body[0]);
        if cell.intersect(scene.board_rect()).is_empty() {
            continue;
        }
        let cell = in_units(ui, cell);
        let color = ui.theme.player(snake.id);
        let style = Style { size: 17.0, ..ui.strong() }.centered();
        let caps = if *has_pad { 28 } else { ui.caps_width(steering) };
        let (w, h) =
            (ui.width(name, style).min(180).max(caps) + 20, if caps > 0 { 62 } else { 30 });
        let fits_above = cell.y - h - 8 >= in_units(ui, scene.board_rect()).y;
        let is_above = match snake.motion.dir {
            Dir::Up => false,
            Dir::Down => true,
            Dir::Left | Dir::Right => fits_above,
        };
        let y = if is_above { cell.y - h - 8 } else { cell.bottom() + 8 };
        let tag = Rect { y, ..cell.centered(w, h) }.kept_inside(area);
        let edge = (cell.center().0, if is_above { tag.bottom() } else { tag.y } as f32);
        ui.stroke(edge, &[(0.0, 0.0), (0.0, if is_above { 7.0 } else { -7.0 })], 3.0, color);
        ui.round(tag, 10.0, ui.theme.panel.fade(0.9));
        ui.outline(tag, 10.0, 2.0, color);
        let (top, below) = tag.split_top(30);
        ui.text(top.inset(8, 0), name, style);
        let place = below.centered(caps, 28).offset(0, -3);
        if *has_pad {
            ui.dpad(place, &Dir::ALL);
        } else {
            ui.key_caps(place.offset(2, 0), steering);
        }
    }
    ui.keymap.pad = pad_in_use;
}
