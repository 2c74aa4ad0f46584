//! Styled text, measured in the columns that a terminal gives it.

use anstyle::Style;
use std::fmt::Write;
use unicode_width::UnicodeWidthStr;

pub const ELLIPSIS: &str = "..";
/// Hebrew, Arabic, and the other scripts that are written from right to left.
const RIGHT_TO_LEFT: std::ops::RangeInclusive<char> = '\u{590}'..='\u{8ff}';
const LEFT_TO_RIGHT_MARK: char = '\u{200e}';
pub const ERASE_TO_LINE_END: &str = "\x1b[K";

/// One row of the screen, or a part of one.
#[derive(Clone, Default)]
pub struct Line(Vec<(String, Style)>);

/// The room that something may take.
#[derive(Clone, Copy)]
pub struct Area {
    pub width: usize,
    pub height: usize,
}

impl Area {
    pub fn less_rows(self, rows: usize) -> Self {
        Self { height: self.height.saturating_sub(rows), ..self }
    }

    pub fn holds(self, block: &[Line]) -> bool {
        block.len() <= self.height && width_of(block) <= self.width
    }
}

impl Line {
    pub const BLANK: Self = Self(Vec::new());

    pub fn new(text: impl Into<String>, style: Style) -> Self {
        Self::BLANK.styled(text, style)
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::BLANK.text(text)
    }

    pub fn spaces(count: usize) -> Self {
        Self::plain(" ".repeat(count))
    }

    pub fn styled(mut self, text: impl Into<String>, style: Style) -> Self {
        let text = text.into();
        match self.0.last_mut() {
            // Other scripts stay in spans of their own, after which `paint` places the cursor.
            Some((last, same)) if *same == style && last.is_ascii() && text.is_ascii() => {
                last.push_str(&text);
            }
            _ if text.is_empty() => {}
            _ => self.0.push((text, style)),
        }
        self
    }

    pub fn text(self, text: impl Into<String>) -> Self {
        self.styled(text, Style::new())
    }

    pub fn then(self, next: Self) -> Self {
        next.0.into_iter().fold(self, |line, (text, style)| line.styled(text, style))
    }

    pub fn width(&self) -> usize {
        self.0.iter().map(|(text, _)| text.width()).sum()
    }

    /// Shortens a line that is too wide, and marks the cut.
    pub fn clip(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let ellipsis = &ELLIPSIS[..ELLIPSIS.len().min(width)];
        let mut kept = Self::BLANK;
        for (mut text, style) in self.0 {
            let room = width - ellipsis.len() - kept.width();
            if text.width() > room {
                while text.width() > room {
                    text.pop();
                }
                return kept.styled(text, style).styled(ellipsis, style);
            }
            kept = kept.styled(text, style);
        }
        kept
    }

    /// Exactly `width` wide: clipped, or padded on the right.
    pub fn fit(self, width: usize) -> Self {
        self.spread(Self::BLANK, width)
    }

    /// This on the left, clipped if need be, and `right` against the right edge.
    pub fn spread(self, right: Self, width: usize) -> Self {
        let right = right.clip(width);
        let room = width - right.width();
        let left = self.clip(room);
        let gap = room - left.width();
        left.then(Self::spaces(gap)).then(right)
    }

    pub fn centre(self, width: usize) -> Self {
        Self::spaces(width.saturating_sub(self.width()) / 2).then(self)
    }

    /// Gives the whole line the background of `style`, and its plain text that colour too.
    pub fn on(self, style: Style) -> Self {
        let merge = |own: Style| {
            own.bg_color(style.get_bg_color()).fg_color(own.get_fg_color().or(style.get_fg_color()))
        };
        Self(self.0.into_iter().map(|(text, own)| (text, merge(own))).collect())
    }

    pub fn to_plain(&self) -> String {
        let mut plain = String::new();
        for (text, _) in &self.0 {
            push_isolated(&mut plain, text);
        }
        plain.trim_end().to_owned()
    }

