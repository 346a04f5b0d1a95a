//! Processes: their command lines, their CPU time and their descendants.

use std::io;

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The words of a command line, by this system's rules, unless a quote is left open. On Windows a
/// backslash belongs to a path, and escapes nothing.
pub fn split(command: &str) -> Option<Vec<String>> {
    if cfg!(windows) { Some(winsplit::split(command)) } else { shlex::split(command) }
}

/// A path as one word of a command line.
pub fn quote(path: &str) -> String {
    match shlex::try_quote(path) {
        Ok(word) if !cfg!(windows) => word.into(),
        _ => format!("\"{path}\""),
    }
}

/// Ends the program as soon as nothing reads its stdout, which a long search would not notice.
#[cfg(unix)]
pub fn exit_with_reader() -> io::Result<()> {
    use rustix::event::{PollFd, PollFlags, poll};
    let watch = || {
        let stdout = io::stdout();
        let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
        if rustix::io::retry_on_intr(|| poll(&mut watched, None)).is_ok()
            && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
        {
            std::process::exit(0);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// The user and system time of all of this process's threads.
pub fn own_cpu_seconds() -> io::Result<f64> {
    Ok(cpu_time::ProcessTime::try_now()?.as_duration().as_secs_f64())
}

/// The user and system time of process `id` and its living descendants, if this system tells. It
/// has to scan every process to find them.
pub fn cpu_seconds(id: u32) -> Option<f64> {
    let mut times = Vec::new();
    for_each_member(id, |process| times.push(process.accumulated_cpu_time()));
    times
        .into_iter()
        .reduce(|sum, more| sum + more)
        .map(|milliseconds| milliseconds as f64 / 1000.0)
}

/// Visits the process and its living descendants.
pub fn for_each_member(id: u32, mut visit: impl FnMut(&Process)) {
    let Ok(mut system) = System::new() else { return };
    let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let mut pending = vec![Pid::from_u32(id)];
    while let Some(pid) = pending.pop() {
        system.process(pid).into_iter().for_each(&mut visit);
        let children = system.processes().values().filter(|other| other.parent() == Some(pid));
        pending.extend(children.map(Process::pid));
    }
}
