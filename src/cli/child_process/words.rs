//! From a command as the user wrote it to a program and its arguments.

use std::path::Path;

/// Splits a command as a shell would, unless all of it names a file.
pub fn words_of(command: &str, keep_backslashes: bool) -> Option<Vec<String>> {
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
