//! Another program that answers a line with a line.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

/// More than any reply within the protocol's limits, so that an endless one cannot fill memory.
const LONGEST_REPLY: u64 = 256 << 20;

/// A child process. Threads do its reading and writing, since either could block for ever.
pub struct ChildProcess {
    child: Child,
    requests: Option<Sender<String>>,
    replies: Receiver<Vec<u8>>,
    timeout: Duration,
}

impl ChildProcess {
    pub fn start(command: &str, timeout: Duration) -> Result<Self, String> {
        let words = words_of(command, cfg!(windows)).unwrap_or_default();
        let (program, arguments) =
            words.split_first().ok_or("the command is empty, or has a quote that is not closed")?;
        let spawned = Command::new(program)
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn();
        let mut child = spawned.map_err(|error| format!("cannot start {program}: {error}"))?;
        let (stdin, stdout) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, to_write), (read, replies)) = (mpsc::channel(), mpsc::sync_channel(0));
        thread::spawn(move || write_requests(to_write, stdin));
        thread::spawn(move || read_replies(stdout, read));
        Ok(Self { child, requests: Some(requests), replies, timeout })
    }

    pub fn ask(&mut self, request: &str) -> Result<Vec<u8>, String> {
        // If the program has gone, waiting for its reply will say so.
        let _ = self.requests.as_ref().map(|requests| requests.send(format!("{request}\n")));
        self.replies.recv_timeout(self.timeout).map_err(|error| match error {
            RecvTimeoutError::Timeout => {
                format!("no reply within {:?}: does the engine flush its output?", self.timeout)
            }
            RecvTimeoutError::Disconnected => "the engine ended without a reply".into(),
        })
    }
}

impl Drop for ChildProcess {
    /// Ends its input, which should end it, and kills it if that does not.
    fn drop(&mut self) {
        self.requests = None;
        let deadline = Instant::now() + self.timeout.min(Duration::from_secs(1));
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(2));
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn write_requests(requests: Receiver<String>, mut stdin: ChildStdin) {
    let _ = requests.iter().try_for_each(|request| stdin.write_all(request.as_bytes()));
}

fn read_replies(stdout: ChildStdout, replies: SyncSender<Vec<u8>>) {
    let mut stdout = BufReader::new(stdout);
    loop {
        let mut line = Vec::new();
        let read = stdout.by_ref().take(LONGEST_REPLY).read_until(b'\n', &mut line);
        if !matches!(read, Ok(1..)) || replies.send(line).is_err() {
            return;
        }
    }
}

/// Splits a command as a shell would, unless all of it names a file.
fn words_of(command: &str, keep_backslashes: bool) -> Option<Vec<String>> {
    if Path::new(command).is_file() {
        return Some(vec![command.into()]);
    }
    // On Windows a backslash parts folders. No argument can hold a NUL, so that stands in for it.
    let hidden = if keep_backslashes { command.replace('\\', "\0") } else { command.into() };
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_windows_command_keeps_its_backslashes() {
        let command = r#""C:\My tools\minewire.exe" --record '\\host\a b' C:\x\"#;
        let words = [r"C:\My tools\minewire.exe", "--record", r"\\host\a b", r"C:\x\"];
        assert_eq!(words_of(command, true).unwrap(), words);
        assert_eq!(words_of(r"my\ engine -v", false).unwrap(), ["my engine", "-v"]);
    }
}
