//! The memory that waiting queries may take.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::fields::Fault;
use super::query::Query;

pub struct QueueSpace {
    free_bytes: Arc<AtomicUsize>,
}

/// A query that holds its room in the queue until it is dropped.
pub struct Queued {
    pub query: Query,
    free_bytes: Arc<AtomicUsize>,
}

impl QueueSpace {
    pub fn new(bytes: usize) -> Self {
        Self { free_bytes: Arc::new(bytes.into()) }
    }

    /// A query that does not fit is refused. Waiting for room would leave a `terminate` unread.
    pub fn admit(&self, query: Query) -> Result<Arc<Queued>, Fault> {
        match self.free_bytes.fetch_update(Relaxed, Relaxed, |free| free.checked_sub(query.bytes()))
        {
            Ok(_) => Ok(Arc::new(Queued { query, free_bytes: Arc::clone(&self.free_bytes) })),
            Err(_) => Err(Fault::new(
                "request",
                "the queue is full: wait for results, or start with a larger --memory",
            )),
        }
    }
}

impl Drop for Queued {
    fn drop(&mut self) {
        self.free_bytes.fetch_add(self.query.bytes(), Relaxed);
    }
}
