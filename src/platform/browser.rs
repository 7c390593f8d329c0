//! Background work in the page's Web Workers, and the browser's clocks. `web/script/module.js`
//! implements the imports.

use super::Service;
use crate::text::Problem;
use serde::Serialize;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::marker::PhantomData;
use std::rc::Rc;
use std::time::Duration;

mod host {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        pub safe fn uptime_ms() -> f64;
        pub safe fn unix_ms() -> f64;
        pub safe fn utc_offset(unix_ms: f64) -> i32;
        pub safe fn random() -> u32;
        pub fn emit(json: *const u8, json_size: usize, bytes: *const u8, size: usize);
    }
}

thread_local! {
    static BLANK_PAGE: RefCell<Rc<str>> = RefCell::default();
    static LAST_WORKER: Cell<u32> = const { Cell::new(0) };
    /// The replies that are waiting, by worker. `None` means that the worker has crashed.
    static REPLIES: RefCell<BTreeMap<u32, VecDeque<Option<Vec<u8>>>>> = RefCell::default();
}

/// Sends a message to the page's script, which does not call into the module before it returns.
pub fn emit(message: &impl Serialize, bytes: &[u8]) {
    let json = serde_json::to_vec(message).unwrap_or_default();
    // SAFETY: the script only copies from these two.
    unsafe { host::emit(json.as_ptr(), json.len(), bytes.as_ptr(), bytes.len()) }
}

pub fn uptime() -> Duration {
    Duration::from_secs_f64(host::uptime_ms() / 1000.0)
}

/// A browser does not report a thread's processor time, so the elapsed time stands in for it.
pub use uptime as busy_time;

pub fn unix_seconds() -> i64 {
    (host::unix_ms() / 1000.0) as i64
}

/// Returns a time zone with the user's offset at that time. A browser reports nothing more.
pub fn time_zone(unix_seconds: i64) -> jiff::tz::TimeZone {
    let offset = jiff::tz::Offset::from_seconds(host::utc_offset(unix_seconds as f64 * 1000.0));
    offset.unwrap_or(jiff::tz::Offset::UTC).to_time_zone()
}

pub fn random_seed() -> u64 {
    u64::from(host::random()) << 32 | u64::from(host::random())
}

/// Returns the text of the running page, which is the template for the pages that it exports.
pub fn blank_page() -> Rc<str> {
    BLANK_PAGE.with_borrow(Rc::clone)
}

pub fn set_blank_page(page: &str) {
    BLANK_PAGE.set(page.into());
}

/// Runs `work` at once, because a page cannot start a thread and wait for it.
pub fn on_own_thread<T>(work: impl FnOnce() -> T) -> Result<T, Problem> {
    Ok(work())
}

/// Work that reads files. A page's files are in memory, so it runs at once.
pub struct Task<T>(Option<Box<T>>);

impl<T> Task<T> {
    pub fn start(work: impl FnOnce() -> T) -> Self {
        Self(Some(Box::new(work())))
    }

    pub fn finish(&mut self, _timeout: Duration) -> Option<Result<T, Problem>> {
        self.0.take().map(|result| Ok(*result))
    }
}

/// The messages that the script passes between the page and its workers.
#[derive(Serialize)]
#[serde(tag = "type")]
enum WorkerMessage {
    Request { worker: u32, service: &'static str },
    EndWorker { worker: u32 },
    Reply,
}

/// A service in a Web Worker of its own. Dropping this ends it.
pub struct Worker<S> {
    id: u32,
    service: PhantomData<S>,
}

impl<S: Service> Worker<S> {
    pub fn start() -> Self {
        let id = LAST_WORKER.get() + 1;
        LAST_WORKER.set(id);
        REPLIES.with_borrow_mut(|replies| replies.insert(id, VecDeque::new()));
        Self { id, service: PhantomData }
    }

    pub fn send(&mut self, request: S::Request) {
        emit(&WorkerMessage::Request { worker: self.id, service: S::NAME }, &encode(&request));
    }

    /// Returns the next reply, if one has arrived. A page cannot block, and is instead updated when
    /// a reply arrives.
    pub fn receive(&mut self, _timeout: Duration) -> Option<Result<S::Reply, Problem>> {
        let bytes = REPLIES.with_borrow_mut(|replies| replies.get_mut(&self.id)?.pop_front())?;
        Some(
            bytes
                .and_then(|bytes| postcard::from_bytes(&bytes).ok())
                .ok_or_else(super::stopped_unexpectedly),
        )
    }
}

impl<S> Drop for Worker<S> {
    fn drop(&mut self) {
        REPLIES.with_borrow_mut(|replies| replies.remove(&self.id));
        emit(&WorkerMessage::EndWorker { worker: self.id }, &[]);
    }
}

/// Queues a worker's reply for [`Worker::receive`]. `None` means that the worker has crashed.
pub fn deliver(worker: u32, reply: Option<Vec<u8>>) {
    REPLIES.with_borrow_mut(|replies| replies.get_mut(&worker).map(|it| it.push_back(reply)));
}

/// A running service inside a worker. It is called with each serialised request.
pub type Server = Box<dyn FnMut(&[u8])>;

/// Starts `S` inside a worker, if `name` is its name.
pub fn server<S: Service>(name: &str) -> Option<Server> {
    // The page terminates a worker from outside, so this stop flag is never set.
    let mut service = (name == S::NAME).then(|| S::new(Default::default()))?;
    Some(Box::new(move |request| {
        let request = postcard::from_bytes(request).expect("a request of this service");
        service.answer(request, &mut |reply| emit(&WorkerMessage::Reply, &encode(&reply)));
    }))
}

fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("plain data")
}
