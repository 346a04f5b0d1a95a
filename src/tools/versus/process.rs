//! An engine's process together with any that it starts, as a wrapper script does.

use std::process::Child;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

/// A child that is killed, with its descendants, when this is dropped.
pub struct Family(pub Child);

impl Family {
    /// The CPU time of all threads of the living members, user and system.
    pub fn cpu_seconds(&self) -> f64 {
        let mut milliseconds = 0;
        self.for_each(|process| milliseconds += process.accumulated_cpu_time());
        milliseconds as f64 / 1000.0
    }

    fn for_each(&self, mut visit: impl FnMut(&sysinfo::Process)) {
        let Ok(mut system) = System::new() else { return };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_cpu();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let mut pending = vec![Pid::from_u32(self.0.id())];
        while let Some(pid) = pending.pop() {
            system.process(pid).into_iter().for_each(&mut visit);
            let children = system.processes().values().filter(|other| other.parent() == Some(pid));
            pending.extend(children.map(sysinfo::Process::pid));
        }
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // The child has not been waited for, so its id cannot have passed to a stranger.
        self.for_each(|process| _ = process.kill());
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
