//! A child that cannot hang us or outlive us.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(20);

/// How long a child whose input has ended may take to exit.
const GRACE: Duration = Duration::from_secs(1);

pub type Pipes = (ChildStdin, ChildStdout, Option<ChildStderr>);

/// A child, with a thread that kills it if it keeps us waiting. That ends any read or write.
pub struct Watched(Arc<Mutex<Group>>);

struct Group {
    child: Child,
    guard: Option<Child>,
    /// How long we have been waiting, if we are. Ticks are counted, so a suspension is no time-out.
    waited: Option<Duration>,
    timed_out: bool,
}

impl Watched {
    /// The command must pipe its stdin and stdout.
    pub fn spawn(mut command: Command, timeout: Duration) -> io::Result<(Self, Pipes)> {
        let guard = guard_for(&mut command)?;
        let mut child = command.spawn()?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let pipes = (stdin, stdout, child.stderr.take());
        let group = Arc::new(Mutex::new(Group { child, guard, waited: None, timed_out: false }));
        let watched = Arc::downgrade(&group);
        thread::spawn(move || watch(&watched, timeout));
        Ok((Self(group), pipes))
    }

    /// Waits on the child, and tells whether that took less than the time-out.
    pub fn within_timeout(&self, wait: impl FnOnce()) -> bool {
        lock(&self.0).waited = Some(Duration::ZERO);
        wait();
        let mut group = lock(&self.0);
        group.waited = None;
        !group.timed_out
    }

    pub fn kill(&self) {
        lock(&self.0).kill();
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        let (mut group, deadline) = (lock(&self.0), Instant::now() + GRACE);
        while matches!(group.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        group.kill();
    }
}

impl Group {
    fn kill(&mut self) {
        // Waiting closes the guard's input first.
        let _ = self.guard.take().map(|mut guard| guard.wait());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn lock(group: &Mutex<Group>) -> MutexGuard<'_, Group> {
    group.lock().unwrap_or_else(PoisonError::into_inner)
}

fn watch(group: &Weak<Mutex<Group>>, timeout: Duration) {
    while let Some(group) = group.upgrade() {
        thread::sleep(TICK);
        let mut group = lock(&group);
        if group.waited.is_some_and(|waited| waited >= timeout) {
            group.timed_out = true;
            return group.kill();
        }
        group.waited = group.waited.map(|waited| waited + TICK);
    }
}

/// Puts the command in a process group with a shell that kills the group when its input ends.
/// That happens however we end, even by a signal that cannot be caught.
#[cfg(unix)]
fn guard_for(command: &mut Command) -> io::Result<Option<Child>> {
    use std::os::unix::process::CommandExt;
    use std::process::Stdio;

    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", "read line; kill -s KILL 0"]).process_group(0);
    let guard = shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    command.process_group(guard.id() as i32);
    Ok(Some(guard))
}

#[cfg(not(unix))]
fn guard_for(_: &mut Command) -> io::Result<Option<Child>> {
    Ok(None)
}
