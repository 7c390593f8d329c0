//! The confirmation dialogue for deleting a level, a pack or a mod.

use crate::screens::Context;
use crate::store::{DeleteTarget, DeletionPlan};
use crate::text::{counted, printable};
use crate::ui::Event;
use crate::ui::widgets::Prompt;

/// The most names that a sentence lists. It only counts the rest.
const MAX_NAMES: usize = 3;
/// Longer names are cut to this many characters.
const LONGEST_NAME: usize = 24;

pub struct DeleteQuestion {
    pub prompt: Prompt,
    target: DeleteTarget,
    name: String,
    plan: DeletionPlan,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Deleted,
    /// The user cancelled, or the deletion failed.
    Kept,
}

impl DeleteQuestion {
    /// Returns `None`, and shows a warning, if the target cannot be deleted.
    pub fn new(target: DeleteTarget, name: &str, ctx: &mut Context) -> Option<Self> {
        let plan = ctx.or_warn(ctx.store.authoring.plan_deletion(&target))?;
        let (heading, sentences) = match target {
            DeleteTarget::Level(_) => ("Delete this level?", about_level(&plan)),
            DeleteTarget::Pack(_) => ("Delete this pack?", about_pack(&plan)),
            DeleteTarget::Mod(_) => ("Delete this mod?", about_mod(&plan)),
        };
        let start = if plan.is_link {
            format!("The link to {} will be gone. What it leads to stays", quoted(name))
        } else {
            format!("{} will be gone for good", quoted(name))
        };
        let prompt = Prompt::new(heading, &format!("{start}{sentences}"), "Delete");
        Some(Self { prompt, target, name: name.into(), plan })
    }

    /// Returns the outcome, or `None` while the dialogue stays open.
    pub fn handle(&mut self, event: Event, ctx: &mut Context) -> Option<Outcome> {
        if !self.prompt.handle(event)? {
            return Some(Outcome::Kept);
        }
        // Another window may have changed the files, and the user has confirmed only what was
        // shown.
        let Some(now) = Self::new(self.target.clone(), &self.name, ctx) else {
            return Some(Outcome::Kept);
        };
        if now.plan != self.plan {
            *self = now;
            ctx.notify("The files have just changed, so look again");
            return None;
        }
        if ctx.or_warn(ctx.store.authoring.delete(&self.plan)).is_none() {
            return Some(Outcome::Kept);
        }
        ctx.notify_once_stored(format!("Deleted {}", quoted(&self.name)));
        Some(Outcome::Deleted)
    }
}

fn about_level(plan: &DeletionPlan) -> String {
    let mut parts = Vec::new();
    if plan.ghosts > 0 {
        parts.push("its ghost".to_owned());
    }
    if plan.drafts > 0 {
        parts.push("its unsaved changes".to_owned());
    }
    if !plan.mods.is_empty() {
        parts.push(format!("its own {}", named("mod", &plan.mods)));
    }
    format!("{}. Your scores and replays stay.", along_with(&parts))
}

fn about_pack(plan: &DeletionPlan) -> String {
    let counts = [
        (plan.levels, "level"),
        (plan.ghosts, "ghost"),
        (plan.mods.len(), "mod"),
        (plan.drafts, "draft"),
    ];
    let mut parts = Vec::new();
    for (count, what) in counts {
        if count > 0 && !plan.is_link {
            parts.push(counted(count as u64, what));
        }
    }
    let mut words = along_with(&parts);
    if plan.file_count() > 1 {
        words += &format!(": {} files in all", plan.file_count());
    }
    if !plan.kept_mods.is_empty() {
        words += &format!(". Other levels keep the {}", named("mod", &plan.kept_mods));
    }
    words + ". Your scores and replays stay."
}

fn about_mod(plan: &DeletionPlan) -> String {
    let mut words = String::new();
    if plan.file_count() > 1 {
        words += &format!(", with all {} files in its folder", plan.file_count());
    }
    if plan.listed_by.is_empty() {
        words += ". No level lists it";
    } else {
        words += &format!(". It is listed by the {}", named("level", &plan.listed_by));
        words += ", which may not start without it";
    }
    words + ". Your scores and replays stay."
}

/// Returns a phrase such as `, with a, b and c`, or an empty string if there are no parts.
fn along_with(parts: &[String]) -> String {
    if parts.is_empty() { String::new() } else { format!(", with {}", join_with_and(parts)) }
}

/// Returns a phrase such as `mods “a”, “b”, “c” and 2 more`.
fn named(noun: &str, names: &[String]) -> String {
    let mut shown = Vec::from_iter(names.iter().take(MAX_NAMES).map(|name| quoted(name)));
    if names.len() > MAX_NAMES {
        shown.push(format!("{} more", names.len() - MAX_NAMES));
    }
    let plural = if names.len() == 1 { "" } else { "s" };
    format!("{noun}{plural} {}", join_with_and(&shown))
}

fn join_with_and(parts: &[String]) -> String {
    match parts {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => parts.concat(),
    }
}

fn quoted(name: &str) -> String {
    let name = printable(name);
    match name.char_indices().nth(LONGEST_NAME) {
        Some((cut, _)) => format!("“{}…”", &name[..cut]),
        None => format!("“{name}”"),
    }
}
