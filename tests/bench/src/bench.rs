//! Timing, on criterion.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::Result;
use criterion::{Criterion, SamplingMode};
use regex::Regex;

use crate::table::{Table, Unit};

const WARM_UP: Duration = Duration::from_millis(60);
const MEASUREMENT: Duration = Duration::from_millis(400);

/// One run of the benchmark.
pub(crate) struct Bench {
    /// What generated inputs should be seeded with.
    pub(crate) seed: u64,
    filter: Option<Regex>,
    criterion: Criterion,
    tables: Vec<Table>,
}

impl Bench {
    pub(crate) fn new(seed: u64, filter: Option<Regex>) -> Self {
        Self {
            seed,
            filter,
            criterion: Criterion::default().without_plots().nresamples(2000),
            tables: Vec::new(),
        }
    }

    /// Whether the filter selects an entry. Ask before a costly set-up.
    pub(crate) fn wants(&self, table: &Table, row: &str, column: &str) -> bool {
        let id = format!("{}/{row}/{column}", table.name());
        (self.filter.as_ref()).is_none_or(|filter| filter.is_match(&id))
    }

    /// Enters the median milliseconds of `work` in a table, if the filter selects the entry.
    pub(crate) fn time<T>(
        &mut self,
        table: &mut Table,
        row: &str,
        column: &str,
        mut work: impl FnMut() -> Result<T>,
    ) -> Result<()> {
        self.time_part(table, row, column, || {
            let (elapsed, result) = timed(&mut work);
            black_box(result?);
            Ok(elapsed)
        })
    }

    /// As [`time`](Self::time), for `work` that says how long the part of it that counts took.
    pub(crate) fn time_part(
        &mut self,
        table: &mut Table,
        row: &str,
        column: &str,
        mut work: impl FnMut() -> Result<Duration>,
    ) -> Result<()> {
        if !self.wants(table, row, column) {
            return Ok(());
        }
        let first = work()?;
        let samples = MEASUREMENT.div_duration_f64(first).clamp(10.0, 40.0) as usize;
        let mut means = Vec::new();
        let mut failure = None;
        let mut group = self.criterion.benchmark_group(table.name());
        group
            .sampling_mode(SamplingMode::Flat)
            .sample_size(samples)
            .warm_up_time(WARM_UP)
            .measurement_time(MEASUREMENT.max(first * 10))
            .bench_function(format!("{row}/{column}"), |bencher| {
                bencher.iter_custom(|count| {
                    let total: Result<Duration> = (0..count).map(|_| work()).sum();
                    let total = total
                        .map_err(|error| failure = Some(error))
                        .unwrap_or(first);
                    means.push(total.as_secs_f64() * 1e3 / count as f64);
                    total
                });
            });
        group.finish();
        // Criterion keeps its estimates to itself. The calls before its samples were the warm-up.
        let mut means = means.split_off(means.len().saturating_sub(samples));
        means.sort_by(f64::total_cmp);
        table.set(row, column, means[means.len() / 2], Unit::Milliseconds);
        failure.map_or(Ok(()), Err)
    }

    /// Keeps a table for the report, unless the filter left it empty.
    pub(crate) fn report(&mut self, table: Table) {
        if table.rows().next().is_some() {
            self.tables.push(table);
        }
    }

    pub(crate) fn into_tables(self) -> Vec<Table> {
        self.tables
    }
}

/// How long `work` takes, and what it returns.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed(), result)
}
