//! The integration tests, in one binary with a module for each topic.
//!
//! Tests that need another program are `#[ignore]`d; `.ci/run` installs the programs and runs them.

mod builds;
mod compiler;
mod layering;
mod round_trips;
mod shaders;
mod support;
mod workflow;
