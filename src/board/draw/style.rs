//! The board's colours. The text says everything without them.
//!
//! Nothing tells the server whether a terminal is dark or light, and the 16 named colours differ
//! from theme to theme. These are mid-tones from the fixed palette of 256, which read on both.

use anstyle::{Ansi256Color, Color, Style};

mod colour {
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
    pub const GREY: u8 = 244;
    pub const BLUE: u8 = 25;
    pub const TEAL: u8 = 30;
    pub const GREEN: u8 = 28;
    pub const RED: u8 = 161;
    pub const AMBER: u8 = 130;
    pub const GOLD: u8 = 136;
    pub const PALE_YELLOW: u8 = 228;
}

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = PLAIN.bold();
pub const FAINT: Style = PLAIN.dimmed();

/// The class or X, and then the computer or O.
pub const SIDES: [Style; 2] = [ink(colour::TEAL).bold(), LOST];
pub const LOST: Style = ink(colour::RED).bold();
pub const PIECE: Style = ink(colour::AMBER).bold();
pub const WON: Style = ink(colour::GREEN).bold();

/// Text on a coloured background.
pub const JOIN_BAR: Style = on(colour::WHITE, colour::BLUE);
pub const ADDRESS: Style = on(colour::PALE_YELLOW, colour::BLUE).bold();
pub const ALERT: Style = on(colour::WHITE, colour::RED);
pub const TEAL: Style = on(colour::BLACK, colour::TEAL);
pub const GOLD: Style = on(colour::BLACK, colour::GOLD);
pub const GREEN: Style = on(colour::WHITE, colour::GREEN);
pub const SILVER: Style = on(colour::BLACK, colour::GREY);

/// Text in the colour of its own background, so that an outline or a row of `#` looks solid.
pub fn solid(style: Style) -> Style {
    style.fg_color(style.get_bg_color().or(style.get_fg_color()))
}

const fn ink(text: u8) -> Style {
    Ansi256Color(text).on_default()
}

const fn on(text: u8, background: u8) -> Style {
    ink(text).bg_color(Some(Color::Ansi256(Ansi256Color(background))))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The relative luminance, as WCAG defines it, of a colour of xterm's cube or grey ramp.
    fn luminance(colour: Option<Color>) -> f64 {
        let Some(Color::Ansi256(Ansi256Color(index @ 16..))) = colour else {
            panic!("{colour:?} depends on the terminal's theme")
        };
        let levels = match index {
            232.. => [8 + 10 * (index - 232); 3],
            _ => [36, 6, 1]
                .map(|place| [0, 95, 135, 175, 215, 255][usize::from((index - 16) / place % 6)]),
        };
        let [red, green, blue] = levels.map(|level| match f64::from(level) / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }

    fn contrast(one: f64, other: f64) -> f64 {
        (one.max(other) + 0.05) / (one.min(other) + 0.05)
    }

    #[test]
    fn every_colour_reads_on_a_black_terminal_and_on_a_white_one() {
        for terminal in [0.0, 1.0] {
            for text in [SIDES[0], LOST, PIECE, WON] {
                assert!(contrast(luminance(text.get_fg_color()), terminal) >= 4.0, "{text:?}");
            }
            for block in [JOIN_BAR, ALERT, TEAL, GOLD, GREEN, SILVER] {
                assert!(contrast(luminance(block.get_bg_color()), terminal) >= 3.0, "{block:?}");
            }
        }
        for label in [JOIN_BAR, ADDRESS, ALERT, TEAL, GOLD, GREEN, SILVER] {
            let ratio = contrast(luminance(label.get_fg_color()), luminance(label.get_bg_color()));
            assert!(ratio >= 4.5, "{label:?}");
        }
    }
}
