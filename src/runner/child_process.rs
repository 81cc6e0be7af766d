//! A child process answers each line with a line. It can neither hang our process nor outlive it.
//!
//! Only helper threads touch its pipes. A process that it started may hold them open after it has
//! been killed, so a read or a write might never return.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

const KEPT_STDERR_BYTES: usize = 2000;

/// How often a silent program is checked for having exited.
const TICK: Duration = Duration::from_millis(20);

/// How long a program may take to exit once its input has ended, and its pipes to close after that.
const GRACE: Duration = Duration::from_secs(1);

/// How a program is run.
#[derive(Clone, Copy)]
pub struct ChildOptions {
    /// The program must give each reply within this time.
    pub timeout: Duration,
    pub max_reply_bytes: u64,
    /// Whether the end of its stderr is kept, rather than shown as it comes.
    pub keep_stderr: bool,
}

/// Reads a time-out from the command line.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number from 0.001 to 1000000")
}

/// Why a program gave no reply.
#[derive(Debug, thiserror::Error)]
pub enum NoReply {
    #[error("no reply within {0:?}: does it flush its output?")]
    Timeout(Duration),
    /// The program exited with that status, or only closed its output.
    #[error("it ended without a reply{}", .0.map(|status| format!(" ({status})")).unwrap_or_default())]
    Ended(Option<ExitStatus>),
    #[error("its reply is longer than {0} bytes")]
    TooLong(u64),
}

/// A line of a program's output.
pub struct Reply {
    pub line: Vec<u8>,
    /// Whether more than white space came along with the line.
    pub has_more: bool,
}

/// Dropping this closes the program's input, and then kills the program and every process that it
/// started.
pub struct ChildProcess {
    // Fields are dropped in this order, so the input ends before the group waits for an exit.
    requests: Sender<String>,
    replies: Receiver<Reply>,
    group: ProcessGroup,
    stderr: Option<StderrTail>,
    options: ChildOptions,
}

impl ChildProcess {
    pub fn start(command: &str, options: ChildOptions) -> Result<Self, String> {
        let words = split_command(command, cfg!(windows)).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or("the command is empty, or has a quote that is not closed")?;
        let stderr = if options.keep_stderr { Stdio::piped() } else { Stdio::inherit() };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
        let mut group = ProcessGroup::spawn(command)
            .map_err(|error| format!("cannot start {program}: {error}"))?;
        let Child { stdin, stdout, stderr, .. } = &mut group.child;
        Ok(Self {
            requests: write_lines(stdin.take().expect("stdin is piped")),
            replies: read_lines(stdout.take().expect("stdout is piped"), options.max_reply_bytes),
            stderr: stderr.take().map(StderrTail::read),
            group,
            options,
        })
    }

    pub fn ask(&mut self, request: &str) -> Result<Reply, NoReply> {
        // If the program has gone, the wait for its reply will say so.
        let _ = self.requests.send(format!("{request}\n"));
        let (reply, max_bytes) = (self.next_reply()?, self.options.max_reply_bytes);
        if reply.line.len() as u64 > max_bytes {
            Err(NoReply::TooLong(max_bytes))
        } else {
            Ok(reply)
        }
    }

    /// Waits for a reply. It counts ticks instead of using a deadline, so that a suspension
    /// (Ctrl-Z) does not cause a timeout.
    fn next_reply(&mut self) -> Result<Reply, NoReply> {
        let mut time_left = self.options.timeout;
        while !time_left.is_zero() {
            match self.replies.recv_timeout(TICK.min(time_left)) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Timeout) if self.group.exit_status().is_none() => {
                    time_left = time_left.saturating_sub(TICK);
                }
                Err(_) => {
                    // A reply that the program wrote before it ended still counts.
                    let status = self.group.wait_and_kill();
                    return self.replies.recv_timeout(GRACE).map_err(|_| NoReply::Ended(status));
                }
            }
        }
        self.group.kill();
        Err(NoReply::Timeout(self.options.timeout))
    }

    /// Kills the program at once, and gives the end of its stderr.
    pub fn kill(mut self) -> String {
        self.group.kill();
        self.stderr.map(StderrTail::finish).unwrap_or_default()
    }
}

