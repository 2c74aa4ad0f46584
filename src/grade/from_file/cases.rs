//! Makes an assignment's cases from its rules.

use super::steering::{Goal, Map};
use crate::assignment::{BadAnswer, Cue, Handout, Opponent};
use crate::game::Side;

/// How many of the smallest piles count as "near the end".
const NEAR_THE_END: u16 = 4;

pub struct Case {
    pub name: String,
    pub games: Vec<Plan>,
}

/// What the grader types in one game.
#[derive(Clone, Default)]
pub struct Plan {
    /// These are typed first, and must be refused.
    pub bad_sizes: Vec<i64>,
    /// `None` for any size. A size is typed only if the handout asks for it.
    pub size: Option<u16>,
    pub moves: Moves,
    pub trap: Option<Trap>,
}

#[derive(Clone, Copy, Default)]
pub enum Moves {
    #[default]
    Random,
    Fewest,
    Most,
    Toward(Goal),
}

/// Bad counts, typed before every move of one side.
#[derive(Clone, Copy)]
pub struct Trap {
    pub kind: BadAnswer,
    pub side: Side,
    pub times: usize,
    /// They are typed only with this many left, if it is given.
    pub left: Option<u16>,
}

impl Case {
    fn one(name: impl Into<String>, plan: Plan) -> Self {
        Self { name: name.into(), games: vec![plan] }
    }

    /// The kind of bad answer that it types.
    pub fn refusal(&self) -> Option<BadAnswer> {
        let plan = self.games.first()?;
        let size = (!plan.bad_sizes.is_empty()).then_some(BadAnswer::BadSize);
        size.or(plan.trap.map(|trap| trap.kind))
    }
}

/// The first is an ordinary game. A case that the rules make impossible is left out.
pub fn cases(handout: &Handout) -> Vec<Case> {
    let with_moves = |moves| Plan { moves, ..Plan::default() };
    let mut cases = vec![
        Case::one("an ordinary game", Plan { size: Some(usual_size(handout)), ..Plan::default() }),
        Case::one("always taking the fewest", with_moves(Moves::Fewest)),
        Case::one("always taking the most", with_moves(Moves::Most)),
    ];
    for side in Side::BOTH {
        let plan = plan_for(handout, Goal::Win(side));
        cases.extend(plan.map(|plan| Case::one(format!("{} wins", name_of(handout, side)), plan)));
    }
    if handout.has(Cue::AskSize) {
        cases.extend(size_cases(handout));
    }
    for kind in [BadAnswer::TooFew, BadAnswer::AboveMost, BadAnswer::TooMany] {
        let people = Side::BOTH.into_iter().filter(|&side| !handout.is_computer(side));
        if handout.refuses.contains(&kind) {
            cases.extend(people.flat_map(|side| count_cases(handout, kind, side)));
        }
    }
    let games = vec![Plan::default(); handout.games.into()];
    cases.push(Case { name: format!("{} games at random", games.len()), games });
    cases
}

pub fn name_of(handout: &Handout, side: Side) -> &'static str {
    match handout.opponent {
        Opponent::Person => ["player 1", "player 2"][side],
        _ => ["the player", "the computer"][side],
    }
}

/// Large enough for every count to be played, and small enough for a short screen.
fn usual_size(handout: &Handout) -> u16 {
    let wanted = handout.game.rules().max_take().map_or(25, |most| 3 * most + 4);
    wanted.clamp(*handout.sizes.start(), *handout.sizes.end())
}

/// `None` if no game can come to that goal.
pub fn plan_for(handout: &Handout, goal: Goal) -> Option<Plan> {
    let (map, usual) = (Map::new(handout, goal), usual_size(handout));
    let can_begin = |&size: &u16| handout.starters().iter().any(|&side| map.leads_on(size, side));
    let size = handout.sizes.clone().filter(can_begin).min_by_key(|size| size.abs_diff(usual))?;
    Some(Plan { size: Some(size), moves: Moves::Toward(goal), ..Plan::default() })
}

fn size_cases(handout: &Handout) -> Vec<Case> {
    let (least, most) = handout.sizes.clone().into_inner();
    let legal = |size| Plan { size: Some(size), ..Plan::default() };
    let mut cases = vec![
        Case::one("the smallest size", legal(least)),
        Case::one("the largest size", legal(most)),
    ];
    if handout.refuses.contains(&BadAnswer::BadSize) {
        let bad = |sizes: &[i64]| Plan { bad_sizes: sizes.into(), ..legal(usual_size(handout)) };
        let (below, above) = (i64::from(least) - 1, i64::from(most) + 1);
        for size in [below, above, -1] {
            cases.push(Case::one(format!("a size of {size} must be refused"), bad(&[size])));
        }
        let games = vec![bad(&[below, above]), bad(&[above, below])];
        cases.push(Case { name: "a bad size must be refused twice running".into(), games });
    }
    cases
}

fn count_cases(handout: &Handout, kind: BadAnswer, side: Side) -> Vec<Case> {
    let plan = |times, left| {
        let trap = Trap { kind, side, times, left };
        plan_for(handout, Goal::Trap(trap)).map(|plan| Plan { trap: Some(trap), ..plan })
    };
    let least = handout.game.rules().take().least();
    let near_the_end = (least..least + NEAR_THE_END).filter_map(|left| plan(1, Some(left)));
    let occasions: [(_, Vec<_>); 3] = [
        ("", plan(1, None).into_iter().collect()),
        (" twice running", plan(2, None).into_iter().collect()),
        (" near the end", near_the_end.collect()),
    ];
    let (what, who) = (kind.in_words(), name_of(handout, side));
    let case =
        |(when, games)| Case { name: format!("{what} from {who} must be refused{when}"), games };
    occasions.into_iter().map(case).filter(|case| !case.games.is_empty()).collect()
}
