//! Work on every core, with its results in order.

use rayon::iter::{ParallelBridge, ParallelIterator};
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::mpsc;

/// Shows each result as soon as those before it are shown, until `show` has had enough.
pub fn in_order<Job: Send, Done: Send>(
    jobs: impl Iterator<Item = Job> + Send,
    work: impl Fn(Job) -> Done + Send + Sync,
    mut show: impl FnMut(Done) -> ControlFlow<()>,
) {
    // Bounded, so that the work waits while the output does.
    let (sender, results) = mpsc::sync_channel(64);
    std::thread::scope(|scope| {
        scope.spawn(|| {
            jobs.enumerate().par_bridge().try_for_each_with(sender, |sender, (index, job)| {
                sender.send((index, work(job))).ok()
            })
        });
        let (mut ready, mut next) = (BTreeMap::new(), 0);
        for (index, result) in results {
            ready.insert(index, result);
            while let Some(result) = ready.remove(&next) {
                if show(result).is_break() {
                    return;
                }
                next += 1;
            }
        }
    });
}
