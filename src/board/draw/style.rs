//! The board's colours. They are among the 16 that every terminal has, and read on a dark or a
//! light background. The text says everything without them.

use anstyle::{AnsiColor, Color, Style};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.bold();
pub const FAINT: Style = PLAIN.dimmed();

/// The class or X, and then the computer or O.
pub const SIDES: [Style; 2] = [AnsiColor::Cyan.on_default().bold(), LOST];
pub const LOST: Style = AnsiColor::Red.on_default().bold();
pub const PIECE: Style = AnsiColor::Yellow.on_default().bold();
pub const WON: Style = AnsiColor::Green.on_default().bold();

/// Text on a coloured background.
pub const JOIN_BAR: Style = on(AnsiColor::BrightWhite, AnsiColor::Blue);
pub const ADDRESS: Style = AnsiColor::BrightYellow.on_default().bold();
pub const ALERT: Style = on(AnsiColor::BrightWhite, AnsiColor::Red);
pub const TEAL: Style = on(AnsiColor::Black, AnsiColor::Cyan);
pub const GOLD: Style = on(AnsiColor::Black, AnsiColor::Yellow);
pub const GREEN: Style = on(AnsiColor::Black, AnsiColor::Green);
pub const SILVER: Style = on(AnsiColor::Black, AnsiColor::White);

/// Text in the colour of its own background, so that an outline or a row of `#` looks solid.
pub fn solid(style: Style) -> Style {
    style.fg_color(style.get_bg_color().or(style.get_fg_color()))
}

const fn on(text: AnsiColor, background: AnsiColor) -> Style {
    text.on_default().bg_color(Some(Color::Ansi(background)))
}
