//! Spreads bands over cores. Wasm has one thread.

use crate::band::Scratch;

/// Each thread's memory, and a pool that starts with the first batch that needs it.
pub(crate) struct Threads {
    count: usize,
    scratch: Vec<Scratch>,
    #[cfg(not(target_family = "wasm"))]
    pool: Option<rayon::ThreadPool>,
}

impl Threads {
    pub(crate) fn new(count: usize) -> Self {
        Self {
            count: if cfg!(target_family = "wasm") {
                1
            } else {
                count.max(1)
            },
            scratch: vec![Scratch::default()],
            #[cfg(not(target_family = "wasm"))]
            pool: None,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// Works through the items on up to `wanted` threads.
    pub(crate) fn for_each<T>(
        &mut self,
        wanted: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Scratch) + Sync,
    ) {
        if wanted.min(self.count) > 1 {
            #[cfg(not(target_family = "wasm"))]
            if self.start_pool() {
                return self.share(wanted.min(self.count), items, work);
            }
        }
        for item in items {
            work(item, &mut self.scratch[0]);
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl Threads {
    fn start_pool(&mut self) -> bool {
        if self.pool.is_none() {
            let builder = rayon::ThreadPoolBuilder::new().num_threads(self.count);
            self.pool = builder
                .thread_name(|index| format!("cna-raster-{index}"))
                .build()
                .ok();
            // A system that refuses threads still gets the same picture, from this one.
            self.count = if self.pool.is_some() { self.count } else { 1 };
            self.scratch.resize_with(self.count, Scratch::default);
        }
        self.pool.is_some()
    }

    fn share<T>(
        &mut self,
        threads: usize,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Scratch) + Sync,
    ) {
        use rayon::prelude::*;

        let items = std::sync::Mutex::new(items);
        let next = || items.lock().ok()?.next();
        let scratch = &mut self.scratch[..threads];
        if let Some(pool) = &self.pool {
            pool.install(|| {
                scratch.par_iter_mut().with_max_len(1).for_each(|scratch| {
                    while let Some(item) = next() {
                        work(item, scratch);
                    }
                });
            });
        }
    }
}
