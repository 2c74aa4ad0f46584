//! A mistake in an assignment file, and where it is.

use toml::Spanned;
use toml::de::DeValue;

pub type Value<'a> = Spanned<DeValue<'a>>;

pub struct Mistake {
    /// In bytes from the start of the file.
    pub offset: usize,
    /// The cause and the cure.
    pub why: String,
}

pub fn mistake<T>(place: &Spanned<T>, why: impl Into<String>) -> Mistake {
    Mistake { offset: place.span().start, why: why.into() }
}

pub fn read_text<'a>(key: &str, value: &'a Value) -> Result<&'a str, Mistake> {
    let wrong = || mistake(value, format!("{key} must be text; put it in quotes: {key} = \"...\""));
    value.get_ref().as_str().ok_or_else(wrong)
}