    /// Writes the line in colour. It must begin in the first column, and leaves no style on.
    pub fn paint(&self, out: &mut String) {
        let mut column = 1;
        for (text, style) in &self.0 {
            let _ = write!(out, "{style}");
            push_isolated(out, text);
            let _ = write!(out, "{style:#}");
            column += text.width();
            // Terminals disagree on the width of emoji and of combining marks. Moving to the
            // column that was intended keeps the rest of the line straight on all of them.
            if !text.is_ascii() {
                let _ = write!(out, "{ERASE_TO_LINE_END}\x1b[{column}G");
            }
        }
    }
}

/// Appends text, with a left-to-right mark after it if it is written from right to left. Without the
/// mark, a terminal would put the number that follows an Arabic name on the name's left.
fn push_isolated(out: &mut String, text: &str) {
    out.push_str(text);
    if text.chars().any(|c| RIGHT_TO_LEFT.contains(&c)) {
        out.push(LEFT_TO_RIGHT_MARK);
    }
}

pub fn width_of(block: &[Line]) -> usize {
    block.iter().map(Line::width).max().unwrap_or(0)
}

pub fn wrap(text: &str, style: Style, width: usize) -> Vec<Line> {
    textwrap::wrap(text, width).into_iter().map(|line| Line::new(line, style)).collect()
}

/// Blocks side by side, each `width` wide.
pub fn beside(blocks: &[Vec<Line>], width: usize, gap: usize) -> Vec<Line> {
    let row = |row: usize| {
        let parts = blocks.iter().map(|block| block.get(row).cloned().unwrap_or_default());
        let parts = parts.map(|part| part.fit(width));
        parts.reduce(|line, part| line.then(Line::spaces(gap)).then(part)).unwrap_or_default()
    };
    (0..blocks.iter().map(Vec::len).max().unwrap_or(0)).map(row).collect()
}

/// Blocks one under another, with `gap` blank lines between those that are not empty.
pub fn stack(blocks: impl IntoIterator<Item = Vec<Line>>, gap: usize) -> Vec<Line> {
    let blocks = blocks.into_iter().filter(|block| !block.is_empty());
    blocks.collect::<Vec<_>>().join(&vec![Line::BLANK; gap][..])
}

/// Centres a block as a whole, so that its lines stay under one another.
pub fn centre_block(block: Vec<Line>, width: usize) -> Vec<Line> {
    let indent = width.saturating_sub(width_of(&block)) / 2;
    block.into_iter().map(|line| Line::spaces(indent).then(line)).collect()
}

pub fn centre_lines(lines: Vec<Line>, width: usize) -> Vec<Line> {
    lines.into_iter().map(|line| line.centre(width)).collect()
}

/// Exactly `height` lines, with the block in the middle.
pub fn centre_vertically(block: Vec<Line>, height: usize) -> Vec<Line> {
    let mut lines = vec![Line::BLANK; height.saturating_sub(block.len()) / 2];
    lines.extend(block);
    lines.resize(height, Line::BLANK);
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fitted_line_has_its_width_in_any_script() {
        for name in ["Zoë", "山田太郎左衛門", "प्रियंका", "محمد علي", "👩‍👩‍👧 Ada 🇳🇴", "e\u{301}\u{302}"]
        {
            for width in 0..20 {
                let line = Line::plain(name).spread(Line::plain("12"), width);
                assert_eq!((line.width(), line.to_plain().width()), (width, width), "{name}");
            }
        }
        assert_eq!(Line::plain("山田太郎").fit(7).text("|").to_plain(), "山田.. |");
    }

    #[test]
    fn the_cursor_is_placed_after_text_whose_width_is_in_doubt() {
        let mut painted = String::new();
        Line::plain("1 ").text("山田").text(" 2").paint(&mut painted);
        assert_eq!(painted, "1 山田\x1b[K\x1b[7G 2");
    }
}
