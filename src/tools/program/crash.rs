//! A program's error report, cut down to what went wrong and where.

use crate::text::{cut_short, printable};
use std::fmt;
use std::process::ExitStatus;

const LONGEST_LINE: usize = 200;
const PYTHON_TRACEBACK: &str = "Traceback (most recent call last):";
const PYTHON_FRAME: &str = "  File \"";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Such as `line 7 of a.py (n = m)`.
    pub place: Option<String>,
    pub error: String,
    /// Where in the output the error's report begins.
    pub start: usize,
    sign: Sign,
}

/// What showed that the program had failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Sign {
    /// The program never ran, and the output is its compiler's.
    CompileError,
    /// Python or Java printed the report of an exception.
    Exception,
    Status(ExitStatus),
}

/// One call in a Python traceback.
struct Frame<'a> {
    path: &'a str,
    line_number: &'a str,
    code: Option<&'a str>,
}

impl Crash {
    /// Reads the report of a Python or Java exception, if the output has one.
    pub fn find(output: &str) -> Option<Self> {
        Self::of_python(output).or_else(|| Self::of_java(output))
    }

    /// Describes a program that is known to have failed, whatever it printed.
    pub fn of(status: ExitStatus, output: &str) -> Self {
        if let Some(exception) = Self::find(output) {
            return exception;
        }
        let lines = lines_with_text(output);
        let names_error = |line: &&&str| line.contains("Error:") || line.contains(": error");
        let error = match lines.iter().rfind(names_error).or(lines.last()) {
            Some(last_words) => format!("{status}, after \"{}\"", clip(last_words)),
            None => status.to_string(),
        };
        Self { place: None, error, start: output.len(), sign: Sign::Status(status) }
    }

    /// Reads the first error in a compiler's output. All of that output is left to be shown.
    pub fn of_compiler(output: &str) -> Self {
        let lines = lines_with_text(output);
        let names_error = |line: &&&str| line.contains("error") || line.contains("undefined ");
        let line = *lines.iter().find(names_error).or(lines.first()).unwrap_or(&"no reason");
        let (place, error) = match place_of_compile_error(line) {
            Some((place, error)) => (Some(place), error),
            None => (None, line),
        };
        Self { place, error: clip(error), start: output.len(), sign: Sign::CompileError }
    }

    /// Returns text that is the same for two crashes with one cause: the place if there is one, or
    /// else the start of the error, without the details that vary from game to game.
    pub fn site(&self) -> String {
        if let Some(place) = &self.place {
            return place.clone();
        }
        match self.sign {
            Sign::Status(status) => status.to_string(),
            _ => self.error.split(',').next().unwrap_or_default().to_owned(),
        }
    }

    /// Whether the program ended by itself and named no error, so that only its status is amiss.
    pub fn is_only_a_status(&self) -> bool {
        let has_exited = matches!(self.sign, Sign::Status(status) if status.code().is_some());
        has_exited && !self.error.contains("Error")
    }

    pub fn is_out_of_memory(&self) -> bool {
        self.error.contains("MemoryError") || self.error.contains("bad_alloc")
    }

    fn of_python(output: &str) -> Option<Self> {
        let start = output.find(PYTHON_TRACEBACK).or_else(|| start_of_syntax_error(output))?;
        let lines = lines_with_text(&output[start..]);
        let place = innermost_own_frame(&python_frames(&lines)).map(Frame::describe);
        Some(Self { place, error: clip(lines.last()?), start, sign: Sign::Exception })
    }

    fn of_java(output: &str) -> Option<Self> {
        let start = output.find("Exception in thread \"")?;
        let mut lines = output[start..].lines();
        // The error follows the thread's name, which is in quotes.
        let error = clip(lines.next()?.splitn(3, '"').last()?);
        let mut own_frames = lines.filter(|line| !line.contains("at java."));
        let place = own_frames.find_map(place_of_java_frame);
        Some(Self { place, error, start, sign: Sign::Exception })
    }
}

fn lines_with_text(output: &str) -> Vec<&str> {
    output.lines().filter(|line| !line.trim().is_empty()).collect()
}

