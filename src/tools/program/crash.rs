//! A program's error report, cut down to what went wrong and where.

use crate::text::{cut_short, printable};
use std::fmt;
use std::process::ExitStatus;

const LONGEST_LINE: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Such as `line 7 of a.py (n = m)`.
    pub place: Option<String>,
    pub error: String,
    /// Where in the output the error's report begins.
    pub start: usize,
    /// The program never ran, and the output is its compiler's.
    pub is_compile_error: bool,
}

impl Crash {
    /// The report of a Python or Java program, if the output has one.
    pub fn find(output: &str) -> Option<Self> {
        Self::of_python(output).or_else(|| Self::of_java(output))
    }

    /// For a program that is known to have failed, whatever it printed.
    pub fn of(status: ExitStatus, output: &str) -> Self {
        Self::find(output).unwrap_or_else(|| {
            let mut lines = output.lines().rev().filter(|line| !line.trim().is_empty());
            let names_error = |line: &&str| line.contains("Error:") || line.contains(": error");
            let last = lines.clone().find(names_error).or_else(|| lines.next());
            let error = match last {
                Some(last) => format!("{status}, after \"{}\"", clip(last)),
                None => status.to_string(),
            };
            Self { place: None, error, start: output.len(), is_compile_error: false }
        })
    }

    /// The first error in a compiler's output. All of that output is left to be shown.
    pub fn of_compiler(output: &str) -> Self {
        let mut lines = output.lines().filter(|line| !line.trim().is_empty());
        let names_error = |line: &&str| line.contains("error") || line.contains("undefined ");
        let line = lines.clone().find(names_error).or_else(|| lines.next()).unwrap_or("no reason");
        let (place, error) = match place_of_compile_error(line) {
            Some((place, error)) => (Some(place), error),
            None => (None, line),
        };
        Self { place, error: clip(error), start: output.len(), is_compile_error: true }
    }

    fn of_python(output: &str) -> Option<Self> {
        const FRAME: &str = "  File \"";
        // A file that does not parse has a place, and no traceback.
        let start = output
            .find("Traceback (most recent call last):")
            .or_else(|| output.find(FRAME).filter(|&start| output[start..].contains("Error: ")))?;
        let lines: Vec<_> = output[start..].lines().filter(|it| !it.trim().is_empty()).collect();
        let frames = lines.iter().enumerate().filter_map(|(index, line)| {
            let (path, rest) = line.strip_prefix(FRAME)?.rsplit_once("\", line ")?;
            let code = lines.get(index + 1).filter(|next| next.starts_with("    "));
            Some((path, rest.split(',').next()?, code))
        });
        // The innermost line in the program's own folder says more than one in a library.
        let own = frames.clone().map(|(path, ..)| path).find(|path| !path.starts_with('<'));
        let folder = own.map(|path| path.trim_end_matches(|c| !matches!(c, '/' | '\\')));
        let is_own = |path: &str| {
            Some(path) == own || folder.is_some_and(|it| !it.is_empty() && path.starts_with(it))
        };
        let place = frames.rev().find(|(path, ..)| is_own(path)).map(|(path, line, code)| {
            let file = path.rsplit(['/', '\\']).next().unwrap_or(path);
            let code = code.map(|code| format!(" ({})", clip(code))).unwrap_or_default();
            format!("line {} of {}{code}", clip(line), clip(file))
        });
        Some(Self { place, error: clip(lines.last()?), start, is_compile_error: false })
    }

    fn of_java(output: &str) -> Option<Self> {
        let start = output.find("Exception in thread \"")?;
        let mut lines = output[start..].lines();
        let error = clip(lines.next()?.splitn(3, '"').last()?);
        let place = lines.filter(|line| !line.contains("at java.")).find_map(|line| {
            let (file, number) = line.rsplit_once('(')?.1.strip_suffix(')')?.split_once(':')?;
            Some(format!("line {} of {}", clip(number), clip(file)))
        });
        Some(Self { place, error, start, is_compile_error: false })
    }
}

/// Splits `./a.c:3:9: error: no` into `line 3 of a.c` and `no`.
fn place_of_compile_error(line: &str) -> Option<(String, &str)> {
    let (place, error) = line.split_once("error: ")?;
    let mut parts = place.split(':');
    let file = parts.next()?.rsplit(['/', '\\']).next()?;
    let number: u32 = parts.next()?.parse().ok()?;
    Some((format!("line {number} of {}", clip(file)), error))
}

/// One line that is safe to show, with a mark if it was cut short.
pub fn clip(line: &str) -> String {
    cut_short(&printable(line.trim()), LONGEST_LINE)
}

/// Written to follow the words "the program".
impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let what = if self.is_compile_error { "did not compile" } else { "crashed" };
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
