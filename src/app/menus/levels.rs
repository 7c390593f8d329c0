//! The level picker.

use super::level_card::Card;
use super::preview::Preview;
use super::{OPEN_ONE, SIDEWAYS, back, chosen_tab, cycle, enter};
use crate::app::catalogue::{self, Group, Offer, Seating};
use crate::app::feed::Feed;
use crate::app::widgets::{Hint, List, ListEvent, split_right};
use crate::app::{Context, Event, Key, Route, Screen, Spot, Transition, Ui};
use crate::render::Rect;
use crate::store::{HallOfFame, Kind, Progress};
use std::time::Duration;

const MODS: Key = Key::Char('x');

struct Levels {
    feed: Feed<Vec<Card>>,
    /// `None` until they have been read.
    cards: Option<Vec<Card>>,
    progress: Progress,
    hall: HallOfFame,
    group: Group,
    list: List,
    /// For levels that have room for it.
    seating: Seating,
    large: Preview,
}

pub fn open(ctx: &mut Context) -> Box<dyn Screen> {
    let mut levels = Levels {
        feed: feed(ctx),
        cards: None,
        progress: ctx.accept(ctx.store.progress()),
        hall: ctx.accept(ctx.store.hall_of_fame()),
        group: Group::Campaign,
        list: List::new(0),
        seating: Seating::ALONE,
        large: Preview::default(),
    };
    levels.take_reading(ctx);
    Box::new(levels)
}

fn feed(ctx: &Context) -> Feed<Vec<Card>> {
    let preferences = ctx.preferences.clone();
    Feed::of_folders(&ctx.store, &[Kind::Level, Kind::Mod], move |store| {
        let mut files = catalogue::files(store);
        files.sort_by_key(|&(group, _)| group == Group::Puzzles);
        files.into_iter().map(|file| Card::new(store, &preferences, Offer::read(file))).collect()
    })
}

impl Levels {
    fn shown(&self) -> impl Iterator<Item = &Card> {
        self.cards.iter().flatten().filter(|card| card.offer.group.tab() == self.group)
    }

    fn card(&self) -> Option<&Card> {
        self.shown().nth(self.list.selected())
    }

    /// Keeps the selection on the same file. The first reading selects the level played last.
    fn take_reading(&mut self, ctx: &mut Context) {
        let Some(cards) = self.feed.poll().and_then(|read| ctx.or_warn(read)) else { return };
        let mut wanted = self.card().map(|card| card.offer.file.name.clone());
        if self.cards.replace(cards).is_none() {
            wanted = ctx.preferences.last_level.clone();
            let mut offers = self.cards.iter().flatten().map(|card| &card.offer);
            let last = offers.find(|offer| Some(&offer.file.name) == wanted.as_ref());
            self.show(last.map_or(self.group, |offer| offer.group.tab()));
            wanted.take_if(|_| self.group == Group::Campaign);
        }
        self.list.set_len(self.shown().count());
        let place = self.shown().position(|card| Some(&card.offer.file.name) == wanted.as_ref());
        self.list.select(place.unwrap_or(self.list.selected()));
        self.large = Preview::default();
        ctx.redraw();
    }

    fn show(&mut self, group: Group) {
        self.group = group;
        self.seating = Seating::usual(group);
        self.list = List::new(self.shown().count());
        let next = self.shown().position(|card| !self.progress.has_won(&card.offer.file.name));
        self.list.select(next.filter(|_| group == Group::Campaign).unwrap_or(0));
        self.large = Preview::default();
    }

    /// A broken level opens too: the game shows its fault, and starts once the file is mended.
    fn play(&self, ctx: &mut Context) -> Transition {
        let Some(card) = self.card() else { return Transition::Stay };
        let request = card.offer.request(&ctx.store, &ctx.preferences, self.seating);
        ctx.change_preferences(|it| it.last_level = Some(card.offer.file.name.clone()));
        enter(ctx, Route::play(request))
    }

    fn reseat(&mut self, step: i8, ctx: &mut Context) {
        if let Some(offer) = self.card().map(|card| &card.offer).filter(|it| it.seats_several()) {
            let (choices, now) = (offer.seatings(), offer.seated(self.seating));
            let place = choices.iter().position(|&seating| seating == now).unwrap_or(0);
            self.seating = choices[cycle(place, step, choices.len())];
            ctx.play("click");
        }
    }

