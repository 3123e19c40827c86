//! The checks that can wait, in batches that another thread can do.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use rootsig_fs::FileId;
use rootsig_input::{Examined, Findings, Origin};

use super::buffers::Age;
use super::setup::{Examiner, Setup};
use super::{Followed, Workspace};

/// The inputs in one job. An edit meanwhile wastes them all.
const BATCH_SIZE: usize = 32;

pub(crate) struct BackgroundJob {
    setup: Setup,
    revision: u64,
    /// Each with its key.
    inputs: Vec<(FileId, Origin)>,
    /// The headers whose includers are to be found.
    headers: Vec<PathBuf>,
}

pub(crate) struct Done {
    revision: u64,
    /// By key; `None` for a file that is gone.
    results: Vec<(FileId, Option<(Examined, Findings)>)>,
    /// Each with its key.
    includers: Vec<(FileId, PathBuf)>,
    /// The files over which there was a panic.
    pub failures: Vec<PathBuf>,
}

impl BackgroundJob {
    pub fn run(self) -> Done {
        let Self { setup, revision, inputs, headers } = self;
        let mut examiner = Examiner::new(setup);
        let (mut results, mut includers, mut failures) = (Vec::new(), Vec::new(), Vec::new());
        for (key, origin) in inputs {
            let is_gone = matches!(&origin, Origin::File(path) if !path.is_file());
            let examine = || (!is_gone).then(|| examiner.examine(&origin));
            let result = catch_unwind(AssertUnwindSafe(examine));
            failures.extend(result.is_err().then(|| key.path().to_owned()));
            results.push((key, result.ok().flatten()));
        }
        for header in headers {
            let find = || examiner.checker(&header).includers(&header).to_vec();
            match catch_unwind(AssertUnwindSafe(find)) {
                Ok(found) => {
                    includers.extend(found.iter().map(|it| (FileId::of(it), it.to_path_buf())));
                }
                Err(_) => failures.push(header),
            }
        }
        Done { revision, results, includers, failures }
    }
}

impl Workspace {
    pub fn has_jobs(&self) -> bool {
        let open = self.buffers.iter().map(|buffer| buffer.age);
        let mut ages = open.chain(self.followed.values().map(|it| it.age));
        self.must_search || ages.any(|age| age != Age::Current)
    }

    /// Open buffers come first, the last that were touched before the others.
    pub fn next_job(&mut self) -> BackgroundJob {
        let mut setup = self.setup.clone();
        setup.trees = self.renewed_trees.clone().unwrap_or(setup.trees);
        let mut open: Vec<_> = self.buffers.iter().filter(|it| it.age != Age::Current).collect();
        open.sort_unstable_by_key(|buffer| std::cmp::Reverse(buffer.touched));
        let mut inputs: Vec<_> = open
            .iter()
            .take(BATCH_SIZE)
            .map(|buffer| (buffer.key.clone(), buffer.origin()))
            .collect();
        if inputs.is_empty() {
            let closed =
                self.followed.iter().filter(|(_, it)| it.age != Age::Current).take(BATCH_SIZE);
            inputs.extend(closed.map(|(key, it)| (key.clone(), Origin::File(it.path.clone()))));
        }
        let mut headers = Vec::new();
        if inputs.is_empty() && std::mem::take(&mut self.must_search) {
            headers.extend(self.saved.values().cloned());
        }
        BackgroundJob { setup, revision: self.revision, inputs, headers }
    }

    /// Takes in what a job found, unless that is outdated already. Gives whether it was the last
    /// of the work on open buffers.
    pub fn finish(&mut self, done: Done) -> bool {
        let had_buffers = done.results.iter().any(|(key, _)| self.buffers.get(key).is_some());
        for (key, path) in done.includers {
            if self.buffers.get(&key).is_none() {
                self.followed.entry(key).or_insert(Followed { path, age: Age::Outdated });
            }
        }
        if done.revision == self.revision {
            for (key, result) in done.results {
                match result {
                    Some((examined, findings)) => {
                        self.record(&key, examined, findings, Age::Current)
                    }
                    None => self.give_up(key),
                }
            }
        }
        if !self.has_jobs()
            && let Some(trees) = self.renewed_trees.take()
        {
            self.setup.trees = trees;
        }
        had_buffers && self.buffers.iter().all(|buffer| buffer.age == Age::Current)
    }

    fn give_up(&mut self, key: FileId) {
        self.followed.remove(&key);
        self.record(&key, Examined::default(), Findings::default(), Age::Current);
    }
}
