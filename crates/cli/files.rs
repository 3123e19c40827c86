//! The one store through which a run reads, so that no output replaces an input.

use std::sync::LazyLock;

use rootsig_fs::Files;
use rootsig_input::{Project, Request};

pub static FILES: LazyLock<Files> = LazyLock::new(Files::default);

pub fn project(request: Request) -> Project {
    Project::with_files(request, FILES.clone())
}
