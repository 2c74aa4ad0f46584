use super::*;
use crate::game::english::WIDTH;
use crate::game::practice::resist;
use crate::game::{Game, Setup};
use fastrand::Rng;

fn explained(skill: Skill, game: &str, played: Option<(u8, u16)>, misses: u32) -> Explanation {
    let mut game = Game::new(Setup::named(game));
    played.into_iter().for_each(|(pile, count)| game.play(Move { pile, count }).unwrap());
    Explanation { skill, miss: Miss::find(&game).unwrap(), misses, hints: true }
}

/// A miss by a player who is mostly right, so that slips come early and late.
fn random_miss(skill: Skill, rng: &mut Rng) -> Option<Miss> {
    let puzzle = skill.puzzle(rng);
    let first = if rng.u8(..5) == 0 { puzzle.favourite().other() } else { puzzle.favourite() };
    let mut game = Game::new(puzzle.with_first(first));
    let rules = puzzle.rules();
    while let Some(mut next) = resist(&game, rng.u64(..)) {
        if game.to_move() == Side::Host && rng.u8(..3) == 0 {
            next = rng.choice(rules.moves(*game.piles()).collect::<Vec<_>>())?;
        }
        game.play(next).unwrap();
    }
    assert_eq!(Miss::find(&game).is_some(), game.winner() == Some(Side::Rival));
    Miss::find(&game)
}

#[test]
fn every_text_fits_a_small_screen() {
    let mut rng = Rng::with_seed(1);
    for skill in Skill::ALL {
        for miss in (0..600).filter_map(|_| random_miss(skill, &mut rng)) {
            let texts = [(1, false), (1, true), (2, true), (3, true), (4, true)]
                .map(|(misses, hints)| Explanation { skill, miss, misses, hints }.to_string());
            for text in
                texts.into_iter().chain([Introduction { skill, setup: miss.setup }.to_string()])
            {
                let in_table = |line: &str| line.starts_with("  ") && !line.starts_with("   ");
                let fits = |line: &str| line.len() <= if in_table(line) { 36 } else { WIDTH };
                assert!(text.is_ascii() && text.lines().count() < 18, "{text}");
                assert!(text.lines().all(fits), "{text}");
            }
        }
    }
}

#[test]
fn help_grows_from_a_question_to_the_rule() {
    let mut rng = Rng::with_seed(2);
    for skill in Skill::ALL {
        let miss =
            std::iter::repeat_with(|| random_miss(skill, &mut rng)).flatten().next().unwrap();
        let [first, second, third] =
            [1, 2, 3].map(|misses| Explanation { skill, miss, misses, hints: true }.to_string());
        assert!(first.ends_with('?') && first.len() < second.len(), "{first}\n{second}");
        assert!(!second.contains("The rule") && third.contains("The rule"), "{second}\n{third}");
    }
}

#[test]
fn without_hints_only_the_slip_is_shown() {
    let text =
        Explanation { hints: false, ..explained(Skill::Mirror, "chips 7 4", Some((1, 2)), 9) };
    assert_eq!(
        text.to_string(),
        "Your first slip: at 7 4 you took 2 from pile 1, leaving 5 4.\n\
         Until then you could force a win. Can you find a better move?"
    );
}

#[test]
fn the_nim_sum_is_worked_out_in_the_position_of_the_slip() {
    let expected = "\
Your first slip: at 3 4 13 you took 2 from pile 1, leaving 1 4 13.
That let me take 8 from pile 3 and leave you 1 4 5, a trap: whoever must move
there can always be beaten. Better was to take 6 from pile 3 and leave me
3 4 7, which traps me.

Split each pile into bundles of 8, 4, 2 and 1, always the biggest that fits.
Then pair up bundles of the same size, two by two:
  pile 1:  3 =         2 + 1
  pile 2:  4 =     4
  pile 3: 13 = 8 + 4     + 1
  unpaired:    8       2
All paired is a trap: go second. If not, go first. On each of your turns:
1. Find the biggest unpaired size, and a pile with it. Here: 8, in pile 3.
2. Hide that pile. Pair up the rest; add what is unpaired. Here: 4+2+1 = 7.
3. Leave that many in the pile you hid. Here: leave 7, so take 6.
Now all are paired. My move must break a pair, so do the steps again.";
    assert_eq!(explained(Skill::Nimsum, "chips 3 4 13", Some((1, 2)), 4).to_string(), expected);
}

#[test]
fn each_kind_of_slip_has_its_own_worked_example() {
    use Skill::{Mirror, Misere, Multiples, Nimsum};
    for (skill, game, played, words) in [
        (Mirror, "chips 7", None, "I take 1 from pile 2 and leave you 6 6, another trap."),
        (Mirror, "chips 7 4", Some((1, 2)), "pile 1 is bigger by 3, so take 3 from it."),
        (Multiples, "squares 20 max=4", None, "20 = 4 x 5, with nothing over, so go second."),
        (Multiples, "squares 23 max=4 first=other", None, "4 x 5 + 3, so fill 3 and leave 20."),
        (Nimsum, "chips 1 2 5 6", None, "Here all are paired, so go second."),
        (Nimsum, "chips 3 4 13", Some((1, 2)), "cut pile 3 down to 7."),
        (Misere, "chips 3 4 11 misere", Some((1, 2)), "Here: leave 7, so take 4."),
        (Misere, "chips 1 4 1 misere", Some((2, 4)), "pile 2 is big. Cut it to 1, by taking 3."),
    ] {
        let text = explained(skill, game, played, 3).to_string();
        assert!(text.replace('\n', " ").contains(words), "{text}");
    }
}
