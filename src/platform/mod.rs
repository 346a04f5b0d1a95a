//! What depends on the machine: its instructions, clock, threads, files and processes.

pub mod cpu;
pub mod fs;
pub mod output;
#[cfg(not(target_family = "wasm"))]
pub mod process;
pub mod threads;
pub mod time;
