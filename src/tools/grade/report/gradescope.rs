//! The results as Gradescope's `results.json`.

use super::text;
use crate::tools::grade::result::{Graded, ReportItem, Status};
use serde_json::{Value, json};

pub fn results(graded: &Graded) -> Value {
    let mut tests = Vec::new();
    tests.extend(graded.cases.iter().map(|case| test(graded, "logic", case)));
    tests.extend(graded.wording.iter().map(|phrase| test(graded, "wording", phrase)));
    json!({
        // This takes the place of the sum of the tests' points.
        "score": graded.score_at_least,
        "output": text::summary(graded),
        // By default Gradescope reads the output as HTML.
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "tests": tests,
    })
}

fn test(graded: &Graded, tag: &str, item: &ReportItem) -> Value {
    let is_passed = item.status == Status::Passed;
    json!({
        "name": format!("{tag}: {}", item.name),
        "score": u8::from(is_passed),
        "max_score": 1,
        "status": if is_passed { "passed" } else { "failed" },
        "output": explanation(graded, item),
        "tags": [tag],
    })
}

/// A problem is explained under the first of its cases, and the others refer to that one.
fn explanation(graded: &Graded, item: &ReportItem) -> String {
    let mut paragraphs = Vec::new();
    for problem in graded.problems.iter().filter(|problem| problem.cases.contains(&item.name)) {
        let first_case = &problem.cases[0];
        if *first_case == item.name {
            paragraphs.push(text::explain(problem));
        } else {
            paragraphs.push(format!("The same cause as in \"{first_case}\"."));
        }
    }
    if !paragraphs.is_empty() {
        paragraphs.join("\n")
    } else if item.status == Status::NotReached {
        "Not reached, because of an earlier fault.".into()
    } else {
        item.message.clone().unwrap_or_default()
    }
}