/// Splits a command as a shell would, unless all of it names a file.
fn split_command(command: &str, keep_backslashes: bool) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![command.into()]);
    }
    // On Windows a backslash separates folders. No argument can hold a NUL, so NUL stands in for it.
    let hidden = if keep_backslashes { command.replace('\\', "\0") } else { command.into() };
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

/// Writes lines to the program on a thread. Its input ends when the sender is dropped.
fn write_lines(mut stdin: ChildStdin) -> Sender<String> {
    let (sender, lines) = mpsc::channel::<String>();
    thread::spawn(move || lines.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
    sender
}

/// Reads the program's lines on a thread. A line that is too long is cut one byte past `max_bytes`.
fn read_lines(stdout: ChildStdout, max_bytes: u64) -> Receiver<Reply> {
    let (sender, replies) = mpsc::sync_channel(1);
    let mut stdout = BufReader::new(stdout);
    let lines = std::iter::from_fn(move || {
        let mut line = Vec::new();
        let length = stdout.by_ref().take(max_bytes + 1).read_until(b'\n', &mut line).ok()?;
        (length > 0).then(|| Reply { line, has_more: !stdout.buffer().trim_ascii().is_empty() })
    });
    thread::spawn(move || lines.into_iter().try_for_each(|reply| sender.send(reply)));
    replies
}

/// The last bytes that a program has written to its stderr.
struct StderrTail {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl StderrTail {
    fn read(mut stderr: ChildStderr) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = stderr.read(&mut chunk) {
                let mut tail = shared.lock().unwrap_or_else(PoisonError::into_inner);
                tail.extend(&chunk[..length]);
                let excess = tail.len().saturating_sub(KEPT_STDERR_BYTES);
                tail.drain(..excess);
            }
        });
        Self { bytes, reader }
    }

    fn finish(self) -> String {
        wait_until(|| self.reader.is_finished());
        let bytes = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(&bytes).trim().into()
    }
}

/// Polls `is_done` until it returns true, or until [`GRACE`] has passed.
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + GRACE;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(1));
    }
}

/// This holds a child process and, on Unix, every process that it starts.
struct ProcessGroup {
    child: Child,
    /// A shell that kills the group when its own input ends. That happens however our process
    /// ends, even by a signal that cannot be caught.
    guard: Option<Child>,
}

impl ProcessGroup {
    /// The child joins the guard's group. The guard is also told the child's id, because a wrapper
    /// such as `timeout` or `setsid` moves to a new group of that id.
    #[cfg(unix)]
    fn spawn(mut command: Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;

        let script = r#"read child; read end; kill -s KILL -- "-$child"; kill -s KILL 0"#;
        let mut shell = Command::new("/bin/sh");
        shell
            .args(["-c", script])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let guard = shell.process_group(0).spawn()?;
        let child = command.process_group(guard.id() as i32).spawn()?;
        writeln!(guard.stdin.as_ref().expect("stdin is piped"), "{}", child.id())?;
        Ok(Self { child, guard: Some(guard) })
    }

    #[cfg(not(unix))]
    fn spawn(mut command: Command) -> io::Result<Self> {
        Ok(Self { child: command.spawn()?, guard: None })
    }

    fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    /// Gives the child's status if it exits by itself in time.
    fn wait_and_kill(&mut self) -> Option<ExitStatus> {
        wait_until(|| self.exit_status().is_some());
        let status = self.exit_status();
        self.kill();
        status
    }

    fn kill(&mut self) {
        // `wait` closes the guard's input first.
        let _ = self.guard.take().map(|mut guard| guard.wait());
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.wait_and_kill();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let command = r#""C:\My tools\minewire.exe" --record '\\host\a b' C:\x\"#;
        let words = [r"C:\My tools\minewire.exe", "--record", r"\\host\a b", r"C:\x\"];
        assert_eq!(split_command(command, true).unwrap(), words);
        assert_eq!(split_command(r"my\ engine -v", false).unwrap(), ["my engine", "-v"]);
    }
}