    fn draw_list(&mut self, ui: &mut Ui, mut rect: Rect) {
        if self.group == Group::Campaign {
            let meter;
            (meter, rect) = rect.split_top(34);
            let won = self.shown().filter(|card| self.progress.has_won(&card.offer.file.name));
            draw_meter(ui, meter.inset(14, 0).offset(0, -4), won.count(), self.shown().count());
        }
        let cards = self.cards.iter_mut().flatten();
        let mut cards: Vec<_> = cards.filter(|card| card.offer.group.tab() == self.group).collect();
        self.list.draw(ui, rect, 62, |ui, index, row| {
            let card = &mut *cards[index];
            let number = (self.group == Group::Campaign).then_some(index + 1);
            let best = card.best(&self.hall, self.seating);
            card.draw_row(ui, row, number, best, self.progress.has_won(&card.offer.file.name));
        });
    }
}

fn draw_meter(ui: &mut Ui, rect: Rect, won: usize, of: usize) {
    let (bar, words) = split_right(rect, 130);
    ui.text(words, &format!("{won} of {of} won"), ui.small().right());
    let bar = bar.centered(bar.w, 8);
    ui.round(bar, 4.0, ui.theme.raised);
    ui.round(Rect { w: bar.w * won as i32 / of.max(1) as i32, ..bar }, 4.0, ui.theme.success);
}

impl Screen for Levels {
    fn title(&self) -> String {
        match self.card() {
            Some(card) => format!("Levels - {}", card.offer.name()),
            None => "Levels".into(),
        }
    }

    fn handle(&mut self, event: Event, ctx: &mut Context) -> Transition {
        if let Some(tab) = chosen_tab(event, self.group as usize, Group::ALL.len()) {
            self.show(Group::ALL[tab]);
            ctx.play("click");
        }
        match (event, event.pressed()) {
            (_, Some(Key::Escape)) => return Transition::Pop,
            (_, Some(MODS)) => return enter(ctx, Route::Mods),
            (_, Some(Key::Tab)) => self.reseat(1, ctx),
            (Event::Click(Spot::Adjust(_, step)), _) => self.reseat(step, ctx),
            _ => match self.list.handle(event, ctx) {
                Some(ListEvent::Chosen) => return self.play(ctx),
                Some(ListEvent::Moved) => self.large = Preview::default(),
                None => {}
            },
        }
        Transition::Stay
    }

    fn update(&mut self, _elapsed: Duration, ctx: &mut Context) -> Transition {
        self.take_reading(ctx);
        Transition::Stay
    }

    fn draw(&mut self, ui: &mut Ui, ctx: &Context) {
        let mut hints = vec![
            Hint::new(Key::Enter, "Play").keys_only(),
            Hint::several(&SIDEWAYS, "Groups").keys_only(),
        ];
        if self.card().is_some_and(|card| card.offer.seats_several()) {
            hints.push(Hint::new(Key::Tab, "Players").keys_only());
        }
        hints.extend([Hint::new(MODS, "Mods"), back()]);
        let (beside, content) = ui.page_with_bar("Levels", &hints);
        ui.tabs(beside, &Group::LABELS, self.group as usize);
        if self.card().is_none() {
            ui.panel(content);
            let folder = ctx.store.user_folder(Kind::Level);
            let advice = match ctx.device.is_page {
                true => OPEN_ONE.into(),
                false => format!(
                    "Start one with “moonsnake new level NAME”, or copy one into\n{}",
                    folder.display()
                ),
            };
            return match self.cards {
                Some(_) => ui.notice(content, "No levels here yet", &advice),
                None => ui.notice(content, "Reading the levels…", ""),
            };
        }
        let (list, details) = ui.panes(content, (42, 46));
        self.draw_list(ui, list);
        let mut cards =
            self.cards.iter().flatten().filter(|card| card.offer.group.tab() == self.group);
        if let Some(card) = cards.nth(self.list.selected()) {
            let best = card.best(&self.hall, self.seating);
            card.draw_details(ui, details, &mut self.large, self.seating, best);
        }
    }

    /// A game may have been won, and other mods make other tables.
    fn resume(&mut self, ctx: &mut Context) {
        self.progress = ctx.accept(ctx.store.progress());
        self.hall = ctx.accept(ctx.store.hall_of_fame());
        self.feed = feed(ctx);
        self.take_reading(ctx);
    }
}
