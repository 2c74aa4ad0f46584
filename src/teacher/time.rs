//! Times as a teacher types and reads them.

use crate::config::Value;
use crate::text::counted;
use anyhow::{anyhow, bail};
use std::time::Duration;

const UNITS: [(u64, &str); 3] = [(24 * 60 * 60, "day"), (60 * 60, "hour"), (60, "minute")];

/// A bare number other than 0 is refused, since `5` may mean seconds or minutes.
pub fn read_time(typed: &str) -> anyhow::Result<Duration> {
    let typed = typed.trim();
    if typed.parse::<f64>().is_ok_and(|number| number > 0.0 && number.is_finite()) {
        bail!(
            "{typed} needs a unit: {typed}ms for milliseconds, {typed}s for seconds, \
             or {typed}m for minutes."
        );
    }
    Duration::read(typed).map_err(|why| anyhow!(why))
}

/// `8 minutes 20 seconds`, `1.5 seconds`.
pub fn spell(time: Duration) -> String {
    let mut parts = Vec::new();
    let mut rest = time;
    for (seconds, unit) in UNITS {
        let count = rest.as_secs() / seconds;
        if count > 0 {
            parts.push(counted(count, unit));
            rest -= Duration::from_secs(count * seconds);
        }
    }
    if rest.subsec_nanos() > 0 {
        parts.push(format!("{} seconds", rest.as_nanos() as f64 / 1e9));
    } else if !rest.is_zero() || parts.is_empty() {
        parts.push(counted(rest.as_secs(), "second"));
    }
    parts.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_is_read_with_its_unit_and_spelled_out() {
        for (typed, spelled) in [
            ("0", "0 seconds"),
            ("500ms", "0.5 seconds"),
            ("1s", "1 second"),
            ("500s", "8 minutes 20 seconds"),
            ("5M", "5 minutes"),
            ("5 minutes", "5 minutes"),
            ("1h 1100ms", "1 hour 1.1 seconds"),
        ] {
            assert_eq!(spell(read_time(typed).unwrap()), spelled);
        }
        for bare in ["5", "500", "1.5"] {
            assert!(read_time(bare).unwrap_err().to_string().contains("needs a unit"));
        }
    }
}
