//! How much of the class has mastered each skill.

use super::line::{Area, Line, stack, wrap};
use super::position::bar;
use super::style::{BOLD, FAINT, GOLD, GREEN, PLAIN, solid};
use crate::room::ClassProgress;

pub fn draw(practice: &ClassProgress, area: Area) -> Vec<Line> {
    let key = Line::new("#", solid(GREEN)).text(" mastered  ").styled("=", solid(GOLD));
    let caption = Line::new(title(practice), BOLD).spread(key.text(" working on it"), area.width);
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

/// For under the live games, when some have found practice by themselves.
pub fn summary(practice: &ClassProgress, width: usize) -> Vec<Line> {
    let counts = practice.skills.iter().map(|one| format!("{} {}", one.skill, one.mastered));
    wrap(&format!("{}: {}", title(practice), counts.collect::<Vec<_>>().join(", ")), PLAIN, width)
}

fn title(practice: &ClassProgress) -> &'static str {
    if practice.of_bots { "What the bots have mastered" } else { "What we have mastered" }
}