/// Python reports a file that does not parse with one frame, and no traceback.
fn start_of_syntax_error(output: &str) -> Option<usize> {
    output.find(PYTHON_FRAME).filter(|&start| output[start..].contains("Error: "))
}

/// Reads each `File "a.py", line 3, in go`, with the line of code that may follow it.
fn python_frames<'a>(lines: &[&'a str]) -> Vec<Frame<'a>> {
    let mut frames = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let Some(place) = line.strip_prefix(PYTHON_FRAME) else { continue };
        let Some((path, rest)) = place.rsplit_once("\", line ") else { continue };
        let line_number = rest.split(',').next().unwrap_or(rest);
        let code = lines.get(index + 1).copied().filter(|next| next.starts_with("    "));
        frames.push(Frame { path, line_number, code });
    }
    frames
}

/// The innermost line in the program's own folder says more than one in a library.
fn innermost_own_frame<'a>(frames: &'a [Frame<'a>]) -> Option<&'a Frame<'a>> {
    // The launcher's frames come first, and have a path such as `<string>`.
    let main_file = frames.iter().find(|frame| !frame.path.starts_with('<'))?.path;
    let own_folder = main_file.strip_suffix(file_name(main_file))?;
    let is_in_own_folder = |path: &str| !own_folder.is_empty() && path.starts_with(own_folder);
    frames.iter().rfind(|frame| frame.path == main_file || is_in_own_folder(frame.path))
}

impl Frame<'_> {
    fn describe(&self) -> String {
        let place = format!("line {} of {}", clip(self.line_number), clip(file_name(self.path)));
        match self.code {
            Some(code) => format!("{place} ({})", clip(code)),
            None => place,
        }
    }
}

/// Returns the last part of a path, whichever system's separators it has.
fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// Turns `at A.main(A.java:4)` into `line 4 of A.java`.
fn place_of_java_frame(line: &str) -> Option<String> {
    let (_method, place) = line.rsplit_once('(')?;
    let (file, number) = place.strip_suffix(')')?.split_once(':')?;
    Some(format!("line {} of {}", clip(number), clip(file)))
}

/// Splits `./a.c:3:9: error: no` into `line 3 of a.c` and `no`.
fn place_of_compile_error(line: &str) -> Option<(String, &str)> {
    let (place, error) = line.split_once("error: ")?;
    let mut parts = place.split(':');
    let file = file_name(parts.next()?);
    let number: u32 = parts.next()?.parse().ok()?;
    Some((format!("line {number} of {}", clip(file)), error))
}

/// Returns a line that is safe to show, with a mark if it was cut short.
pub fn clip(line: &str) -> String {
    cut_short(&printable(line.trim()), LONGEST_LINE)
}

/// The text is written to follow the words "the program".
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.sign == Sign::CompileError { "did not compile" } else { "crashed" };
        match &self.place {
            Some(place) => write!(f, "{what} at {place}: {}", self.error),
            None => write!(f, "{what}: {}", self.error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_report_gives_the_last_line_and_the_programs_own_place() {
        for (output, told) in [
            (
                "Hi\nTraceback (most recent call last):\n  File \"<string>\", line 9, in run\n  \
                 File \"/a/b.py\", line 3, in <module>\n    go()\n  \
                 File \"/a/b.py\", line 2, in go\n    choice([])\n    ^^^^^^\n  \
                 File \"/usr/lib/random.py\", line 7, in choice\n    raise\nIndexError: empty\n",
                "crashed at line 2 of b.py (choice([])): IndexError: empty",
            ),
            (
                "  File \"C:\\a\\b.py\", line 1\n    print 1\n    ^\nSyntaxError: no\n",
                "crashed at line 1 of b.py (print 1): SyntaxError: no",
            ),
            (
                "Exception in thread \"main\" java.lang.Error: \"x\"\n\
                 \tat java.base/java.util.Scanner.next(Scanner.java:9)\n\tat A.main(A.java:4)\n",
                "crashed at line 4 of A.java: java.lang.Error: \"x\"",
            ),
        ] {
            assert_eq!(Crash::find(output).unwrap().to_string(), told);
        }
        assert_eq!(Crash::find("Error: that pile is empty\n"), None);
    }
}
