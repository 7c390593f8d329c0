//! A row of tabs that scrolls when they do not all fit.

use crate::render::{Rect, Style};
use crate::ui::widgets::split_right;
use crate::ui::{ClickTarget, Event, Ui};
use std::ops::Range;

/// Labels are cut to this many characters, so that one long name cannot push the others out of
/// view.
const MAX_LABEL_LENGTH: usize = 18;
/// The minimum padding of each label.
const PADDING: i32 = 18;

#[derive(Default)]
pub struct TabStrip {
    /// The tabs that were in view when it was last drawn.
    view: Range<usize>,
}

impl TabStrip {
    /// Converts a click on the strip into a click on a tab, indexed among all tabs. A scroll arrow
    /// selects the nearest tab that is out of view.
    pub fn translate(&self, event: Event) -> Event {
        Event::Click(ClickTarget::Tab(match event {
            Event::Click(ClickTarget::Tab(index)) => self.view.start + index,
            Event::Click(ClickTarget::Adjust(_, -1)) => self.view.start.saturating_sub(1),
            Event::Click(ClickTarget::Adjust(..)) => self.view.end,
            _ => return event,
        }))
    }

    pub fn draw(&mut self, ui: &mut Ui, rect: Rect, labels: &[String], selected: usize) {
        let labels = Vec::from_iter(labels.iter().map(|label| shortened(label)));
        let style = Style { size: 19.0, ..ui.strong() };
        let widths = Vec::from_iter(labels.iter().map(|label| ui.width(label, style) + PADDING));
        let mut middle = rect;
        if widths.iter().sum::<i32>() > rect.w {
            middle = rect.inset(ui.tappable(36), 0);
        }
        self.view = in_view(&widths, middle.w, self.view.start, selected);
        let shown = Vec::from_iter(labels[self.view.clone()].iter().map(String::as_str));
        ui.tabs(middle, &shown, selected - self.view.start);

        let end = middle.x - rect.x;
        let mut arrows = Vec::new();
        if self.view.start > 0 {
            arrows.push((rect.split_left(end).0, -1));
        }
        if self.view.end < labels.len() {
            arrows.push((split_right(rect, end).1, 1));
        }
        for (arrow, step) in arrows {
            let is_hovered = ui.clickable(arrow, ClickTarget::Adjust(0, step));
            let fill = if is_hovered { ui.theme.border } else { ui.theme.raised };
            ui.round(arrow.centered(32, 32), 16.0, fill);
            ui.chevron(arrow, step, ui.theme.accent);
        }
    }
}

fn shortened(label: &str) -> String {
    match label.chars().count() {
        ..=MAX_LABEL_LENGTH => label.into(),
        // The end is kept, since that is where numbered names differ.
        count => {
            let tail = label.chars().skip(count - 4);
            label.chars().take(MAX_LABEL_LENGTH - 5).chain(['…']).chain(tail).collect()
        }
    }
}

/// Returns as many tabs as fit in `room`, including the selected one. If that was out of view, the
/// strip scrolls a whole page in that direction.
fn in_view(widths: &[i32], room: i32, first: usize, selected: usize) -> Range<usize> {
    let fits = |range: Range<usize>| widths[range].iter().sum::<i32>() <= room;
    let mut view = match first {
        _ if first <= selected && fits(first..selected + 1) => first..selected + 1,
        _ => selected..selected + 1,
    };
    for backwards in [selected < first, false, true] {
        loop {
            let wider = if backwards {
                view.start.saturating_sub(1)..view.end
            } else {
                view.start..widths.len().min(view.end + 1)
            };
            if wider == view || !fits(wider.clone()) {
                break;
            }
            view = wider;
        }
    }
    view
}
