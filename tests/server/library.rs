//! `nimd::game` as a program written against the release of 5f4b364 uses it. Everything here must
//! go on compiling, and giving these answers.

use nimd::game::{ChipRow, IllegalMove, Move, Piles, Rules, Spec, SpecError};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

trait Shareable: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + 'static> Shareable for T {}

#[test]
fn the_types_keep_their_traits_and_signatures() {
    fn is_saved_value<T: Copy + Eq + Hash + Debug + Shareable + Serialize + DeserializeOwned>() {}
    fn is_value<T: Copy + Eq + Hash + Debug + Shareable + Default>() {}
    fn is_error<T: Clone + Eq + Error + Shareable>() {}
    fn is_copy_and_shown<T: Copy + Display>() {}
    fn is_cloned<T: Clone + Debug + Shareable>() {}
    is_saved_value::<Move>();
    is_saved_value::<Piles>();
    is_saved_value::<Spec>();
    is_value::<Rules>();
    is_error::<IllegalMove>();
    is_error::<SpecError>();
    is_copy_and_shown::<IllegalMove>();
    is_copy_and_shown::<Piles>();
    is_copy_and_shown::<Spec>();
    is_cloned::<ChipRow>();

    let _: fn(char) -> ChipRow = ChipRow::new;
    let _: fn(&ChipRow, u16) -> &str = ChipRow::draw;
    let _: fn(&[u16]) -> Option<Piles> = Piles::new;
    let _: fn(&Piles) -> &[u16] = Piles::counts;
    let _: fn(&Piles) -> bool = Piles::all_taken;
    let _: fn(&Spec) -> Option<Piles> = Spec::piles;
    let _: fn(&Spec) -> Rules = Spec::rules;
    let _: fn(&str) -> Result<Spec, SpecError> = str::parse;
    let _: fn(&Rules) -> Option<u16> = Rules::max_take;
    let _: fn(&Rules) -> bool = Rules::misere;
    let _: fn(&Rules, &Piles, Move) -> Result<Piles, IllegalMove> = Rules::play;
    let _: fn(&Rules, &Piles) -> bool = Rules::mover_wins;
    let _: fn(&Rules, &Piles, Option<Move>) -> Option<Move> = Rules::best_move;

    // The iterator borrows nothing, and a move is built and taken apart by its two fields.
    fn outlives_its_arguments() -> impl Iterator<Item = Move> + Shareable {
        Rules::default().winning_moves(&Piles::new(&[3, 4, 5]).unwrap())
    }
    const BEST: Move = Move { pile: 1, count: 2 };
    let Move { pile, count } = BEST;
    assert_eq!(outlives_its_arguments().collect::<Vec<_>>(), [BEST]);
    assert_eq!(json!(BEST), json!({"pile": pile, "count": count}));
}

#[test]
fn a_move_is_refused_for_the_same_reason() {
    use IllegalMove::{AboveMost, EmptyPile, NoSuchPile, TooFew, TooMany};
    let rules = "chips 9 max=3".parse::<Spec>().unwrap().rules();
    let piles = Piles::new(&[0, 2]).unwrap();
    for (number, (pile, count, why, words)) in (0..).zip([
        (3, 0, NoSuchPile, "there is no such pile"),
        (1, 0, EmptyPile, "that pile is empty"),
        (2, 0, TooFew, "a move takes at least one chip"),
        (2, 4, AboveMost, "that is above the most per move"),
        (2, 3, TooMany, "that pile does not have that many chips"),
    ]) {
        assert_eq!(rules.play(&piles, Move { pile, count }), Err(why));
        assert_eq!((why as u8, why.to_string().as_str()), (number, words));
    }
}

/// Each line of the file is from what the released `nimd solve GAME --format json` printed, with the
/// game as it was `typed`.
#[test]
fn games_are_spelled_and_solved_as_the_release_did() {
    let lines = include_str!("../fixtures/solved-by-5f4b364.jsonl").lines();
    for released in lines.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let game: Spec = released["typed"].as_str().unwrap().parse().unwrap();
        let rules = game.rules();
        let piles = game.piles().unwrap();
        let winning = rules.winning_moves(&piles).map(|it| {
            json!({"pile": it.pile, "count": it.count, "piles": rules.play(&piles, it).unwrap()})
        });
        let now = json!({
            "typed": released["typed"], "game": game, "piles": piles, "max_take": rules.max_take(),
            "misere": rules.misere(), "first_wins": rules.mover_wins(&piles),
            "winning_moves": winning.collect::<Value>(),
        });
        assert_eq!(now, released);
    }
}
