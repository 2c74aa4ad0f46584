//! How much of the class has mastered each skill.

use super::line::{Area, Line, stack, wrap};
use super::position::bar;
use super::style::{BOLD, FAINT, GOLD, GREEN, PLAIN, solid};
use crate::board::captions::PracticeCaptions;
use crate::room::ClassProgress;

/// A skill takes a row for its label, and from one to three for its bar.
const MIN_SKILL_ROWS: usize = 2;
const MAX_SKILL_ROWS: usize = 4;

pub fn draw(practice: &ClassProgress, area: Area) -> Vec<Line> {
    let captions = PracticeCaptions::of(practice);
    let key = Line::new("#", solid(GREEN))
        .text(format!(" {}  ", captions.mastered))
        .styled("=", solid(GOLD))
        .text(format!(" {}", captions.trying));
    let mut blocks = vec![vec![Line::new(captions.title, BOLD).spread(key, area.width)]];

    let rows_each = area.height.saturating_sub(1) / practice.skills.len();
    let gap = usize::from(rows_each > MIN_SKILL_ROWS);
    let rows_drawn = (rows_each - gap).clamp(MIN_SKILL_ROWS, MAX_SKILL_ROWS);
    for count in &practice.skills {
        let pointer = if practice.skill == Some(count.skill) { "> " } else { "" };
        let label =
            Line::new(format!("{pointer}{}", count.skill), BOLD).text(format!("  {}", count.title));
        let share =
            Line::new(format!(" {} ", count.mastered), BOLD).text(captions.of_class.as_str());
        let mut block = vec![label.spread(share, area.width)];
        block.resize(rows_drawn, meter(count.mastered, count.trying, practice.class, area.width));
        blocks.push(block);
    }
    stack(blocks, gap)
}

/// A bar in three parts: those who have mastered a skill, those who are trying, and the rest.
fn meter(mastered: usize, trying: usize, class: usize, width: usize) -> Line {
    let begun_width = bar(mastered + trying, class, width, GREEN).width();
    let mastered = bar(mastered, class, width, GREEN);
    let trying = "=".repeat(begun_width - mastered.width());
    mastered.styled(trying, solid(GOLD)).styled(".".repeat(width - begun_width), FAINT)
}

/// The counts in one line, which goes under the live games when some practise by their own choice.
pub fn summary(practice: &ClassProgress, width: usize) -> Vec<Line> {
    let counts = practice.skills.iter().map(|one| format!("{} {}", one.skill, one.mastered));
    let counts = counts.collect::<Vec<_>>().join(", ");
    wrap(&format!("{}: {counts}", PracticeCaptions::of(practice).title), PLAIN, width)
}
