//! Makes the cases of an assignment file from its rules.

use super::goals::Routes;
use super::plan::{Case, Goal, Moves, Plan, Trap};
use crate::assignment::{Assignment, BadAnswer};
use crate::game::Side;
use crate::tools::grade::check::Check;
use crate::tools::grade::rulebook::Rulebook;

/// How many of the smallest piles count as "near the end".
const NEAR_THE_END: u16 = 3;

/// A case that the rules make impossible is left out.
pub fn cases(rulebook: &Rulebook, assignment: &Assignment, asks_size: bool) -> Vec<Case> {
    let usual = |moves| Plan { size: Some(rulebook.usual_size()), moves, ..Plan::default() };
    let mut cases = vec![
        Case::one("an ordinary game", usual(Moves::Random)),
        Case::one("always taking the fewest", usual(Moves::Fewest)),
        Case::one("always taking the most", Plan { moves: Moves::Most, ..Plan::default() }),
    ];
    for side in Side::BOTH {
        let plan = plan_for(rulebook, Goal::Win(side));
        cases.extend(plan.map(|plan| Case::one(format!("{} wins", rulebook.name_of(side)), plan)));
    }
    if asks_size {
        cases.extend(size_cases(rulebook, assignment.refuses.contains(&BadAnswer::BadSize)));
    }
    for (kind, what) in [
        (BadAnswer::TooFew, "too few"),
        (BadAnswer::AboveMost, "a forbidden count"),
        (BadAnswer::TooMany, "more than is left"),
    ] {
        if assignment.refuses.contains(&kind) {
            let people = Side::BOTH.into_iter().filter(|&side| !rulebook.is_computer(side));
            cases.extend(people.flat_map(|side| count_cases(rulebook, kind.into(), what, side)));
        }
    }
    cases.extend(mixed_case(rulebook, &assignment.refuses));
    let games = vec![Plan::default(); assignment.games.into()];
    cases.push(Case { name: format!("{} games at random", games.len()), games });
    cases
}

/// Chooses the size nearest to the usual one from which a game can come to that goal, if any can.
fn plan_for(rulebook: &Rulebook, goal: Goal) -> Option<Plan> {
    let routes = Routes::new(rulebook, goal);
    let usual = rulebook.usual_size();
    let can_begin =
        |&size: &u16| rulebook.starters.iter().any(|&side| routes.can_reach_goal(size, side));
    let size = rulebook.sizes.clone().filter(can_begin).min_by_key(|size| size.abs_diff(usual))?;
    Some(Plan { size: Some(size), moves: Moves::Toward(goal), ..Plan::default() })
}

fn size_cases(rulebook: &Rulebook, refuses_bad_sizes: bool) -> Vec<Case> {
    let (least, most) = rulebook.sizes.clone().into_inner();
    let legal = |size| Plan { size: Some(size), ..Plan::default() };
    let mut cases = vec![
        Case::one("the smallest size", legal(least)),
        Case::one("the largest size", legal(most)),
    ];
    if refuses_bad_sizes {
        let bad = |sizes: &[i64]| Plan { bad_sizes: sizes.into(), ..legal(rulebook.usual_size()) };
        let below = i64::from(least) - 1;
        let above = i64::from(most) + 1;
        for size in [below, above, -1] {
            cases.push(Case::one(format!("a size of {size} must be refused"), bad(&[size])));
        }
        let games = vec![bad(&[below, above]), bad(&[above, below])];
        cases.push(Case { name: "a bad size must be refused twice running".into(), games });
    }
    cases
}

/// Each pair of kinds is typed by turns, so that a check that is made only once shows.
fn mixed_case(rulebook: &Rulebook, refuses: &[BadAnswer]) -> Option<Case> {
    use BadAnswer::{AboveMost, TooFew, TooMany};
    let mut traps = Vec::new();
    for (first, second) in [(TooMany, TooFew), (TooMany, AboveMost), (AboveMost, TooFew)] {
        if refuses.contains(&first) && refuses.contains(&second) {
            traps.push(Trap {
                check: first.into(),
                second_check: second.into(),
                side: Side::Host,
                times: 3,
                left: None,
            });
        }
    }
    case_of_traps(rulebook, "different bad counts must be refused in a row".into(), traps)
}

/// The cases in which one person types one kind of bad count, which their names call `what`.
fn count_cases(rulebook: &Rulebook, check: Check, what: &str, side: Side) -> Vec<Case> {
    let once = Trap { check, second_check: check, side, times: 1, left: None };
    let least = rulebook.rules.take().least();
    let near_the_end = (least..least + NEAR_THE_END).map(|left| Trap { left: Some(left), ..once });

    let name = format!("{what} from {} must be refused", rulebook.name_of(side));
    let cases = [
        case_of_traps(rulebook, name.clone(), [once]),
        case_of_traps(rulebook, format!("{name} twice running"), [Trap { times: 2, ..once }]),
        case_of_traps(rulebook, format!("{name} near the end"), near_the_end),
    ];
    cases.into_iter().flatten().collect()
}

/// A case with a game for each trap that a game can come to, or `None` if it can come to none.
fn case_of_traps(
    rulebook: &Rulebook,
    name: String,
    traps: impl IntoIterator<Item = Trap>,
) -> Option<Case> {
    let plans = traps.into_iter().filter_map(|trap| plan_for(rulebook, Goal::Trap(trap)));
    let games: Vec<_> = plans.collect();
    if games.is_empty() { None } else { Some(Case { name, games }) }
}
