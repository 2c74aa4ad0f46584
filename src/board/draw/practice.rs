//! How much of the class has mastered each skill.

use super::line::{Area, Line, stack, wrap};
use super::position::bar;
use super::style::{BOLD, FAINT, GOLD, GREEN, PLAIN, solid};
use crate::board::captions::practice_title;
use crate::room::ClassProgress;

pub fn draw(practice: &ClassProgress, area: Area) -> Vec<Line> {
    let key = Line::new("#", solid(GREEN)).text(" mastered  ").styled("=", solid(GOLD));
    let caption =
        Line::new(practice_title(practice), BOLD).spread(key.text(" working on it"), area.width);
    // After the caption, each skill has a gap, a label and its bar.
    let rows_each = area.height.saturating_sub(1) / practice.skills.len();
    let skills = practice.skills.iter().map(|skill| {
        let pointer = if practice.skill == Some(skill.skill) { "> " } else { "" };
        let label =
            Line::new(format!("{pointer}{}", skill.skill), BOLD).text(format!("  {}", skill.title));
        let share =
            Line::new(format!(" {}", skill.mastered), BOLD).text(format!(" of {}", practice.class));
        let [mastered, begun] = [skill.mastered, skill.mastered + skill.trying]
            .map(|count| bar(count, practice.class, area.width, GREEN));
        let trying = "=".repeat(begun.width() - mastered.width());
        let meter = mastered
            .styled(trying, solid(GOLD))
            .styled(".".repeat(area.width - begun.width()), FAINT);
        let mut lines = vec![label.spread(share, area.width)];
        lines.resize(rows_each.saturating_sub(1).clamp(2, 4), meter);
        lines
    });
    stack([vec![caption]].into_iter().chain(skills), usize::from(rows_each >= 3))
}

/// The counts in one line, which goes under the live games when some practise by their own choice.
pub fn summary(practice: &ClassProgress, width: usize) -> Vec<Line> {
    let counts = practice.skills.iter().map(|one| format!("{} {}", one.skill, one.mastered));
    let counts = counts.collect::<Vec<_>>().join(", ");
    wrap(&format!("{}: {counts}", practice_title(practice)), PLAIN, width)
}
